// What the engine and the build give the page. Each is stated in Go, under the same name, in internal/lab or a package below it.

/**
 * @typedef {object} Site
 * @property {string} engine the URL of the engine's script, from the site's root
 * @property {string} catalog
 * @property {Record<string, Bench>} benches by key
 */

/**
 * @typedef {object} Bench
 * @property {boolean} level
 * @property {boolean} plays
 * @property {Start[]} starts
 * @property {string[] | null} varied
 * @property {{key: string, name: string, title: string, lesson: string}[]} [others] the boards that a sandbox can open
 * @property {{cheapest: Figures}} [open] an open level's rules, for the engine, and its cheapest solution
 */

/** @typedef {{name: string, label: string, goal?: string, text: string, pass?: boolean}} Row */
/** @typedef {{judged: boolean, pass: boolean, rows: Row[] | null, design: string}} Figures */
/** @typedef {Figures & {name: string, label: string, board: string}} Start */

/**
 * @typedef {object} Request
 * @property {string} [start]
 * @property {string} [board]
 * @property {string} [link]
 * @property {Edit} [edit]
 * @property {boolean} [run]
 * @property {boolean} [record]
 * @property {boolean} [trace]
 * @property {unknown} [open]
 */

/**
 * @typedef {object} Edit
 * @property {string} action
 * @property {string[]} [path]
 * @property {string} [text]
 * @property {string} [form]
 * @property {string} [name]
 * @property {number} [offer]
 * @property {string} [part]
 * @property {string} [at]
 * @property {string[]} [routes]
 * @property {number} [index]
 */

/** @typedef {{said: string, chosen?: string[], keyed?: string[]}} Outcome */

/**
 * @typedef {object} Reply
 * @property {string} [refused]
 * @property {string} start
 * @property {string} board
 * @property {string} link
 * @property {string} markdown
 * @property {Problem[] | null} problems
 * @property {{html: string, rough: boolean, shape: string}} [sketch]
 * @property {Entity[] | null} entities
 * @property {Offer[] | null} palette
 * @property {string[] | null} adds
 * @property {Outcome} [edited]
 * @property {Result} [result]
 */

/** @typedef {{message: string, stops: boolean, line?: number, column?: number, excerpt: string[], entities?: string[]}} Problem */
/** @typedef {{parts: string[], steps: string[][], reroutes: boolean, reorders: boolean}} Route */

/**
 * @typedef {object} Entity
 * @property {string[]} path
 * @property {string} title
 * @property {string} sort
 * @property {boolean} locked
 * @property {Control[]} controls
 * @property {Route} [route]
 * @property {boolean} [calls]
 * @property {boolean} [suffers]
 * @property {boolean} [leads]
 */

/**
 * @typedef {object} Control
 * @property {string[]} path
 * @property {string} label
 * @property {string} help
 * @property {string} [takes]
 * @property {string} value
 * @property {string} [default]
 * @property {{value: string, label: string, group?: string}[]} [options]
 * @property {string} [form]
 * @property {boolean} [steps]
 * @property {string} [less]
 * @property {string} [more]
 * @property {boolean} [leads]
 * @property {boolean} [locked]
 * @property {string} [problem]
 */

/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} kind
 * @property {string} label
 * @property {string} about
 * @property {string} icon
 * @property {boolean} bare
 * @property {string[]} [on]
 * @property {string[]} [before]
 * @property {string} [inPlaceOf]
 */

/**
 * @typedef {object} Details
 * @property {string} lead
 * @property {string[]} [misses]
 * @property {string} detail
 * @property {string} note
 * @property {string} diagram
 * @property {string} measures
 * @property {{name: string, title: string, rows: Row[]}[] | null} subjects
 * @property {string[]} timeline
 * @property {Trace[]} traces
 * @property {import("../../../assemble/player/js/recording.js").Recording} [recording]
 * @property {{words: string}} [level] what an open level says of a win
 */

/** @typedef {{title: string, summary: string, waterfall: string}} Trace */
/** @typedef {Figures & Details} Result */

export {};
