/** The module's settings. Only `pairing` is private: Foundry sends all the others to every browser. */

import { t } from "../ui/text.js";

export const MODULE = "phasekeeper";

/** @typedef {"pairing" | "packs" | "fields" | "running" | "mirrorTurns" | "grace"} SettingName */

/** @param {() => void} onChange */
export function registerSettings(onChange) {
  /** @type {Record<SettingName, Data>} */
  const settings = {
    pairing: { scope: "client", type: String, default: "" },
    /** By rule set, the GM's own pack. */
    packs: { type: Object, default: {} },
    /** By rule set and value, where the system's actors keep it. */
    fields: { type: Object, default: {} },
    /** The encounters begun here, so that one whose combat is deleted while the link is down is still ended. */
    running: { type: Array, default: [] },
    mirrorTurns: {
      get name() {
        return t("Follow the clock in Foundry's tracker");
      },
      get hint() {
        return t(
          "Writes the order, round and turn. Turn this off if your system's own turn automation gets in the way.",
        );
      },
      config: true,
      type: Boolean,
      default: true,
    },
    grace: {
      get name() {
        return t("Seconds for holders to act");
      },
      get hint() {
        return t("After this the clock moves on by itself. At 0 it waits for the GM.");
      },
      config: true,
      type: Number,
      default: 4,
    },
  };
  for (const [name, details] of Object.entries(settings)) {
    // Not spread: the labels are getters, since the language is loaded after `init`.
    const { scope = "world", config = false } = details;
    game.settings.register(MODULE, name, Object.assign(details, { scope, config, onChange }));
  }
}

/** @param {SettingName} name */
export function setting(name) {
  return game.settings.get(MODULE, name);
}

/** @param {SettingName} name @param {unknown} value */
export function setSetting(name, value) {
  return game.settings.set(MODULE, name, value);
}
