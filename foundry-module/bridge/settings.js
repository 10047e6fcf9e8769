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
      name: t("Follow the clock in Foundry's tracker"),
      hint: t(
        "Writes the order, round and turn. Turn this off if your system's own turn automation gets in the way.",
      ),
      config: true,
      type: Boolean,
      default: true,
    },
    grace: {
      name: t("Seconds for holders to act"),
      hint: t("After this the clock moves on by itself. At 0 it waits for the GM."),
      config: true,
      type: Number,
      default: 4,
    },
  };
  for (const [name, details] of Object.entries(settings)) {
    game.settings.register(MODULE, name, { scope: "world", config: false, onChange, ...details });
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
