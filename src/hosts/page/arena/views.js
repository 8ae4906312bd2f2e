// The views that only an arena has. No other host loads this folder's scripts.

export { LadderView } from "./ladder.js";
export { ArenaPlayView } from "./play.js";
export { sideIn } from "./seats.js";
