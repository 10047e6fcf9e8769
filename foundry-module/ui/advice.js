/** What the panel says when a missing button, or a fight that is over, would leave someone wondering. */

import { attackOffer } from "./offers.js";
import { t } from "./text.js";

/** @import { Json, View } from "./seat.js" */

/** @param {Json} combatant */
function isDown({ defeated, out }) {
  return Boolean(defeated || out);
}

/** @param {Json[]} combatants */
function namesOf(combatants) {
  return combatants.map(({ name }) => name).join(", ");
}

/**
 * Says so once a side has fallen and no two others are left to fight. Only the GM's view has everyone in it.
 * @param {View} view
 */
export function outcomeOf(view) {
  const everyone = Object.values(view.combatants).filter(({ side }) => side !== "neutral");
  const standing = everyone.filter((one) => !isDown(one) && !one.reserve);
  const sides = new Set(standing.map(({ side }) => side));
  if (view.ended || sides.size > 1 || !everyone.some((one) => isDown(one) && !sides.has(one.side)))
    return null;
  const reserves = everyone.filter((one) => one.reserve && !isDown(one) && !sides.has(one.side));
  const outcome =
    standing.length > 0
      ? t("Only one side is left standing: {names}.", { names: namesOf(standing) })
      : t("Nobody is left standing.");
  return reserves.length > 0
    ? `${outcome} ${t("Still in reserve: {names}.", { names: namesOf(reserves) })}`
    : outcome;
}

/**
 * Why whoever is up has moves on offer, but no attack.
 * @param {View} view
 */
export function whyNoAttack(view) {
  const up = view.combatants[view.up];
  const acting = view.offers.some(({ group, command }) => group === "turn" && command.actor === view.up);
  if (!up?.weapons || !acting || attackOffer(view)) return null;
  const { name, side, at, ammo = {} } = up;
  const weapons = Object.keys(up.weapons);
  const enemies = Object.values(view.combatants).filter(
    (one) => one.side !== side && !isDown(one) && !one.reserve,
  );
  if (weapons.length === 0) return t("{name} has no weapon. The GM can give one in the profile.", { name });
  if (!at) return t("{name} isn't on the map, so can't attack or move.", { name });
  if (enemies.length === 0) return t("{name} knows of no enemy to attack.", { name });
  if (weapons.some((weapon) => ammo[weapon] === 0))
    return t("{name} has an empty gun, and nothing else reaches an enemy.", { name });
  return t("No enemy can be attacked from here. Pick one to see why.");
}
