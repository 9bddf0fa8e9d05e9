// The reader's board, kept in step with the engine, storage and the address. The board is a text: the diagram only asks the engine
// to change it, and both views show the reply. It makes no element.
import { Board } from "./board.js";
import { sentence } from "./dom.js";
import { Keeper } from "./keeper.js";
import { startsOf } from "./starts.js";
import { Work } from "./work.js";

/** @import { Engine } from "./engine.js" */
/** @import { Bench, Edit, Reply, Request } from "./types.js" */
/** @import { Draft } from "./work.js" */

/**
 * @typedef {object} Display
 * @property {() => boolean} isOpen
 * @property {(text: string, isWrong?: boolean) => void} say
 * @property {() => void} showWork all that needs no engine
 * @property {(board: Board) => void} showBoard
 * @property {(reply: Reply) => void} linkOpened
 */

export class Workspace {
  /** @type {Promise<unknown>} tasks that read or change the text take turns */
  queue = Promise.resolve();
  /** @type {Map<string, Reply>} the engine's account of each of the author's boards */
  originals = new Map();
  /** @type {Board | undefined} */
  board;
  /** @type {string[]} what the reader has done since the last run */
  changes = [];
  unopenedLink = ""; // it waits for the engine, and until then nothing may replace it in the address
  keepsAddress = true; // until the reader does something, since it may be that of another block or of a heading

  /**
   * @param {Engine} engine
   * @param {Bench} bench
   * @param {string} id of the block
   * @param {Display} display
   */
  constructor(engine, bench, id, display) {
    this.engine = engine;
    this.bench = bench;
    this.display = display;
    this.starts = startsOf(engine.site, bench);
    this.keeper = new Keeper(id);
    this.work = this.keeper.load() ?? new Work(this.starts[0].name);
  }

  get start() {
    return this.startNamed(this.work.draft.start) ?? this.starts[0];
  }

  get text() {
    return this.work.draft.text ?? this.start.board;
  }

  get isChanged() {
    return this.work.draft.text !== undefined;
  }

  /** What every request about this board tells the engine. */
  get request() {
    return { start: this.start.name, board: this.text, open: this.bench.open };
  }

  /** @param {string | undefined} name */
  startNamed(name) {
    return this.starts.find((start) => start.name === name);
  }

  /**
   * @param {string} text
   * @returns {Draft}
   */
  draftOf(text, start = this.start, isForeign = this.work.draft.isForeign) {
    return text === start.board ? { start: start.name } : { start: start.name, text, isForeign };
  }

  /**
   * Does a task after those before it, and tells the reader if it fails. It reports whether it succeeded.
   * @param {() => unknown} task
   */
  inTurn(task) {
    const done = this.queue.then(async () => {
      try {
        await task();
        return true;
      } catch (error) {
        this.display.say(/** @type {Error} */ (error).message, true);
        return false;
      }
    });
    this.queue = done;
    return done;
  }

  /** @param {Request} request */
  async ask(request) {
    if (!this.board) this.display.say("Loading the engine…");
    return this.engine.ask({ ...this.request, ...request });
  }

  /** Saves the work, and shows it. Every change to the work ends here. */
  sync() {
    this.keeper.save(this.work, this.display.isOpen());
    this.display.showWork();
  }

  /** @param {Reply} reply about the text as it is now */
  show(reply) {
    this.board = new Board(reply, this.originals.get(this.start.name));
    this.display.showBoard(this.board);
  }

  /**
   * Brings the views and the address up to date with the text. It is called in turn.
   * @param {Reply} [known] what the engine has just said of it
   */
  async refresh(known) {
    const reply = (await this.takeLink()) ?? known;
    const { start, text } = this;
    const original = this.originals.get(start.name) ?? (await this.ask({ board: start.board }));
    this.originals.set(start.name, original);
    const current = [reply, original, this.board?.reply].find((other) => other?.board === text && other.start === start.name) ?? (await this.ask({ board: text }));
    if (current.refused) throw new Error(sentence(current.refused));
    if (text !== this.text) return; // the reader has typed since, and that will be read
    this.show(current);
    if (this.isChanged && current.link) this.work.noteLink(current.link);
    this.sync();
    if (!this.keepsAddress) this.keeper.putInAddress(this.isChanged || this.work.hasRun ? current.link : "");
  }

  /** Makes the board of an unopened link the reader's, as a step that can be undone. */
  async takeLink() {
    const link = this.unopenedLink;
    if (!link) return;
    const reply = await this.ask({ link });
    if (this.unopenedLink === link) this.unopenedLink = "";
    if (reply.refused) throw new Error(sentence(reply.refused));
    this.work.replace(this.draftOf(reply.board, this.startNamed(reply.start), !this.work.hasMade(link)));
    this.display.linkOpened(reply);
    this.sync();
    return reply;
  }

  /**
   * Moves to another of the author's runs, unless the reader has work here. It reports whether it did.
   * @param {string | undefined} name
   */
  offerStart(name) {
    if (!name || this.isChanged || this.unopenedLink || !this.startNamed(name) || name === this.start.name) return false;
    if (this.work.past.length + this.work.future.length === 0) this.work = new Work(name);
    else this.work.switchTo(name);
    return true;
  }

  /**
   * Changes the work in turn, and then says what the change returns.
   * @param {() => string} change
   */
  alter(change) {
    return this.inTurn(async () => {
      await this.takeLink();
      const said = change();
      this.keepsAddress = false;
      this.sync();
      await this.refresh();
      this.display.say(said);
    });
  }

  /**
   * Has the engine make an edit. It is called in turn, and returns nothing if the reader has typed in the YAML meanwhile.
   * @param {() => Edit} editOf
   */
  async edit(editOf) {
    await this.takeLink();
    const [before, edit] = [this.text, editOf()];
    const reply = await this.ask({ edit });
    if (reply.refused || !reply.edited) throw new Error(sentence(reply.refused ?? ""));
    if (this.text !== before) return;
    this.work.commit(this.draftOf(reply.board));
    this.keepsAddress = false;
    this.noteChange(reply.edited.said);
    await this.refresh(reply);
    return { edit, outcome: reply.edited };
  }

  /** @param {string} text */
  type(text) {
    this.work.type(this.draftOf(text), Date.now());
    this.unopenedLink = "";
    this.keepsAddress = false;
    this.noteChange("Edited the YAML");
    this.sync();
  }

  /** @param {string} said as in "App nodes: 4", which replaces an earlier change to the same setting */
  noteChange(said) {
    const subject = (/** @type {string} */ text) => text.split(": ")[0];
    this.changes = [...this.changes.filter((earlier) => subject(earlier) !== subject(said)), said];
  }
}
