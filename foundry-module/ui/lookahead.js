/** @import { CommandAck, CommandTo, Seat } from "./seat.js" */

/**
 * Keeps the answer to one query fresh. Only one is under way at a time, and only the latest counts.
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
  }

  async #ask() {
    this.#asking = true;
    while (this.#query && !this.fresh) {
      const asked = this.#wanted;
      const answer = await this.#seat.send(this.#query);
      if (asked !== this.#wanted) continue;
      [this.answer, this.#answered] = [answer, asked];
      this.#changed();
    }
    this.#asking = false;
  }
}
