import { h } from "./dom.js";
import { SeatElement } from "./element.js";
import { nameOf } from "./portrait.js";
import { renderCard, SUITS } from "./report.js";
import { t } from "./text.js";

/** @import { View } from "./seat.js" */

const RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"];

/** @param {string[]} discards sorted by suit and rank, which is how cards are counted */
function renderDiscards(discards) {
  return Object.keys(SUITS).map((suit) => {
    const out = RANKS.map((rank) => rank + suit).filter((card) => discards.includes(card));
    return (
      out.length > 0 &&
      h(
        "div",
        { class: "pk-faces" },
        out.map((card) => renderCard(card)),
      )
    );
  });
}

/** Each deck, with the cards that are out of it. */
export class DeckView extends SeatElement {
  /** @param {View} view */
  draw(view) {
    const decks = Object.entries(view.decks ?? {}).map(([name, { left, discards = [] }]) =>
      h(
        "details",
        { class: "pk-fold pk-deck", "data-key": name },
        h(
          "summary",
          {},
          h("span", { class: "pk-grow" }, name === "gm" ? t("GM's deck") : nameOf(view, name)),
          " ",
          h(
            "small",
            {},
            left == null ? t("{out} seen", { out: discards.length }) : t("{left} left", { left }),
          ),
        ),
        discards.length > 0 ? renderDiscards(discards) : h("small", {}, t("No discards yet.")),
      ),
    );
    return (
      decks.length > 0 &&
      h("section", { "aria-label": t("Decks") }, h("h3", { class: "pk-heading" }, t("Decks")), decks)
    );
  }
}
