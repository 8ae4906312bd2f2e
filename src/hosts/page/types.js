// The shapes of the actions' answers. src/games/page has the matching types.

/**
 * @typedef {{row: number, col: number}} Cell
 * @typedef {Cell & {down: boolean, length: number}} Ship
 * @typedef {Cell & {chance: number, left: number}} Candidate
 * @typedef {{key: string, values: string[]}} Phrase
 */

/**
 * @typedef {object} Answer
 * @property {string} answer In the protocol's words.
 * @property {"miss" | "hit" | "sunk"} word
 * @property {number} sunk The length of the ship that went down, or 0.
 * @property {number | null} ship Its number.
 * @property {Ship | null} wreck
 */

/**
 * @typedef {{cells: Cell[], answers: Answer[]}} Volley Under totals the answers belong to all its cells together.
 * @typedef {Volley & {by: number}} Move
 */

/**
 * @typedef {object} Rules
 * @property {string} text
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} fleet
 * @property {string} touch
 * @property {boolean} again
 * @property {string} tell
 * @property {string} salvo
 * @property {string} answers
 * @property {number} volley The shots that are called together at the start of a game.
 * @property {boolean} named Whether the ships have names.
 * @property {Answer[]} marks What a person can say of a shot: each bare word, followed by its fuller forms.
 * @property {Phrase[][]} description
 */

/**
 * @typedef {object} Chart
 * @property {Cell[]} misses
 * @property {Cell[]} hits
 * @property {Cell[]} wrecks
 * @property {Cell[]} closed
 * @property {Ship[]} ships Empty while the fleet is a secret.
 * @property {Ship[]} sunk
 * @property {number[]} afloat
 * @property {boolean} untold Whether some of those may have sunk without that being told.
 * @property {number} decks
 */

/** @typedef {{name: string, ships: string} | {engine: number, level: number}} Seat */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {Rules} rules
 * @property {{name: string, person: boolean, chart: Chart}[]} sides
 * @property {number} turn
 * @property {number} due The cells of the next move.
 * @property {number} left The shots that are left of this turn.
 * @property {Move[]} history
 * @property {number | null} winner
 * @property {string | null} failure
 * @property {string | null} record Once the game is over.
 * @property {string | null} unsaved
 */

/**
 * @typedef {object} Odds
 * @property {Chart} chart
 * @property {(number | null)[][]} heat An estimate has none for the cells that were shot at.
 * @property {string | null} layouts If they were counted.
 * @property {number | null} error If they were sampled.
 * @property {Candidate[]} ranked
 * @property {Candidate[]} best The best move.
 * @property {Answer[]} answers What that may find, if it is a single shot.
 * @property {boolean} reordered
 */

/**
 * @typedef {{key: string, cell: Cell | null, number: number | null, cells: Cell[], rule: Phrase, choices: Answer[]}} Why
 * @typedef {{rules: Rules, marks: Volley[], sinkings?: string | null}} Position
 * @typedef {{rules: Rules, odds?: Odds, why?: Why, alternative: {sinkings: string, cells: Cell[]} | null}} Analysis
 */

/**
 * @typedef {object} Summary
 * @property {string} rules
 * @property {string[]} names
 * @property {boolean[]} people
 * @property {boolean} solo
 * @property {number[]} shots
 * @property {boolean} decided
 * @property {number | null} winner
 * @property {{by: number, kind: string, reason: string} | null} forfeit
 * @property {boolean} resumable
 */

/**
 * @typedef {{summary: Summary, rules: Rules, history: Move[], charts: Chart[], priors: (string | null)[]}} Recorded
 * @typedef {{played: Candidate[], advised: Candidate[], loss: number, luck: number, grade: string}} Graded
 * @typedef {{par: number, left: number, shots: Graded[]}} Grades
 * @typedef {{code: string, name: string, rows: string[], cols: string[], cells: string[][]}} Language
 */

/**
 * @typedef {object} Config
 * @property {string} version
 * @property {string | null} language
 * @property {Language[]} languages
 * @property {{name: string, levels: boolean, outside: boolean}[]} engines
 * @property {{name: string, rules: Rules}[]} presets
 * @property {number[]} levels
 * @property {string[]} touches
 * @property {string[]} tells
 * @property {string[]} answerings
 * @property {number} longest
 */

/**
 * @typedef {object} Results By action.
 * @property {Config} config
 * @property {Rules} rules
 * @property {{ships: Ship[]}} shuffle
 * @property {{clashes: boolean[]}} fleet
 * @property {Game} start
 * @property {Game} resume
 * @property {Game} game
 * @property {Game} step
 * @property {Game} fire
 * @property {{shots: Candidate[]}} hint
 * @property {object} leave
 * @property {Position} position
 * @property {Analysis} estimate
 * @property {Analysis} analyse
 * @property {{lines: (Summary | {error: string} | null)[]}} list
 * @property {Recorded} open
 * @property {Grades} grade
 */

/**
 * @typedef {object} Outcome
 * @property {unknown} [view] The answer, unless the action has failed.
 * @property {string} [error]
 * @property {Phrase | null} [phrase]
 * @property {boolean} [missing]
 * @property {{id: string, record: string}} [followed] A game that the page is to store.
 */

/**
 * @typedef {object} Backend What carries actions to the Rust code.
 * @property {(action: string, request: object, signal?: AbortSignal) => Promise<Outcome>} send
 */

/**
 * @typedef {object} View One tab of the page. It lives as long as the page does, whether it is shown or not.
 * @property {() => unknown} draw
 * @property {() => void} [drawn] Called after each drawing.
 * @property {(address: URLSearchParams) => unknown} [visit] Called when the address comes to it.
 * @property {(event: KeyboardEvent) => void} [press] Takes the keys that no control needs.
 */

export {};
