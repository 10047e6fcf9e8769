/** Changing the GM's own pack, wherever it is kept, and the questions to ask first. */

import { openForm } from "./catalog.js";
import { agrees, errorLine, openDialog } from "./dialog.js";
import { problemWords } from "./mistakes.js";
import { idFrom, t, titled } from "./text.js";

/** @import { Fault, Problem } from "./mistakes.js" */
/** @import { CatalogGame, Field } from "./protocol.js" */
/** @import { Json } from "./seat.js" */

/**
 * A `trial` only finds out what would be wrong.
 * @typedef {(section: string, key: string, entry: Json | null, trial?: boolean) => Promise<Problem>} SavePack
 */

/** @param {string} key @param {Json} [entry] @returns {string} */
export function entryLabel(key, entry) {
  return entry?.name || titled(key);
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
function calledThat(entries, name) {
  const id = idFrom(name);
  return Object.entries(entries ?? {}).filter(([key, each]) => idFrom(entryLabel(key, each)) === id);
}

/** @param {string} message @returns {Problem} */
function atTheName(message) {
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

/**
 * Opens a weapon's form. It keeps its key under a new name, so the profiles that use it still do.
 * @param {Element} opener @param {CatalogGame} game @param {string} key @param {SavePack} save
 */
export function editWeapon(opener, { forms, pack }, key, save) {
  const name = entryLabel(key, pack.weapons[key]);
  openForm(opener, t("Edit {name}", { name }), withName(forms.weapons), { ...pack.weapons[key], name }, async (entry) =>
    calledThat(pack.weapons, entry.name).some(([other]) => other !== key)
      ? atTheName(t("Another is called that. Give this its own name."))
      : save("weapons", key, entry),
  );
}

/**
 * Saves an entry under its name, and asks first if another has that name.
 * @param {Element} opener @param {Json} pack as merged @param {string} section @param {Json} entry
 * @param {SavePack} save @returns {Promise<Problem>}
 */
export async function saveEntry(opener, pack, section, entry, save) {
  const [taken] = calledThat(pack[section], entry.name);
  if (taken) {
    const name = entryLabel(...taken);
    const question = t("There is already one called {name}. This will take its place.", { name });
    const agreed = await agrees(opener, t("Replace"), question);
    return agreed ? save(section, taken[0], entry) : atTheName(t("Give it another name, to keep both."));
  }
  // One that was renamed may still have this key.
  let key = idFrom(entry.name);
  for (let count = 2; Object.hasOwn(pack[section] ?? {}, key); count++) key = `${idFrom(entry.name)}-${count}`;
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
