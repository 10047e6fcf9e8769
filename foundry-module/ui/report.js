/** Draws what a command did. The markup is static, so a chat card can be made of its `outerHTML`. */

import { h } from "./dom.js";
import { signed, t, words } from "./text.js";

/** @import { Line, Report, Sum } from "./protocol.js" */
/** @import { Block, Text } from "./seat.js" */

/** @type {Record<string, string>} */
export const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {string} card such as `10D` */
function cardName(card) {
  const rank = card.slice(0, -1);
  return (
    {
      C: t("{rank} of Clubs", { rank }),
      D: t("{rank} of Diamonds", { rank }),
      H: t("{rank} of Hearts", { rank }),
      S: t("{rank} of Spades", { rank }),
    }[card.slice(-1)] ?? card
  );
}

/** @param {string} card @param {boolean} [kept] */
export function renderCard(card, kept = false) {
  const suit = card.slice(-1);
  const label = kept ? t("{card}, kept", { card: cardName(card) }) : cardName(card);
  return h(
    "span",
    {
      class: ["pk-card", `pk-suit-${suit}`, kept && "pk-kept"],
      role: "img",
      "aria-label": label,
      title: label,
    },
    h("b", {}, card.slice(0, -1)),
    h("span", {}, SUITS[suit]),
  );
}

export function houseMark() {
  return h("span", { class: "pk-house", title: t("A house rule, which the GM can change") }, t("house"));
}

/** A term's cause, where `AC` reads `A♣`. @param {Text} cause */
function causeOf(cause) {
  const card = typeof cause === "string" && /^(10|[2-9JQKA])([CDHS])$/.exec(cause);
  return card ? card[1] + SUITS[card[2]] : words(cause);
}

/** @param {Sum} sum */
function renderSum({ label, terms, total }) {
  const plain = terms.length === 1 && terms[0].amount === total;
  const parts = terms.map(({ amount, cause, house }, place) => [
    h(
      "span",
      { class: "pk-term" },
      causeOf(cause),
      !plain && ["\u00a0", h("b", {}, place === 0 && amount >= 0 ? amount : signed(amount))],
      house && [" ", houseMark()],
      place < terms.length - 1 && ",",
    ),
    " ",
  ]);
  return h(
    "div",
    { class: "pk-sum" },
    h("span", {}, words(label), " "),
    h("b", {}, String(total).replace("-", "−"), " "),
    h("span", { class: "pk-terms" }, parts),
  );
}

/** @param {Text} label @param {HTMLElement[]} faces @param {Sum[]} sums */
function renderHand(label, faces, sums) {
  return h(
    "div",
    { class: "pk-hand" },
    h("div", { class: "pk-hand-label" }, words(label)),
    h("div", { class: "pk-faces" }, faces),
    sums.length > 0 && h("div", { class: "pk-sums" }, sums.map(renderSum)),
  );
}

/** @param {number} pips @param {boolean} kept */
function renderDie(pips, kept) {
  const label = kept ? t("Die: {pips}, counted", { pips }) : t("Die: {pips}", { pips });
  return h("span", { class: ["pk-die", kept && "pk-kept"], role: "img", "aria-label": label }, pips);
}

/**
 * A line with its details folded under it.
 * @param {Line} line @param {unknown} [beside] at the line's end @param {unknown} [above] before the details
 * @returns {HTMLElement}
 */
export function renderFolded({ text, tone, about, details = [] }, beside, above) {
  return h(
    "details",
    { class: "pk-fold pk-detailed", "data-key": about },
    h("summary", {}, h("span", { class: ["pk-line", `pk-tone-${tone}`] }, words(text)), beside),
    h("div", { class: "pk-blocks" }, above, details.map(renderBlock)),
  );
}

/** @param {Block} block */
export function renderBlock(block) {
  switch (block.kind) {
    case "line":
      if (block.details?.length) return renderFolded(block);
      return h("p", { class: ["pk-line", `pk-tone-${block.tone}`] }, words(block.text));
    case "sum":
      return renderSum(block);
    case "cards": {
      const faces = block.cards.map((card) => renderCard(card, block.kept.includes(card)));
      return renderHand(block.label, faces, block.sums);
    }
    case "dice": {
      const faces = block.dice.map((pips, place) => renderDie(pips, block.kept.includes(place)));
      return renderHand(block.label, faces, []);
    }
  }
}

/** @param {Report} report @param {{undone?: boolean}} [options] */
export function renderReport(report, { undone = false } = {}) {
  return h(
    "div",
    { class: ["phasekeeper", "pk-report", undone && "pk-undone"] },
    h(
      "div",
      { class: "pk-report-head" },
      h("span", { class: "pk-report-title" }, words(report.title)),
      undone && h("span", { class: "pk-tag" }, t("Undone")),
    ),
    report.blocks.length > 0 && h("div", { class: "pk-blocks" }, report.blocks.map(renderBlock)),
  );
}
