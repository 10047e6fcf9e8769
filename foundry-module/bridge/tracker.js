/** Foundry's own Roll Initiative, Begin Combat and Next Turn lead to the clock. */

import { needsForm } from "../ui/offers.js";
import { reasonOf } from "../ui/text.js";
import { notify } from "./notices.js";
import { MODULE } from "./settings.js";

/** @import { Offer } from "../ui/protocol.js" */
/** @import { Bridge } from "./bridge.js" */
/** @import { FightSeat } from "./seat.js" */

/**
 * Sends the first offer with one of these roles and nothing to choose.
 * @param {FightSeat} seat @param {Offer["role"][]} roles @param {string | null} [actor]
 */
export async function takeOffer(seat, roles, actor = null) {
  const offer = seat.state?.offers.find(
    (each) =>
      roles.includes(each.role) && [undefined, actor].includes(each.command.actor) && !needsForm(each),
  );
  const ack = offer && (await seat.send(offer.command));
  if (ack && !ack.ok) notify(reasonOf(ack.error));
}

/** @param {Bridge} bridge */
export function leadToClock(bridge) {
  /** Roll All reaches the hook once for each combatant, and those commands must go one after another. */
  let pressing = Promise.resolve();

  /**
   * @param {Combat} combat @param {(seat: FightSeat) => Promise<void>} press
   * @param {"turns" | "ranks"} part of the tracker
   * @returns {boolean} whether Foundry goes on with it, as it does when the clock can't
   */
  function pressed(combat, part, press) {
    const seat = bridge.seatOf(combat);
    if (seat ? seat.status.state !== "connected" || seat.state?.ended : !bridge.paired) return true;
    // A combat that is under way by Foundry's own means isn't the clock's business.
    if (combat.round > 0 && !seat?.tracker[part]) return true;
    bridge.dispatchEvent(new CustomEvent("clock", { detail: { combat } }));
    if (seat?.isGM) pressing = pressing.then(() => press(seat));
    return !seat?.tracker[part];
  }

  Hooks.on("preUpdateCombat", (combat, changes, options) => {
    const turned = ["round", "turn"].some((key) => key in changes && changes[key] !== combat._source[key]);
    // Other modules write these too, and the next sync puts them right.
    const pressedByHand = Math.abs(options.direction) === 1 || (combat.round === 0 && changes.round === 1);
    if (options[MODULE] || !turned || !pressedByHand) return true;
    return pressed(combat, "turns", (seat) =>
      takeOffer(seat, options.direction === -1 ? [] : ["start", "advance"]),
    );
  });
  Hooks.on("preUpdateCombatant", ({ parent, token }, changes, options) => {
    if (options[MODULE] || typeof changes.initiative !== "number") return true;
    return pressed(parent, "ranks", (seat) => takeOffer(seat, ["start", "join"], token && seat.idOf(token)));
  });
}
