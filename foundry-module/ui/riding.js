/** The GM's way to put a combatant on a mount, and to take it off. */

import { openForm, problemOf } from "./catalog.js";
import { findOffer } from "./offers.js";
import { t } from "./text.js";

/** @import { Intent } from "./intent.js" */
/** @import { View } from "./seat.js" */

/** @param {View} view @param {string | undefined} rider @param {string} mount @returns {boolean} */
function isCarriedBy(view, rider, mount) {
  return rider !== undefined && (rider === mount || isCarriedBy(view, view.combatants[rider]?.rides, mount));
}

/**
 * Mount or Dismount, whichever fits. Null where the game has no riding, or there is nobody to ride.
 * @param {Intent} intent @param {string} actor
 * @returns {{label: string, act: (opener: Element) => unknown} | null}
 */
export function ridingAction(intent, actor) {
  const view = intent.seat.state;
  const field = findOffer(view, "correct")?.fields.find(({ name }) => name === "rides");
  if (!view || !field) return null;
  const { name, at, rides } = view.combatants[actor];
  if (rides) return { label: t("Dismount"), act: () => intent.send({ do: "set", actor, rides: null }) };

  /** @param {string} id */
  const gap = (id) =>
    Math.hypot(...(view.combatants[id].at ?? []).map((place, axis) => place - (at?.[axis] ?? place)));
  const options = (field.options ?? [])
    .filter(({ value }) => !isCarriedBy(view, value, actor))
    .sort((a, b) => gap(a.value) - gap(b.value));
  if (options.length === 0) return null;
  /** @param {Element} opener */
  const act = (opener) =>
    openForm(
      opener,
      t("Mount: {name}", { name }),
      [{ ...field, options, advanced: false, required: true }],
      { rides: options[0].value },
      async (values) => problemOf(await intent.seat.send({ do: "set", actor, ...values })),
      t("Mount"),
    );
  return { label: t("Mount…"), act };
}
