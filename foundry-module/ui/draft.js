/** What has been typed into a form, and the values that it stands for. */

/** @import { Field } from "./protocol.js" */
/** @import { Json } from "./seat.js" */

/** @typedef {Record<string, any>} Draft By field name, only the fields that were touched. */
/**
 * One entry of a `list` or a `table`. Unless it is new, `base` and `loaded` are its first values and draft.
 * `began` keeps its first name and values once its type is changed, and `renamed` says that a name was typed.
 * @typedef {{name: string, draft: Draft, base?: Json, loaded?: Draft, began?: {name: string, base?: Json},
 *   renamed?: boolean}} Row
 */

/** @param {unknown} a @param {unknown} b */
export function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** @param {Field} field @param {unknown} value */
export function offersValue(field, value) {
  return field.options?.some((option) => same(option.value, value)) ?? false;
}

/** @param {any} values @param {string} name dots nest */
function dig(values, name) {
  return name.split(".").reduce((inner, key) => inner?.[key], values);
}

/** @param {Json} values @param {string} name dots nest @param {unknown} value left out when undefined */
function bury(values, name, value) {
  const [key, ...rest] = name.split(".");
  if (rest.length === 0) {
    if (value === undefined) delete values[key];
    else values[key] = value;
  } else if (value !== undefined || values[key]) {
    values[key] = { ...values[key] };
    bury(values[key], rest.join("."), value);
  }
}

/** @param {Field} field @param {any} value @returns {any} the value as its control holds it */
function typed(field, value) {
  const { fields = [] } = field;
  /** @param {string} name @param {unknown} entry a bare name is short for the first field */
  const row = (name, entry) => {
    const [first] = fields;
    const given = typeof entry === "object" ? entry : { [first.name]: entry };
    // So is the row's own name, where it says nothing else, or that field is needed or would change nothing.
    const harmless = !given || first.overruled_by?.every((other) => dig(given, other) != null);
    const implied = (harmless || first.required) && offersValue(first, name) && { [first.name]: name };
    const base = { ...implied, ...given };
    const draft = draftOf(fields, base);
    return { name, draft, base, loaded: draft };
  };
  switch (field.kind) {
    case "text":
    case "number":
      return String(value ?? "");
    case "cards":
      return (value ?? []).join(" ");
    case "square":
    case "dice":
      return (value ?? []).map(String);
    case "choices":
      return value ?? [];
    case "points":
      return value ?? {};
    case "list":
      return (value ?? []).map((/** @type {unknown} */ entry) => row("", entry));
    case "table":
      return Array.isArray(value)
        ? value.map((name) => row(name, name))
        : Object.entries(value ?? {}).map(([name, entry]) => row(name, entry));
    default:
      return field.is_key && value ? Object.keys(value)[0] : (value ?? undefined);
  }
}

/** @param {Field[]} fields @param {unknown} values @returns {Draft} */
export function draftOf(fields, values) {
  const given = fields.filter(({ name }) => dig(values, name) != null);
  return Object.fromEntries(given.map((field) => [field.name, typed(field, dig(values, field.name))]));
}

/**
 * What a field's control shows: what was entered, or else its default.
 * @param {Field} field @param {Draft} draft
 */
export function shown(field, draft) {
  const entered = Object.hasOwn(draft, field.name) ? draft[field.name] : typed(field, field.default);
  if (field.kind !== "choice" && field.kind !== "target") return entered;
  if (offersValue(field, entered)) return entered;
  return field.required && field.options?.length === 1 ? field.options[0].value : undefined;
}

/**
 * The fields less those that another's value makes pointless. These are neither shown nor sent.
 * @param {Field[]} fields @param {Draft} draft
 */
export function asked(fields, draft) {
  /** A field that isn't asked has no say. @param {string} name @returns {unknown[]} */
  const answers = (name) => {
    const other = fields.find((field) => field.name === name);
    return other && isAsked(other) ? [shown(other, draft)].flat() : [];
  };
  /** @param {[string, unknown[]]} wanted */
  const holds = ([name, values]) => answers(name).some((answer) => values.includes(answer));
  /** @param {Field} field @returns {boolean} */
  const isAsked = ({ only_with: needs = {}, unless = {}, only_after: after }) =>
    Object.entries(needs).every(holds) &&
    !Object.entries(unless).some(holds) &&
    (!after || answers(after).some((answer) => answer !== undefined && answer !== ""));
  return fields.filter(isAsked);
}

