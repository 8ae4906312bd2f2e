// When the page is drawn, and where the focus then goes. An event changes state. Then `update` starts the requests
// that the new state needs, and `draw` shows it. Drawing itself changes no state and starts no request.

import { saveAll } from "./memory.js";

/** The ms for which a new screen takes no input: longer than the gap of a double click. */
const GUARD_TIME = 500;

/** A tap within so many ms of the last tap, on the same button or within so many pixels, is a double tap. */
const DOUBLE_TAP = { time: 400, reach: 10 };

/** Whether the click that is being handled is the second half of a double tap. Not all phones count that themselves. */
export let isSecondTap = false;
/** @type {{button: Element | null, event: MouseEvent} | undefined} */
let lastTap;

/** @param {MouseEvent} event */
function noteTap(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  const last = lastTap;
  // A click from the keyboard has no detail.
  lastTap = event.detail > 0 ? { button, event } : undefined;
  isSecondTap = false;
  if (!last || !lastTap) return;
  const isNear = Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE_TAP.reach;
  const isQuick = event.detail > 1 || event.timeStamp - last.event.timeStamp < DOUBLE_TAP.time;
  isSecondTap = isQuick && (isNear || button === last.button);
}
addEventListener("click", noteTap, { capture: true });

/** The address as the page has last heard of it, or written it. */
let knownHash = location.hash;
addEventListener("hashchange", () => (knownHash = location.hash));

/**
 * Puts `hash` in the place of the address. A link that has just been followed stays, as its event is still to come.
 * @param {string} hash
 * @param {object | null} state
 */
export function rewriteAddress(hash, state) {
  if (location.hash !== knownHash) return;
  history.replaceState(state, "", hash);
  knownHash = location.hash;
}

/** The screens that have room for one large board only. */
const smallScreen = matchMedia("(width < 36rem), (height < 30rem)");
smallScreen.addEventListener("change", redraw);
export const isSmallScreen = () => smallScreen.matches;

let page = { update() {}, draw() {} };
export let isDrawing = false;
let isDue = false;
let isGuarded = false;
/** @type {string | undefined} */
let nextFocus;

/** @param {typeof page} shown */
export function show(shown) {
  page = shown;
  redraw();
}

/** Draws the page anew, once for all the changes of this moment. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    page.update();
    saveAll();
    isDrawing = true;
    try {
      page.draw();
    } finally {
      isDrawing = false;
    }
    moveFocus();
  });
}

function moveFocus() {
  const main = document.querySelector("main");
  if (main) main.inert = isGuarded;
  if (!nextFocus || isGuarded) return;
  const target = document.querySelector(nextFocus);
  nextFocus = undefined;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/**
 * An event handler that redraws after `change`, and again when any promise of it has settled.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => unknown} change
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function acting(change) {
  return async (...given) => {
    try {
      const outcome = change(...given);
      redraw();
      await outcome;
    } finally {
      redraw();
    }
  };
}

/** Focuses the element after the next drawing. @param {string} selector */
export function focusSoon(selector) {
  nextFocus = selector;
  redraw();
}

/**
 * Call this when a screen takes the place of another. For a moment the new screen takes no input, so that the second
 * half of a double click or of a double Enter cannot land on it.
 * @param {string} [selector] What then gets the focus.
 */
export function newScreen(selector = "main h2") {
  guard();
  scrollTo(0, 0);
  focusSoon(selector);
}

/** Lets the screen take no input for a moment. */
export function guard() {
  isGuarded = true;
  redraw();
  setTimeout(() => {
    isGuarded = false;
    redraw();
  }, GUARD_TIME);
}
