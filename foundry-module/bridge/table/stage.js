/** Foundry's canvas as the intent's stage. */

import { guarded, onHook } from "./guard.js";
import { Painter } from "./painter.js";
import { borrowPointer, pointOf } from "./pointer.js";

/** @import { Intent } from "../../ui/intent.js" */
/** @import { Mark, Point, Stage } from "../../ui/seat.js" */
/** @import { MapFrame } from "./painter.js" */
/** @import { ViewedFight } from "./table.js" */

/** @param {MapFrame} frame @param {AbortSignal} signal @returns {Promise<Point | null>} */
function pick(frame, signal) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve(null);
    const done = new AbortController();
    /** @param {Point | null} point */
    const finish = (point) => {
      done.abort();
      resolve(point);
    };
    signal.addEventListener("abort", () => finish(null), { signal: done.signal });
    borrowPointer(done.signal, (event) => finish(guarded("pick", pointOf)(event, frame) ?? null));
  });
}

/** @param {ViewedFight} table */
export function registerStage(table) {
  const painter = new Painter();
  /** @type {Intent | null} */
  let staged = null;
  let stagedOn = "";

  table.watch("stage", () => {
    const { intent, layout } = table;
    const on = JSON.stringify(layout);
    if (intent === staged && on === stagedOn) return;
    if (staged) staged.stage = null;
    [staged, stagedOn] = [intent, on];
    if (!intent || !layout) return;
    const { grid, frame } = layout;
    /** @type {Stage} */
    const stage = {
      grid,
      show: guarded("overlay", (/** @type {Mark[]} */ marks) => painter.show(marks, frame)),
      pick: (signal) => pick(frame, signal),
    };
    intent.stage = stage;
  });
  onHook("canvasReady", () => void (stagedOn = ""));
}
