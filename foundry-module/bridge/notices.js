/** Telling people things, and saying no. */

import { t, words } from "../ui/text.js";

/** @import { Ack, Text } from "../ui/seat.js" */

/** The link dropped before the answer came. The request may or may not have been carried out. */
export const CUT = "cut";

/** @param {Text} text @param {"info" | "warn" | "error"} [level] */
export function notify(text, level = "warn") {
  ui.notifications[level](foundry.utils.escapeHTML(`Phasekeeper: ${words(text)}`));
}

/** @param {Combatant} combatant */
export function tokenless({ name }) {
  return t("{name} has no token, and is left out of the fight. Place one, and add that to the combat.", {
    name,
  });
}

/** @param {string} code @param {Text} [reason] @returns {Ack & {ok: false}} */
export function failure(code, reason = "") {
  return { ok: false, error: { code, message: words(reason), details: { reason } } };
}