/** @param {string} text such as `9C 10d, Q of Hearts` */
function cardsIn(text) {
  return text.match(/[^\s,;]+(?:\s+of\s+[^\s,;]+)?/gi) ?? [];
}

/** @param {Field} field @param {any} entered @returns {any} undefined for a field left empty */
export function meant(field, entered) {
  /** @param {object} value */
  const unlessEmpty = (value) => (Object.keys(value).length > 0 ? value : undefined);
  /** @param {Row} row */
  const inner = (row) => valuesOf(field.fields ?? [], row.draft, row.base);
  switch (field.kind) {
    case "text":
      return entered.trim() || undefined;
    case "number":
      // What has a sign, or is no number at all, is for the service to judge.
      if (field.adjustable && !/^\d*\.?\d+$/.test(entered.trim())) return entered.trim() || undefined;
      return entered === "" ? undefined : Number(entered);
    case "cards":
      return unlessEmpty(cardsIn(entered));
    case "square":
    case "dice": {
      const numbers = entered.filter(Boolean).map(Number);
      return numbers.length === (field.total ?? 2) ? numbers : undefined;
    }
    case "choices":
      return unlessEmpty(entered);
    case "points":
      return unlessEmpty(Object.fromEntries(Object.entries(entered).filter(([, count]) => count > 0)));
    case "list":
      return unlessEmpty(entered.map(inner));
    case "table":
      return unlessEmpty(
        Object.fromEntries(entered.map((/** @type {Row} */ row) => [rowName(field, row), inner(row)])),
      );
    default:
      return entered;
  }
}

/**
 * A row of a `table` that has no name of its own is called after its first field, as a weapon after its type.
 * @param {Field} field @param {Row} row
 */
export function rowName({ fields = [] }, row) {
  return row.name.trim() || (fields[0].kind === "choice" && shown(fields[0], row.draft)) || "";
}

/**
 * A row with one value entered. Given another type, a weapon is a new one: it loses the figures that the form
 * doesn't show, and a name that was only its old type's.
 * @param {Field} field @param {Row} row @param {string} name @param {unknown} value @returns {Row}
 */
export function rowWith({ kind, fields: [first] = [] }, row, name, value) {
  const draft = { ...row.draft, [name]: value };
  if (kind !== "table" || first.kind !== "choice" || name !== first.name || !value) return { ...row, draft };
  for (const other of first.overruled_by ?? []) {
    if (same(draft[other], row.loaded?.[other])) delete draft[other];
  }
  // Going back to the type that it began with gives it all back.
  const { began = { name: row.name, base: row.base } } = row;
  const retyped = value !== row.loaded?.[name];
  const automatic = offersValue(first, began.name) && !row.renamed;
  const called = automatic ? (retyped ? "" : began.name) : row.name;
  return { ...row, draft, began, name: called, base: retyped ? undefined : began.base };
}

/**
 * @param {Field[]} fields @param {Draft} draft
 * @param {Json} [base] values to keep where the form has no field for them
 * @returns {Json}
 */
export function valuesOf(fields, draft, base = {}) {
  const values = { ...base };
  for (const field of asked(fields, draft)) {
    const value = meant(field, shown(field, draft));
    // A file may give a formula where the form has only a number box.
    if (!Number.isNaN(value)) bury(values, field.name, field.is_key && value ? {} : value);
  }
  return values;
}

/**
 * As `valuesOf`, but a field that is no longer asked takes its old value with it.
 * @param {Field[]} fields @param {Draft} draft @param {Json} base
 */
export function askedValues(fields, draft, base) {
  const [values, open] = [valuesOf(fields, draft, base), asked(fields, draft)];
  for (const field of fields) if (!open.includes(field)) bury(values, field.name, undefined);
  return values;
}

/**
 * Only what differs from the defaults, so that a correction touches nothing else.
 * @param {Field[]} fields @param {Draft} draft
 */
export function changesOf(fields, draft) {
  /** @type {Json} */
  const values = {};
  /** @type {Record<string, unknown>} */
  const emptied = { choices: [], list: [], table: {}, points: {} };
  for (const field of asked(fields, draft)) {
    const value = meant(field, shown(field, draft));
    if (field.required || !same(value, meant(field, shown(field, {})))) {
      bury(values, field.name, value ?? emptied[field.kind]);
    }
  }
  return values;
}

/** @param {Record<string, number>} points */
export function spent(points) {
  return Object.values(points).reduce((sum, count) => sum + count, 0);
}
