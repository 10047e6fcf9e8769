import { findOffer } from "./offers.js";

/** @import { Intent } from "./intent.js" */

export const GRACE_SECONDS = 4;

/** When the clock has stopped for holders and none of them acts, the GM's seat moves it on. */
export class Grace {
  /** @type {ReturnType<typeof setTimeout> | null} */
  #timer = null;
  /** The stop that is being timed, and the one that the GM asked to wait at, each by its `seq`. */
  #timing = -1;
  #waiting = -1;
  #intent;
  #changed;

  /** @param {Intent} intent @param {() => void} changed */
  constructor(intent, changed) {
    this.#intent = intent;
    this.#changed = changed;
  }

  get running() {
    return this.#timer !== null;
  }

  wait() {
    this.#waiting = this.#intent.seat.seq;
    this.#changed();
  }

  follow() {
    const { seat, graceSeconds, engaged, busy, autopilot } = this.#intent;
    const advance = seat.isGM && seat.state?.stopped && findOffer(seat.state, "advance");
    // After an undo, moving on would throw the redo away, and fight the GM who is going further back.
    const left = engaged || busy || this.#waiting === seat.seq || findOffer(seat.state, "redo");
    const live = seat.status.state === "connected";
    const due = advance && !left && !autopilot.hasTheClock && graceSeconds > 0 && live;
    if (this.#timer !== null && (!due || this.#timing !== seat.seq)) {
      clearTimeout(this.#timer);
      this.#timer = null;
    }
    if (!due || this.#timer !== null) return;
    this.#timing = seat.seq;
    this.#timer = setTimeout(() => {
      // Sent first, or a run of the NPCs would take the waiting for the GM's, and stop.
      if (this.#intent.graceSeconds > 0) this.#intent.send(advance.command);
      this.wait();
    }, graceSeconds * 1000);
  }
}
