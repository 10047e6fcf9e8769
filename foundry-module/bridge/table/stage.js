/** Foundry's canvas as the intent's stage. */

import { middleOf } from "../../ui/grid.js";
import { panTo } from "./disputes.js";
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

/** Pans to a combatant that is off the screen, or under one of Foundry's windows. @param {ViewedFight} table @param {string | null} id */
function bringIntoSight(table, id) {
  const { layout, view } = table;
  const { at, span } = view?.combatants[id ?? ""] ?? {};
  if (!layout || !at || !canvas.ready) return;
  const [near, far] = [0, 1].map((pixel) => pointOf({ clientX: pixel, clientY: pixel }, layout.frame));
  const [x, y] = middleOf(layout.grid, at, span).map(
    (place, axis) => (place - near[axis]) / (far[axis] - near[axis]),
  );
  if (document.elementFromPoint(x, y) !== canvas.app.view) return panTo(table, at);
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
      showTarget: guarded("target", (/** @type {string | null} */ id) => bringIntoSight(table, id)),
    };
    intent.stage = stage;
  });
  onHook("canvasReady", () => void (stagedOn = ""));
}
