/** Carries out the service's write-backs. Each states the wanted value, so any can be repeated. */

import { renderReport } from "../ui/report.js";
import { ownWrite } from "./edits.js";
import { moveToken } from "./moves.js";
import { MODULE } from "./settings.js";
import { combatantOf, defeatedStatus, markOf, sceneOf, sheetOf } from "./snapshot.js";

/** @import { Json } from "../ui/seat.js" */

/**
 * The writes in the order that is safe to stop at any point, with the combat's own mark last.
 * @param {Combat} combat @param {Json} writes
 * @param {(uuid: string, part: string) => boolean} untouched whether a part of a token is still as it was read
 * @returns {(() => Promise<unknown>)[]}
 */
export function stepsOf(combat, writes, untouched) {
  /** @param {string} part @param {(token: TokenDocument, write: any) => Promise<unknown>} write */
  const forTokens = (part, write) =>
    writes[part].map((/** @type {Json} */ wanted) => async () => {
      const token = combatantOf(combat, wanted.token)?.token;
      if (token && untouched(wanted.token, part === "sheets" ? "sheet" : "source"))
        await write(token, wanted);
    });
  return [
    () => writeMembers(combat, writes),
    () => writeDoors(combat, writes.doors),
    () =>
      writeCombatants(
        combat,
        writes.combatants.filter((/** @type {Json} */ { token }) => untouched(token, "combatant")),
      ),
    ...forTokens("tokens", writeToken),
    ...forTokens("sheets", (token, { changes }) => sheetOf(combat, token).update(changes, ownWrite())),
    ...writes.cards.map((/** @type {Json} */ card) => () => writeCard(combat, card)),
    () => writeCombat(combat, writes),
  ];
}

/** @param {Combat} combat @param {Json} writes */
async function writeMembers(combat, { enlist, dismiss }) {
  const leaving = combat.combatants.filter(({ token }) => dismiss.includes(token?.uuid)).map(({ id }) => id);
  if (leaving.length > 0) await combat.deleteEmbeddedDocuments("Combatant", leaving, ownWrite());
  const returning = (sceneOf(combat)?.tokens.contents ?? [])
    .filter(({ uuid }) => enlist.includes(uuid) && !combatantOf(combat, uuid))
    .map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden }));
  if (returning.length > 0) await combat.createEmbeddedDocuments("Combatant", returning, ownWrite());
}

/** @param {Combat} combat @param {Json[]} doors */
async function writeDoors(combat, doors) {
  const scene = sceneOf(combat);
  const changes = doors
    .filter(({ id }) => scene?.walls.has(id))
    // A stamp alone is written even if the door has swung again, so that the next sync sees that it has.
    .filter(({ id, was, changes }) => !("ds" in changes) || scene?.walls.get(id)?.ds === was)
    .map(({ id, changes }) => ({ _id: id, ...changes }));
  if (changes.length > 0) await scene?.updateEmbeddedDocuments("Wall", changes, ownWrite());
}

/** The status goes first, since it can't carry a stamp. @param {Combat} combat @param {Json[]} wanted */
async function writeCombatants(combat, wanted) {
  const status = defeatedStatus();
  for (const { token, status: active } of wanted.filter((write) => "status" in write)) {
    if (status)
      await combatantOf(combat, token)?.token?.actor?.toggleStatusEffect(status, { active, overlay: true });
  }
  const changes = wanted.map(({ token, changes }) => ({ _id: combatantOf(combat, token)?.id, ...changes }));
  if (changes.length > 0)
    await combat.updateEmbeddedDocuments(
      "Combatant",
      changes.filter(({ _id }) => _id),
      ownWrite(),
    );
}

/** @param {TokenDocument} token @param {Json} wanted */
async function writeToken(token, { changes, waypoints }) {
  if (waypoints) await moveToken(token, waypoints, changes.flags);
  await token.update(changes, ownWrite());
}

/** A card's id comes from its encounter and `seq`, so no writer can post it twice. @param {Combat} combat @param {Json} card */
async function writeCard(combat, { id, seq, report, undone, token, fresh }) {
  // Foundry would roll `[[1d6]]` in a name, and link `@Macro[…]`. An invisible joiner keeps them text.
  const content = renderReport(report, { undone }).outerHTML.replace(/([[\w])(?=\[)/g, "$1\u2060");
  const flags = { [MODULE]: { encounter: markOf(combat)?.encounter, seq, undone } };
  const posted = game.messages.get(id);
  if (posted) {
    if (posted.getFlag(MODULE, "undone") !== undone) await posted.update({ content, flags }, ownWrite());
  } else if (fresh) {
    const actor = combatantOf(combat, token)?.token;
    const speaker = actor
      ? { scene: actor.parent.id, token: actor.id, alias: actor.name }
      : { alias: "Phasekeeper" };
    await ChatMessage.create({ _id: id, content, speaker, flags }, { keepId: true, ...ownWrite() }).catch(
      (error) => {
        if (!game.messages.has(id)) throw error;
      },
    );
  }
}

/** @param {Combat} combat @param {Json} writes */
async function writeCombat(combat, { turn, mark }) {
  /** @type {Data} */
  const changes = mark ? { flags: { [MODULE]: { fight: mark } } } : {};
  if (turn) {
    const place = combat.turns.findIndex(({ token }) => token && token.uuid === turn.up);
    if (combat.round !== turn.round) changes.round = turn.round;
    if (combat.turn !== (place < 0 ? null : place)) changes.turn = place < 0 ? null : place;
  }
  if (Object.keys(changes).length > 0) await combat.update(changes, ownWrite());
}
