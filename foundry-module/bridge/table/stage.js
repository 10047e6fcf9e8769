/** Foundry's canvas as the intent's stage. */

import { middleOf } from "../../ui/grid.js";
import { panTo } from "./disputes.js";
import { guarded, onHook } from "./guard.js";
import { Painter } from "./painter.js";
import { borrowPointer, isOnMap, pointOf } from "./pointer.js";

/** @import { Intent } from "../../ui/intent.js" */
/** @import { Mark, Picking, Point, Stage } from "../../ui/seat.js" */
/** @import { MapFrame } from "./painter.js" */
/** @import { ViewedFight } from "./table.js" */

/** @param {MapFrame} frame @param {AbortSignal} signal @param {Picking} how @returns {Promise<Point | null>} */
function pick(frame, signal, { hover, takes }) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve(null);
    const done = new AbortController();
    /** @param {Point | null} point */
    const finish = (point) => {
      done.abort();
      resolve(point);
    };
    signal.addEventListener("abort", () => finish(null), { signal: done.signal });
    /** @param {PointerEvent} event */
    const placeOf = (event) => (isOnMap(event) && guarded("pick", pointOf)(event, frame)) || null;
    /** @param {PointerEvent} event */
    const wanted = (event) => {
      const place = placeOf(event);
      return !place || !takes || takes(place);
    };
    borrowPointer(done.signal, (event) => finish(placeOf(event)), wanted);
    if (hover)
      addEventListener("pointermove", (event) => hover(placeOf(event)), {
        capture: true,
        signal: done.signal,
      });
  });
}

/**
 * The combatant that this user sees at a place. One who stands comes before the fallen under it.
 * @param {ViewedFight} table @param {MapFrame} frame @param {Point} point
 */
function tokenAt({ seat, view }, { origin, cell }, point) {
  const there = Object.entries(view?.combatants ?? {}).filter(([id]) => {
    const token = seat?.tokenOf(id);
    if (!token?.object?.isVisible) return false;
    const { x, y, width, height } = token._source;
    const [across, down] = [x, y].map((pixel, axis) => point[axis] - (pixel - origin[axis]) / cell);
    return across >= 0 && across < width && down >= 0 && down < height;
  });
  return (there.find(([, { defeated }]) => !defeated) ?? there[0])?.[0] ?? null;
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
      pick: (signal, how) => pick(frame, signal, how),
      tokenAt: (point) => guarded("pick", tokenAt)(table, frame, point) ?? null,
      showTarget: guarded("target", (/** @type {string | null} */ id) => bringIntoSight(table, id)),
    };
    intent.stage = stage;
  });
  onHook("canvasReady", () => void (stagedOn = ""));
}
