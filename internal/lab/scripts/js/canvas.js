// The diagram that is edited. The engine draws it, and this lays a real button over each box and on each arrow.
import { fits, idOf, keyOf, putAt } from "./board.js";
import { button, html } from "./dom.js";
import { onDrag } from "./drag.js";
import { clearest, distance, distanceToRect, pointsOf } from "./geometry.js";

/** @import { Board, Place } from "./board.js" */
/** @import { Actions, Choice } from "./design.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Offer, Problem } from "./types.js" */

/** @typedef {{place: Place, element: HTMLElement, wires: SVGPathElement[]}} Target somewhere that a part can be dropped */

const DROP_REACH = 36; // px from an arrow
const CLICK_REACH = 16;
const IN_FRONT = ["balancer", "limiter"];

/**
 * @param {Element} element
 * @param {Problem | undefined} problem
 */
export function markProblem(element, problem) {
  element.classList.toggle("lab-broken", !!problem?.stops);
  element.classList.toggle("lab-noted", !!problem && !problem.stops);
}

export class Canvas {
  picture = html("div", "lab-picture");
  overlay = html("div", "lab-overlay");
  element = html("div", "lab-canvas", this.picture, this.overlay);
  markup = "";
  /** @type {Map<string, HTMLButtonElement>} kept from one drawing to the next, with the focus */
  buttons = new Map();
  /** @type {Target[]} */
  targets = [];
  /** @type {Board | undefined} */
  board;
  /** @type {Choice} */
  choice = {};

  /** @param {Actions} actions */
  constructor(actions) {
    this.actions = actions;
    this.element.hidden = true;
    new ResizeObserver(() => this.layOut()).observe(this.picture);
    this.picture.addEventListener("click", (event) => this.chooseArrow({ x: event.clientX, y: event.clientY }));
  }

  /**
   * @param {Board} board
   * @param {string} markup
   * @param {Choice} choice
   */
  show(board, markup, choice) {
    if (markup !== this.markup) this.picture.innerHTML = markup; // the build's own code drew it
    this.element.hidden = !markup; // WebKit does not restyle :has(:empty) when the picture is filled
    Object.assign(this, { board, markup, choice });
    this.layOut();
  }

  /** The diagram is drawn twice, and the width decides which is on show. */
  get drawing() {
    return [...this.picture.querySelectorAll("[role=img] > svg")].find((svg) => svg.getBoundingClientRect().width > 0);
  }

  get wires() {
    return /** @type {SVGPathElement[]} */ ([...(this.drawing?.querySelectorAll(".wire[data-routes]") ?? [])]);
  }

  layOut() {
    const { board, drawing } = this;
    const boxes = /** @type {SVGGElement[]} */ ([...(drawing?.querySelectorAll(".part") ?? [])]);
    this.targets = [];
    const wanted = board?.entities.length ? this.buttonsFor(board, boxes) : [];
    for (const [key, element] of this.buttons) {
      if (wanted.includes(element)) continue;
      element.remove();
      this.buttons.delete(key);
    }
    // Moving an element would take the focus from it, so only those out of order are moved.
    wanted.forEach((element, i) => {
      if (this.overlay.children[i] !== element) this.overlay.insertBefore(element, this.overlay.children[i] ?? null);
    });
    this.offer(this.choice.offer === undefined ? undefined : board?.palette[this.choice.offer]);
  }

  /**
   * Returns them in the order of the Tab key: each box, and then the places that follow it.
   * @param {Board} board
   * @param {SVGGElement[]} boxes
   */
  buttonsFor(board, boxes) {
    const wires = this.wires.map((wire) => {
      const { from = "", to = "", routes = "" } = wire.dataset;
      const ids = routes.split(" ").map((name) => idOf(board.named(name) ?? { path: [] }));
      const place = board.between(from, to, routes.split(" "));
      markProblem(wire, board.problemsOf(...ids).at(0));
      wire.classList.toggle("lab-chosen", ids.includes(this.choice.entity ?? "?") || (!!this.choice.place && keyOf(this.choice.place) === keyOf(place)));
      return { wire, place, points: pointsOf(wire) };
    });
    const rects = [...boxes, ...(this.drawing?.querySelectorAll(".labels text") ?? [])].map((element) => element.getBoundingClientRect());
    /** @type {Point[]} */
    const taken = [];
    /** @type {HTMLElement[]} */
    const buttons = [];
    for (const box of boxes) {
      const part = box.dataset.part ?? "";
      const rect = box.getBoundingClientRect();
      const boxButton = this.boxButton(board, box, rect);
      buttons.push(boxButton);
      if (boxes.find((other) => other.dataset.part === part) === box) {
        for (const { place, points } of wires.filter(({ place }) => place.from === part && board.isOpen(place))) {
          if (this.targets.some((target) => keyOf(target.place) === keyOf(place))) continue;
          const [own, others] = [true, false].map((same) => wires.filter((other) => (keyOf(other.place) === keyOf(place)) === same));
          taken.push(clearest(points, { rects, wires: others.flatMap((other) => other.points), buttons: taken }));
          buttons.push(this.plusButton(board, place, taken[taken.length - 1], own.map(({ wire }) => wire)));
        }
        const end = board.after(part);
        if (board.named(part)?.leads && board.isOpen(end)) buttons.push(this.plusButton(board, end, { x: rect.left + rect.width / 2, y: rect.bottom + 17 }, []));
      }
      const drop = [board.named(part)?.leads && board.after(part), board.callFrom(part)].find((place) => place && board.isOpen(place));
      if (drop) this.targets.push({ place: drop, element: boxButton, wires: [] });
    }
    return buttons;
  }

