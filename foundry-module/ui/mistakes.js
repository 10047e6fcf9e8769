/** What is wrong with a form, as the form itself or the service finds it, and at which field. */

import { asked, meant, rowName, same, shown } from "./draft.js";
import { idFrom, reasonOf, t, titled, words } from "./text.js";

/** @import { Draft, Row } from "./draft.js" */
/** @import { Field } from "./protocol.js" */
/** @import { Failure } from "./seat.js" */

/** @typedef {(string | number)[]} Path */
/** @typedef {{path: Path, message: string}} Fault As the service lists them. */
/**
 * Why something wasn't saved. Null if it was. It is never a string, which couldn't be put at its field.
 * @typedef {Failure | null} Problem
 */
/**
 * @typedef {object} Mistake
 * @property {Path} at A field's name; in a list or a table, then a row's place and that row's field.
 *   Empty if the form has no field for it.
 * @property {string} message
 */

/** @param {Field} field @param {unknown} value @returns {string | null} */
function outOfBounds({ min, max, fractional }, value) {
  if ([value].flat().some(Number.isNaN)) return fractional ? t("Enter a number.") : t("Enter a whole number.");
  if (typeof value !== "number") return null;
  if (!fractional && !Number.isInteger(value)) return t("Enter a whole number.");
  if (value >= (min ?? value) && value <= (max ?? value)) return null;
  if (max === undefined) return t("Enter {min} or more.", { min: min ?? 0 });
  return min === undefined
    ? t("Enter {max} or less.", { max })
    : t("Enter a number from {min} to {max}.", { min, max });
}

/** @param {Field} field @param {any} entered @returns {string | null} */
function lacking(field, entered) {
  if (meant(field, entered) !== undefined) {
    const tooFew = field.kind === "choices" && entered.length < (field.min ?? 0);
    return tooFew ? t("Choose at least {min}.", { min: field.min ?? 0 }) : null;
  }
  if (["square", "dice"].includes(field.kind) && entered.some(Boolean)) return t("Fill in every box.");
  if (!field.required || field.kind === "toggle" || field.total === 0) return null;
  return field.options ? t("Make a choice here.") : t("Fill this in.");
}

/** @param {Field} field @param {Row[]} rows @returns {Fault[]} with paths from the field down */
function rowFaults(field, rows) {
  const names = rows.map((row) => rowName(field, row));
  return rows.flatMap((row, place) => {
    const name = names[place];
    // A row may come without what a new one needs, as a scenario's own weapon has no type.
    const inner = faultsIn(field.fields ?? [], row.draft, row.loaded).filter(
      ({ path }) => !row.loaded || path.join(".") in row.draft,
    );
    const own = inner.map(({ path, message }) => ({ path: [place, ...path], message }));
    if (field.kind !== "table" || own.length > 0) return own;
    if (!name) return [{ path: [place], message: t("Choose what this is, or give it a name.") }];
    const twice = names.slice(0, place).some((other) => idFrom(other) === idFrom(name));
    return twice ? [{ path: [place], message: t("Another is called that. Give this its own name.") }] : [];
  });
}

/**
 * @param {Field[]} fields @param {Draft} draft
 * @param {Draft} [loaded] what the form began with, which a file may have set beyond the form's bounds
 * @returns {Fault[]}
 */
function faultsIn(fields, draft, loaded = {}) {
  return asked(fields, draft).flatMap((field) => {
    const [entered, path] = [shown(field, draft), field.name.split(".")];
    const changed = !same(entered, shown(field, loaded));
    const message = lacking(field, entered) ?? (changed ? outOfBounds(field, meant(field, entered)) : null);
    if (message) return [{ path, message }];
    const inner = field.kind === "list" || field.kind === "table" ? rowFaults(field, entered) : [];
    return inner.map((fault) => ({ ...fault, path: [...path, ...fault.path] }));
  });
}

