import { h } from "./dom.js";
import { SeatElement } from "./element.js";
import { nameOf } from "./portrait.js";
import { t } from "./text.js";

/** @import { View } from "./seat.js" */

/** Tells a player that the table is waiting for them. The GM, who owns everyone, has the panel for that. */
export class TurnNotice extends SeatElement {
  #told = "";

  /** @param {View} view */
  draw(view) {
    const text = this.seat.isGM || view.ended ? "" : this.#due(view);
    const occasion = text && `${text} ${view.phase}`;
    if (occasion && occasion !== this.#told) {
      this.dispatchEvent(new CustomEvent("phasekeeper-turn", { bubbles: true, detail: { text } }));
    }
    this.#told = occasion;
    return text && h("div", { class: "pk-notice", role: "alert" }, text);
  }

  /** @param {View} view */
  #due(view) {
    const blind = view.offers.find(({ sealed, group }) => sealed && group === "turn");
    const owing = view.waiting.find(({ actor }) => view.combatants[actor]?.yours) ?? blind?.command;
    if (owing) return t("{name}, you have a decision to make.", { name: nameOf(view, owing.actor) });
    const up = view.waiting.length === 0 && view.up;
    return up && view.combatants[up]?.yours ? t("You're up, {name}.", { name: nameOf(view, up) }) : "";
  }
}
