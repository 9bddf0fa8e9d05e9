// The picture in a demo: dots travel from the left, wait in a queue, and land on rows.
// Those that fail drop out of the queue as crosses. Dots enter, land and fail at the step's
// simulated rates, and the queue settles at its mean length.
loadbook.DemoScene = class {
  static TRIP = 0.9; // seconds that a dot takes to cross one stretch
  static MOST_CELLS = 1024;

  constructor(canvas, steps) {
    this.canvas = canvas;
    // A round number of writes for each dot, which keeps the busiest step to 50 dots a second.
    const least = Math.max(1, ...steps.map((step) => step.offered / 50));
    const power = 10 ** Math.floor(Math.log10(least));
    this.writesPerDot = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
    this.waiting = 0;
    this.dots = { arriving: [], leaving: [], failing: [] };
    this.owed = { arriving: 0, leaving: 0, failing: 0 };
  }

  show(step) {
    this.step = step;
    this.behind = step.shortfall > step.offered / 100;
    if (!step.failed) this.dots.failing = [];
    this.glow = new Array(Math.max(1, Math.min(step.rows, this.constructor.MOST_CELLS))).fill(0);
  }

  // Jumps to how the step looks once it has run for a while.
  settle() {
    for (let i = 0; i < 60; i++) this.advance(1 / 30);
    this.waiting = this.step.waiting;
  }

  advance(seconds) {
    const { offered, throughput, failed, shortfall, waiting } = this.step;
    if (this.waiting < waiting) {
      this.waiting = Math.min(waiting, this.waiting + (this.behind ? shortfall : offered) * seconds);
    } else {
      // No run measures the drain, since each step starts empty. It is shown within a few seconds.
      this.waiting = Math.max(waiting, this.waiting - Math.max(throughput, this.waiting - waiting) * seconds);
    }
    this.glow = this.glow.map((glow) => Math.max(0, glow - 1.5 * seconds));
    this.move("arriving", offered, seconds);
    this.move("failing", failed, seconds);
    for (const dot of this.move("leaving", throughput, seconds)) this.glow[this.cellOf(dot)] = 1;
  }

  // Moves one stream of dots along, and returns those that reach its end.
  move(stream, rate, seconds) {
    const dots = this.dots[stream];
    const stride = seconds / this.constructor.TRIP;
    for (const dot of dots) dot.progress += stride;
    for (this.owed[stream] += (rate * seconds) / this.writesPerDot; this.owed[stream] >= 1; this.owed[stream]--) {
      dots.push({ progress: Math.random() * stride, lane: Math.random() });
    }
    this.dots[stream] = dots.filter((dot) => dot.progress < 1);
    return dots.filter((dot) => dot.progress >= 1);
  }

  cellOf(dot) {
    return Math.floor(dot.lane * this.glow.length);
  }

  draw() {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!width) return;
    const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const pen = canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);

    const style = getComputedStyle(canvas);
    const color = (name) => style.getPropertyValue(`--${name}`);
    const pitch = width < 480 ? 6 : 9;
    const view = { pen, color, width, height, pitch, middle: height / 2, mouth: width * 0.18, gate: width * 0.62 };
    const tail = this.drawLine(view);
    const centres = this.drawRows(view);

    const ease = (t) => t * t * (3 - 2 * t);
    pen.fillStyle = color("accent");
    for (const { progress, lane } of this.dots.arriving) {
      const x = tail * progress;
      const spread = height * 0.8 + (pitch * 6 - height * 0.8) * ease(Math.min(1, x / view.mouth));
      const squeeze = Math.min(1, 0.2 + (view.gate - x) / (pitch * 8));
      pen.globalAlpha = Math.min(1, progress * 6);
      this.drawDot(view, x, view.middle + (lane - 0.5) * spread * squeeze);
    }
    pen.globalAlpha = 1;
    for (const dot of this.dots.leaving) {
      const { x, y } = centres[this.cellOf(dot)];
      this.drawDot(view, view.gate + (x - view.gate) * dot.progress, view.middle + (y - view.middle) * ease(dot.progress));
    }
    this.drawFailures(view, tail);
  }

  // Crosses fall from the queue, or from the gate if there is no queue, and fade near the edge.
  drawFailures({ pen, color, pitch, height, middle, gate }, tail) {
    const top = middle + 4.6 * pitch;
    const arm = pitch / 2.6;
    const length = Math.max(gate - tail - pitch, 4 * pitch);
    pen.strokeStyle = color("fail");
    pen.lineWidth = 1.5;
    for (const { progress, lane } of this.dots.failing) {
      const x = gate - pitch - lane * length;
      const y = top + (height - arm - top) * progress;
      pen.globalAlpha = Math.min(1, 3 * (1 - progress));
      pen.beginPath();
      for (const slant of [-arm, arm]) {
        pen.moveTo(x - arm, y - slant);
        pen.lineTo(x + arm, y + slant);
      }
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  drawDot({ pen, pitch }, x, y) {
    pen.beginPath();
    pen.arc(x, y, pitch / 3, 0, 2 * Math.PI);
    pen.fill();
  }

  // Draws the queue back from the gate, and returns the x of its tail.
  drawLine(view) {
    const { pen, color, pitch, middle, mouth, gate } = view;
    const abreast = 7;
    const longest = Math.floor((gate - mouth) / pitch) - 1;
    const count = Math.min(Math.round(this.waiting / this.writesPerDot), abreast * longest);
    const half = (abreast / 2 + 0.7) * pitch;

    pen.strokeStyle = color("muted");
    pen.lineWidth = 1;
    pen.beginPath();
    for (const side of [-1, 1]) {
      pen.moveTo(mouth, middle + side * half);
      pen.arcTo(gate, middle + side * half, gate, middle, pitch);
      pen.lineTo(gate, middle + side * pitch * 1.5);
    }
    pen.stroke();

    pen.fillStyle = color(this.behind ? "warn" : "accent");
    for (let i = 0; i < count; i++) {
      const place = i % abreast;
      const offset = Math.ceil(place / 2) * (place % 2 ? -1 : 1); // from the middle outwards
      this.drawDot(view, gate - (Math.floor(i / abreast) + 1) * pitch, middle + offset * pitch);
    }
    return gate - Math.ceil(count / abreast) * pitch;
  }

  // Draws the rows as a grid at the right, and returns the centre of each.
  drawRows({ pen, color, width, height, middle }) {
    const columns = Math.ceil(Math.sqrt(this.glow.length));
    const lines = Math.ceil(this.glow.length / columns);
    const cell = Math.min(Math.min(width * 0.26, height - 16) / columns, 56);
    const gap = cell * 0.14;
    return this.glow.map((glow, i) => {
      const x = width - (columns - (i % columns)) * cell + gap - 1;
      const y = middle + (Math.floor(i / columns) - lines / 2) * cell + gap / 2;
      pen.beginPath();
      pen.roundRect(x, y, cell - gap, cell - gap, cell / 7);
      pen.fillStyle = pen.strokeStyle = color(this.behind ? "fail" : "accent");
      pen.globalAlpha = this.behind ? 0.3 + glow * 0.15 : 0.08 + glow * 0.4;
      pen.fill();
      pen.globalAlpha = 0.6;
      pen.lineWidth = 1;
      pen.stroke();
      return { x: x + (cell - gap) / 2, y: y + (cell - gap) / 2 };
    });
  }
};
