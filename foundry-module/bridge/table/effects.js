/** What is seen and heard when something happens: floating numbers, turning cards, sounds and 3D dice. */

import { t } from "../../ui/text.js";
import { labelled, MODULE } from "../settings.js";
import { onHook } from "./guard.js";

/** @import { Effect, Outcome } from "../happenings.js" */

const COLORS = { harm: "#ff6b5e", heal: "#7fe08a", miss: "#e8eaee" };
/** Between two that float over one token, as for two guns. */
const STAGGER_MS = 700;
/** A card that is drawn again later than this, as by scrolling or an undo, stays face up. */
const FRESH_MS = 2000;
/** More would slow a browser down. */
const MOST_DICE = 40;

/** @typedef {"floats" | "turningCards" | "upSound" | "hitSound" | "dice"} Switch */

/** @param {() => void} onChange */
function registerSwitches(onChange) {
  /** @param {Switch} key @param {boolean} usual @param {() => string} name @param {() => string} hint */
  const add = (key, usual, name, hint) =>
    game.settings.register(MODULE, key, labelled({ scope: "client", config: true, type: Boolean, default: usual, onChange }, { name, hint }));
  const still = () => t("It is off while your computer is set to reduce motion.");
  const volume = () => t("It follows Foundry's interface volume.");
  add("floats", true, () => t("Float damage, healing and misses over tokens"), still);
  add("turningCards", true, () => t("Turn the cards over on a chat card"), still);
  add("dice", true, () => t("Throw the dice with Dice So Nice"), still);
  add("upSound", false, () => t("Play a sound when you are up"), volume);
  add("hitSound", false, () => t("Play a sound for a hit"), volume);
}

/** @param {Switch} key */
function moves(key) {
  return game.settings.get(MODULE, key) && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** In this browser alone. @param {Switch} key @param {string} name */
function sound(key, name) {
  if (!game.settings.get(MODULE, key)) return null;
  return foundry.audio.AudioHelper.play({ src: `modules/${MODULE}/sounds/${name}.wav`, volume: 0.8, channel: "interface" }, false);
}

/** @param {Effect} effect */
function float({ token, kind, text }) {
  // It may have gone out of sight, or off the canvas, while this waited its turn.
  if (!token?.object?.isVisible) return null;
  const look = { fill: COLORS[kind], fontSize: Math.max(24, token.parent.grid.size * 0.36), stroke: 0x000000, strokeThickness: 4 };
  return canvas.interface.createScrollingText(token.object.center, text, look);
}

/** @param {Effect[]} effects on one token */
async function floatInTurn(effects) {
  await Promise.all(
    effects.map(async (effect, place) => {
      if (place > 0) await new Promise((resolve) => setTimeout(resolve, place * STAGGER_MS));
      await float(effect);
    }),
  );
}

/** @param {number[]} dice */
function throwDice(dice) {
  if (dice.length === 0 || !("dice3d" in game) || !game.dice3d) return null;
  const faces = dice.slice(0, MOST_DICE).map((result) => ({ result, resultLabel: result, type: "d6", vectors: [], options: {} }));
  return game.dice3d.show({ throws: [{ dice: faces }] });
}

/** @param {Outcome} outcome */
function show({ effects, dice }) {
  const seen = effects.filter(({ token }) => token?.object?.isVisible);
  const byToken = [...new Set(seen.map(({ id }) => id))].map((id) => seen.filter((each) => each.id === id));
  return Promise.all([
    ...(moves("floats") ? byToken.map(floatInTurn) : []),
    seen.some(({ kind }) => kind === "harm") && sound("hitSound", "hit"),
    moves("dice") && throwDice(dice),
  ]);
}

function registerTurningCards() {
  /** When each was posted, by this browser's clock. @type {Map<string, number>} */
  const posted = new Map();
  /** @param {FoundryDocument} message @param {Element} element */
  const turn = ({ id }, element) => {
    if (Date.now() - (posted.get(id) ?? 0) > FRESH_MS || !moves("turningCards")) return;
    for (const [place, card] of element.querySelectorAll(".pk-report .pk-card").entries()) {
      card.classList.add("pk-turning");
      card.setAttribute("style", `--pk-place: ${Math.min(place, 12)}`);
    }
  };
  onHook("createChatMessage", (message) => {
    if (!message.getFlag(MODULE, "encounter")) return;
    posted.set(message.id, Date.now());
    setTimeout(() => posted.delete(message.id), FRESH_MS);
    // Whether it is drawn before this hook or after it is not documented.
    for (const drawn of document.querySelectorAll(`[data-message-id="${message.id}"]`)) turn(message, drawn);
  });
  onHook("renderChatMessageHTML", turn);
}

export function registerEffects() {
  /** @type {number | null} */
  let listener = null;
  // While anything listens for outcomes, this browser fetches the log after every change.
  const listenIfWanted = () => {
    if (listener !== null) Hooks.off("phasekeeper.outcome", listener);
    const wanted = ["floats", "hitSound", "dice"].some((key) => game.settings.get(MODULE, key));
    listener = wanted ? onHook("phasekeeper.outcome", show) : null;
  };
  registerSwitches(listenIfWanted);
  registerTurningCards();
  listenIfWanted();
  onHook("phasekeeper.turn", ({ yours, token }) => {
    // Everyone is the GM's, who needs telling only of those that no player has.
    const mine = game.user.isGM ? !token?.actor?.hasPlayerOwner : yours;
    return mine && sound("upSound", "up");
  });
}
