/** The packs that ship with a game, and that a fight has only if the GM leaves them ticked. */

import { renderFields } from "./fields.js";
import { t } from "./text.js";

/** @import { OptionalPack } from "./protocol.js" */
/** @import { Json } from "./seat.js" */

/**
 * They go after the GM's own packs, whose entries then win whole.
 * @param {OptionalPack[]} offered @param {string[]} [unticked] @returns {Json[]}
 */
export function tickedPacks(offered, unticked = []) {
  return offered.filter(({ name }) => !unticked.includes(name)).map(({ name }) => ({ builtin: name }));
}

/**
 * It is the unticked that are remembered, so that a pack from a later release comes ticked.
 * @param {OptionalPack[]} offered @param {string[]} unticked @param {(unticked: string[]) => unknown} set
 */
export function packTicks(offered, unticked, set) {
  return renderFields(
    offered.map(({ name, title }, place) => ({
      name,
      kind: "toggle",
      label: title,
      ...(place === 0 && { heading: t("Packs") }),
    })),
    {
      draft: Object.fromEntries(offered.map(({ name }) => [name, !unticked.includes(name)])),
      enter: (name, ticked) => set(ticked ? unticked.filter((other) => other !== name) : [...unticked, name]),
    },
  );
}
