/** Gives the stand-in a screen: windows, the canvas, the sidebar and the controls. */

import { Document } from "../client/document.js";
import { Hooks, knownHooks } from "../client/hooks.js";
import { onlyKeys, strict } from "../client/strict.js";
import { expandObject, merge } from "../client/utils.js";
import { ApplicationV2, askYesOrNo, WallConfig } from "./applications.js";
import { canvas, drawScene, floated, listenToMouse, paint } from "./canvas.js";
import { controls, hud, keybindings, PRECEDENCE, showHud, toolbar } from "./controls.js";
import { testCollision } from "./geometry.js";
import { make } from "./markup.js";
import { Container, Graphics, Text } from "./pixi.js";
import { drawSidebar, registerMenu, tracker } from "./sidebar.js";

const HOOKS = [
  ...["getSceneControlButtons", "renderTokenHUD", "renderWallConfig", "targetToken", "refreshToken"],
  ...["getActorSheetHeaderButtons", "getHeaderControlsActorSheetV2", "renderChatMessageHTML"],
];
for (const hook of HOOKS) knownHooks.add(hook);

Document.prototype.updateSource = function (changes) {
  merge(this._source, expandObject(changes));
};

Object.assign(globalThis, {
  canvas,
  PIXI: strict("PIXI", { Container, Graphics, Text }),
  CONST: strict("CONST", { KEYBINDING_PRECEDENCE: PRECEDENCE }),
});
CONFIG.Canvas = strict("CONFIG.Canvas", { polygonBackends: { sight: { testCollision } } });
foundry.applications = strict("foundry.applications", { api: strict("api", { ApplicationV2 }) });
/** The sounds that were played in this browser. */
const heard = [];
foundry.audio = strict("foundry.audio", {
  AudioHelper: strict("AudioHelper", {
    async play(sound, toEveryone) {
      onlyKeys("sound", sound, ["src", "volume", "channel", "loop"]);
      if (toEveryone !== false) throw new Error("The stand-in doesn't model a sound for everyone");
      await new OfflineAudioContext(1, 1, 22050).decodeAudioData(await (await fetch(sound.src)).arrayBuffer());
      heard.push(sound.src);
    },
  }),
});
game.keybindings = keybindings;
game.settings.registerMenu = registerMenu;
Object.assign(ui, { controls, combat: tracker });
Object.assign(globalThis.standIn, {
  paint,
  heard,
  floated,
  drawScene,
  askYesOrNo,
  editWall: (id) => new WallConfig(canvas.scene.walls.get(id), "Wall").render({ force: true }),
});

const styles = make("link", { rel: "stylesheet", href: "/stand-in/table/screen.css" });
document.head.append(styles);
await new Promise((resolve) => (styles.onload = resolve));
document.body.append(listenToMouse(showHud), make("header", { id: "ui-top" }), toolbar, hud);

// Foundry draws all this after `setup` and before `ready`.
Hooks.once("setup", () => {
  drawSidebar();
  controls.render({ reset: true });
  drawScene();
});
