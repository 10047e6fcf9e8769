/** Posts the fight's chat cards, and strikes out or retells those that are there. */

import { renderReport } from "../ui/report.js";
import { ownWrite } from "./edits.js";
import { MODULE } from "./settings.js";
import { combatantOf, markOf } from "./snapshot.js";

/** @import { Json } from "../ui/seat.js" */

/** A card's id comes from its encounter and `seq`, so no writer can post it twice. @param {Combat} combat @param {Json} card */
export async function writeCard(combat, { id, seq, report, undone, told, token: uuid, fresh }) {
  const posted = game.messages.get(id);
  const upToDate = posted?.getFlag(MODULE, "undone") === undone && posted?.getFlag(MODULE, "told") === told;
  if (posted ? upToDate : !fresh) return;
  // Foundry would roll `[[1d6]]` in a name, and link `@Macro[…]`. An invisible joiner keeps them text.
  const content = renderReport(report, { undone }).outerHTML.replace(/([[\w])(?=\[)/g, "$1\u2060");
  const flags = { [MODULE]: { encounter: markOf(combat)?.encounter, seq, undone, told } };
  const token = combatantOf(combat, uuid)?.token;
  const speaker = token
    ? { scene: token.parent.id, token: token.id, alias: token.name }
    : { scene: null, token: null, alias: "Phasekeeper" };
  // One who has left the fight still said it.
  const kept = posted && report.actor && !token;
  if (posted) return void (await posted.update({ content, flags, ...(!kept && { speaker }) }, ownWrite()));
  await ChatMessage.create({ _id: id, content, speaker, flags }, { keepId: true, ...ownWrite() }).catch(
    (error) => {
      if (!game.messages.has(id)) throw error;
    },
  );
}
