/** The self-check's tests of Foundry's client. None of them writes to the world. */

import { t, words } from "../../ui/text.js";
import { hasStatus, offerStatuses } from "../icons.js";
import { readPairing } from "../pairing.js";
import { CHANNEL } from "../relay.js";
import { MODULE, setting } from "../settings.js";
import { blankActor } from "../sheets.js";
import { defeatedStatus } from "../snapshot.js";
import { openSocket } from "../transports.js";
import { faults, guarded, onHook } from "./guard.js";

/** @import { Bridge } from "../bridge.js" */
/** @import { Finding } from "./self-check.js" */

const ANSWER_MS = 3000;

/** What the module calls, by where it is kept. */
const MEMBERS = {
  "foundry.utils": ["randomID", "escapeHTML", "getProperty", "flattenObject"],
  "foundry.applications.api.ApplicationV2.prototype": ["render", "close"],
  "CONFIG.Token.documentClass.prototype": ["move", "testUserPermission", "setFlag", "unsetFlag", "toObject"],
  "CONFIG.Combatant.documentClass.prototype": ["clearMovementHistory"],
  "CONFIG.Actor.documentClass.prototype": ["toggleStatusEffect", "getTokenDocument"],
  "CONFIG.Actor.documentClass": ["create"],
  "CONFIG.Combat.documentClass": ["create"],
  "CONFIG.Scene.documentClass": ["create"],
  "game.documentTypes": ["Actor"],
  "foundry.audio.AudioHelper": ["play"],
  Hooks: ["callAll"],
  "CONFIG.Combat.documentClass.prototype": [
    "createEmbeddedDocuments",
    "updateEmbeddedDocuments",
    "deleteEmbeddedDocuments",
  ],
  "PIXI.Graphics.prototype": ["beginFill", "lineStyle", "drawPolygon", "drawRoundedRect"],
  game: ["paused"],
  "game.users": ["activeGM"],
  "game.user": ["targets", "isSelf"],
  "game.keybindings": ["register"],
  ChatMessage: ["create"],
};
const CANVAS_MEMBERS = {
  canvas: ["canvasCoordinatesFromClient", "animatePan"],
  "canvas.app": ["view"],
  "canvas.interface": ["addChild", "createScrollingText"],
  "canvas.tokens": ["setTargets", "controlled", "placeables", "history"],
  "canvas.walls": ["history"],
  "canvas.scene": ["view", "regions"],
  "canvas.scene.dimensions": ["sceneX", "sceneY", "sceneWidth", "sceneHeight"],
};

/** @param {string} path from the global scope */
function exists(path) {
  /** @type {any} */
  let holder = globalThis;
  const names = path.split(".");
  const last = String(names.pop());
  for (const name of names) holder = name in Object(holder) ? holder[name] : undefined;
  return last in Object(holder);
}

/** @returns {Finding} */
export function checkMembers() {
  const holders = Object.entries({ ...MEMBERS, ...(canvas.ready && CANVAS_MEMBERS) });
  const paths = holders.flatMap(([holder, names]) => names.map((name) => `${holder}.${name}`));
  const missing = paths.filter((path) => !exists(path));
  return missing.length > 0
    ? { holds: false, detail: t("Missing: {names}", { names: missing.join(", ") }) }
    : { holds: true, detail: t("All {count} are there.", { count: paths.length }) };
}

/** @returns {Finding} */
export function checkFaults() {
  return {
    holds: faults.size === 0,
    detail: [...faults].map(([part, error]) => `${part}: ${error}`).join("; "),
  };
}

/** @param {Bridge} bridge @returns {Finding} */
export function checkLink({ status }) {
  return { holds: status.state === "connected", detail: words(status.reason) };
}

/** @param {Bridge} bridge @returns {Promise<Finding>} */
export async function checkSocket({ status }) {
  const pairing = readPairing(setting("pairing"));
  if (!pairing || status.state !== "connected")
    return { holds: null, detail: t("This browser has no link of its own.") };
  const transport = await openSocket(pairing, { changed() {}, lost() {} });
  const ack = await transport?.call("foundry-hello", {});
  transport?.close();
  return { holds: Boolean(ack?.ok), detail: ack?.ok ? "" : t("Plain HTTP is used instead.") };
}

/** On a message that is never posted. @returns {Finding} */
export function checkFlags() {
  const message = new CONFIG.ChatMessage.documentClass({ content: "" });
  for (const flag of [{ "a.b": 1 }, { a: { c: 2 } }]) message.updateSource({ flags: { [MODULE]: flag } });
  const found = JSON.stringify(message._source.flags[MODULE]);
  return { holds: found === '{"a":{"b":1,"c":2}}', detail: found };
}

