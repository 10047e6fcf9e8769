import { patch } from "./dom.js";

/** @import { Seat, View } from "./seat.js" */

/** An element that redraws whenever its seat changes. A subclass implements `draw`. */
export class SeatElement extends HTMLElement {
  /** @type {Seat | null} */
  #seat = null;
  /** @type {AbortController | null} */
  #listening = null;

  get seat() {
    return /** @type {Seat} */ (this.#seat);
  }

  set seat(seat) {
    this.#seat = seat;
    if (this.isConnected) this.connectedCallback();
  }

  connectedCallback() {
    this.classList.add("phasekeeper");
    this.#listening?.abort();
    if (!this.#seat) return;
    this.#listening = new AbortController();
    this.listen(this.#listening.signal);
    this.redraw();
  }

  disconnectedCallback() {
    this.#listening?.abort();
  }

  /** @param {AbortSignal} signal aborted when the element leaves the page or changes seat */
  listen(signal) {
    this.seat.addEventListener("change", () => this.redraw(), { signal });
  }

  redraw() {
    if (this.#seat) patch(this, this.#seat.state ? this.draw(this.#seat.state) : this.drawEmpty());
  }

  /** @param {View} _view @returns {unknown} its children */
  draw(_view) {
    return this.drawEmpty();
  }

  /** @returns {unknown} its children while there is no fight */
  drawEmpty() {
    return null;
  }
}
