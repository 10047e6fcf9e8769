/** Conditions as status icons: the game system's own where it has one, and otherwise the module's. */

import { ownWrite } from "./edits.js";
import { offTheStack } from "./history.js";
import { MODULE, textFlag } from "./settings.js";

/** @import { Json } from "../ui/seat.js" */

const OURS = `${MODULE}-`;
/** What Foundry and most systems call these. @type {Record<string, string[]>} */
const ALSO_CALLED = { dazed: ["stun", "stunned"], entangled: ["restrain", "restrained"] };
const DRAWN = ["bleeding", "burning", "dazed", "entangled", "reckless", "full-defense", "aiming", "prone", "warded"];

/** @param {string} id */
export function hasStatus(id) {
  return Object.values(CONFIG.statusEffects).some((effect) => effect.id === id);
}

/** @param {string} condition */
function statusOf(condition) {
  return [condition, ...(Object.hasOwn(ALSO_CALLED, condition) ? ALSO_CALLED[condition] : [])].find(hasStatus) ?? OURS + condition;
}

/** The service passes over any that isn't one of the fight's. @param {string} status */
export function conditionOf(status) {
  if (status.startsWith(OURS)) return status.slice(OURS.length);
  return Object.keys(ALSO_CALLED).find((condition) => statusOf(condition) === status) ?? status;
}

/** Puts on this browser's token HUD those that the system has no status for. @param {Record<string, string>} names by condition */
export function offerStatuses(names) {
  for (const [condition, name] of Object.entries(names)) {
    const id = statusOf(condition);
    if (hasStatus(id)) continue;
    const status = { id, name, img: `modules/${MODULE}/icons/${DRAWN.includes(condition) ? condition : "condition"}.svg` };
    // It is an array in v13, and keyed by id from v14.
    if (game.release.generation < 14) CONFIG.statusEffects.push(status);
    else Object.assign(CONFIG.statusEffects, { [id]: status });
  }
}

/** The conditions that a fight last put on it. @param {Actor} actor @returns {{encounter?: string, written: string[]}} */
function stampOf(actor) {
  try {
    const { encounter, written } = JSON.parse(textFlag(actor, "icons") ?? "{}");
    return { encounter, written: written.filter(isCondition).slice(0, 200) };
  } catch {
    return { written: [] };
  }
}

/** An owner can put anything on an actor, and the service would refuse the whole sync for it. @param {unknown} name */
function isCondition(name) {
  return typeof name === "string" && name.length <= 200;
}

/**
 * Null for a token with no actor, or whose character shows the conditions of another fight that it is in.
 * @param {TokenDocument} token @param {string | undefined} encounter
 */
export function readIcons({ actor }, encounter) {
  if (!actor) return null;
  const stamp = stampOf(actor);
  const isOwner = (/** @type {Combat} */ combat) => combat.getFlag(MODULE, "fight")?.encounter === stamp.encounter;
  const ours = stamp.encounter === encounter;
  if (!ours && stamp.written.length > 0 && game.combats.some(isOwner)) return null;
  const shown = [...actor.statuses].filter(isCondition).map(conditionOf).slice(0, 200);
  return { shown, written: stamp.written, ours };
}

/** The stamp goes last, so a write that is cut short is made again. @param {TokenDocument} token @param {string | undefined} encounter @param {Json} wanted */
export async function writeIcons(token, encounter, { give, end, written }) {
  const { actor } = token;
  if (!actor) return;
  await offTheStack("tokens", [token.id], async () => {
    for (const condition of give) await actor.toggleStatusEffect(statusOf(condition), { active: true, overlay: false });
    for (const status of [...actor.statuses].filter((each) => end.includes(conditionOf(each)) && hasStatus(each)))
      await actor.toggleStatusEffect(status, { active: false, overlay: false });
    await actor.update({ flags: { [MODULE]: { icons: JSON.stringify({ encounter, written }) } } }, ownWrite());
  });
}

/** For a combat that is deleted before its fight has been ended. @param {Combat} combat */
export async function clearIcons(combat) {
  const encounter = combat.getFlag(MODULE, "fight")?.encounter;
  for (const { token } of encounter ? combat.combatants : []) {
    const icons = token && readIcons(token, encounter);
    if (token && icons?.ours && icons.written.length > 0)
      await writeIcons(token, encounter, { give: [], end: icons.written, written: [] });
  }
}