/** @returns {Finding} */
export function checkDefeatedStatus() {
  const status = defeatedStatus();
  return { holds: status !== null, detail: status ?? t("Only the tracker will show who is defeated.") };
}

/** It leaves a status of its own on this browser's HUD only for a moment. @returns {Finding} */
export function checkOwnStatuses() {
  const [effects, id] = [CONFIG.statusEffects, `${MODULE}-self-check`];
  offerStatuses({ "self-check": t("Self-check") });
  const holds = hasStatus(id);
  const place = game.release.generation < 14 ? effects.findIndex((effect) => effect.id === id) : -1;
  if (place >= 0) effects.splice(place, 1);
  else Reflect.deleteProperty(effects, id);
  return { holds, detail: holds ? "" : t("Only conditions that the system has a status for will have icons.") };
}

/** @returns {Finding} */
export function checkDiceSoNice() {
  if (!("dice3d" in game) || !game.dice3d) return { holds: null, detail: t("That module isn't enabled.") };
  return { holds: "show" in game.dice3d, detail: "" };
}

/** @returns {Finding} */
export function checkBlankActors() {
  const types = [...new Set(game.actors.map(({ _source }) => _source.type))];
  if (types.length === 0) return { holds: null, detail: t("Make an actor, and run this again.") };
  const unknown = types.filter((type) => Object.keys(blankActor(type)?.system ?? {}).length === 0);
  return { holds: unknown.length === 0, detail: unknown.join(", ") };
}

/** @returns {Finding} */
export function checkRotationSetting() {
  return { holds: typeof game.settings.get("core", "tokenAutoRotate") === "boolean", detail: "" };
}

/** @returns {Finding} */
export function checkWindowState() {
  const { prototype } = foundry.applications.api.ApplicationV2;
  const { get, set } = Object.getOwnPropertyDescriptor(prototype, "state") ?? {};
  return { holds: Boolean(get && !set), detail: "" };
}

/** Facts that only show when somebody does something, so they are noted as that happens. */
export class Witness {
  /** @type {Finding} */
  #movement = { holds: null, detail: "" };
  /** @type {Finding} */
  #ending = { holds: null, detail: "" };
  /** @type {((overheard: boolean) => void) | null} */
  #answered = null;

  constructor() {
    onHook("moveToken", (_token, movement) => {
      const paths = ["origin.x", "destination.x", "destination.elevation", "passed.waypoints.length", "pending.waypoints.length"];
      const missing = paths.filter(
        (path) => !Number.isFinite(foundry.utils.getProperty({ ...movement }, path)),
      );
      this.#movement = { holds: missing.length === 0, detail: missing.join(", ") };
    });
    /** @type {string | null} */
    let ending = null;
    onHook("preDeleteCombat", ({ id, combatants }) => {
      ending = id;
      if (combatants.size > 0) this.#ending = { holds: true, detail: "" };
    });
    onHook("deleteCombatant", ({ parent }) => {
      if (parent.id === ending) this.#ending = { holds: false, detail: "deleteCombatant" };
    });
    onHook("ready", () => this.#listen());
  }

  checkMovement() {
    return this.#movement.holds === null
      ? { holds: null, detail: t("Move any token, and run this again.") }
      : this.#movement;
  }

  checkEnding() {
    return this.#ending.holds === null
      ? { holds: null, detail: t("Run this again after ending an encounter.") }
      : this.#ending;
  }

  /** Whispers to this user alone, then asks everybody else whether they heard. @returns {Promise<Finding>} */
  async checkRecipients() {
    const alone = { holds: null, detail: t("It takes another user, connected.") };
    if (!game.users.some((user) => user.active && !user.isSelf)) return alone;
    const id = foundry.utils.randomID();
    const overheard = await new Promise((resolve) => {
      this.#answered = resolve;
      setTimeout(resolve, ANSWER_MS);
      game.socket.emit(CHANNEL, { kind: "check-whisper", id }, { recipients: [game.user.id] });
      game.socket.emit(CHANNEL, { kind: "check-ask", id });
    });
    if (overheard === undefined) return alone;
    return {
      holds: !overheard,
      detail: overheard ? t("Players' sealed choices must be told to the GM.") : "",
    };
  }

  #listen() {
    let whisper = "";
    /** @param {Data | null} message @param {string} senderId */
    const hear = (message, senderId) => {
      if (senderId === game.user.id) return;
      if (message?.kind === "check-whisper") whisper = message.id;
      else if (message?.kind === "check-answer") this.#answered?.(Boolean(message.overheard));
      else if (message?.kind === "check-ask" && game.users.get(senderId)?.isGM) {
        game.socket.emit(CHANNEL, { kind: "check-answer", overheard: whisper === message.id });
      }
    };
    game.socket.on(CHANNEL, guarded("self-check", hear));
  }
}
