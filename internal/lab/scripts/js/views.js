// The two views of the reader's board, the switch between them, and the list of problems that serves both.
import { Design } from "./design.js";
import { html, redraw, sentence, switchOf } from "./dom.js";
import { problemItems } from "./problems.js";
import { YAMLView } from "./yaml.js";

/** @import { Board } from "./board.js" */
/** @import { Edit, Problem } from "./types.js" */
/** @import { Workspace } from "./workspace.js" */

const READING_PAUSE = 300; // ms after a key, before the YAML is read

export class Views {
  design = new Design((editOf) => this.edit(editOf));
  yaml = new YAMLView((text) => this.typed(text));
  problems = html("ul", "lab-problems");
  switch = switchOf("Change it by", { diagram: "Diagram", yaml: "YAML" }, (view) => this.showView(view));
  timer = 0;

  /**
   * @param {Workspace} workspace
   * @param {{beforeChange: () => void, onView: (view: string) => void}} listeners
   */
  constructor(workspace, listeners) {
    this.workspace = workspace;
    this.listeners = listeners;
    this.switch.element.classList.add("lab-views");
  }

  /** @param {string} view */
  showView(view) {
    const { workspace } = this;
    this.listeners.onView(view);
    this.design.element.hidden = view !== "diagram";
    this.yaml.element.hidden = view !== "yaml";
    if (workspace.board) workspace.show(workspace.board.reply);
  }

  /**
   * @param {Board} board
   * @param {string} [measured] the diagram of this very board's run
   */
  show(board, measured) {
    const isDiagram = !this.design.element.hidden;
    const go = {
      toEntity: (/** @type {string} */ entity) => this.design.choose({ entity }),
      toLine: (/** @type {Problem} */ problem) => {
        this.switch.choose("yaml");
        this.yaml.select(problem);
      },
    };
    this.design.show(board, this.workspace.start.varied, measured);
    this.yaml.show(board);
    redraw(this.problems, [board.problems, isDiagram], () => problemItems(board, isDiagram, go));
  }

  /**
   * It reports whether the edit was accepted.
   * @param {() => Edit} editOf
   */
  edit(editOf) {
    const { workspace } = this;
    this.listeners.beforeChange();
    return workspace.inTurn(async () => {
      const done = await workspace.edit(editOf);
      if (!done) return;
      this.design.follow(done.edit, done.outcome);
      const mistake = workspace.board?.isBlank ? undefined : workspace.board?.problems.find(({ stops }) => stops);
      workspace.display.say(mistake ? sentence(mistake.message) : `${sentence(done.outcome.said)} Not run yet.`, !!mistake);
    });
  }

  /** @param {string} text */
  typed(text) {
    this.listeners.beforeChange();
    this.workspace.type(text);
    this.workspace.display.say("Not run yet.");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.read(), READING_PAUSE);
  }

  /** Takes in whatever is being typed, in either view. */
  read() {
    clearTimeout(this.timer);
    this.design.inspector.commit();
    return this.workspace.inTurn(() => this.workspace.refresh());
  }
}
