// Written by `DREADFISH_WRITE_TYPES=1 cargo test --lib typescript`.

/**
 * Rules, ships and positions come as the protocol's text, and a record as its line. An `engine` is
 * an index into the config's engines, by default the first.
 */
export type Action = { "config": Record<symbol, never> } | { "rules": { rules: string, } } | { "shuffle": { rules: string, } } | { "fleet": { rules: string, ships: string, } } | { "start": { rules: string, seats: BySide<Seat>, first?: Side | null, memory?: Array<string> | null, } } | { "resume": { record?: string | null, memory?: Array<string> | null, id?: string | null, } } | { "step": { id: string, } } | { "fire": { id: string, after?: number | null, cells: Array<Cell>, } } | { "hint": { id: string, } } | { "leave": { id: string, } } | { "stored": Record<symbol, never> } | { "delete": { ids: Array<string>, } } | { "position": PositionRequest } | { "estimate": AnalysisRequest } | { "analyse": AnalysisRequest } | { "list": { lines: Array<string>, } } | { "open": { record: string, } } | { "grade": { record: string, side: Side, from: number, balance?: Balance | null, engine?: number | null, } } | { "chances": { record: string, from: number, } };

/**
 * Another reading of some sunk marks, which would fit too.
 */
export type Alternative = { sinkings: "wrecks" | "shots", cells: Array<Cell>, };

export type AnalysisRequest = { position: string,
/**
 * Whether to read the position as a person's marks, and not as results.
 */
marks?: boolean | null,
/**
 * The size of the move to advise, or 0 for none.
 */
shots?: number | null, prior?: string | null,
/**
 * The seed of safe play's lots, which should last for one game.
 */
lots?: number | null, engine?: number | null, };

/**
 * An analysis has either `odds` or `why`.
 */
export type Analysis = { rules: Rules, odds?: Odds, why?: Why, alternative: Alternative | null, };

export type Answer = {
/**
 * The answer in the protocol's words.
 */
answer: string,
/**
 * The first word of `answer`.
 */
word: "miss" | "hit" | "sunk", name: Phrase,
/**
 * The length of the ship that went down, or 0.
 */
sunk: number,
/**
 * The number of the ship, if that is told.
 */
ship: number | null, wreck: Ship | null, };

/**
 * The answer to the action of the same name. That name is not sent: it is only there for the
 * page's types.
 */
export type Answered = { "config": Config } | { "rules": Rules } | { "shuffle": Fleet } | { "fleet": Clashes } | { "start": Game } | { "resume": Game } | { "step": Game } | { "fire": Game } | { "hint": Hint } | { "leave": Record<symbol, never> } | { "stored": Stored } | { "delete": Record<symbol, never> } | { "position": Position } | { "estimate": Analysis } | { "analyse": Analysis } | { "list": Listing } | { "open": Recorded } | { "grade": Grades } | { "chances": { chances: Array<number>, } };

/**
 * A `key` is a seat's key. `game` is a game's number within the room, and keeps a tab that is out
 * of date from acting on a later game.
 */
export type ArenaAction = { "start": { rules: string, ships: string, name?: string | null, opponent?: Contestant | null, } } | { "accept": { invitation: string, key: string, ships: string, name?: string | null, } } | { "look": { key: string, } } | { "fire": { key: string, game: number, after?: number | null, cells: Array<Cell>, } } | { "step": { key: string, } } | { "resign": { key: string, game: number, } } | { "rematch": { key: string, game: number, ships: string, } } | { "calloff": { key: string, game: number, } } | { "rename": { key: string, name?: string | null, } } | { "seats": { keys: Array<string>, } } | { "ladder": Record<symbol, never> } | { "diagnosis": { name: string, } } | { "bot": { name: string, before?: number | null, } } | { "record": { game: number, } };

/**
 * The answer to the action of the same name. The name is only there for the page's types.
 */
