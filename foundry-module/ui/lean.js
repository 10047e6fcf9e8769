/** Spells out the offers of a `lean` view. What they have in common stays one object, so never change an offer. */

/** @import { Json, View } from "./seat.js" */

/** @param {any} value @param {unknown[]} parts @returns {any} */
function resolved(value, parts) {
  if (Array.isArray(value)) return value.map((each) => resolved(each, parts));
  if (value === null || typeof value !== "object") return value;
  if ("$" in value) return parts[value.$];
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, resolved(each, parts)]));
}

/** @param {Json} field @param {string} actor @param {View} state */
function withOthers({ others, ...field }, actor, state) {
  if (!others) return field;
  const named = new Set([actor, ...field.options.map((/** @type {Json} */ { value }) => value)]);
  const rest = /** @type {string[]} */ (others).filter((id) => !named.has(id));
  return { ...field, options: [...field.options, ...rest.map((id) => ({ value: id, label: state.combatants[id].name }))] };
}

/** @param {View} state @param {unknown[]} [parts] @returns {View} */
export function wholeView(state, parts) {
  if (!parts) return state;
  /** @type {any[]} */
  const found = [];
  for (const part of parts) found.push(resolved(part, found));
  const offers = found.at(-1).map((/** @type {Json} */ offer) => ({
    ...offer,
    fields: offer.fields.map((/** @type {Json} */ field) => withOthers(field, offer.command.actor, state)),
  }));
  return { ...state, offers };
}
