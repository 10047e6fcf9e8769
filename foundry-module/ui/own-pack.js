/** Changing the GM's own pack, wherever it is kept, and the questions to ask first. */

import { agrees, errorLine, openDialog } from "./dialog.js";
import { problemWords } from "./mistakes.js";
import { idFrom, t, titled } from "./text.js";

/** @import { Fault, Problem } from "./mistakes.js" */
/** @import { Json } from "./seat.js" */

/** @typedef {(section: string, key: string, entry: Json | null) => Promise<Problem>} SavePack */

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

/**
 * Saves an entry under its name, and asks first if another has that name.
 * @param {Element} opener @param {Json} pack as merged @param {string} section @param {Json} entry
 * @param {SavePack} save @returns {Promise<Problem>}
 */
export async function saveEntry(opener, pack, section, entry, save) {
  const key = idFrom(entry.name);
  const entries = Object.entries(pack[section] ?? {});
  const taken = entries.find(([other, each]) => other === key || idFrom(entryLabel(other, each)) === key);
  if (taken) {
    const name = entryLabel(...taken);
    const question = t("There is already one called {name}. This will take its place.", { name });
    if (!(await agrees(opener, t("Replace"), question))) {
      const faults = [{ path: ["name"], message: t("Give it another name, to keep both.") }];
      return { code: "invalid", message: faults[0].message, details: { faults } };
    }
  }
  return save(section, key, entry);
}

/**
 * Asks, deletes, and says why if it couldn't.
 * @param {Element} opener @param {Json} own the GM's pack @param {string} section @param {string} key
 * @param {string} consequence @param {SavePack} save
 */
export async function deleteEntry(opener, own, section, key, consequence, save) {
  if (!(await agrees(opener, t("Delete"), consequence))) return;
  const problem = await save(section, key, null);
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
