/** The board for the battle moves: each battle's terrain, budgets, who is ready, and its position track. */

import { h } from "../dom.js";
import { SeatElement } from "../element.js";
import { nameOf, portrait } from "../portrait.js";
import { t, words } from "../text.js";
import { boardHeading, readiness, readyCount, statusChip } from "./readiness.js";

/** @import { BattleView, MovesView } from "../protocol.js" */

const FEWEST_SPACES = 6;
const MOST_ROWS = 3;
/** An empty stretch longer than this is drawn as one space. */
const LONGEST_GAP = 3;

/** @param {number} number */
function figure(number) {
  return String(number).replace("-", "−");
}

/** @param {BattleView} battle */
function rolesOf(battle) {
  return Object.entries(battle.roles);
}

/** @param {BattleView} battle */
function membersOf(battle) {
  return rolesOf(battle).flatMap(([, members]) => members);
}

/** @param {MovesView} view @param {BattleView} battle */
function stageOf(view, battle) {
  if (battle.stage === "terrain") return t("The MC describes the terrain");
  if (battle.stage === "choosing") return readyCount(view, membersOf(battle));
  return battle.stage === "resolving" ? t("Waiting for a decision") : t("The round is over");
}

/** @param {MovesView} view @param {BattleView} battle @param {string} id */
function statusOf(view, battle, id) {
  const { out, dead, points } = view.combatants[id];
  if (out) return dead ? t("Dead") : t("Out");
  if (battle.stage === "choosing") {
    return points === null && battle.move !== "massacre" ? t("Yet to roll") : readiness(view, id);
  }
  if (view.waiting.some(({ actor }) => actor === id)) return t("Deciding…");
  if (id in battle.breaks) return t("Makes a break");
  const followed = Object.keys(battle.breaks).filter((breaker) => battle.breaks[breaker].includes(id));
  const name = followed.map((breaker) => nameOf(view, breaker)).join(", ");
  return name && t("Follows {name}", { name });
}

/** @param {MovesView} view @param {BattleView} battle @param {string} id */
function chip(view, battle, id) {
  const { points, out, chooser, in_sight: inSight } = view.combatants[id];
  const facts = [
    statusOf(view, battle, id),
    chooser && t("With {name}", { name: nameOf(view, chooser) }),
    // The points are its chooser's, and shown there.
    !out &&
      !chooser &&
      points !== null &&
      ["terrain", "choosing"].includes(battle.stage) &&
      t("Points: {points}", { points }),
    !inSight && t("Out of sight"),
  ];
  return statusChip(view, id, facts);
}

/** @param {number[]} taken @returns {(number | null)[]} the spaces to draw; null stands for a long gap */
function spacesOf(taken) {
  const low = Math.min(0, ...taken);
  const stops = [...new Set([low, 0, ...taken, Math.max(low + FEWEST_SPACES - 1, ...taken)])];
  stops.sort((a, b) => a - b);
  return stops.flatMap((stop, place) => {
    const empty = place === 0 ? 0 : stop - stops[place - 1] - 1;
    const fold = empty > LONGEST_GAP && stop - low >= 2 * FEWEST_SPACES;
    return [...(fold ? [null] : Array.from({ length: empty }, (_, step) => stop - empty + step)), stop];
  });
}

/** One lane for each role. @param {MovesView} view @param {BattleView} battle */
function track(view, battle) {
  const at = (/** @type {string} */ id) => view.combatants[id].position;
  const spaces = spacesOf(membersOf(battle).map(at));
  /** @param {string} id */
  const marker = (id) => {
    const { in_sight: inSight, out } = view.combatants[id];
    const name = inSight ? nameOf(view, id) : t("{name}, out of sight", { name: nameOf(view, id) });
    const look = ["pk-marker", !inSight && "pk-marker-hiding", out && "pk-chip-out"];
    return h("span", { class: look, role: "img", title: name, "aria-label": name }, portrait(view, id));
  };
  /** A crowd widens its space, so that the lane stays low. @param {number | null} space @param {string[]} members */
  const square = (space, members) => {
    const here = members.filter((id) => at(id) === space);
    const abreast = Math.ceil(here.length / MOST_ROWS);
    return h("td", { "data-position": space, style: `--pk-abreast: ${abreast || 1}` }, here.map(marker));
  };
  const lanes = rolesOf(battle).map(([role, members]) =>
    h(
      "tr",
      { "data-key": role },
      h("th", { scope: "row" }, words(battle.role_labels[role])),
      spaces.map((space) => square(space, members)),
    ),
  );
  const head = spaces.map((space) => h("th", { scope: "col" }, space === null ? "…" : figure(space)));
  return h(
    "div",
    { class: "pk-track-frame", tabindex: 0, role: "group", "aria-label": t("Position track") },
    h(
      "table",
      { class: "pk-track" },
      h("thead", {}, h("tr", {}, h("th", { scope: "row" }, t("Position")), head)),
      h("tbody", {}, lanes),
    ),
  );
}

/** @param {MovesView} view @param {BattleView} battle */
function gaps(view, battle) {
  const told = Object.entries(battle.gaps).map(([id, gap]) => {
    const facts = { name: nameOf(view, id), gap: Math.abs(gap) };
    if (gap === 0) return t("{name} is level with the leading hunter.", facts);
    return gap > 0 ? t("{name} is {gap} ahead.", facts) : t("{name} has been passed by {gap}.", facts);
  });
  return told.length > 0 && h("p", { class: "pk-gap" }, told.join(" "));
}

/** @param {MovesView} view @param {BattleView} battle */
function terrain(view, { terrain: ground, bonuses }) {
  if (!ground) return null;
  const granted = bonuses.map(({ actor, label, target, description }) => {
    const what = target ? t("−1 to {name}'s roll", { name: nameOf(view, target) }) : words(label);
    const text = t("{name}: {bonus}", { name: nameOf(view, actor), bonus: what });
    return h("span", { class: "pk-tag", title: description }, text);
  });
  return h(
    "div",
    { class: "pk-terrain pk-stack" },
    h("b", {}, ground.labels.map(words).join(" · ")),
    ground.description && h("q", {}, ground.description),
    granted.length > 0 && h("div", { class: "pk-row" }, granted),
  );
}

export class BattleBoard extends SeatElement {
  /** @param {MovesView} view */
  draw(view) {
    if (view.battles.length > 0) return view.battles.map((each) => this.#battle(view, each));
    return !view.ended && h("p", { class: "pk-muted" }, t("No battle is running. The MC begins one."));
  }

  /** @param {MovesView} view @param {BattleView} battle */
  #battle(view, battle) {
    const title = t("{move}, round {round}", { move: battle.label, round: battle.round });
    const roles = rolesOf(battle).map(([role, members], _, all) => [
      all.length > 1 && h("h4", { class: "pk-heading" }, words(battle.role_labels[role])),
      h(
        "ul",
        { class: "pk-chips", "data-key": role },
        members.map((id) => chip(view, battle, id)),
      ),
    ]);
    const [tracked, compact] = [battle.move !== "massacre", this.hasAttribute("compact")];
    return h(
      "section",
      { class: "pk-blind pk-stack", "data-key": battle.id, "aria-label": title },
      boardHeading(title, stageOf(view, battle)),
      !compact && terrain(view, battle),
      tracked && [track(view, battle), gaps(view, battle)],
      !(compact && tracked) && roles,
    );
  }
}
