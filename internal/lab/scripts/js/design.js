// The editor's first view: the palette, the diagram, the board's other entities, and the settings of whichever is chosen.
import { idOf } from "./board.js";
import { Canvas, markProblem } from "./canvas.js";
import { button, html, redraw } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Palette } from "./palette.js";

/** @import { Board, Place } from "./board.js" */
/** @import { Send } from "./controls.js" */
/** @import { Edit, Outcome, Entity } from "./types.js" */

/**
 * @typedef {object} Choice at most one of entity, place and offer
 * @property {string} [entity] its id
 * @property {Place} [place]
 * @property {number} [offer] its index in the palette
 * @property {string[]} [along] the routes of the arrow by which the entity was chosen
 * @property {string[]} [keyed] the flows whose new keys the reader is asked about
 */

/** @typedef {{choose: (choice: Choice) => void, edit: (edit: Edit) => void, set: Send}} Actions */

const TALL = 0.45; // of the window; the inspector floats over a taller diagram, so that both are in view
const GAP = 12; // px
const MOST_NAMED = 3; // settings, on one chip

/** The rows below the diagram. */
const ROWS = [
  { heading: "Traffic", sections: ["traffic", "calls"], add: { action: "add_flow", words: "Add a flow" } },
  { heading: "Goals", sections: ["goals"], add: { action: "add_goal", words: "Add a goal" } },
  { heading: "Faults", sections: ["faults"], add: { action: "add_fault", words: "Add a fault" } },
  { heading: "Other", sections: ["run", "network", "windows"] },
];

export class Design {
  /** @type {Choice} */
  choice = {};
  /** @type {Board | undefined} */
  board;
  /** @type {string[]} */
  varied = [];
  /** @type {Element | null} where the focus returns when the inspector closes */
  opener = null;
  sketch = { html: "", rough: true, shape: "" };
  markup = "";
  hint = html("p", "lab-hint");
  rows = html("div", "lab-entities");

  /** @param {Send} send */
  constructor(send) {
    /** @type {Actions} */
    this.actions = { choose: (choice) => this.choose(choice), edit: (edit) => send(() => edit), set: send };
    this.canvas = new Canvas(this.actions);
    this.palette = new Palette(this.canvas, this.actions);
    this.inspector = new Inspector(this.actions);
    this.element = html("div", "lab-design", this.palette.element, this.canvas.element, this.hint, this.inspector.element, this.rows);
    this.element.tabIndex = -1;
    this.canvas.overlay.addEventListener("focusin", () => !this.inspector.element.hidden && this.uncover(this.canvas.overlay.querySelector(":focus-visible")));
  }

  /**
   * @param {Board} board
   * @param {string[]} varied the settings that the lesson changes
   * @param {string} [measured] the diagram of this very board's run
   */
  show(board, varied, measured) {
    const { sketch } = board.reply;
    // A mistake in a setting would strip the boxes of their words, and move them all.
    if (sketch && (!sketch.rough || this.sketch.rough || sketch.shape !== this.sketch.shape)) this.sketch = sketch;
    const isMoved = sketch?.shape !== this.board?.reply.sketch?.shape;
    if ((isMoved && this.choice.place) || (this.choice.entity && board.entities.length > 0 && !board.entity(this.choice.entity))) this.choice = {};
    Object.assign(this, { board, varied, markup: measured ?? (sketch ? this.sketch.html : "") });
    if (!board.palette[this.choice.offer ?? 0]) this.choice.offer = undefined;
    this.draw();
  }

  draw() {
    const { board, choice } = this;
    if (!board) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.palette.show(board, choice.offer);
    this.canvas.show(board, this.markup, choice);
    this.inspector.show(board, choice, this.canvas.targets.map(({ place }) => place), this.varied);
    this.inspector.element.classList.toggle("lab-docked", this.canvas.element.offsetHeight > TALL * innerHeight);
    this.hint.textContent = hintFor(board);
    this.hint.hidden = !this.inspector.element.hidden;
    const outline = [board.entities.map(({ path, title }) => [path, title]), board.reply.adds];
    redraw(this.rows, outline, () => [this.openRow(board), ...ROWS.map((row) => this.row(board, row))]);
    for (const chip of this.rows.querySelectorAll("button[name]")) {
      const id = chip.getAttribute("name") ?? "";
      chip.ariaPressed = String(id === choice.entity);
      markProblem(chip, board.problemsOf(id).at(0));
    }
    if (hadFocus && (!this.element.contains(document.activeElement) || document.activeElement?.closest("[hidden]"))) this.element.focus({ preventScroll: true });
  }