/**
 * Why a form can't be sent yet, in the shape of the service's refusals.
 * @param {Field[]} fields @param {Draft} draft @param {Draft} [loaded] @returns {Failure | null}
 */
export function unready(fields, draft, loaded) {
  const faults = faultsIn(fields, draft, loaded);
  return faults.length > 0 ? { code: "invalid", message: faults[0].message, details: { faults } } : null;
}

/** @param {string} name a field's, whose dots nest @param {Path} path */
function isUnder(name, path) {
  return name.split(".").every((part, depth) => part === path[depth]);
}

/** @param {Field[]} fields @param {Draft} draft @param {Path} path @returns {Path} a mistake's `at` */
function placeOf(fields, draft, path) {
  const field = asked(fields, draft).findLast(({ name }) => isUnder(name, path));
  if (!field) return [];
  if (field.kind !== "list" && field.kind !== "table") return [field.name];
  const [key = "", ...rest] = path.slice(field.name.split(".").length);
  /** @type {Row[]} */
  const rows = shown(field, draft);
  const place =
    typeof key === "number" ? key : rows.findIndex((row) => idFrom(rowName(field, row)) === idFrom(key));
  if (!rows[place]) return [field.name];
  return [field.name, place, ...placeOf(field.fields ?? [], rows[place].draft, rest)];
}

/** A path less the wrapping that the form's values were sent in. @param {Path} path */
function unwrapped(path) {
  // In a pack, they are under its place, the section and the entry's name.
  return path.slice(path[0] === "packs" ? 4 : path[0] === "command" || path[0] === "scenario" ? 1 : 0);
}

/** For a fault that has no field to stand at. @param {Fault} fault */
function withPlace({ path, message }) {
  const place = path
    .filter((part) => typeof part === "string" && !["packs", "command", "scenario"].includes(part))
    .map((part) => titled(String(part)))
    .join(" › ");
  return place ? t("{place}: {message}", { place, message }) : message;
}

/** @param {Problem} problem @param {Field[]} fields @param {Draft} draft @returns {Mistake[]} */
export function mistakesOf(problem, fields, draft) {
  if (!problem) return [];
  /** @type {{faults?: Fault[], path?: Path}} */
  const { faults, path = [] } = problem.details ?? {};
  if (!faults) return [{ at: placeOf(fields, draft, path), message: reasonOf(problem) }];
  return faults.map((fault) => {
    const at = placeOf(fields, draft, unwrapped(fault.path));
    return { at, message: at.length > 0 ? fault.message : withPlace(fault) };
  });
}

/**
 * What is left of a problem once one field has been changed.
 * @param {Problem} problem @param {string} name @returns {Problem}
 */
export function withoutField(problem, name) {
  if (!problem) return null;
  /** @type {Fault[]} */
  const all = problem.details?.faults ?? [];
  const faults = all.filter(({ path }) => !isUnder(name, unwrapped(path)));
  return faults.length > 0 ? { ...problem, details: { faults } } : null;
}

/**
 * The mistakes under one field or row, as seen from there.
 * @param {Mistake[]} mistakes @param {string | number} key
 */
export function under(mistakes, key) {
  return mistakes.filter(({ at }) => at[0] === key).map(({ at, message }) => ({ at: at.slice(1), message }));
}

/**
 * What to say beside the form's button, since a field may be out of sight.
 * @param {Mistake[]} mistakes @param {Field[]} [fields]
 */
export function summaryOf(mistakes, fields = []) {
  const labels = fields.flatMap(({ name, label }) => (under(mistakes, name).length > 0 ? words(label) : []));
  const lines = mistakes.filter(({ at }) => at.length === 0).map(({ message }) => message);
  if (labels.length > 0) lines.unshift(t("Check: {fields}", { fields: labels.join(", ") }));
  return [...new Set(lines)].join("\n");
}

/** A problem in words, where there is no form. @param {Problem} problem */
export function problemWords(problem) {
  return summaryOf(mistakesOf(problem, [], {})) || null;
}