export type ArenaAnswered = { "start": { key: string, } } | { "accept": Room } | { "look": Room } | { "fire": Room } | { "step": Room } | { "resign": Room } | { "rematch": Room } | { "calloff": Room } | { "rename": Room } | { "seats": { seats: Array<Sitting | null>, } } | { "ladder": Ladder } | { "diagnosis": Diagnosis } | { "bot": Bot } | { "record": { record: string, } };

/**
 * The sums of the grades of one side's first moves.
 */
export type Balance = { moves: number,
/**
 * The shots that best play needs on average: `par` before the moves, and `left` after them.
 */
par: number, left: number, has_sound_par: boolean,
/**
 * The volleys that have no grade, and so no part in the loss.
 */
ungraded: number, loss: number, luck: number, };

/**
 * What a bot is doing, as far as a person who waits for it cares.
 */
export type BotState = "thinking" | "busy" | "away" | "gone";

/**
 * One version of a bot, or a level of Dreadfish.
 */
export type Bot = {
/**
 * All the bot's versions on this version's ladder, the latest first.
 */
versions: Array<Standing>,
/**
 * This version against the one before it.
 */
progress: Progress | null, history: Array<Point>, failures: Array<Failures>,
/**
 * The version's games, the latest first.
 */
games: Array<Played>,
/**
 * Whether it has played earlier games than those listed.
 */
more: boolean, };

/**
 * A value for each side. In JSON it is a list of two.
 */
export type BySide<T> = [T, T];

export type Candidate = { chance: number,
/**
 * The shots that are needed on average if this cell is chosen, where that is known.
 */
left: number | null, row: number, col: number, };

export type Cell = { row: number, col: number, };

export type Chart = { misses: Array<Cell>, hits: Array<Cell>, wrecks: Array<Cell>,
/**
 * Empty while the fleet is a secret.
 */
ships: Array<Ship>, sunk: Array<Ship>, closed: Array<Cell>, afloat: Array<number>,
/**
 * The drawings of the ships in `afloat`, as the rules have them.
 */
shapes: Array<string>,
/**
 * Whether some of the ships in `afloat` may have sunk without that being told.
 */
untold: boolean, decks: number, };

export type Clashes = {
/**
 * For each ship, whether it is off the board, on land or in another's way.
 */
clashes: Array<boolean>, };

export type Config = { version: string,
/**
 * The language that was asked for on the command line.
 */
language: "en" | "es" | "ru" | null,
/**
 * The languages, in the order of the phrase table.
 */
languages: Array<Language>, engines: Array<Engine>, presets: Array<Preset>, levels: Array<number>, touches: Array<string>, tells: Array<string>, answerings: Array<string>,
/**
 * The address at which others reach the arena, if the page comes from an arena.
 */
arena: string | null, };

/**
 * An engine of the arena: Dreadfish at some level, or the bot of a name.
 */
export type Contestant = { "level": number } | { "bot": string };

/**
 * What `diagnose` finds in a version's latest games, in English.
 */
export type Diagnosis = {
/**
 * Each heading, with its labels and what is said of them.
 */
findings: Array<[string, Array<[string, string]>]>, };

/**
 * An edit, with its answers, rules or position as text.
 */
export type Edit = { "add": { cells: Array<Cell>, answers: Array<string>, } } | { "correct": { cells: Array<Cell>, answers: Array<string>, } } | { "move": { from: Cell, to: Cell, } } | { "erase": Array<Cell> } | { "reorder": { cell: Cell, place: number, } } | { "aim": Cell } | { "shots": number } | { "rules": string } | { "sinkings": "wrecks" | "shots" } | { "replace": string } | "undo" | "redo";

export type Engine = { name: string,
/**
 * Whether the page may choose the engine's level.
 */
levels: boolean,
/**
 * Whether the engine is a program of its own.
 */
outside: boolean, };

/**
 * A failure as the page reads it.
 */
export type Failed = {
/**
 * The message, in English.
 */
error: string,
/**
 * The message for a person, if the failure is of a kind that has a phrase.
 */
phrase: Phrase | null, };

