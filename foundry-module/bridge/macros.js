/** A fight, for macros and other modules. It sees and does only what the user who runs it may. */

import { reasonOf, t } from "../ui/text.js";

/** @import { Json } from "../ui/seat.js" */
/** @import { FightSeat } from "./seat.js" */

export class MacroFight {
  #seat;

  /** @param {FightSeat} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** A copy, so that a macro can't disturb the windows. */
  get view() {
    return structuredClone(this.#seat.state);
  }

  /** @param {TokenDocument | TokenPlaceable} token */
  idOf(token) {
    return this.#seat.idOf("uuid" in token ? token : token.document);
  }

  /** @param {string} id */
  tokenOf(id) {
    return this.#seat.tokenOf(id);
  }

  /** @param {any} value a field's, with each token in it as its combatant's id @returns {unknown} */
  #named(value) {
    if (Array.isArray(value) || value instanceof Set) return [...value].map((each) => this.#named(each));
    const isToken = value && typeof value === "object" && ("documentName" in value || "document" in value);
    if (!isToken) return value;
    const id = this.idOf(value);
    if (id === null) throw Object.assign(new Error(t("That token isn't in this fight.")), { code: "invalid" });
    return id;
  }

  /**
   * Gives a command, and returns its result. A refusal is thrown, with its `code`.
   * @param {string} command @param {Json} [fields]
   */
  async do(command, fields = {}) {
    const given = Object.entries(fields).map(([key, value]) => [key, this.#named(value)]);
    const ack = await this.#seat.send({ ...Object.fromEntries(given), do: command });
    if (!ack.ok) throw Object.assign(new Error(reasonOf(ack.error)), { code: ack.error.code });
    return ack.result;
  }
}
