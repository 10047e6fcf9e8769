/** Profiles, one for each rule set, on actors and tokens. Each is JSON text, since Foundry merges objects. */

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