export type Failures = { kind: "crash" | "timeout" | "garbage" | "flood" | "refusal" | "illegal-fleet" | "off-board" | "repeat" | "resignation",
/**
 * Whether the failures were forfeits. Otherwise they came when the game had been decided.
 */
forfeit: boolean, count: number,
/**
 * The reason for the first failure.
 */
reason: string, games: Array<number>, };

export type Final = { number: number, title: string, over: boolean, };

export type Fleet = { ships: Array<Ship>, };

export type Forfeit = { by: Side, kind: "crash" | "timeout" | "garbage" | "flood" | "refusal" | "illegal-fleet" | "off-board" | "repeat" | "resignation",
/**
 * The reason, worded for people. It names the engine and the engine's last line.
 */
reason: string,
/**
 * The last lines of the engine's standard error.
 */
stderr?: Array<string>, };

export type Game = { id: string, rules: Rules, sides: BySide<Participant>, turn: Side,
/**
 * How many cells the next move has.
 */
due: number,
/**
 * How many shots are left of this turn.
 */
left: number, history: Array<Move>, winner: Side | null,
/**
 * Why an engine forfeited.
 */
failure: string | null, resigned: Side | null,
/**
 * The game's record, once the game is over.
 */
record: string | null,
/**
 * Whether Dreadfish is to remember this game, once it is over.
 */
memorable: boolean,
/**
 * Whether Dreadfish is finding the person's ships because it has met that fleet before.
 */
learnt: boolean,
/**
 * Why the game could not be stored.
 */
unsaved: string | null, };

export type Graded = { played: Array<Candidate>,
/**
 * The best move of as many shots.
 */
advised: Array<Candidate>,
/**
 * Both loss and luck are in shots, or for a volley in turns. A volley without a grade has no loss.
 */
loss: number | null, luck: number, grade: string,
/**
 * Whether another move was sure to win, and this one was not.
 */
squanders: boolean, };

export type Grades = { shots: Array<Graded>,
/**
 * The balance of these moves and the moves before them. `summary` says the same in words.
 */
balance: Balance, summary: Phrase, };

export type Hint = {
/**
 * The shots of the whole advised move.
 */
shots: Array<Candidate>, };

export type Identity = { kind: "person" | "anonymous" | "dreadfish" | "program" | "nobody",
/**
 * An engine's level, if one was set.
 */
level?: number, };

export type Ladder = { season: number, tables: Array<Standings>,
/**
 * Each bot that can be challenged now, with its rules.
 */
connected: Array<[string, Rules]>,
/**
 * The finals, the latest first.
 */
finals: Array<Final>,
/**
 * How many stored lines are damaged, and left out.
 */
damaged: number, };

/**
 * A language, and its names for the rows, columns and cells of the largest board.
 */
export type Language = { code: "en" | "es" | "ru", name: string, rows: Array<string>, cols: Array<string>,
/**
 * The names of the cells, row by row.
 */
cells: Array<Array<string>>, };

export type Line = Summary | { error: string, } | null;

/**
 * What each of some lines of a file holds.
 */
export type Listing = { lines: Array<Line>, };

export type Move = { by: Side, cells: Array<Cell>, answers: Array<Answer>, name: Phrase, };

export type Odds = { chart: Chart,
/**
 * The chance of each cell. An estimate has none for the cells that were shot at.
 */
heat: Array<Array<number | null>>,
/**
 * The chance of a head on each cell, if the fleet has heads. An estimate has none.
 */
heads: Array<Array<number>> | null,
/**
 * The number of layouts, if they were counted. It is text, as it may be too large for a
 * number.
 */
layouts: string | null,
/**
 * The error of the chances, if the layouts were sampled.
 */
error: number | null, ranked: Array<Candidate>,
/**
 * The best move.
 */
best: Array<Candidate>,
/**
 * Why the best move is not the likeliest cell.
 */
reason: Phrase | null,
/**
 * What the best move may find, if it is a single shot.
 */
answers: Array<Answer>,
/**
 * Whether the marks fit only in another order.
 */
reordered: boolean, };

