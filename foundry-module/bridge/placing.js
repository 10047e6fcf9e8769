/** Puts a prepared scenario's tokens, walls and cover on a scene. */

import { same } from "../ui/draft.js";
import { idFrom } from "../ui/text.js";
import { profileOf, saveProfile } from "./profiles.js";
import { MODULE } from "./settings.js";

/** @import { TokenToPlace } from "../ui/protocol.js" */

/**
 * One of the scenario's combatants, with the token that is there for it already, or the actor to make one of.
 * @typedef {TokenToPlace & {there?: TokenDocument, actor?: Actor}} Part
 */

/** @param {string} name */
function sortOf(name) {
  return idFrom(name).replace(/-\d+$/, "");
}

/** Each token is taken once, by the best match that is left. @param {Scene} scene @param {TokenToPlace[]} tokens @returns {Part[]} */
export function cast(scene, tokens) {
  /** @type {Part[]} */
  const parts = tokens.map((each) => ({ ...each }));
  const free = new Set(scene.tokens);
  /** @type {((part: Part, there: TokenDocument) => boolean)[]} */
  const [named, alike, inPlace] = [
    (part, { name }) => idFrom(name) === idFrom(part.token.name),
    (part, { name }) => sortOf(name) === sortOf(part.sort),
    ({ token: { x, y } }, { _source }) => _source.x === x && _source.y === y,
  ];
  for (const tests of [[named, inPlace], [alike, inPlace], [named], [alike]]) {
    for (const part of parts.filter(({ there }) => !there)) {
      part.there = [...free].find((token) => tests.every((test) => test(part, token)));
      if (part.there) free.delete(part.there);
    }
  }
  for (const part of parts.filter(({ there }) => !there)) {
    const called = (/** @type {string} */ name) => game.actors.find((actor) => idFrom(actor.name) === idFrom(name));
    const kin = scene.tokens.find((token) => alike(part, token));
    // Tokens that are linked to one actor would be one character.
    part.actor = called(part.token.name) ?? (part.pc ? undefined : (called(part.sort) ?? game.actors.get(kin?.actorId ?? "")));
  }
  return parts;
}

/** Nothing, where the game system won't have it. @param {TokenToPlace} part */
async function newActor({ pc, sort, token }) {
  const types = game.documentTypes.Actor.filter((type) => type !== "base");
  const type = types.find((each) => each === (pc ? "character" : "npc")) ?? types[0];
  return CONFIG.Actor.documentClass.create({ name: pc ? token.name : sort, type }).catch(() => undefined);
}

/** With a new actor for each PC, and each sort of NPC, that has neither a token nor an actor. @param {Part[]} parts */
export async function withActors(parts) {
  /** @type {Map<unknown, Actor | undefined>} */
  const made = new Map();
  const whole = [];
  for (const part of parts) {
    const sort = part.pc ? part : part.sort;
    if (!part.there && !part.actor && !made.has(sort)) made.set(sort, await newActor(part));
    whole.push({ ...part, actor: part.actor ?? made.get(sort) });
  }
  return whole;
}

/** A new NPC's token hides its actor's profile, and so writes over nothing. @param {Part} part @param {string} rules */
function ownProfileOf({ there, actor, pc }, rules) {
  const holder = there ?? (pc ? actor : undefined);
  return holder && profileOf(holder, rules);
}

/** Whether a profile that the GM gave it would be written over. @param {Part} part @param {string} rules */
export function hasOtherProfile(part, rules) {
  const [own, { profile }] = [ownProfileOf(part, rules), part];
  // A token that gives neither has them from its owner and its disposition.
  const { kind, side } = profile;
  return Boolean(own) && !same({ kind, side, ...own }, profile);
}

/** A linked character's profile is its actor's. @param {TokenDocument} token @param {string} rules @param {Data} profile */
async function give(token, rules, profile) {
  if (same(profileOf(token, rules), profile)) return;
  const actor = token.actorLink && token.actor;
  await saveProfile(actor || token, rules, profile);
  if (actor && !same(profileOf(token, rules), profile)) await saveProfile(token, rules, null);
}

/** @param {Scene} scene @param {Part} part @returns {Promise<TokenDocument>} */
async function tokenFor(scene, { there, actor, pc, token }) {
  if (there) {
    const { x, y, elevation, name: _name, disposition: _disposition, ...rest } = token;
    await there.update(rest);
    if (!same([x, y, elevation], [there._source.x, there._source.y, there._source.elevation]))
      await there.move([{ x, y, elevation, action: "displace" }], { constrainOptions: { ignoreWalls: true } });
    return there;
  }
  const made = actor ? (await actor.getTokenDocument({ ...token, actorLink: pc })).toObject() : token;
  const [created] = /** @type {TokenDocument[]} */ (await scene.createEmbeddedDocuments("Token", [made]));
  return created;
}

/**
 * @param {Scene} scene @param {Part[]} parts @param {string} rules
 * @param {(part: Part) => boolean} replacing whether another profile is written over
 */
export async function placeTokens(scene, parts, rules, replacing) {
  const tokens = [];
  for (const part of parts) {
    const keeps = ownProfileOf(part, rules) && !(replacing(part) && hasOtherProfile(part, rules));
    const token = await tokenFor(scene, part);
    if (!keeps) await give(token, rules, part.profile);
    tokens.push(token);
  }
  return tokens;
}

/** The tracker's rows that the scenario has no part for, or whose token has been deleted. @param {Combat | null} combat @param {Part[]} parts */
export function othersIn(combat, parts) {
  return combat?.combatants.filter(({ token, tokenId }) => tokenId && !parts.some(({ there }) => there && there === token)) ?? [];
}

/** @param {Scene} scene @param {Combat | null} begun null for a new one @param {TokenDocument[]} tokens @param {Combatant[]} leaving */
export async function enlist(scene, begun, tokens, leaving) {
  const combat = begun ?? (await CONFIG.Combat.documentClass.create({ scene: scene.id, active: true }));
  const rows = tokens
    .filter((token) => !combat.combatants.some((row) => row.token === token))
    .map(({ id, actorId, hidden }) => ({ tokenId: id, sceneId: scene.id, actorId, hidden }));
  await combat.createEmbeddedDocuments("Combatant", rows);
  await combat.deleteEmbeddedDocuments(
    "Combatant",
    leaving.map(({ id }) => id),
  );
}

/** @param {Scene} scene @param {Data[]} rulings each a wall's `id` and its `cover` */
export function ruleOnWalls(scene, rulings) {
  const changes = rulings.map(({ id, cover }) => ({ _id: id, flags: { [MODULE]: { cover } } }));
  return scene.updateEmbeddedDocuments("Wall", changes);
}
