/** Profiles, one for each rule set, on actors and tokens. Each is JSON text, since Foundry merges objects. */

import { same } from "../ui/draft.js";
import { offTheStack } from "./history.js";
import { MODULE } from "./settings.js";

/** @import { Json } from "../ui/seat.js" */

/** @param {FoundryDocument} document @param {string} rules @returns {Json | null} */
export function ownProfile(document, rules) {
  try {
    const profile = JSON.parse(document.getFlag(MODULE, `profiles.${rules}`) ?? "null");
    return profile?.constructor === Object ? profile : null;
  } catch {
    return null;
  }
}

/** A token's own profile, or else its actor's. @param {TokenDocument | Actor} document @param {string} rules */
export function profileOf(document, rules) {
  const actor = "actor" in document ? document.actor : null;
  return ownProfile(document, rules) ?? (actor && ownProfile(actor, rules));
}

/** @param {FoundryDocument} document @param {string} rules @param {Json | null} fields null removes it */
export function saveProfile(document, rules, fields) {
  const key = `profiles.${rules}`;
  return fields ? document.setFlag(MODULE, key, JSON.stringify(fields)) : document.unsetFlag(MODULE, key);
}

/**
 * Saves the profiles that a correction has made, or an undo has gone back to. A correction goes where the profile
 * window would put it: on a linked token's actor, and on an unlinked token itself. Otherwise an actor's is put back
 * once all of its characters in the combat want the same one. Until then each token gets its own.
 * @param {Combat} combat @param {string} rules @param {Json[]} wanted by token's UUID
 */
export async function writeProfiles(combat, rules, wanted) {
  const tokens = combat.combatants.contents.flatMap(({ token }) => token ?? []);
  const profiles = new Map(wanted.map(({ token, profile }) => [token, profile]));
  const corrected = new Set(wanted.filter((write) => write.corrected).map(({ token }) => token));
  /** @param {TokenDocument} token @param {Json | null} profile */
  const save = (token, profile) =>
    offTheStack("tokens", [token.id], () => saveProfile(token, rules, profile));
  for (const token of tokens.filter(({ uuid }) => profiles.has(uuid))) {
    const [profile, actor] = [profiles.get(token.uuid), game.actors.get(token.actorId ?? "")];
    const kin = tokens.filter(({ actorId }) => actorId === token.actorId);
    const sharers = kin.filter((each) => !ownProfile(each, rules));
    // A spare token of the same character wants nothing of its own.
    const others = sharers.filter(({ actorLink }) => !(actorLink && token.actorLink));
    const forAll = corrected.has(token.uuid)
      ? token.actorLink
      : others.every(({ uuid }) => same(profiles.get(uuid), profile));
    if (actor && sharers.includes(token) && forAll) {
      await saveProfile(actor, rules, profile);
      for (const each of kin) if (same(ownProfile(each, rules), profile)) await save(each, null);
    } else await save(token, actor && same(ownProfile(actor, rules), profile) ? null : profile);
  }
}