export type Participant = { name: string,
/**
 * What to call the player in the reader's language.
 */
title: Phrase, identity: Identity,
/**
 * Whether the player is a person at this screen.
 */
person: boolean, chart: Chart, };

export type Phrase = string | { key: string, values: Array<Phrase>, } | { row: number, col: number, } | { decimal: number, } | { items: Array<Phrase>, separator: string, };

/**
 * A game as one of its players had it.
 */
export type Played = { number: number, opponent: string,
/**
 * Whether the player won. `null` if nobody won.
 */
won: boolean | null,
/**
 * The shots with which it sank the whole fleet, play-out included.
 */
shots: number | null,
/**
 * The shots that it fired until the game was decided, which Review shows.
 */
fired: number, failure: Forfeit | null, };

/**
 * The rating that a version's first so many `games` give it, among its opponents as they are rated
 * now.
 */
export type Point = { games: number, time: number | null, elo: [number, number, number], };

export type PositionRequest = { position: string,
/**
 * The language of the answer's `words`, and of any shots that are not in the protocol's words.
 */
language?: "en" | "es" | "ru" | null, edits?: Array<Edit> | null,
/**
 * `earlier` and `later` are as the last answer had them, for undo and redo.
 */
earlier?: Array<string> | null, later?: Array<string> | null, };

export type Position = { text: string,
/**
 * The text with what is pending, for the next edit.
 */
draft: string,
/**
 * The position as the board names its cells and answers.
 */
words: string, aimed: Array<Cell>, shots: number | null, rules: Rules, marks: Array<Volley>, sinkings: "wrecks" | "shots" | null,
/**
 * The drafts that undo and redo lead to, the nearest last.
 */
earlier: Array<string>, later: Array<string>, };

export type Preset = { name: string, rules: Rules, };

export type Progress = { earlier: string,
/**
 * The Elo that has been gained.
 */
gain: number,
/**
 * Whether the gain or loss is more than chance, at 95%.
 */
sure: boolean, };

export type Recorded = { summary: Summary, rules: Rules, history: Array<Move>,
/**
 * Each side's own board at the end, with its fleet.
 */
charts: BySide<Chart>,
/**
 * The prior on which each side's moves are judged.
 */
priors: BySide<string>,
/**
 * The losses from which a move is no longer best, good and weak.
 */
limits: [number, number, number], };

export type Room = {
/**
 * The key for spectators.
 */
id: string,
/**
 * Of two views, the one with the higher revision is the later.
 */
revision: number,
/**
 * `null` once there is a `game`, which has the rules.
 */
rules: Rules | null,
/**
 * The visitor's seat.
 */
side: Side | null,
/**
 * The key for a friend, while the second seat is free.
 */
invitation: string | null,
/**
 * Whether the visitor's key is the invitation, though the seat may have been taken.
 */
invited: boolean,
/**
 * What to call whoever has each seat. `null` for a seat that is free.
 */
titles: BySide<Phrase | null>, wins: BySide<number>,
/**
 * Who has placed a fleet for the next game.
 */
ready: BySide<boolean>,
/**
 * Whether the second seat is an engine's, whose moves come by `step`.
 */
engine: boolean,
/**
 * Whether the engine has yet to say what it does.
 */
thinking: boolean,
/**
 * Who has called off the latest game, or the room before its first game.
 */
off: Side | null,
/**
 * The number of the latest game, from 1.
 */
number: number, game: Game | null,
/**
 * How many moves are left out at the start of the game's history.
 */
skipped: number,
/**
 * A number that is new with each start of the arena. Only within one run does the `revision`
 * tell which view is later, as the store may have gone back to a backup.
 */
run: number,
/**
 * Whether the holder of each seat has the room open.
 */
present: BySide<boolean>,
/**
 * Where the second seat is a bot's.
 */
bot: BotState | null, };

