/** Builds Foundry's globals for one user, loads the real module, and runs the hooks in order. */

import { io } from "/socket.io-client.js";
import { Combat } from "./combat.js";
import { apply, classes, Collection, fromUuid, settle, world } from "./document.js";
import { Hooks } from "./hooks.js";
import { Actor, ChatMessage, Users } from "./people.js";
import { registerToken } from "./scene.js";
import { settings, storeShared } from "./settings.js";
import { strict } from "./strict.js";
import { escapeHTML, expandObject, flattenObject, getProperty, randomID } from "./utils.js";
import { canvas, undoHistory, viewedScene } from "./viewing.js";

// As on a plain-http page on a LAN.
delete Crypto.prototype.randomUUID;
delete Crypto.prototype.subtle;

const socket = io({ transports: ["websocket"], reconnection: false });
const query = new URLSearchParams(location.search);
socket.emit("join", query.get("user"));
// As if this browser had been paired on an earlier evening. An earlier test's world may have had this port.
if (query.has("pairing") && localStorage.standInPairing !== query.get("pairing")) {
  localStorage.standInPairing = query.get("pairing");
  localStorage["phasekeeper.pairing"] = JSON.stringify(query.get("pairing"));
}
const early = [];
let receive = (event, data) => early.push([event, data]);
for (const event of ["operation", "present"]) socket.on(event, (data) => receive(event, data));
const joined = await new Promise((resolve) => socket.once("world", resolve));
const manifest = await (await fetch("/modules/phasekeeper/module.json")).json();

// Foundry catches clicks on links anywhere in the document.
document.addEventListener("click", (event) => event.target.closest("a[href]") && event.preventDefault());

registerToken(joined.generation);
Actor._defaults = joined.defaults;
for (const type of ["User", "Actor", "Scene", "Combat", "ChatMessage"]) {
  world[type] = type === "User" ? new Users() : new Collection();
  for (const data of joined.documents[type] ?? []) world[type]._map.set(data._id, new classes[type](data));
}

const notices = [];
/** A notification is HTML, so unescaped text would run. */
const notify = (level) => (message) => {
  const element = Object.assign(document.createElement("li"), {
    className: `notification ${level}`,
    innerHTML: message,
  });
  notices.push(element.textContent);
  document.querySelector("#notifications").append(element);
};

const effects = [{ id: "dead" }, { id: "prone" }, { id: "stun" }];
const modules = new Collection();
modules._map.set(
  manifest.id,
  strict("module", { id: manifest.id, version: manifest.version, active: true, api: undefined }),
);

Object.assign(globalThis, {
  Hooks,
  ChatMessage,
  Combat,
  canvas,
  standIn: { notices, fromUuid, world, undoHistory, viewedScene },
  CONFIG: strict("CONFIG", {
    ...Object.fromEntries(
      ["Actor", "ChatMessage", "Combat", "Combatant", "Scene", "Token"].map((name) => [
        name,
        { documentClass: classes[name] },
      ]),
    ),
    statusEffects:
      joined.generation < 14 ? effects : Object.fromEntries(effects.map((effect) => [effect.id, effect])),
    specialStatusEffects: strict("specialStatusEffects", { DEFEATED: "dead" }),
  }),
  foundry: strict("foundry", {
    utils: strict("foundry.utils", { escapeHTML, expandObject, flattenObject, getProperty, randomID }),
  }),
  ui: strict("ui", {
    notifications: strict("ui.notifications", {
      info: notify("info"),
      warn: notify("warning"),
      error: notify("error"),
    }),
    combat: strict("ui.combat", {
      render: () =>
        Hooks.callAll("renderCombatTracker", ui.combat, document.createElement("section"), {}, {}),
    }),
  }),
  game: strict("game", {
    ready: false,
    version: `${joined.generation}.350`,
    release: strict("game.release", { generation: joined.generation }),
    world: strict("game.world", { id: joined.id, title: joined.id }),
    system: strict("game.system", { id: joined.system }),
    documentTypes: strict("game.documentTypes", { Actor: ["base", "character"] }),
    i18n: strict("game.i18n", { lang: "en", localize: (key) => key }),
    user: world.User.get(joined.user),
    ...{ users: world.User, actors: world.Actor, scenes: world.Scene, combats: world.Combat },
    ...{ messages: world.ChatMessage, modules, settings, socket },
    /** Only the one being viewed. */
    get combat() {
      const on = (scene) => world.Combat.find((combat) => combat.active && combat.scene === scene);
      return on(viewedScene()) ?? on(null) ?? null;
    },
    get paused() {
      return settings.get("core", "_paused");
    },
    togglePause: (paused = !game.paused) => settings.set("core", "_paused", paused),
  }),
});

function handle(event, data) {
  if (event === "present") {
    for (const user of game.users.filter((each) => each.active !== data.includes(each.id))) {
      user.active = !user.active;
      if (game.ready) Hooks.callAll("userConnected", user, user.active);
    }
  } else if (data.action === "setting") {
    storeShared(...data.items);
    settle(data.id);
  } else apply(data, game.ready);
}

if (joined.windows) await import("/stand-in/table/stand-in.js");
for (const href of joined.windows ? manifest.styles : []) {
  document.head.append(
    Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: `/modules/phasekeeper/${href}`,
    }),
  );
}
// The world's documents, users among them, are made after `init`.
const { user, users, actors, scenes, combats, messages } = game;
const documents = { user, users, actors, scenes, combats, messages };
for (const name of Object.keys(documents)) game[name] = undefined;
for (const script of manifest.esmodules) await import(`/modules/phasekeeper/${script}`);
for (const hook of ["init", "i18nInit"]) Hooks.callAll(hook);
Object.assign(game, documents);

for (const operation of joined.operations) handle("operation", operation);
for (const [event, data] of early) handle(event, data);
receive = handle;
Hooks.callAll("setup");
game.ready = true;
Hooks.callAll("ready");
