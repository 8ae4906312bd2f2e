// The part of the form for rules that is drawn and not typed: shaped ships, and land.

import { shapeIcon, shapeName } from "../board/fleet.js";
import { areEqual } from "../board/shapes.js";
import { button, iconButton } from "../controls.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { watersOf } from "./form.js";
import { askForLand, askForShape } from "./sketch.js";

/** @import {Form} from "./form.js" */

/** @param {Form} form @param {(fields: Partial<Form>) => unknown} change */
export function drawings(form, change) {
  const { shapes } = form;
  const waters = watersOf(form);
  const addShape = async () => {
    const drawn = await askForShape();
    if (!drawn) return;
    // A ship that was only drawn turned is one more of its kind.
    const kind = shapes.find((shape) => areEqual(shape, drawn, false)) ?? drawn;
    await change({ shapes: [...shapes, kind] });
  };
  const drawLand = async () => {
    const land = waters && (await askForLand(waters));
    if (land) await change({ land });
  };
  const item = (/** @type {string} */ shape) => {
    const name = shapeName(shape);
    const fewer = () => change({ shapes: shapes.toSpliced(shapes.lastIndexOf(shape), 1) });
    const more = () => change({ shapes: [...shapes, shape] });
    return html`<li>
      <span role="img" aria-label=${name}>${shapeIcon(shape)}</span>
      ${iconButton("fewer", say("custom.fewer", name), fewer)}
      <b>${shapes.filter((other) => other === shape).length}</b>
      ${iconButton("more", say("custom.more", name), more)}
    </li>`;
  };
  const list = html`<ul class="shapes" aria-label=${say("custom.shapes")}>
    ${[...new Set(shapes)].map(item)}
  </ul>`;
  const landName = waters?.land.length ? say("custom.land.count", waters.land.length) : say("custom.land.add");
  return html`${shapes.length > 0 ? list : nothing}
    <div class="row drawn">
      ${button(say("custom.shape.add"), addShape)} ${button(landName, drawLand, { disabled: !waters })}
    </div>`;
}