export type Rules = {
/**
 * The rules, as the keywords of `newgame`.
 */
text: string, rows: number, cols: number, fleet: Array<number>,
/**
 * The drawing of each ship of the `fleet`.
 */
shapes: Array<string>, mirror: boolean, land: Array<Cell>, touch: string, again: boolean, tell: string,
/**
 * The shots of a turn: a number, or `afloat`.
 */
salvo: string, answers: string,
/**
 * The shots that are called together at the start of a game.
 */
volley: number,
/**
 * Whether the ships are those of Hasbro's box, and so have names.
 */
named: boolean,
/**
 * What each ship is called, in the order of the ships' numbers.
 */
ships: Array<Phrase>,
/**
 * What a person can say of a shot: each bare word, followed by its fuller forms.
 */
marks: Array<Answer>, description: [Array<Phrase>, Array<Phrase>, Array<Phrase>], };

export type Seat = { name?: string | null, ships: string, } | { engine: number, level?: number | null, };

export type Ship = { down: boolean, length: number,
/**
 * The ship's drawing as it lies, from the top left corner of its box. A straight ship has one too.
 */
shape: string, row: number, col: number, };

/**
 * One of the two players, either of whom may shoot first. `!side` is the other. In JSON they are 0
 * and 1.
 */
export type Side = number;

/**
 * A row in the list of a person's games.
 */
export type Sitting = { stage: Stage, opponent: Phrase | null, rules: string,
/**
 * The holder's wins, and the opponent's.
 */
wins: [number, number],
/**
 * The time of the last change, in seconds since 1970.
 */
time: number | null, };

/**
 * How a room stands for the holder of one seat.
 */
export type Stage = "yours" | "wanted" | "theirs" | "unanswered" | "won" | "lost" | "off";

export type Standing = {
/**
 * `null` until the engine has played enough games.
 */
rank: number | null, name: string, contestant: Contestant, games: number, wins: number,
/**
 * The rating, with the ends of its 95% interval.
 */
elo: [number, number, number] | null,
/**
 * Whether chance may have put the engine above the next row.
 */
close: boolean, shots: number | null, forfeits: number, };

/**
 * The standings under one set of rules.
 */
export type Standings = { rules: string, games: number,
/**
 * The engine that is rated 0.
 */
zero: string | null, rows: Array<Standing>, };

export type StoredGame = { id: string,
/**
 * The time of the game's last move, in ms since 1970.
 */
time: number, summary: Summary,
/**
 * The game's record, unless it would give away a fleet which a person has yet to sink.
 */
record: string | null, };

/**
 * The games that the host stores. The site has none, as there the browser stores the games.
 */
export type Stored = { games: Array<StoredGame>, };

export type Summary = {
/**
 * The game's number, if it is one of a ladder.
 */
number: number | null,
/**
 * What all the records of this game share. It is made of the fleets, and so is `null` where the
 * record is a secret.
 */
key: string | null,
/**
 * The rules, as the keywords of `newgame`.
 */
rules: string, names: BySide<string>,
/**
 * What to call the players in the reader's language.
 */
titles: BySide<Phrase>, solo: boolean,
/**
 * Each side's shots, without the play-out.
 */
shots: BySide<number>, decided: boolean, winner: Side | null, forfeit: Forfeit | null,
/**
 * Whether the game was broken off, and a person can go on with it.
 */
resumable: boolean, };

/**
 * Under totals the answers belong to all the cells together.
 */
export type Volley = { cells: Array<Cell>, answers: Array<Answer>, name: Phrase, };

export type Why = {
/**
 * The key of a phrase, into which the cell and the number go.
 */
key: string, cell: Cell | null, number: number | null,
/**
 * All the cells that are at fault.
 */
cells: Array<Cell>, rule: Phrase,
/**
 * The slip that most likely lies behind the contradiction.
 */
slip: Phrase | null,
/**
 * The answer with which everything would fit, if the slip is the answer at the only one of `cells`.
 */
mend: Answer | null,
/**
 * Whether the slip is only a wreck that has not been marked whole yet.
 */
unfinished: boolean,
/**
 * What an answer could stand for, if the trouble is only that it says too little.
 */
choices: Array<Answer>, };
