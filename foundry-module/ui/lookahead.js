/** @import { CommandAck, CommandTo, Seat } from "./seat.js" */

/**
 * Keeps the answer to one query fresh. Only one is under way at a time, and the latest is asked next.
 * @template {string} D
 */
export class Lookahead {
  /** @type {CommandAck<D> | null} The last answer, which stays while the next is fetched so that nothing flickers. */
  answer = null;
  /** Settles once the answer is fresh. */
  done = Promise.resolve();
  /** @type {CommandTo<D> | null} */
  #query = null;
  #wanted = "";
  #answered = "";
  #asking = false;
  #forgotten = 0;
  #seat;
  #changed;

  /** @param {Seat} seat @param {() => void} changed */
  constructor(seat, changed) {
    this.#seat = seat;
    this.#changed = changed;
  }

  get result() {
    return this.answer?.ok ? this.answer.result : null;
  }

  get fresh() {
    return this.#wanted === this.#answered;
  }

  /** @param {CommandTo<D> | null} query */
  want(query) {
    this.#query = query;
    this.#wanted = query ? JSON.stringify([this.#seat.seq, query]) : "";
    if (!query) this.forget();
    else if (!this.#asking) this.done = this.#ask();
  }

  forget() {
    this.answer = null;
    this.#answered = "";
    this.#forgotten++;
  }

  async #ask() {
    this.#asking = true;
    while (this.#query && !this.fresh) {
      const [asked, forgotten] = [this.#wanted, this.#forgotten];
      const answer = await this.#seat.send(this.#query);
      // One that was overtaken is still nearer than the last, and lets an area keep up with a moving pointer.
      if (asked !== this.#wanted && (this.fresh || forgotten !== this.#forgotten)) continue;
      [this.answer, this.#answered] = [answer, asked];
      this.#changed();
    }
    this.#asking = false;
  }
}
