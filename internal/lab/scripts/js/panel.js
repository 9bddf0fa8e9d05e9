// One block's lab. It lays out the parts and joins them, and has what the page calls: open, close, openLink, load and addFault.
import { html, optionsOf, withAttributes } from "./dom.js";
import { ResultView } from "./result.js";
import { Runner } from "./runner.js";
import { copyLink, copyMarkdown } from "./share.js";
import { startOnShow } from "./starts.js";
import { READY, Steps } from "./steps.js";
import { Toolbar } from "./toolbar.js";
import { Views } from "./views.js";
import { Workspace } from "./workspace.js";

/** @import { Fault } from "../../../assemble/player/js/faults.js" */
/** @import { Board } from "./board.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Bench, Reply } from "./types.js" */
/** @import { Draft } from "./work.js" */

const AS_LEFT = "Your board is as you left it.";
const FOREIGN = "This board came from a link. It is not the author’s, and anyone can make such a link.";

export class Panel {
  element = withAttributes(html("div", "lab-panel"), { role: "group", "aria-label": "Your lab" });
  origin = withAttributes(html("p", "lab-aside lab-foreign"), { hidden: "" });
  menu = html("select", "");

  /**
   * @param {Engine} engine
   * @param {Bench} bench
   * @param {HTMLElement} block
   */
  constructor(engine, bench, block) {
    this.block = block;
    /** @type {Workspace} */
    this.workspace = new Workspace(engine, bench, block.id, this);
    this.views = new Views(this.workspace, { beforeChange: () => this.runner.stop(), onView: (view) => this.element.setAttribute("data-view", view) });
    this.results = new ResultView({ restore: (draft) => this.restore(draft), onFault: (fault) => this.addFault(fault) });
    /** @type {Toolbar} */
    this.toolbar = new Toolbar({
      run: () => this.runner.run(),
      stop: () => this.runner.stop(),
      undo: () => this.steps.undo(),
      redo: () => this.steps.redo(),
      reset: () => this.steps.reset(),
      copyLink: async () => (await this.views.read()) && copyLink(this.workspace, this.toolbar),
      copyMarkdown: async () => (await this.views.read()) && copyMarkdown(this.workspace, this.toolbar),
    });
    /** @type {Runner} */
    this.runner = new Runner(this);
    /** @type {Steps} */
    this.steps = new Steps(this);
    this.layOut();
  }

  layOut() {
    const { element, menu, views, toolbar } = this;
    const { starts } = this.workspace;
    menu.append(...optionsOf(starts.map(({ name, label, group }) => ({ value: name, label, group }))));
    menu.addEventListener("change", () => this.steps.switchTo(menu.value));
    const head = html("div", "lab-head", html("span", "kind", "Your lab"), starts.length > 1 && html("label", "lab-start", "Start from ", menu), views.switch.element);
    const workArea = html("div", "lab-work", head, this.origin, views.design.element, views.yaml.element, views.problems, toolbar.rest, toolbar.sticky);
    element.append(workArea, this.results.element);
    element.addEventListener("keydown", (event) => this.shortcut(event));
    // The block's own scripts listen for its own controls.
    for (const type of ["change", "input"]) element.addEventListener(type, (event) => event.stopPropagation());
    new ResizeObserver(() => element.style.setProperty("--toolbar", `${toolbar.sticky.offsetHeight}px`)).observe(toolbar.sticky);
    views.switch.choose("diagram");
  }

  /** @param {KeyboardEvent} event */
  shortcut(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    if (event.isComposing) return;
    if (key === "enter" && (isCommand || target.matches(".lab-control input"))) this.runner.run();
    if (!isCommand || event.altKey || (key !== "z" && key !== "y") || target.matches(".lab-name input") || this.views.design.inspector.isTyped) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.steps.redo();
    else this.steps.undo();
  }

  // The panel is the workspace's Display.

  isOpen() {
    return !this.element.hidden;
  }

  /** @param {string} text */
  say(text, isWrong = false) {
    this.toolbar.say(text, isWrong);
  }

  showWork() {
    const { toolbar, results } = this;
    const { work, text, start } = this.workspace;
    this.views.yaml.setText(text);
    this.menu.value = start.name;
    this.origin.textContent = FOREIGN + (work.past.some((draft) => draft.wasReplaced) ? " Undo brings your own board back." : "");
    this.origin.hidden = !work.draft.isForeign;
    toolbar.undo.ariaDisabled = String(work.past.length === 0);
    toolbar.redo.ariaDisabled = String(work.future.length === 0);
    results.element.classList.toggle("lab-stale", !results.isOf(work.draft));
  }

  /** @param {Board} board */
  showBoard(board) {
    this.views.show(board, this.results.isOf(this.workspace.work.draft) ? this.results.result?.diagram : undefined);
  }

  /** @param {Reply} reply */
  linkOpened(reply) {
    this.results.clear();
    if (!reply.entities) this.views.switch.choose("yaml");
  }

  // The page and the result call the rest.

  /** Starts from what the block shows, unless the reader has work here. */
  open() {
    const { workspace } = this;
    if (workspace.offerStart(startOnShow(this.block))) this.results.clear();
    workspace.sync();
    return workspace.inTurn(async () => {
      const isFirst = !workspace.board;
      await workspace.refresh();
      if (isFirst) this.say(workspace.isChanged ? AS_LEFT : READY);
    });
  }

  /** The page calls this once it has hidden the lab. */
  close() {
    this.runner.stop();
    this.results.launcher.close();
    this.workspace.sync();
  }

  /** @param {string} link */
  async openLink(link) {
    const { workspace } = this;
    const isOwn = workspace.keeper.hasPut(link); // the work may have gone on since
    if (isOwn && workspace.board) return;
    this.runner.stop();
    if (!isOwn || !workspace.isChanged) workspace.unopenedLink = link;
    const wantsRun = !isOwn || workspace.work.hasRun;
    const opened = await workspace.inTurn(async () => {
      try {
        await workspace.refresh();
      } catch (error) {
        if (!workspace.unopenedLink) await workspace.refresh(); // the link was refused, so the reader is left with what there was
        throw error;
      }
      this.say(AS_LEFT);
    });
    if (opened && wantsRun) await this.runner.run();
  }

  /** @param {string} board */
  load(board) {
    return this.steps.load(board);
  }

  /** @param {Draft} draft of an earlier run */
  restore(draft) {
    this.element.scrollIntoView({ block: "start" });
    return this.steps.restore(draft);
  }

  /**
   * Runs the board again with a fault from a player.
   * @param {Fault} fault
   * @param {string} [start] the run that it was playing, if that was the author's
   */
  async addFault(fault, start) {
    if (this.workspace.startNamed(start)) {
      this.steps.reset(start);
    } else if (!this.results.isOf(this.workspace.work.draft)) {
      this.say("Run your changes first. The playback is of the board as it was.", true);
      return this.toolbar.run.focus();
    }
    const { part, node, from, kind, factor } = fault;
    const text = `{node: ${node}, from: ${from}s, ${kind === "down" ? "down: true" : `slow: ${factor}x`}}`;
    const name = kind === "down" ? "your_kill" : "your_slowdown";
    if (!(await this.views.edit(() => ({ action: "add_fault", at: part, name, text })))) return;
    this.toolbar.run.scrollIntoView({ block: "center" });
    if (await this.runner.run()) this.results.resume(fault);
  }
}
