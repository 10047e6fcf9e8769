/** The elements that only arrange others. */

import { h } from "./dom.js";
import { SeatElement } from "./element.js";

/** @import { View } from "./seat.js" */

/** The board of whichever game is being played. */
export class GameBoard extends SeatElement {
  /** @param {View} view */
  draw({ board }) {
    const known = board?.startsWith("phasekeeper-") && customElements.get(board);
    return board && known && h(board, { compact: this.hasAttribute("compact"), ".seat": this.seat });
  }
}

/** Everything in one column, for a window. */
export class WholeTable extends SeatElement {
  static observedAttributes = ["no-board"];

  attributeChangedCallback() {
    this.redraw();
  }

  drawEmpty() {
    const board = this.hasAttribute("no-board") ? [] : ["board"];
    const parts = ["status", "tools", "notice", ...board, "autopilot", "panel", "log", "roster", "decks"];
    return parts.map((part) => h(`phasekeeper-${part}`, { ".seat": this.seat }));
  }
}
