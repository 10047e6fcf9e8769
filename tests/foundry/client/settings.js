/** Settings. Those of client scope stay in this browser; all others reach every user. */

import { submit } from "./document.js";
import { strict } from "./strict.js";

export const registered = new Map([
  ["core.gridDiagonals", { scope: "world", default: 0 }],
  ["core.tokenAutoRotate", { scope: "world", default: true }],
  ["core._paused", { scope: "world", default: false }],
]);
const shared = new Map();

function settingOf(name) {
  if (!registered.has(name)) throw new Error(`"${name}" is not a registered game setting`);
  return registered.get(name);
}

export function storeShared(name, json) {
  shared.set(name, json);
  registered.get(name)?.onChange?.(JSON.parse(json));
}

export const settings = strict("game.settings", {
  register(scope, key, setting) {
    if (game.ready) throw new Error("Register settings in init");
    // Nothing promises that what is registered is only read.
    registered.set(`${scope}.${key}`, Object.assign(setting, { ...setting }));
  },

  get(scope, key) {
    const name = `${scope}.${key}`;
    const json = settingOf(name).scope === "client" ? localStorage.getItem(name) : shared.get(name);
    return JSON.parse(json ?? JSON.stringify(settingOf(name).default));
  },

  async set(scope, key, value) {
    const name = `${scope}.${key}`;
    if (settingOf(name).scope === "client") {
      localStorage.setItem(name, JSON.stringify(value));
      settingOf(name).onChange?.(value);
    } else {
      if (!game.user.isGM) throw new Error(`User ${game.user.name} lacks permission to update Setting`);
      await submit("setting", "Setting", null, [name, JSON.stringify(value)], {});
    }
    return value;
  },
});
