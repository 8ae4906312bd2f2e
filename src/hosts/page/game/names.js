// What the people at this screen are called. A name goes into each game's record, so every view shows the same one.

import { labelled, withValue } from "../controls.js";
import { remembered } from "../memory.js";
import { html } from "../vendor/lit-html.js";

const LONGEST_NAME = 40;

export const person = remembered("person", { name: "" });
/** The second of two people at this screen. */
export const friend = remembered("friend", { name: "" });

/** @param {string} label @param {{name: string}} holder */
export function nameField(label, holder) {
  const change = withValue((name) => (holder.name = name));
  return labelled(
    label,
    html`<input autocomplete="nickname" maxlength=${LONGEST_NAME} .value=${holder.name} @input=${change} />`,
  );
}
