// The commands that put another board in place of the reader's: undo, redo, reset and the like. Each can be undone.

/** @import { ResultView } from "./result.js" */
/** @import { Runner } from "./runner.js" */
/** @import { Views } from "./views.js" */
/** @import { Draft } from "./work.js" */
/** @import { Workspace } from "./workspace.js" */

export const READY = "Change the board, then run it.";

export class Steps {
  /** @param {{workspace: Workspace, views: Views, runner: Runner, results: ResultView}} lab */
  constructor({ workspace, views, runner, results }) {
    this.workspace = workspace;
    this.design = views.design;
    this.runner = runner;
    this.results = results;
  }

  get work() {
    return this.workspace.work;
  }

  /** @param {() => string} change that returns what to tell the reader */
  alter(change) {
    this.design.inspector.commit();
    this.runner.stop();
    return this.workspace.alter(change);
  }

  undo() {
    return this.alter(() => {
      if (this.work.past.length === 0) return "There is nothing to undo.";
      this.work.undo();
      this.workspace.changes = []; // which no longer tell how the board differs
      return "Undone.";
    });
  }

  redo() {
    return this.alter(() => {
      if (this.work.future.length === 0) return "There is nothing to redo.";
      this.work.redo();
      this.workspace.changes = [];
      return "Redone.";
    });
  }

  /** @param {Draft} draft of an earlier run */
  restore(draft) {
    return this.alter(() => {
      this.work.commit(draft);
      this.workspace.changes = [];
      return "This is the board of that run. Undo brings the later one back.";
    });
  }

  /**
   * @param {() => void} change that replaces the whole board
   * @param {string} said
   */
  replace(change, said) {
    return this.alter(() => {
      const hadWork = this.workspace.isChanged;
      change();
      this.workspace.changes = [];
      this.results.clear();
      this.design.choice = {};
      return hadWork ? said : READY;
    });
  }

  reset(start = this.workspace.start.name) {
    return this.replace(() => this.work.replace({ start }), "This is the board that you started from. Undo brings yours back.");
  }

  /** @param {string} start */
  switchTo(start) {
    return this.replace(() => this.work.switchTo(start), `Your changes to “${this.workspace.start.label}” are kept. Choose it again to go on with them.`);
  }

  /** @param {string} board */
  load(board) {
    const { workspace } = this;
    return this.replace(() => this.work.replace(workspace.draftOf(board, workspace.start, false)), "The board has been replaced. Undo brings yours back.");
  }
}
