// The engine's account of the reader's board, and the places at which a part can be added to it. It touches no page.

/** @import { Edit, Offer, Reply, Route, Entity } from "./types.js" */

/**
 * @typedef {object} Place
 * @property {"insert" | "extend" | "call"} action before a part, after the last, or as a call that a part makes
 * @property {string} at that part
 * @property {string} [from] the part that an arrow leaves
 * @property {string[]} routes the flows and calls that are there
 */

/** @param {{path: string[]}} entity */
export const idOf = ({ path }) => path.join(".");

/** @param {Place} place */
export const keyOf = ({ action, from, at, routes }) => [action, from, at, ...routes].join(" ");

export class Board {
  /**
   * @param {Reply} reply
   * @param {Reply} [original] of the author's board, whose notes are meant for the author
   */
  constructor(reply, original) {
    this.reply = reply;
    this.entities = reply.entities ?? [];
    this.palette = reply.palette ?? [];
    this.parts = this.inSection("parts");
    this.routes = /** @type {(Entity & {route: Route})[]} */ (this.entities.filter((entity) => entity.route));
    const authors = new Set(original?.problems?.map(({ message }) => message));
    this.problems = (reply.problems ?? []).filter(({ stops, message }) => stops || !authors.has(message));
    this.originals = new Map(original?.entities?.flatMap((entity) => entity.controls).map((control) => [idOf(control), control]));
  }

  /** It has only its users, which is a start and no mistake. */
  get isBlank() {
    return this.parts.length === 1 && this.routes.length > 0 && this.problems.length === this.routes.length && this.routes.every(({ route }) => route.parts.length === 1);
  }

  /** @param {string} section */
  inSection(section) {
    return this.entities.filter(({ path }) => path[0] === section);
  }

  /** @param {string} id */
  entity(id) {
    return this.entities.find((entity) => idOf(entity) === id);
  }

  /** @param {string} name */
  named(name) {
    return this.entities.find(({ path }) => path[1] === name && path[0] !== "goals");
  }

  /** @param {string} name */
  title(name) {
    return this.named(name)?.title ?? name;
  }

  /**
   * Returns the problems of some entities, the worst first.
   * @param {...string} ids
   */
  problemsOf(...ids) {
    return this.isBlank ? [] : this.problems.filter(({ entities }) => entities?.some((id) => ids.includes(id)));
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {string[]} names of the routes along the arrow
   * @returns {Place}
   */
  between(from, to, names) {
    return { action: "insert", from, at: to, routes: names.filter((name) => this.named(name)?.route?.reroutes) };
  }

  /**
   * @param {string} part
   * @returns {Place}
   */
  after(part) {
    const ending = this.routes.filter(({ route }) => route.reroutes && route.parts.at(-1) === part && route.steps.length === 0);
    return { action: "extend", at: part, routes: ending.map(({ path }) => path[1]) };
  }

  /**
   * @param {string} part
   * @returns {Place}
   */
  callFrom(part) {
    const passing = this.named(part)?.calls ? this.routes.filter(({ route }) => route.parts.includes(part)) : [];
    return { action: "call", at: part, routes: passing.map(({ path }) => path[1]) };
  }

  /**
   * Reports whether any part in the palette can go to a place.
   * @param {Place} place
   */
  isOpen(place) {
    return this.palette.some((offer) => fits(offer, place));
  }

  /** @param {Place} place */
  describe({ action, from, at, routes }) {
    if (action === "call") return `as a call from ${this.title(at)}`;
    if (action === "extend") return `after ${this.title(at)}`;
    const ends = from ? `between ${this.title(from)} and ${this.title(at)}` : `before ${this.title(at)}`;
    return this.routes.length > 1 ? `${ends}, for ${routes.map((name) => this.title(name)).join(", ")}` : ends;
  }
}

/**
 * @param {Offer} offer
 * @param {Place} place
 */
export function fits({ on, before, inPlaceOf }, { action, at, routes }) {
  if (!routes.some((route) => !on || on.includes(route))) return false;
  if (action !== "insert") return !before && !inPlaceOf;
  return (!before || before.includes(at)) && (!inPlaceOf || inPlaceOf === at);
}

/**
 * @param {Place} place
 * @param {{offer: number} | {part: string}} what
 * @returns {Edit}
 */
export const putAt = ({ action, at, routes }, what) => ({ action, at, routes, ...what });
