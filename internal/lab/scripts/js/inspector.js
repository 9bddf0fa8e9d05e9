// What the reader has chosen, below the diagram: an entity with its settings, a place to add a part, or a part to place.
import { idOf } from "./board.js";
import { Controls } from "./controls.js";
import { button, html, newID, redraw, sentence, withAttributes } from "./dom.js";
import { partChooser, placeChooser } from "./palette.js";
import { chipFor, pathOf, stepsOf } from "./route.js";

/** @import { Board, Place } from "./board.js" */
/** @import { Actions, Choice } from "./design.js" */
/** @import { Child } from "./dom.js" */
/** @import { Control, Entity } from "./types.js" */

const PLACE_TITLES = { insert: "Insert here", extend: "Add a part", call: "Add a call" };

/** What a reader is asked about a flow's new keys. */
const KEY_QUESTIONS = { count: "how many different keys?", zipf: "how much do they favour a few?" };

export class Inspector {
  head = html("div", "lab-inspector-head");
  problems = html("ul", "lab-problems");
  above = html("div", "");
  below = html("div", "");

  /** @param {Actions} actions */
  constructor(actions) {
    this.actions = actions;
    this.controls = new Controls(actions.set);
    this.keys = new Controls(actions.set);
    const why = "This part tells requests apart by their key, such as the page or the user that each is for. Yours had none, so they have been given these.";
    this.question = html("div", "lab-aside lab-question", html("p", "", html("b", "", "Which keys do the requests ask for? "), why), this.keys.element);
    this.titleID = newID();
    this.element = html("div", "lab-inspector", this.head, this.problems, this.question, this.above, this.controls.element, this.below);
    withAttributes(this.element, { role: "group", tabindex: "-1", "aria-labelledby": this.titleID, hidden: "" });
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && actions.choose({}));
  }

  get isTyped() {
    return [...this.controls.fields.values(), ...this.keys.fields.values()].some((field) => field.isTyped);
  }

  /** Sends what is being typed. */
  commit() {
    this.controls.commit();
    this.keys.commit();
  }

  /**
   * @param {Board} board
   * @param {Choice} choice
   * @param {Place[]} places on the diagram
   * @param {string[]} varied
   */
  show(board, choice, places, varied) {
    const { actions } = this;
    const { place, offer } = choice;
    const entity = board.entity(choice.entity ?? "");
    const outline = board.entities.map(({ path, title, route }) => [path, title, route]);
    this.element.hidden = !entity && !place && offer === undefined;
    if (entity) {
      this.showHead(entity.title, entity.path.length > 1 ? entity.sort : "", entity);
      redraw(this.above, [choice.entity, choice.along, outline], () => this.routeOf(board, entity, choice.along ?? []));
    } else if (place) {
      this.showHead(PLACE_TITLES[place.action], board.describe(place).replace("as a call ", ""));
      redraw(this.above, [place, outline], () => [...partChooser(board, place, actions), place.action === "insert" && this.linksTo("Settings of", board, place.routes)]);
    } else if (offer !== undefined) {
      this.showHead(`Where does ${board.palette[offer].label} go?`, "");
      redraw(this.above, [offer, places, outline], () => placeChooser(board, offer, places, actions));
    }
    const problems = board.problemsOf(choice.entity ?? "").filter(({ message }) => !entity?.controls.some(({ problem }) => problem === message));
    redraw(this.problems, problems, () => problems.map(({ stops, message }) => html("li", stops ? "lab-stops" : "", sentence(message))));
    this.controls.show(entity?.controls ?? [], board.originals, varied);
    redraw(this.below, [choice.entity, outline], () => (entity?.path[0] === "parts" ? this.workOf(board, entity) : []));

    const questions = (choice.keyed ?? []).flatMap((flow) => questionsOf(board.named(flow))).filter(({ path }) => idOf({ path: path.slice(0, 2) }) !== choice.entity);
    this.question.hidden = questions.length === 0;
    this.keys.show(questions, new Map(), []);
  }

  /**
   * @param {string} title
   * @param {string} gloss
   * @param {Entity} [entity]
   */
  showHead(title, gloss, entity) {
    const isOwn = entity && !entity.locked;
    redraw(this.head, [title, gloss, entity?.path, isOwn], () => [
      withAttributes(html("p", "lab-title", html("strong", "", title), " ", gloss !== title.toLowerCase() && html("span", "", gloss)), { id: this.titleID }),
      isOwn && entity.sort !== "goal" && button("lab-link lab-rename", "Rename", () => this.askName(entity)),
      isOwn && button("lab-link lab-remove", "Remove", () => this.actions.edit({ action: "remove", path: entity.path })),
      button("lab-mini lab-close", "×", () => this.actions.choose({}), "Close"),
    ]);
  }

  /** @param {Entity} entity */
  askName({ title, path }) {
    this.head.querySelector("form")?.remove();
    const input = withAttributes(html("input", ""), { type: "text", value: title, "aria-label": "New name", autocomplete: "off" });
    const form = html("form", "lab-field lab-name", input, html("button", "button", "Rename"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (input.value !== title) return this.actions.edit({ action: "rename", path, text: input.value });
      form.remove();
      this.element.focus();
    });
    this.head.append(form);
    input.focus();
    input.select();
  }

  /**
   * @param {string} heading
   * @param {Board} board
   * @param {string[]} names
   */
  linksTo(heading, board, names) {
    return names.length > 0 && html("div", "lab-row", html("b", "", heading), html("div", "lab-chips", ...names.map((name) => chipFor(board, name, this.actions))));
  }

  /**
   * @param {Board} board
   * @param {Entity} entity
   * @param {string[]} along the routes of the arrow by which it was chosen
   * @returns {Child[]}
   */
  routeOf(board, entity, along) {
    const own = board.routes.find((route) => route === entity);
    if (!own) return [];
    const name = entity.path[1];
    const callers = board.routes.filter(({ route }) => route.steps.flat().includes(name));
    return [
      this.linksTo("Also here", board, along.filter((other) => other !== name)),
      pathOf(board, own, this.actions),
      stepsOf(board, own, "Then calls", this.actions),
      ...callers.map((caller) => caller.route.steps.flat().length > 1 && stepsOf(board, caller, `Order in ${caller.title}`, this.actions)),
    ];
  }

  /**
   * Shows the calls that a part makes, and what can be added to it.
   * @param {Board} board
   * @param {Entity} part
   * @returns {Child[]}
   */
  workOf(board, part) {
    const { actions } = this;
    const at = part.path[1];
    const calling = board.routes.filter(({ route }) => route.parts.at(-1) === at);
    /** @type {(className: string, words: string, place: Place) => Child} */
    const offer = (className, words, place) => board.isOpen(place) && button(`lab-chip lab-add ${className}`, words, () => actions.choose({ place }));
    const adds = [
      part.leads && offer("lab-extend", "Add a part after it", board.after(at)),
      offer("lab-call", "Call another part", board.callFrom(at)),
      part.suffers && button("lab-chip lab-add", "Add a fault", () => actions.edit({ action: "add_fault", at })),
    ];
    return [...calling.map((route) => stepsOf(board, route, `Calls for ${route.title}`, actions)), adds.some(Boolean) && html("div", "lab-chips lab-adds", ...adds)];
  }
}

/**
 * @param {Entity | undefined} flow
 * @returns {Control[]}
 */
function questionsOf(flow) {
  return Object.entries(KEY_QUESTIONS).flatMap(([name, question]) => {
    const control = flow?.controls.find(({ path }) => path[2] === "keys" && path[3] === name);
    return flow && control ? [{ ...control, label: `${flow.title}: ${question}`, leads: true }] : [];
  });
}
