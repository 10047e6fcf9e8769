/** Foundry's canvas as the intent's stage, and Foundry's targeting as its target. */

import { guarded, onHook } from "./guard.js";
import { Painter } from "./painter.js";
import { borrowPointer, isOnMap, pointOf } from "./pointer.js";

/** @import { Intent } from "../../ui/intent.js" */
/** @import { Mark, Point, Stage } from "../../ui/seat.js" */
/** @import { MapFrame } from "./painter.js" */
/** @import { Table } from "./table.js" */

const lastTarget = () => [...game.user.targets].at(-1)?.document ?? null;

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

/** @param {Table} table */
export function registerStage(table) {
  const painter = new Painter();
  /** @type {Intent | null} */
  let staged = null;
  let stagedOn = "";
  /** Foundry's target as the intent last knew it, so that setting one isn't taken for the user's doing. */
  /** @type {TokenDocument | null} */
  let known = null;

  /** @param {string | null} id */
  function showTarget(id) {
    const token = id ? table.seat?.tokenOf(id) : null;
    if ((token ?? null) !== lastTarget()) canvas.tokens.setTargets(token ? [token.id] : []);
    known = lastTarget();
  }

  function followTarget() {
    const { seat, intent, running } = table;
    if (known === lastTarget()) return;
    known = lastTarget();
    if (running && seat) intent?.setTarget(known && seat.idOf(known));
  }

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
      showTarget: guarded("targeting", showTarget),
    };
    intent.stage = stage;
  });
  onHook("canvasReady", () => {
    stagedOn = "";
    known = null;
  });
  // Changing targets fires once for the old and once for the new.
  onHook("targetToken", (user) => void (user.isSelf && queueMicrotask(guarded("targeting", followTarget))));
  // A button that kept the focus would take the keys meant for the map: T to target, and Enter to confirm.
  addEventListener("pointerover", (event) => {
    const focused = document.activeElement;
    if (table.running && isOnMap(event) && focused?.matches("button, summary")) /** @type {HTMLElement} */ (focused).blur();
  });
}
