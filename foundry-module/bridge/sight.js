/** A player gets previews only for tokens that they can see, which only their own canvas knows. */

import { t } from "../ui/text.js";
import { failure } from "./notices.js";

/** @import { Ack, Command, Json } from "../ui/seat.js" */
/** @import { FightSeat } from "./seat.js" */

/** @param {FightSeat} seat @param {unknown} id */
function unseen(seat, id) {
  const combatant = typeof id === "string" ? seat.state?.combatants[id] : null;
  if (!combatant?.at || combatant.yours) return false;
  const token = seat.tokenOf(String(id));
  return token !== null && !token.object?.isVisible;
}

/** @param {FightSeat} seat @param {Command} command @returns {(Ack & {ok: false}) | null} a refusal, if it asks about the unseen */
export function refuseUnseen(seat, command) {
  const asked = { preview: [command.command?.target], measure: [command.from, command.to] }[command.do] ?? [];
  return asked.some((id) => unseen(seat, id)) ? failure("not-allowed", t("You can't see that token.")) : null;
}

/** @param {FightSeat} seat @param {Json} preview of a power, which is changed in place */
function dropUnseenTargets(seat, preview) {
  /** @type {{target: string, endangered?: boolean}[]} */
  const caught = preview.power.targets;
  const seen = caught.filter(({ target }) => !unseen(seat, target));
  preview.power.targets = seen;
  preview.blocks = preview.blocks.filter((/** @type {Json} */ { about }) => !unseen(seat, about));
  const [allies, alliesSeen] = [caught, seen].map((some) => some.filter((each) => each.endangered).length);
  // The service's own words name those out of sight too.
  if (alliesSeen === 0) delete preview.power.warning;
  else if (alliesSeen < allies) preview.power.warning = t("It would catch allies.");
}

/** @param {FightSeat} seat @param {Command} command @param {Json} result is changed in place */
export function dropUnseen(seat, command, result) {
  if (!["survey", "preview", "propose"].includes(command.do)) return;
  if (result.power) dropUnseenTargets(seat, result);
  for (const byTarget of [result.targets ?? {}, result.charges ?? {}]) {
    for (const id of Object.keys(byTarget)) if (unseen(seat, id)) delete byTarget[id];
  }
  for (const move of [result, ...(result.offers ?? [])]) {
    move.provokes &&= move.provokes.filter((/** @type {string} */ id) => !unseen(seat, id));
  }
}
