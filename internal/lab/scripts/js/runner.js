// Runs the reader's board, one run at a time, and shows its result.
import { levelAside, levelReferences } from "./level.js";

/** @import { ResultView } from "./result.js" */
/** @import { Toolbar } from "./toolbar.js" */
/** @import { Reply, Request, Result } from "./types.js" */
/** @import { Views } from "./views.js" */
/** @import { Workspace } from "./workspace.js" */

export class Runner {
  /** @type {AbortController | undefined} */
  running;

  /** @param {{block: HTMLElement, workspace: Workspace, views: Views, toolbar: Toolbar, results: ResultView}} lab */
  constructor({ block, workspace, views, toolbar, results }) {
    this.block = block;
    this.workspace = workspace;
    this.views = views;
    this.toolbar = toolbar;
    this.results = results;
  }

  /** It reports whether there is a new result. */
  async run() {
    const { workspace, toolbar } = this;
    workspace.keepsAddress = false;
    const ready = this.views.read();
    this.stop();
    const running = new AbortController();
    this.running = running;
    toolbar.showRunning(true);
    try {
      if (!(await ready) || running.signal.aborted) return false;
      toolbar.say("Running…");
      const onProgress = (/** @type {number} */ percent) => toolbar.progress.setAttribute("value", String(percent));
      const request = { ...workspace.request, record: workspace.start.plays, trace: this.results.detail === "trace" };
      const reply = await workspace.engine.run(request, { signal: running.signal, onProgress });
      if (reply.result) this.showResult(request, reply, reply.result);
      else this.showRefusal(reply);
      return !!reply.result;
    } catch (error) {
      if (!running.signal.aborted) toolbar.say(/** @type {Error} */ (error).message, true);
      return false;
    } finally {
      if (this.running === running) this.end();
    }
  }

  end() {
    this.running = undefined;
    this.toolbar.showRunning(false);
  }

  stop() {
    if (!this.running) return;
    this.running.abort();
    this.end();
    this.toolbar.say("Stopped.");
  }

  /** @param {Reply} reply */
  showRefusal(reply) {
    this.workspace.show(reply);
    this.toolbar.say(this.workspace.board?.isBlank ? "Add a part first, for the requests to go to." : "This board cannot be run as it is.", true);
    this.views.problems.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Request} request
   * @param {Reply} reply
   * @param {Result} result
   */
  showResult(request, reply, result) {
    const { workspace, results } = this;
    const { work, bench, start, changes } = workspace;
    const ran = { board: reply.board, link: reply.link, isForeign: !!work.draft.isForeign };
    const aside = bench.level && levelAside(this.block, bench, result, ran);
    const tracer = async (/** @type {AbortSignal} */ signal) => {
      const traced = request.trace ? reply : await workspace.engine.run({ ...request, record: false, trace: true }, { signal });
      return traced.result?.traces ?? [];
    };
    results.show(result, { draft: work.draft, start, changes, aside, tracer, references: levelReferences(bench, result) });
    workspace.changes = [];
    work.hasRun = true;
    workspace.show(reply);
    workspace.sync();
    workspace.keeper.putInAddress(reply.link);
    const verdict = result.pass ? ": it passes" : ": it fails";
    this.toolbar.say(`Run ${results.count} is done${result.judged ? verdict : ""}.`);
    results.reveal();
    this.block.dispatchEvent(new CustomEvent("loadbook:ran", { bubbles: true, detail: { ...ran, result } }));
  }
}