  /**
   * @param {string} key
   * @param {() => HTMLButtonElement} make
   * @param {Point} at
   */
  placed(key, make, at) {
    const element = this.buttons.get(key) ?? make();
    const origin = this.overlay.getBoundingClientRect();
    this.buttons.set(key, element);
    Object.assign(element.style, { left: `${at.x - origin.x}px`, top: `${at.y - origin.y}px` });
    return element;
  }

  /**
   * @param {Board} board
   * @param {SVGGElement} box
   * @param {DOMRect} rect
   */
  boxButton(board, box, rect) {
    const { part = "", region = "" } = box.dataset;
    const id = `parts.${part}`;
    const make = () => {
      const made = button("lab-box", "", () => this.actions.choose({ entity: id }));
      onDrag(made, () => this.beginCall(part));
      return made;
    };
    const element = this.placed(`${id} ${region}`, make, rect);
    const problem = board.problemsOf(id).at(0);
    Object.assign(element.style, { width: `${rect.width}px`, height: `${rect.height}px` });
    Object.assign(element.dataset, { part });
    element.title = problem?.message ?? "";
    element.ariaLabel = [board.title(part), region, problem?.message].filter(Boolean).join(", ");
    element.ariaPressed = String(this.choice.entity === id);
    markProblem(element, problem);
    return element;
  }

  /**
   * @param {Board} board
   * @param {Place} place
   * @param {Point} at
   * @param {SVGPathElement[]} wires
   */
  plusButton(board, place, at, wires) {
    const pick = () => {
      const { offer } = this.choice;
      const offered = offer !== undefined && this.board?.palette[offer];
      if (offered && fits(offered, place)) this.actions.edit(putAt(place, { offer }));
      else this.actions.choose({ place });
    };
    const element = this.placed(keyOf(place), () => button("lab-plus", "", pick), at);
    Object.assign(element.dataset, { action: place.action, at: place.at });
    element.title = `${place.action === "insert" ? "Insert here" : "Add a part"}: ${board.describe(place)}`;
    element.ariaLabel = element.title;
    element.ariaPressed = String(!!this.choice.place && keyOf(this.choice.place) === keyOf(place));
    this.targets.push({ place, element, wires });
    return element;
  }

  /**
   * Marks the places that a part could go.
   * @param {Offer | undefined} offer
   */
  offer(offer) {
    for (const { place, element } of this.targets) element.classList.toggle("lab-fits", !!offer && fits(offer, place));
  }

  /**
   * @param {Point} point
   * @param {Offer} offer
   */
  targetAt(point, offer) {
    const box = [...this.buttons.values()].find((element) => element.dataset.part && distanceToRect(point, element.getBoundingClientRect()) === 0);
    const part = this.board?.named(box?.dataset.part ?? "?");
    // What is dropped on a box goes after it, unless it belongs in front, or nothing follows such a box.
    const goesBefore = !!part && (IN_FRONT.includes(offer.kind) || !part.leads || !!offer.inPlaceOf);
    const gapTo = (/** @type {Target} */ { place, element, wires }) => {
      if (goesBefore && place.action === "insert" && place.at === part.path[1]) return CLICK_REACH / 4;
      if (element.dataset.part) return element === box ? CLICK_REACH / 2 : Infinity; // so that an arrow's button wins over it
      return Math.min(distanceToRect(point, element.getBoundingClientRect()), ...wires.flatMap(pointsOf).map((along) => distance(point, along) + 1));
    };
    const gaps = this.targets.map((target) => (fits(offer, target.place) ? gapTo(target) : Infinity));
    const least = Math.min(...gaps);
    return least <= DROP_REACH ? this.targets[gaps.indexOf(least)] : undefined;
  }

  /** @param {Element | undefined} element that something is dragged over */
  hover(element) {
    for (const other of this.buttons.values()) other.classList.toggle("lab-over", other === element);
  }

  /** @param {Point} point on or beside an arrow, or on its words */
  chooseArrow(point) {
    const onWords = [...(this.drawing?.querySelectorAll(".labels text") ?? [])].some((text) => distanceToRect(point, text.getBoundingClientRect()) === 0);
    const gaps = this.wires.map((wire) => Math.min(...pointsOf(wire).map((along) => distance(point, along))));
    const least = Math.min(...gaps);
    const wire = onWords || least <= CLICK_REACH ? this.wires[gaps.indexOf(least)] : undefined;
    const along = wire?.dataset.routes?.split(" ") ?? [];
    const first = this.board?.named(along[0] ?? "?");
    if (first) this.actions.choose({ entity: idOf(first), along });
  }

  /**
   * Dragging one box to another has the first call the second.
   * @param {string} from
   */
  beginCall(from) {
    const { board } = this;
    const place = board?.callFrom(from);
    if (!board || !place?.routes.length) return;
    const boxAt = (/** @type {Point} */ point) =>
      [...this.buttons.values()].find((box) => {
        const part = board.named(box.dataset.part ?? "?");
        return part && part.sort !== "users" && part.path[1] !== from && distanceToRect(point, box.getBoundingClientRect()) === 0;
      });
    return {
      ghost: html("div", "lab-ghost", `${board.title(from)} calls…`),
      over: (/** @type {Point} */ point) => this.hover(boxAt(point)),
      end: (/** @type {Point | undefined} */ point) => {
        this.hover(undefined);
        const part = point && boxAt(point)?.dataset.part;
        if (part) this.actions.edit(putAt(place, { part }));
      },
    };
  }
}
