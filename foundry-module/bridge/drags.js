/** Hands a dragged token's proposed move to the panel, and has the token put back if it is cancelled. */

import { intentOf } from "../ui/intent.js";

/** @import { FightSeat } from "./seat.js" */

/** @param {FightSeat} seat */
export function offerDrags(seat) {
  const intent = intentOf(seat);
  /** @type {string | null} */
  let offered = null;

  seat.addEventListener("change", async () => {
    const { proposal } = seat;
    const key = proposal?.key ?? null;
    if (key === offered || seat.status.state !== "connected") return;
    offered = key;
    if (!proposal) return void (intent.proposal && !intent.busy && intent.cancel());
    const confirmed = await intent.propose(proposal.actor, proposal.move);
    if (confirmed || offered !== key) return;
    const ack = await seat.answer([proposal.key], "service");
    // It is offered again when the link is back.
    if (!ack.ok && offered === key) offered = null;
  });
}
