import { SeatElement } from "./element.js";
import { intentOf } from "./intent.js";

/** An element that also redraws when what its person is about to do changes. */
export class IntentElement extends SeatElement {
  get intent() {
    return intentOf(this.seat);
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    // The intent hears of the seat's changes first, and passes each on once it has caught up.
    this.intent.addEventListener("change", () => this.redraw(), { signal });
  }
}
