/** Takes tokens out of a combat and puts them back, as an undo calls for. A deleted token is made again. */

import { ownWrite } from "./edits.js";
import { combatantOf } from "./snapshot.js";

/** The tokens that were deleted while this page was open, by UUID. @type {Map<string, {scene: Scene, data: Data}>} */
const deleted = new Map();

export function rememberDeletedTokens() {
  Hooks.on(
    "deleteToken",
    (token) => void deleted.set(token.uuid, { scene: token.parent, data: token.toObject() }),
  );
}

/** @param {string} uuid */
function tokenOf(uuid) {
  const [, scene, , id] = uuid.split(".");
  return game.scenes.get(scene)?.tokens.get(id) ?? null;
}

/** @param {string} uuid */
export function canEnlist(uuid) {
  return tokenOf(uuid) !== null || game.scenes.has(deleted.get(uuid)?.scene.id ?? "");
}

/** @param {Combat} combat @param {string[]} uuids */
export async function enlist(combat, uuids) {
  const wanted = uuids.filter((uuid) => canEnlist(uuid) && !combatantOf(combat, uuid));
  for (const uuid of wanted) {
    const { scene, data = {} } = deleted.get(uuid) ?? {};
    // If it can't be made, the GM is asked what to do.
    deleted.delete(uuid);
    if (!tokenOf(uuid))
      await scene?.createEmbeddedDocuments("Token", [data], { keepId: true, ...ownWrite() });
  }
  const rows = wanted
    .flatMap((uuid) => tokenOf(uuid) ?? [])
    .map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden }));
  if (rows.length > 0) await combat.createEmbeddedDocuments("Combatant", rows, ownWrite());
}

/** @param {Combat} combat @param {string[]} uuids @param {Data} options */
export async function dismiss(combat, uuids, options) {
  const ids = combat.combatants.filter(({ token }) => uuids.includes(token?.uuid ?? "")).map(({ id }) => id);
  if (ids.length > 0) await combat.deleteEmbeddedDocuments("Combatant", ids, options);
}