  /**
   * @param {Board} board
   * @param {typeof ROWS[number]} row
   */
  row(board, { heading, sections, add }) {
    const chip = (/** @type {Entity} */ entity) => {
      const gloss = entity.sort === "call" || entity.sort === "window" ? html("small", "", entity.sort) : null;
      return Object.assign(button("lab-chip", [entity.title, gloss && " ", gloss], () => this.choose({ entity: idOf(entity) })), { name: idOf(entity) });
    };
    const chips = sections.flatMap((section) => board.inSection(section)).map(chip);
    if (add && board.reply.adds?.includes(sections[0])) chips.push(button(`lab-chip lab-add lab-add-${sections[0]}`, add.words, () => this.actions.edit({ action: add.action })));
    return chips.length > 0 && html("div", "lab-row", html("b", "", heading), html("div", "lab-chips", ...chips));
  }

  /**
   * Where most is locked, as in a level, this lists what is not, so that the reader need not hunt for it.
   * @param {Board} board
   */
  openRow(board) {
    const chips = board.entities.flatMap((entity) => {
      const open = entity.controls.filter(({ locked }) => !locked).map(({ label }) => label);
      if (entity.route?.reorders && entity.route.steps.flat().length > 1) open.push("Order of calls");
      const words = [...open.slice(0, MOST_NAMED), ...(open.length > MOST_NAMED ? ["…"] : [])].join(", ");
      return open.length > 0 ? [button("lab-chip", [entity.title, " ", html("small", "", words)], () => this.choose({ entity: idOf(entity) }))] : [];
    });
    return !board.reply.adds && chips.length > 0 && html("div", "lab-row", html("b", "", "Yours to change"), html("div", "lab-chips", ...chips));
  }

  /** @param {Choice} choice */
  choose(choice) {
    const { element } = this.inspector;
    this.inspector.commit();
    if (!element.contains(document.activeElement)) this.opener = document.activeElement;
    this.choice = choice;
    this.draw();
    if (!element.hidden) {
      element.focus({ preventScroll: true });
      element.scrollTop = 0;
      element.scrollIntoView({ block: "nearest" });
      this.uncover(this.canvas.overlay.querySelector("[aria-pressed=true]"));
    } else if (this.opener instanceof HTMLElement && this.element.contains(this.opener)) {
      this.opener.focus();
    }
  }

  /**
   * Scrolls a button of the diagram out from under the inspector.
   * @param {Element | null} element
   */
  uncover(element) {
    const hidden = (element?.getBoundingClientRect().bottom ?? -Infinity) + GAP - this.inspector.element.getBoundingClientRect().top;
    if (hidden > 0) scrollBy({ top: hidden, behavior: "instant" });
  }

  /**
   * Shows what an edit has made.
   * @param {Edit} edit
   * @param {Outcome} outcome
   */
  follow(edit, { chosen, keyed }) {
    const added = edit.action === "extend" ? this.board?.named(chosen?.[1] ?? "") : undefined;
    if (chosen && !this.inspector.element.matches(".lab-docked")) this.canvas.element.scrollIntoView({ block: "nearest" });
    if (edit.action === "remove") this.choose({});
    else if (added?.sort === "balancer") this.choose({ place: this.board?.after(added.path[1]) }); // it is no use without a next part
    else if (chosen) this.choose({ entity: idOf({ path: chosen }), keyed });
    else if (keyed) this.choose({ ...this.choice, keyed });
  }
}

/** @param {Board} board */
function hintFor(board) {
  if (board.entities.length === 0) return "This board can be changed only as YAML. It has a diagram to edit when its YAML can be read and has no variants.";
  if (board.isBlank) return "Your users have nowhere to go yet. Choose the + to give them a first part.";
  return "Choose a box or an arrow to see its settings, or a + to add a part there.";
}
