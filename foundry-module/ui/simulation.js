/** The GM's question: how would this fight go, played out many times from where it stands? */

import { failureOf } from "./catalog.js";
import { errorLine, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { percent } from "./odds.js";
import { sideClass } from "./portrait.js";
import { t, titled } from "./text.js";

/** @import { Estimate, FightsOfLength, Simulated } from "./protocol.js" */
/** @import { AckOf, Seat, View } from "./seat.js" */

const FIRST_RUN = 300;
const LONG_RUN = 3000;

/** @param {string} name @param {Estimate} chance @param {string} look @param {unknown[]} [more] */
export function chanceRow(name, { share, low, high }, look, more = []) {
  return h(
    "tr",
    { class: look },
    h("th", { scope: "row" }, name),
    h(
      "td",
      { class: "pk-share", style: `--pk-share: ${share}` },
      h("b", {}, percent(share)),
      " ",
      h("small", {}, t("{low} to {high}", { low: percent(low), high: percent(high) })),
    ),
    more.map((cell) => h("td", {}, cell)),
  );
}

/** @param {string[]} headings @param {unknown} rows */
export function table(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", { class: "pk-grid" }, h("thead", {}, head), h("tbody", {}, rows));
}

/** @param {FightsOfLength[]} lengths */
function histogram(lengths) {
  const most = Math.max(...lengths.map(({ fights }) => fights));
  const labelled = Math.ceil(lengths.length / 16);
  const columns = lengths.map((length, place) => {
    const label = t("Rounds: {rounds}. Fights: {fights}.", length);
    const style = `--pk-share: ${length.fights / most}`;
    return h(
      "small",
      { role: "img", "aria-label": label, title: label, style },
      place % labelled === 0 && length.rounds,
    );
  });
  return h("div", { class: "pk-histogram" }, columns);
}

function assumptions() {
  const assumed = [
    t("Everyone, PCs too, follows their behavior. Every opportunity attack is taken."),
    t("Plain, the default, attacks whoever it can hurt most, uses powers, closes in, reloads and takes cover."),
    t("Reserves join after 10 phases, and anyone at 0 STUN or LETHAL is down."),
    t("The discards stay out, and the rest of each deck is shuffled."),
    t("The ranges cover the luck of the cards, not how differently your table would play."),
  ];
  return h(
    "section",
    { class: "pk-assumptions", "aria-label": t("What it assumes") },
    h("h3", { class: "pk-heading" }, t("What it assumes")),
    h(
      "ul",
      {},
      assumed.map((each) => h("li", {}, h("small", {}, each))),
    ),
  );
}

/** @param {Simulated} summary @param {View} [fight] */
function renderSummary({ fights, chances, draws, draw_chance: drawn, phases, rounds, combatants }, fight) {
  const view = fight ?? { combatants };
  const sides = Object.entries(chances).map(([side, chance]) =>
    chanceRow(titled(side), chance, sideClass(view, side)),
  );
  const members = Object.values(combatants).map(
    ({ name, side, down, stun_lost: stun, lethal_lost: lethal, shots }) =>
      chanceRow(
        name,
        down,
        sideClass(view, side),
        [stun, lethal, shots].map((mean) => mean.toFixed(1)),
      ),
  );
  return [
    h(
      "small",
      {},
      t("Played to the end {fights} times from where it stands. Ranges are 95% intervals.", { fights }),
    ),
    table([t("Side"), t("Wins")], [sides, draws > 0 && chanceRow(t("Draw"), drawn, "pk-side-5")]),
    table(
      [t("Combatant"), t("Goes down"), t("Mean STUN lost"), t("Mean LETHAL lost"), t("Mean shots")],
      members,
    ),
    h("small", {}, t("Each mean is for one fight, from now to its end, won or lost.")),
    h("h3", { class: "pk-heading" }, t("Length in rounds (median: {median} phases)", phases)),
    histogram(rounds),
    assumptions(),
  ];
}

/** @param {Element} opener @param {Seat["request"]} request about the fight @param {View} [view] for its colors */
export function openSimulation(opener, request, view) {
  /** @type {AckOf<"simulate"> | null} */
  let ack = null;
  const dialog = openDialog(opener, t("Simulate this fight"), () => {
    if (!ack) return h("p", { class: "pk-muted", role: "status" }, t("Playing it out…"));
    return [
      ack.ok ? renderSummary(ack, view) : errorLine(failureOf(ack)),
      h(
        "div",
        { class: "pk-actions" },
        button(ack.ok ? t("Play more fights") : t("Try again"), () => run(ack?.ok ? LONG_RUN : FIRST_RUN)),
      ),
    ];
  });
  /** @param {number} fights */
  async function run(fights) {
    ack = null;
    dialog.redraw();
    ack = await request("simulate", { fights });
    dialog.redraw();
  }
  run(FIRST_RUN);
}
