/** The module's settings. Only `pairing` is private: Foundry sends all the others to every browser. */

import { USUAL_SETTINGS } from "../ui/autopilot.js";
import { tickedPacks } from "../ui/optional-packs.js";
import { t } from "../ui/text.js";

/** @import { OptionalPack } from "../ui/protocol.js" */

export const MODULE = "phasekeeper";
// An owner can write anything into a flag, and one message past the service's limits would stop the table.
const LONGEST_FLAG = 100_000;

/** @typedef {"pairing" | "packs" | "unticked" | "fields" | "running" | "mirrorTurns" | "icons" | "grace" | "suggests" | "pace"} SettingName */

/** @param {() => void} onChange */
export function registerSettings(onChange) {
  /** @type {Record<SettingName, Data>} */
  const settings = {
    pairing: { scope: "client", type: String, default: "" },
    /** By rule set, the GM's own pack. */
    packs: { type: Object, default: {} },
    /** By rule set, the names of the optional packs that aren't wanted. */
    unticked: { type: Object, default: {} },
    /** By rule set and value, where the system's actors keep it. */
    fields: { type: Object, default: {} },
    /** The encounters begun here, so that one whose combat is deleted while the link is down is still ended. */
    running: { type: Array, default: [] },
    mirrorTurns: labelled(
      { config: true, type: Boolean, default: true },
      {
        name: () => t("Follow the clock in Foundry's tracker"),
        hint: () =>
          t(
            "Writes the order, round and turn. Turn this off if your system's own turn automation gets in the way.",
          ),
      },
    ),
    icons: labelled(
      { config: true, type: Boolean, default: true },
      {
        name: () => t("Show conditions as status icons"),
        hint: () => t("Toggling one on a token's HUD then gives or ends the condition."),
      },
    ),
    grace: labelled(
      { config: true, type: Number, default: 4 },
      {
        name: () => t("Seconds for holders to act"),
        hint: () => t("After this the clock moves on by itself. At 0 it waits for the GM."),
      },
    ),
    suggests: labelled(
      { config: true, type: Boolean, default: USUAL_SETTINGS.suggests },
      {
        name: () => t("Suggest what NPCs do"),
        hint: () => t("Only the GM sees a suggestion. Play the NPCs works either way."),
      },
    ),
    pace: labelled(
      { config: true, type: Number, default: USUAL_SETTINGS.pace },
      {
        name: () => t("Seconds between the NPCs' actions"),
        hint: () => t("How quickly Play the NPCs goes."),
      },
    ),
  };
  for (const [name, details] of Object.entries(settings)) {
    // Not spread, which would read the labels now.
    const { scope = "world", config = false } = details;
    game.settings.register(MODULE, name, Object.assign(details, { scope, config, onChange }));
  }
}

/**
 * Adds labels that are read when they are shown, since the language is loaded after `init`.
 * @param {Data} details of a setting, menu or keybinding @param {Record<string, () => string>} labels
 */
export function labelled(details, labels) {
  // Foundry and other modules write to what is registered, which would throw if there were no setter.
  for (const [key, get] of Object.entries(labels))
    Object.defineProperty(details, key, { get, set() {}, enumerable: true, configurable: true });
  return details;
}

/** @param {FoundryDocument} document @param {string} key @returns {string | null} */
export function textFlag(document, key) {
  const value = document.getFlag(MODULE, key);
  return typeof value === "string" && value.length <= LONGEST_FLAG ? value : null;
}

/** @param {SettingName} name */
export function setting(name) {
  return game.settings.get(MODULE, name);
}

/** @param {SettingName} name @param {unknown} value */
export function setSetting(name, value) {
  return game.settings.set(MODULE, name, value);
}

/** The optional packs that this world's new fights go without. @param {string} rules @returns {string[]} */
export function untickedPacks(rules) {
  return setting("unticked")[rules] ?? [];
}

/** What was made in this world, or imported. @param {string} rules @returns {Record<string, Data>} */
export function worldPack(rules) {
  return setting("packs")[rules] ?? {};
}

/**
 * What was made in this world, and then the optional packs that are ticked.
 * @param {string} rules @param {OptionalPack[]} offered @returns {Data[]}
 */
export function worldPacks(rules, offered) {
  const pack = setting("packs")[rules];
  return [...(pack ? [pack] : []), ...tickedPacks(offered, untickedPacks(rules))];
}
