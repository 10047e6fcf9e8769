/** Turns a map file's tokens into combatants: which of them fight, for whom, and with what profile. */

import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { optionsOf } from "../ui/own-pack.js";
import { idFrom, t } from "../ui/text.js";

/** @import { Option } from "../ui/protocol.js" */
/** @import { Json } from "../ui/seat.js" */

/** @typedef {{token: Json, role: string, profile?: string}} Part */

const LEFT_OUT = "left-out";
/** By a token's disposition. @type {Record<string, {kind: string, side: string}>} */
const ROLES = {
  friendly: { kind: "pc", side: "players" },
  hostile: { kind: "npc", side: "opposition" },
  neutral: { kind: "npc", side: "neutral" },
};

/**
 * A newcomer's id and name, numbered if another has them.
 * @param {string} wanted @param {Json} combatants
 */
export function newcomer(wanted, combatants) {
  const names = new Set(Object.values(combatants).map(({ name }) => name));
  for (let number = 1; ; number++) {
    const [id, name] =
      number > 1 ? [`${idFrom(wanted)}-${number}`, `${wanted} ${number}`] : [idFrom(wanted), wanted];
    // The GM's deck is called `gm`, and a PC's is called by its id.
    if (!(id in combatants) && id !== "gm" && !names.has(name)) return { id, name };
  }
}

/**
 * The side of a newcomer who is given none. A PC joins the PCs, and an NPC the largest side that fights them.
 * @param {string | undefined} kind @param {Json} combatants
 * @returns {string | undefined} undefined leaves it to the game
 */
export function usualSide(kind, combatants) {
  const fighting = Object.values(combatants).filter(({ side }) => side !== ROLES.neutral.side);
  const party = fighting.filter((each) => each.kind === "pc").map(({ side }) => side);
  const enemies = fighting.map(({ side }) => side).filter((side) => !party.includes(side));
  const sides = kind === "pc" ? party : enemies;
  /** @param {string} side */
  const size = (side) => sides.filter((other) => other === side).length;
  return sides.toSorted((a, b) => size(b) - size(a))[0];
}

/** The one chosen, if this game has it, or else the first that is armed and of the right kind. @param {Part} part @param {Json} profiles */
function profileOf({ role, profile }, profiles) {
  if (profile && profile in profiles) return profile;
  const wanted = ROLES[role].kind;
  const names = Object.keys(profiles);
  /** @param {Json} entry */
  const suits = ({ kind = wanted, weapons, weapon_harm: harm }) => kind === wanted && (weapons || harm);
  return names.find((name) => suits(profiles[name])) ?? names[0];
}

export class Casting {
  /** @type {Part[]} */
  #parts = [];
  /** The party's members who have a token of their own name. @type {Map<string, Json>} */
  #returning = new Map();
  #party;

  /** @param {Json[]} tokens @param {Json} party the PCs of the last fight */
  constructor(tokens, party) {
    this.#party = party;
    for (const token of tokens) {
      const member = Object.keys(party).find(
        (id) => !this.#returning.has(id) && idFrom(party[id].name) === idFrom(token.name),
      );
      if (member) this.#returning.set(member, token);
      else this.#parts.push({ token, role: token.disposition in ROLES ? token.disposition : "hostile" });
    }
  }

  /** A token in the scene's padding has no square. @param {Json} token */
  #placeOf({ at, offset, span, shape, height, elevation, level, off_map: outside }) {
    return { span, shape, ...(height && { height }), elevation, level, ...(!outside && { at, offset }) };
  }

  /** @param {Json} profiles the game's */
  combatants(profiles) {
    const combatants = { ...this.#party };
    for (const [id, token] of this.#returning)
      combatants[id] = { ...combatants[id], ...this.#placeOf(token) };
    for (const part of this.#parts.filter(({ role }) => role !== LEFT_OUT)) {
      const { id, name } = newcomer(part.token.name, combatants);
      combatants[id] = {
        name,
        profile: profileOf(part, profiles),
        hidden: part.token.hidden,
        ...ROLES[part.role],
        ...this.#placeOf(part.token),
      };
    }
    return combatants;
  }

  /** A row for each token, under one that sets them all. @param {Json} profiles @param {() => void} redraw */
  draw(profiles, redraw) {
    if (this.#parts.length === 0) return null;
    const roles = [
      { value: "friendly", label: t("PC") },
      { value: "hostile", label: t("Enemy") },
      { value: "neutral", label: t("Neutral") },
      { value: LEFT_OUT, label: t("Left out") },
    ];
    /** @param {string} name @param {Part[]} parts @param {unknown} heading */
    const row = (name, parts, heading) => {
      /** @param {"role" | "profile"} key @param {Option[]} options @param {string} label @param {string[]} values */
      const choice = (key, options, label, values) => {
        /** @param {string | undefined} value */
        const set = (value) => {
          if (value) for (const part of parts) part[key] = value;
          redraw();
        };
        const shared = new Set(values).size === 1 ? values[0] : undefined;
        return select(options, shared, set, { "aria-label": label }, !shared && t("Various"));
      };
      const given = parts.filter(({ role }) => role !== LEFT_OUT).map((part) => profileOf(part, profiles));
      const played = parts.map(({ role }) => role);
      return [
        heading,
        choice("role", roles, t("Role of {name}", { name }), played),
        given.length > 0
          ? choice("profile", optionsOf(profiles), t("Profile of {name}", { name }), given)
          : h("span"),
      ];
    };
    const all = t("All tokens");
    return h(
      "div",
      { class: "pk-casting" },
      this.#parts.length > 1 && row(all, this.#parts, h("b", {}, all)),
      this.#parts.map((part) => {
        const { name, hidden, off_map: outside } = part.token;
        const notes = [hidden && t("Hidden"), outside && t("Off the map")].filter(Boolean).join(" · ");
        return row(name, [part], h("span", {}, name, " ", notes && h("small", {}, notes)));
      }),
    );
  }
}
