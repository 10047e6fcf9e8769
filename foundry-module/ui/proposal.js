/** @import { Offer, RefusedMove } from "./protocol.js" */
/** @import { CommandTo, Failure, Seat } from "./seat.js" */

/** A dragged token, and what that move can be. */
export class Proposal {
  /** @type {Offer[]} */
  offers = [];
  /** @type {RefusedMove[]} */
  refusals = [];

  /** @param {CommandTo<"propose">} query @param {(confirmed: boolean) => void} settle */
  constructor(query, settle) {
    this.query = query;
    this.settle = settle;
  }

  /**
   * Asks the service. A drag that can be nothing as it stands is tried through the doors as well.
   * @param {Seat} seat @returns {Promise<Failure | null>}
   */
  async ask(seat) {
    let ack = await seat.send(this.query);
    if (!ack.ok) return ack.error;
    const shut = Object.values(seat.state?.doors ?? {}).includes("closed");
    if (ack.result.offers.length === 0 && shut && !("open_doors" in this.query)) {
      const through = await seat.send({ ...this.query, open_doors: true });
      if (through.ok && through.result.offers.length > 0) [ack, this.query.open_doors] = [through, true];
    }
    [this.offers, this.refusals] = [ack.result.offers, ack.result.refusals];
    return null;
  }
}
