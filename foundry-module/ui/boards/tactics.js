/** The board for tactical exchanges: who has declared, and the chart with the basis of each cell. */

import { h } from "../dom.js";
import { SeatElement } from "../element.js";
import { signed, t, words } from "../text.js";
import { boardHeading, readiness, readyCount, statusChip } from "./readiness.js";

/** @import { TacticsView } from "../protocol.js" */

/** Told by a mark as well as by colour. */
const MARKS = { source: "●", inferred: "", house: "⌂" };

/** @typedef {keyof typeof MARKS} Basis */

/** @returns {Record<Basis, string>} */
function basisNames() {
  return { source: t("from the source"), inferred: t("inferred"), house: t("house rule") };
}

/** @param {number} amount */
function figure(amount) {
  return amount === 0 ? "0" : signed(amount);
}

/**
 * The cells that were played in the last exchange, each from the side of whoever aimed it.
 * @param {TacticsView} view
 */
function playedCells(view) {
  return new Set(
    Object.values(view.combatants).map(({ revealed }) => {
      const theirs = revealed?.target && view.combatants[revealed.target]?.revealed;
      return theirs && `${revealed.tactic} ${theirs.tactic}`;
    }),
  );
}

/** @param {TacticsView} view */
function chart(view) {
  const tactics = Object.keys(view.tactics);
  const [played, bases] = [playedCells(view), basisNames()];
  /** @param {string} mine @param {string} theirs */
  const cell = (mine, theirs) => {
    const { offense, defense, basis } = view.chart[mine][theirs];
    const told = t("{mine} against {theirs}: offense {offense}, defense {defense} ({basis})", {
      mine: view.tactics[mine],
      theirs: view.tactics[theirs],
      offense: figure(offense),
      defense: figure(defense),
      basis: bases[basis],
    });
    return h(
      "td",
      {
        class: [`pk-basis-${basis}`, played.has(`${mine} ${theirs}`) && "pk-played"],
        title: told,
        "aria-label": told,
      },
      [offense, defense].map((amount) => h("span", {}, figure(amount))),
      h("i", { "aria-hidden": true }, MARKS[basis]),
    );
  };
  const head = tactics.map((tactic, place) => {
    const name = words(view.tactics[tactic]);
    return h("th", { scope: "col", title: name, "aria-label": name }, place + 1);
  });
  const rows = tactics.map((mine, place) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("span", { class: "pk-muted" }, place + 1),
        "\u00a0",
        words(view.tactics[mine]),
      ),
      tactics.map((theirs) => cell(mine, theirs)),
    ),
  );
  return h(
    "div",
    { class: "pk-chart-frame", tabindex: 0, role: "group", "aria-label": t("The chart") },
    h(
      "table",
      { class: "pk-chart" },
      h("thead", {}, h("tr", {}, h("td", { class: "pk-muted" }, t("Yours ↓"), h("br"), t("Theirs →")), head)),
      h("tbody", {}, rows),
    ),
  );
}

function legend() {
  return h(
    "small",
    { class: "pk-chart-legend" },
    h("span", {}, t("Your offense, over your defense.")),
    Object.entries(basisNames()).map(([basis, name]) =>
      h("span", { class: `pk-basis-${basis}` }, `${MARKS[/** @type {Basis} */ (basis)]} ${name}`.trim()),
    ),
    h("span", { class: "pk-played" }, t("last exchange")),
  );
}

export class TacticsBoard extends SeatElement {
  /** @param {TacticsView} view */
  draw(view) {
    const ids = Object.keys(view.combatants);
    // In one column, an open chart would push the player's form off the screen.
    const roomy = !this.closest("phasekeeper-table");
    const chips = ids.map((id) => {
      const { revealed, out } = view.combatants[id];
      const last = revealed && !out && t("Last: {tactic}", { tactic: view.tactics[revealed.tactic] });
      return statusChip(view, id, [readiness(view, id), last]);
    });
    return h(
      "section",
      { class: "pk-blind pk-stack", "aria-label": t("Tactical exchange") },
      boardHeading(t("Exchange {number}", { number: view.exchange }), !view.ended && readyCount(view, ids)),
      !view.ended && h("ul", { class: "pk-chips" }, chips),
      !this.hasAttribute("compact") &&
        h(
          "details",
          { class: "pk-fold", open: roomy },
          h("summary", {}, t("The chart")),
          chart(view),
          legend(),
        ),
    );
  }
}
