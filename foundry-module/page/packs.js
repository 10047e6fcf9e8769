/** The packs that this browser gives a new fight: the GM's own, and the optional ones that are ticked. */

import { packTicks, tickedPacks } from "../ui/optional-packs.js";
import { recall, remember } from "./storage.js";

/** @import { OptionalPack } from "../ui/protocol.js" */
/** @import { Json } from "../ui/seat.js" */

/** @param {string} rules @returns {Json[]} */
export function ownPacks(rules) {
  const pack = recall(`pack.${rules}`);
  return pack ? [pack] : [];
}

/** @param {string} rules @returns {string[]} */
function unticked(rules) {
  return recall(`unticked.${rules}`) ?? [];
}

/** @param {string} rules @param {OptionalPack[]} offered */
export function chosenPacks(rules, offered) {
  return tickedPacks(offered, unticked(rules));
}

/** @param {string} rules @param {OptionalPack[]} offered @param {() => unknown} changed */
export function packChoice(rules, offered, changed) {
  return packTicks(offered, unticked(rules), (names) => {
    remember(`unticked.${rules}`, names);
    changed();
  });
}
