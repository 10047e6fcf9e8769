/** Telling people things, and saying no. */

import { words } from "../ui/text.js";

/** @import { Ack, Text } from "../ui/seat.js" */

/** The link dropped before the answer came. The request may or may not have been carried out. */
export const CUT = "cut";

/** @param {Text} text @param {"info" | "warn" | "error"} [level] */
export function notify(text, level = "warn") {
  ui.notifications[level](foundry.utils.escapeHTML(`Phasekeeper: ${words(text)}`));
}

/** @param {string} code @param {Text} [reason] @returns {Ack & {ok: false}} */
export function failure(code, reason = "") {
  return { ok: false, error: { code, message: words(reason), details: { reason } } };
}
