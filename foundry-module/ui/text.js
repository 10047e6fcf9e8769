/** Words for people. The English template is the key that a translation looks up. */

/** @import { Failure, Text } from "./seat.js" */

/** @type {Map<string, string>} */
let catalogue = new Map();

/** @param {string} name */
async function fetchList(name) {
  const response = await fetch(new URL(`../lang/${name}.json`, import.meta.url));
  return response.json();
}

/**
 * Loads the first of these languages that has a catalogue. Failing that, the words stay English.
 * @param {readonly string[]} wanted such as `["pt-BR", "en"]`
 * @returns {Promise<string>} the language in use
 */
export async function useLanguage(wanted) {
  catalogue = new Map();
  try {
    /** @type {string[]} */
    const known = await fetchList("languages");
    const code = wanted.flatMap((tag) => [tag, tag.split("-")[0]]).find((tag) => known.includes(tag)) ?? "en";
    if (code !== "en") catalogue = new Map(Object.entries(await fetchList(code)));
    return code;
  } catch (error) {
    console.warn("Phasekeeper could not load a translation.", error);
    return "en";
  }
}

/**
 * @param {string} template a literal, so that the catalogue can be drawn from the source
 * @param {Record<string, Text | number>} [values]
 * @returns {string}
 */
export function t(template, values = {}) {
  return words({ template, values });
}

/**
 * A plain string is somebody's own text, and is never translated.
 * @param {Text | number | null | undefined} text
 * @returns {string}
 */
export function words(text) {
  if (typeof text !== "object" || text === null) return String(text ?? "");
  return (catalogue.get(text.template) || text.template).replace(/\{\{|\}\}|\{(\w+)\}/g, (match, name) => {
    if (!name) return match[0];
    return Object.hasOwn(text.values, name) ? words(text.values[name]) : match;
  });
}

/** @param {Failure} error */
export function reasonOf(error) {
  return words(error.details?.reason ?? error.message);
}

/** @param {number} amount */
export function signed(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/**
 * An id as the service spells them: `Old Tom` as `old-tom`.
 * @param {string} name
 */
export function idFrom(name) {
  return (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["unnamed"])
    .join("-")
    .slice(0, 48)
    .replace(/-$/, "");
}

/**
 * `heavy-pistol` as `Heavy Pistol`.
 * @param {string} name
 */
export function titled(name) {
  return name.replace(/(^|[-_])(.)/gu, (_, gap, first) => (gap ? " " : "") + first.toUpperCase());
}
