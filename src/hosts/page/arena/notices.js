// Tells a person who is elsewhere that a game waits for them: in the tab's title, and by a notification.

import { button } from "../controls.js";
import { remembered } from "../memory.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";

const TITLE = document.title;
/** Browsers notify only for HTTPS and for this machine. Android's do so only through a service worker. */
const CAN_NOTIFY = "Notification" in window && isSecureContext && !/Android/.test(navigator.userAgent);

const state = remembered("arena notices", { isWanted: false });
let waitingBefore = 0;

const isOn = () => CAN_NOTIFY && state.isWanted && Notification.permission === "granted";

/** @param {string[]} waiting The opponents who wait for the person. */
export function tellOf(waiting) {
  const count = waiting.length > 1 ? ` (${waiting.length})` : "";
  const title = waiting.length > 0 ? `● ${say("stage.yours")}${count} · ${TITLE}` : TITLE;
  if (document.title !== title) document.title = title;
  if (waiting.length > waitingBefore && isOn() && !document.hasFocus()) {
    const notification = new Notification(say("stage.yours"), { body: waiting.join(", "), icon: "icon.png" });
    notification.onclick = () => focus();
  }
  waitingBefore = waiting.length;
}

export function drawNoticeSwitch() {
  if (!CAN_NOTIFY || Notification.permission === "denied") return nothing;
  const toggle = async () => {
    state.isWanted = !isOn();
    if (state.isWanted) await Notification.requestPermission();
  };
  return html`${button(say("arena.notify"), toggle, { pressed: isOn() })}
  ${isOn() ? html`<p class="soft">${say("arena.notify.on")}</p>` : nothing}`;
}
