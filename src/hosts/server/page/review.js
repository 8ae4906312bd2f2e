// The Review view: a recorded game, shot by shot, on what was known at the time.

import { call, coalesced, positionText } from "./api.js";
import { Board } from "./board.js";
import { box, button, figures, labelled, make, remembered, select } from "./dom.js";
import { graph, runningTotal } from "./graph.js";
import { answerName, cellName, decimal, say } from "./words.js";

/** @import {Review, Rules} from "./api.js" */

/** The line of the record on show. */
export const underReview = remembered("review", "");

/**
 * A file of records also has blank lines, comments, and lines on an entrant's withdrawal.
 * @param {string} line
 */
const isGame = (line) => /^\s*[^\s#]/.test(line) && !/[{,]\s*"entrant"\s*:/.test(line);

/** @param {HTMLElement} root */
export async function review(root) {
  const sideSlot = box("stack");
  const gameSlot = box("stack");
  const body = box("stack", box("card", make("p", {}, say("review.empty"))));
  let latest = "";
  /** @param {string} record */
  const open = async (record) => {
    latest = record;
    const { rules, sides } = await call("review", { record });
    if (latest !== record) return;
    underReview.set(record);
    /** @param {string} side */
    const show = (side) => body.replaceChildren(stepper(rules, sides[Number(side)]));
    sideSlot.replaceChildren(
      labelled(
        say("review.side"),
        select(
          sides.map(({ name }, side) => [String(side), name]),
          "0",
          show,
        ),
      ),
    );
    show("0");
  };
  const file = make("input", { type: "file" });
  file.onchange = async () => {
    const lines = ((await file.files?.[0]?.text()) ?? "").split("\n").filter(isGame);
    const number = make("input", { type: "number", min: "1", max: String(lines.length), value: "1", required: true });
    number.onchange = () => number.reportValidity() && open(lines[number.valueAsNumber - 1]);
    gameSlot.replaceChildren(
      ...(lines.length > 1 ? [labelled(`${say("review.game")} (1–${lines.length})`, number)] : []),
    );
    await open(lines[0] ?? "");
  };
  root.replaceChildren(box("stack", box("row sources", sideSlot, labelled(say("review.open"), file), gameSlot), body));
  if (underReview.get()) await open(underReview.get());
}

/** @param {Rules} rules @param {Review["sides"][0]} side */
function stepper(rules, { name, par, shots }) {
  if (shots.length === 0) return box("card", say("review.none"));
  const board = new Board(rules, name);
  const verdict = make("div", { className: "stack", role: "status" });
  const plot = box("card");
  const slider = make("input", {
    type: "range",
    min: "0",
    max: String(shots.length - 1),
    value: "0",
    ariaLabel: say("review.shot"),
  });

  const show = coalesced(async () => {
    const now = slider.valueAsNumber;
    const { shot, best, loss, luck, grade } = shots[now];
    const { odds } = await call("analyse", {
      position: positionText(
        rules,
        shots.slice(0, now).map(({ shot }) => shot),
      ),
    });
    board.draw({ ...odds?.chart, heat: odds?.heat, best, latest: shot });
    /** @type {(cell: {row: number, col: number}) => string} */
    const chance = ({ row, col }) => `${decimal(100 * (odds?.heat[row][col] ?? 0), 0)}%`;
    verdict.replaceChildren(
      make("p", { className: "status" }, `${now + 1}/${shots.length} · ${cellName(shot)}, ${answerName(shot)}`),
      figures([
        [say("review.grade"), say(grade)],
        [say("review.chance"), chance(shot)],
        [say("review.best"), `${cellName(best)}, ${chance(best)}`],
        [say("review.loss"), decimal(loss, 2)],
        [say("review.luck"), decimal(luck, 2)],
      ]),
    );
    plot.replaceChildren(
      graph(shots, now, jump),
      make("p", {}, say("review.sum", decimal(par), total("loss"), total("luck"))),
    );
  });
  /** @type {(part: "loss" | "luck") => string} */
  const total = (part) => decimal(runningTotal(shots, part)[shots.length]);
  /** @param {number} index */
  const jump = (index) => {
    slider.valueAsNumber = index;
    show();
  };

  const back = button("←", () => jump(slider.valueAsNumber - 1));
  back.ariaLabel = say("review.previous");
  const on = button("→", () => jump(slider.valueAsNumber + 1));
  on.ariaLabel = say("review.next");
  slider.oninput = show;
  show();
  const controls = box("row", back, slider, on);
  return box(
    "columns",
    box("card", board.element, controls, make("p", { className: "soft" }, say("review.key"))),
    box("stack", box("card", verdict), plot),
  );
}
