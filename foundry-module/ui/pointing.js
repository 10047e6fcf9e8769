/** What the pointer on the map does for the open form. */

import { offersValue } from "./draft.js";
import { cellAt } from "./grid.js";
import { areaField, isPower, keyOf, stepField, targetsField } from "./offers.js";

/** @import { Intent } from "./intent.js" */
/** @import { Offer } from "./protocol.js" */
/** @import { Point, Stage } from "./seat.js" */

/** @typedef {{takes: (point: Point) => boolean, use: (point: Point) => void}} Click */

export class Pointing {
  /** @type {string | null} The field that is waiting for a click on the map. */
  field = null;
  /** @type {Point | null} The square under the pointer, while an area follows it. */
  hovered = null;
  #lent = new AbortController();
  /** The offer that takes clicks unasked, by its key. */
  #serving = "";
  #intent;
  #changed;

  /** @param {Intent} intent @param {() => void} changed */
  constructor(intent, changed) {
    this.#intent = intent;
    this.#changed = changed;
  }

  /** Fills a square field from the next click. Until then, an area follows the pointer. @param {Offer} offer @param {string} name */
  async pick(offer, name) {
    const { stage } = this.#intent;
    if (!stage) return;
    this.stop();
    const { signal } = this.#lent;
    this.field = name;
    this.#changed();
    /** @param {Point | null} point */
    const hover = (point) => {
      const cell = point && cellAt(stage.grid, point);
      if (String(cell) === String(this.hovered)) return;
      this.hovered = cell;
      this.#changed();
    };
    const point = await stage.pick(signal, name === areaField(offer)?.name ? { hover } : {});
    if (signal.aborted) return;
    this.stop();
    if (point) this.#enter(stage, offer, name, point);
    else this.#changed();
  }

  stop() {
    this.#lent.abort();
    this.#lent = new AbortController();
    this.field = this.hovered = null;
    this.#serving = "";
  }

  /** Some forms take clicks for as long as they are open, so that a second click corrects the first. */
  follow() {
    const { stage, open } = this.#intent;
    const key = open && this.#clickFor(open) ? keyOf(open) : "";
    if (this.field || key === this.#serving) return;
    this.stop();
    this.#serving = key;
    if (key && stage) this.#serve(stage, this.#lent.signal);
  }

  /** @param {Stage} stage @param {AbortSignal} signal */
  async #serve(stage, signal) {
    // Each view brings the offer afresh, perhaps with other choices.
    const click = () => this.#intent.open && this.#clickFor(this.#intent.open);
    while (!signal.aborted) {
      const point = await stage.pick(signal, { takes: (place) => click()?.takes(place) ?? false });
      if (!point || signal.aborted) return;
      click()?.use(point);
    }
  }

  /** @param {Offer} offer @returns {Click | null} */
  #clickFor(offer) {
    const intent = this.#intent;
    const { stage } = intent;
    if (!stage) return null;
    const square = areaField(offer) ?? stepField(offer);
    if (square) {
      return {
        takes: (point) => square === areaField(offer) || offersValue(square, cellAt(stage.grid, point)),
        use: (point) => this.#enter(stage, offer, square.name, point),
      };
    }
    const { tokenAt } = stage;
    const aimed = isPower(offer) && offer.fields.some(({ kind }) => kind === "target");
    if (!tokenAt || !(aimed || targetsField(offer))) return null;
    return { takes: (point) => tokenAt(point) !== null, use: (point) => intent.setTarget(tokenAt(point)) };
  }

  /** @param {Stage} stage @param {Offer} offer @param {string} name @param {Point} point */
  #enter({ grid }, offer, name, point) {
    this.#intent.enter(offer, name, cellAt(grid, point).map(String));
  }
}
