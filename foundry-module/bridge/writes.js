/** Carries out the service's write-backs. Each states the wanted value, so any can be repeated. */

import { writeCard } from "./cards.js";
import { ownWrite } from "./edits.js";
import { offTheStack } from "./history.js";
import { writeIcons } from "./icons.js";
import { clearTrail, moveToken } from "./moves.js";
import { writeProfiles } from "./profiles.js";
import { dismiss, enlist } from "./rows.js";
import { MODULE } from "./settings.js";
import { sheetOf } from "./sheets.js";
import { combatantOf, defeatedStatus, markOf, sceneOf } from "./snapshot.js";
import { silently, TurnChange } from "./turns.js";

/** @import { Synced, Writes } from "../ui/protocol.js" */
/** @import { Json } from "../ui/seat.js" */

/** @typedef {() => Promise<unknown>} Step */
/** @typedef {(uuid: string, part: string) => boolean} Untouched Whether a part of a token is still as it was read. */

/** @param {Data} flags */
const flagged = (flags) => ({ flags: { [MODULE]: flags } });

/**
 * The writes in the order that is safe to stop at any point, with the combat's own mark last.
 * @param {Combat} combat @param {Writes} writes @param {Synced["tracker"]} tracker @param {Untouched} untouched
 * @returns {Step[]}
 */
export function stepsOf(combat, writes, tracker, untouched) {
  const [mark, scene] = [markOf(combat), sceneOf(combat)];
  const turn = new TurnChange(combat, writes, tracker.ranks);
  /** @param {Json[]} wanted @param {string} part @returns {Json[]} */
  const still = (wanted, part) => wanted.filter(({ token }) => untouched(token, part));
  /** @param {Json} wanted */
  const writeSheet = async ({ token: uuid, changes }) => {
    const token = combatantOf(combat, uuid)?.token;
    if (!token || !untouched(uuid, "sheet")) return;
    await offTheStack("tokens", [token.id], () =>
      sheetOf(token, mark?.encounter).update(changes, ownWrite()),
    );
  };
  const ownFlags = {
    ...(writes.mark && { fight: writes.mark }),
    ...(scene && scene.id !== combat.getFlag(MODULE, "scene") && { scene: scene.id }),
  };
  return [
    () => dismiss(combat, writes.dismiss, silently()),
    () => enlist(combat, writes.enlist),
    () => writeDoors(combat, writes.doors),
    () => writeProfiles(combat, mark?.rules ?? "", still(writes.profiles ?? [], "profile")),
    () => writeRows(combat, still(writes.combatants, "combatant"), turn),
    ...tokenSteps(combat, writes.tokens, untouched),
    ...writes.sheets.map((wanted) => () => writeSheet(wanted)),
    ...writes.icons.map((wanted) => async () => {
      const token = combatantOf(combat, wanted.token)?.token;
      if (token && untouched(wanted.token, "icons")) await writeIcons(token, mark?.encounter, wanted);
    }),
    ...writes.cards.map((card) => () => writeCard(combat, card)),
    () => turn.step(Object.keys(ownFlags).length > 0 ? flagged(ownFlags) : {}),
  ];
}

/** A door's stamp is kept on the combat, since any write to a wall could be undone. @param {Combat} combat @param {Json[]} wanted */
async function writeDoors(combat, wanted) {
  const scene = sceneOf(combat);
  const doors = wanted
    .filter(({ id }) => scene?.walls.has(id))
    // A stamp alone is written even if the door has swung again, so that the next sync sees that it has.
    .filter(({ id, was, changes }) => !("ds" in changes) || scene?.walls.get(id)?.ds === was);
  const swung = doors
    .filter(({ changes }) => "ds" in changes)
    .map(({ id, changes }) => ({ _id: id, ds: changes.ds }));
  if (scene && swung.length > 0) {
    const ids = swung.map(({ _id }) => _id);
    await offTheStack("walls", ids, () => scene.updateEmbeddedDocuments("Wall", swung, ownWrite()));
  }
  const stamps = doors.map(({ id, changes }) => [id, changes.flags[MODULE].stamp]);
  if (stamps.length > 0) await combat.update(flagged({ doors: Object.fromEntries(stamps) }), silently());
}

/** The status goes first, since it can't carry a stamp. @param {Combat} combat @param {Json[]} wanted @param {TurnChange} turn */
async function writeRows(combat, wanted, turn) {
  const status = defeatedStatus();
  for (const { token, status: active } of wanted.filter((write) => "status" in write)) {
    if (status)
      await combatantOf(combat, token)?.token?.actor?.toggleStatusEffect(status, { active, overlay: true });
  }
  const changes = wanted.map(({ token, changes }) => ({ _id: combatantOf(combat, token)?.id, ...changes }));
  await updateRows(combat, turn.keepingTheLastOnTop(changes));
}

/** @param {Combat} combat @param {Data[]} changes */
async function updateRows(combat, changes) {
  const present = changes.filter(({ _id }) => combat.combatants.has(_id));
  if (present.length > 0) await combat.updateEmbeddedDocuments("Combatant", present, silently());
}

/**
 * A token's stamp is kept on its row, for the same reason as a door's. The stamps are written together, last.
 * @param {Combat} combat @param {Json[]} wanted @param {Untouched} untouched @returns {Step[]}
 */
function tokenSteps(combat, wanted, untouched) {
  /** @type {Data[]} */
  const stamps = [];
  const steps = wanted.map(({ token: uuid, changes: { flags, ...changes }, waypoints }) => async () => {
    const row = combatantOf(combat, uuid);
    const token = row?.token;
    const changed = Object.keys(changes).length > 0;
    if (!token || ((waypoints || changed) && !untouched(uuid, "source"))) return;
    if (waypoints) await offTheStack("tokens", [token.id], () => moveToken(token, waypoints));
    if (waypoints?.[0].action === "displace") await clearTrail(row);
    if (changed) await offTheStack("tokens", [token.id], () => token.update(changes, ownWrite()));
    stamps.push({ _id: row.id, ...flagged({ tokenStamp: flags[MODULE].stamp }) });
  });
  return [...steps, () => updateRows(combat, stamps)];
}
