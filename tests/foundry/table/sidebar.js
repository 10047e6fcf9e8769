/** The sidebar: chat, the combat tracker, the actors and the settings. */

import { classes } from "../client/document.js";
import { Hooks } from "../client/hooks.js";
import { onlyKeys, strict } from "../client/strict.js";
import { ActorSheet, ApplicationV2 } from "./applications.js";
import { placeToken } from "./canvas.js";
import { make, press } from "./markup.js";

const chat = make("ol", { className: "chat-log" });
const header = make("header", { className: "combat-tracker-header" });
const rows = make("ol", { className: "combat-tracker" });
const footer = make("nav", { className: "combat-controls" });
const tabs = {
  Chat: make("section", { id: "chat" }, chat),
  Combat: make("section", { id: "combat" }, header, rows, footer),
  Scenes: make("section", { id: "scenes" }),
  Actors: make("section", { id: "actors" }),
  Settings: make("section", { id: "settings" }),
};
const menus = [];

export function registerMenu(_scope, _key, menu) {
  onlyKeys("menu", menu, ["name", "label", "hint", "icon", "type", "restricted"]);
  if (!(menu.type.prototype instanceof ApplicationV2))
    throw new Error("A menu's type must be an application");
  menus.push(menu);
}

function trackerRow(combatant) {
  const { id, name, initiative, hidden, defeated, parent } = combatant;
  const looks = { combatant: true, active: parent.combatant === combatant, hide: hidden, defeated };
  const roll =
    combatant.isOwner && press("Roll", () => parent.rollInitiative([id]), { ariaLabel: "Roll Initiative" });
  return make(
    "li",
    {
      className: Object.keys(looks)
        .filter((look) => looks[look])
        .join(" "),
      dataset: { combatantId: id },
    },
    make("div", { className: "token-name" }, name),
    game.user.isGM && [
      press("◐", () => combatant.update({ hidden: !hidden }), { ariaLabel: `Toggle Visibility: ${name}` }),
      press("×", () => combatant.delete(), { ariaLabel: `Remove Participant: ${name}` }),
    ],
    make("div", { className: "token-initiative" }, initiative === null ? roll : String(initiative)),
  );
}

/** The rows are made afresh each time, while the header is kept, with whatever was put into it. */
export const tracker = strict("ui.combat", {
  render() {
    const { combat, user } = game;
    rows.replaceChildren(
      ...(combat?.turns ?? []).filter(({ hidden }) => user.isGM || !hidden).map(trackerRow),
    );
    const step = combat?.started
      ? press("Next Turn", () => combat.nextTurn())
      : press("Begin Combat", () => combat.startCombat());
    footer.replaceChildren(
      ...(combat && user.isGM ? [step, press("End Combat", () => combat.delete())] : []),
    );
    Hooks.callAll("renderCombatTracker", tracker, tabs.Combat, {}, {});
  },
});

/** A message's content is HTML, so unescaped text would run. */
function showMessage(posted) {
  const { id, content, speaker } = posted;
  const message = make(
    "li",
    { className: "chat-message", dataset: { messageId: id } },
    make("header", { className: "message-header" }, speaker.alias),
    make("div", { className: "message-content", innerHTML: content }),
  );
  Hooks.callAll("renderChatMessageHTML", posted, message, {});
  const old = chat.querySelector(`[data-message-id="${id}"]`);
  if (old) old.replaceWith(message);
  else chat.append(message);
}

function actorRow(actor) {
  const open = press(actor.name, () => new ActorSheet(actor, actor.name).render({ force: true }));
  const place = press("+", () => placeToken(actor), { ariaLabel: `Place a token: ${actor.name}` });
  return make("nav", {}, open, game.user.isGM && place);
}

function sceneRow(scene) {
  const pull = async () => {
    for (const each of game.scenes) await each.update({ active: each === scene });
  };
  const activate = press("Activate", pull, { ariaLabel: `Activate: ${scene.name}` });
  return make(
    "nav",
    {},
    press(scene.name, () => scene.view()),
    game.user.isGM && activate,
  );
}

function activate(name) {
  for (const [other, tab] of Object.entries(tabs)) tab.hidden = other !== name;
  if (name === "Chat") chat.lastElementChild?.scrollIntoView();
  tabs.Actors.replaceChildren(...game.actors.filter((actor) => actor.isOwner).map(actorRow));
  tabs.Scenes.replaceChildren(...game.scenes.map(sceneRow));
  const allowed = menus.filter(({ restricted }) => game.user.isGM || !restricted);
  tabs.Settings.replaceChildren(
    ...allowed.map(({ name, type }) => press(name, () => new type().render({ force: true }))),
  );
}

export function drawSidebar() {
  for (const message of game.messages) showMessage(message);
  for (const hook of ["createChatMessage", "updateChatMessage"]) Hooks.on(hook, showMessage);
  const nav = make(
    "nav",
    { id: "sidebar-tabs" },
    Object.keys(tabs).map((name) => press(name, () => activate(name))),
  );
  document.body.append(make("aside", { id: "sidebar" }, nav, Object.values(tabs)));
  activate("Combat");
  tracker.render();
}

/** As the token HUD's button does, for all the selected tokens. */
export async function addToCombat(tokens) {
  const combat = game.combat ?? (await classes.Combat.create({ scene: canvas.scene.id }));
  const fresh = tokens
    .map(({ document }) => document)
    .filter(({ id }) => !combat.combatants.some(({ tokenId }) => tokenId === id));
  const data = fresh.map(({ id, actorId, hidden }) => ({
    tokenId: id,
    sceneId: canvas.scene.id,
    actorId,
    hidden,
  }));
  await combat.createEmbeddedDocuments("Combatant", data);
}
