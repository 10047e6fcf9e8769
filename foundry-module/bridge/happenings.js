/** Tells macros, other modules and the table's own effects what has just happened, as far as this user may know it. */

import { words } from "../ui/text.js";
import { MODULE } from "./settings.js";

/** @import { Block, View } from "../ui/seat.js" */
/** @import { FightSeat } from "./seat.js" */

/** @typedef {{combat: Combat, id: string, name: string, token: TokenDocument | null, yours: boolean}} Someone */
/** @typedef {Someone & {kind: "harm" | "heal" | "miss", text: string}} Effect */
/**
 * @typedef {object} Outcome
 * @property {Combat} combat
 * @property {number} seq
 * @property {string} kind `action`, `undo`, `redo` and so on
 * @property {string} title
 * @property {Someone | null} actor
 * @property {Effect[]} effects
 * @property {number[]} dice
 * @property {import("../ui/protocol.js").Report} report
 */

/** @param {FightSeat} seat @param {View} view @param {string | null | undefined} id @returns {Someone | null} */
function someone(seat, { combatants }, id) {
  if (!id || !Object.hasOwn(combatants, id)) return null;
  const { name, yours } = combatants[id];
  return { combat: seat.combat, id, name, token: seat.tokenOf(id), yours };
}

/** One who acts twice running has two turns. @param {View} view */
function turnOf({ up, combatants }) {
  return up ? `${up} ${combatants[up]?.next}` : null;
}

/** @param {View["combatants"][string] | undefined} combatant */
function isDown(combatant) {
  return Boolean(combatant?.defeated || combatant?.out);
}

/** A Foundry that doesn't list its listeners is taken to have some. @param {string} hook */
function isHeard(hook) {
  return !("events" in Hooks) || Boolean(Hooks.events?.[hook]?.length);
}

/** @param {FightSeat} seat @param {View} view @param {number} after @param {number} seq */
async function tellOutcomes(seat, view, after, seq) {
  if (!isHeard(`${MODULE}.outcome`)) return;
  // A later entry is told with the view that has it.
  const entries = (await seat.log(after)).filter((entry) => entry.seq <= seq);
  for (const { seq, kind, report } of entries) {
    /** @type {Block[]} */
    const blocks = kind === "action" ? report.blocks : [];
    const effects = blocks.flatMap((block) => {
      const cue = "cue" in block ? block.cue : null;
      const target = someone(seat, view, cue?.on);
      return cue && target ? [{ ...target, kind: cue.kind, text: words(cue.text) }] : [];
    });
    const dice = blocks.flatMap((block) => (block.kind === "dice" ? block.dice : []));
    const [title, actor] = [words(report.title), someone(seat, view, report.actor)];
    Hooks.callAll(`${MODULE}.outcome`, { combat: seat.combat, seq, kind, title, actor, effects, dice, report });
  }
}

/** @param {FightSeat} seat @param {View} before @param {View} view */
function tellChanges(seat, before, view) {
  for (const [id, combatant] of Object.entries(view.combatants)) {
    if (isDown(combatant) && before.combatants[id] && !isDown(before.combatants[id]))
      Hooks.callAll(`${MODULE}.defeat`, someone(seat, view, id));
  }
  const up = !view.ended && turnOf(view) !== turnOf(before) && someone(seat, view, view.up);
  if (up) Hooks.callAll(`${MODULE}.turn`, { ...up, phase: view.phase });
  if (view.ended && !before.ended) tellEnd(seat, view);
}

/** @param {FightSeat} seat @param {View} view */
export function tellEnd({ combat }, { title, victory }) {
  Hooks.callAll(`${MODULE}.end`, { combat, title, winner: victory?.winner ?? null });
}

/** Nothing is told of what happened before this browser joined, or while it was cut off. @param {FightSeat} seat @param {boolean} isNew */
export function announce(seat, isNew) {
  /** @type {{seq: number, view: View} | null} */
  let last = null;
  let telling = Promise.resolve();
  seat.addEventListener("change", () => {
    const { seq, state: view, status } = seat;
    // A player's first view of a new fight may be from after its start.
    const before = last ?? (isNew && view ? { seq: 0, view: { ...view, up: null } } : null);
    last = view && status.state === "connected" ? { seq, view } : null;
    isNew &&= !last;
    if (!before || !last || !view || seq <= before.seq) return;
    telling = telling.then(async () => {
      await tellOutcomes(seat, view, before.seq, seq);
      tellChanges(seat, before.view, view);
    });
  });
}
