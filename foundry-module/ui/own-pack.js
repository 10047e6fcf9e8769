/** Changing the GM's own pack, wherever it is kept, and the questions to ask first. */

import { agrees, errorLine, openDialog } from "./dialog.js";
import { problemWords } from "./mistakes.js";
import { idFrom, t, titled } from "./text.js";

/** @import { Fault, Problem } from "./mistakes.js" */
/** @import { Field } from "./protocol.js" */
/** @import { Json } from "./seat.js" */

/**
 * A `trial` only finds out what would be wrong.
 * @typedef {(section: string, key: string, entry: Json | null, trial?: boolean) => Promise<Problem>} SavePack
 */

/** @param {string} key @param {Json} [entry] @returns {string} */
export function entryLabel(key, entry) {
  return entry?.name || titled(key);
}

/** @param {Json} [section] of a pack */
export function optionsOf(section = {}) {
  return Object.entries(section).map(([value, entry]) => ({ value, label: entryLabel(value, entry) }));
}

/**
 * A pack is laid over the built-in one key by key, so what an entry leaves out must be struck out with null.
 * @param {any} entry @param {any} builtIn @returns {any}
 */
function instead(entry, builtIn) {
  if (entry?.constructor !== Object || builtIn?.constructor !== Object) return entry;
  const below = new Map(Object.keys(builtIn).map((key) => [idFrom(key), key]));
  const given = Object.entries(entry).map(([key, value]) => {
    const twin = below.get(idFrom(key));
    below.delete(idFrom(key));
    return [key, instead(value, twin && builtIn[twin])];
  });
  return Object.fromEntries([...given, ...[...below.values()].map((key) => [key, null])]);
}

/**
 * @param {Json | undefined} own @param {Json} builtIn the game's pack
 * @param {string} section @param {string} key @param {Json | null} entry null deletes it
 */
export function withEntry(own, builtIn, section, key, entry) {
  const entries = { ...own?.[section], [key]: instead(entry, builtIn[section]?.[key]) };
  if (!entry) delete entries[key];
  return { ...own, [section]: entries };
}

/** @param {Json | undefined} entries a section of a pack @param {string} name */
export function calledThat(entries, name) {
  const id = idFrom(name);
  return Object.entries(entries ?? {}).filter(([key, each]) => idFrom(entryLabel(key, each)) === id);
}

/** @param {string} message @returns {Problem} */
export function atTheName(message) {
  return { code: "invalid", message, details: { faults: [{ path: ["name"], message }] } };
}

/** @returns {Field} */
export function nameField() {
  return { name: "name", kind: "text", label: t("Name"), required: true };
}

/** @param {Field[]} fields */
export function withName(fields) {
  return fields.some(({ name }) => name === "name") ? fields : [nameField(), ...fields];
}

/** The service knows a pack's entries by these spellings. @param {string} name */
function keyFrom(name) {
  return idFrom(name).replaceAll("armour", "armor").replace(/(de|of)fence/g, "$1fense");
}

/**
 * Saves an entry under its name, and asks first if another has that name.
 * @param {Element} opener @param {Json} entries those of its sort, as merged @param {string} section
 * @param {Json} entry @param {SavePack} save @param {string[]} [taken] further keys that it can't have
 * @returns {Promise<Problem>}
 */
export async function saveEntry(opener, entries, section, entry, save, taken = []) {
  const [namesake] = calledThat(entries, entry.name);
  if (namesake) {
    const name = entryLabel(...namesake);
    const question = t("There is already one called {name}. This will take its place.", { name });
    const agreed = await agrees(opener, t("Replace"), question);
    return agreed ? save(section, namesake[0], entry) : atTheName(t("Give it another name, to keep both."));
  }
  // One that was renamed may still have this key.
  const [stem, keys] = [keyFrom(entry.name), [...Object.keys(entries), ...taken]];
  let key = stem;
  for (let count = 2; keys.includes(key); count++) key = `${stem}-${count}`;
  return save(section, key, entry);
}

/**
 * Says why it can't be deleted, or else asks and deletes.
 * @param {Element} opener @param {Json} own the GM's pack @param {string} section @param {string} key
 * @param {string} consequence @param {SavePack} save
 */
export async function deleteEntry(opener, own, section, key, consequence, save) {
  let problem = await save(section, key, null, true);
  if (!problem && (await agrees(opener, t("Delete"), consequence))) problem = await save(section, key, null);
  if (!problem) return;
  /** @type {Fault[]} */
  const faults = problem.details?.faults ?? [];
  const users = faults.flatMap(({ path: [, , part, user] }) =>
    own[part]?.[user] ? entryLabel(String(user), own[part][user]) : [],
  );
  const names = [...new Set(users)].join(", ");
  const why = names
    ? t("It is used by {names}. Change or delete that first.", { names })
    : problemWords(problem);
  const name = entryLabel(key, own[section][key]);
  openDialog(opener, t("{name} can't be deleted", { name }), () => errorLine(why));
}
