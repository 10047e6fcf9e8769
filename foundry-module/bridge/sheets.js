/** A character's sheet: the document that holds its values, and what it holds. */

import { MODULE, textFlag } from "./settings.js";

const MOST_VALUES = 200;

/** By type of actor, as the game system makes a new one. @type {Map<string, Data | null>} */
const blanks = new Map();

/**
 * Where a token's values are kept: on its actor, if it has one. The first release kept those of a linked
 * actor's second token on that token, and a fight that it began goes on so.
 * @param {TokenDocument} token @param {string | undefined} encounter @returns {Actor | TokenDocument}
 */
export function sheetOf(token, encounter) {
  const apart = token.actorLink && encounter && textFlag(token, "valuesStamp")?.includes(`"${encounter}"`);
  return (!apart && token.actor) || token;
}

/** @param {FoundryDocument} sheet */
export function flaggedValues(sheet) {
  const values = foundry.utils.flattenObject({ ...sheet.getFlag(MODULE, "values") });
  return Object.fromEntries(Object.entries(values).slice(0, MOST_VALUES));
}

/** Where the system keeps a value's maximum, if it is one that has a maximum. @param {string} path */
export function maxPathOf(path) {
  return path.endsWith(".value") ? path.replace(/value$/, "max") : "";
}

/** Null where the system won't make an actor of that type. @param {string} type */
export function blankActor(type) {
  if (!blanks.has(type)) {
    try {
      blanks.set(type, new CONFIG.Actor.documentClass({ name: "Blank", type })._source);
    } catch {
      blanks.set(type, null);
    }
  }
  return blanks.get(type) ?? null;
}

/** @param {Data} source @param {string} path @returns {(number | null)[]} a value and its maximum */
function readField(source, path) {
  return [path, maxPathOf(path)].map((each) => {
    const value = each && foundry.utils.getProperty(source, each);
    return Number.isFinite(value) ? value : null;
  });
}

/** @param {Actor | TokenDocument} sheet @param {Record<string, string>} paths */
export function readSheet(sheet, paths) {
  const mapped = Object.entries(paths).flatMap(([name, path]) => {
    const [value, max] = readField(sheet._source, path);
    if (value === null) return [];
    const blank = blankActor(sheet._source.type);
    const usual = blank && readField(blank, path);
    const known = usual && usual[0] !== null;
    return [{ name, path, value, max, default: known ? usual[0] === value && usual[1] === max : null }];
  });
  return { mapped, values: flaggedValues(sheet), stamp: textFlag(sheet, "valuesStamp") };
}
