/** The module's entry point. */

import { Bridge } from "./bridge/bridge.js";
import { MODULE, registerSettings } from "./bridge/settings.js";
import { registerTable } from "./bridge/table/index.js";
import { defineElements } from "./ui/index.js";
import { useLanguage } from "./ui/text.js";

const bridge = new Bridge();

Hooks.once("init", () => {
  registerSettings(() => bridge.review());
  defineElements();
  game.modules.get(MODULE).api = bridge;
  registerTable(bridge);
});

Hooks.once("ready", async () => {
  await useLanguage([game.i18n.lang]);
  bridge.open();
});
