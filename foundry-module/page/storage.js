/** What this browser remembers: the key, the theme, the GM's own pack and which others are ticked. */

const PREFIX = "phasekeeper.";
/** @type {Map<string, any>} Stands in where the browser keeps nothing. */
const visit = new Map();

/** @param {string} name @returns {any} null if there is nothing */
export function recall(name) {
  try {
    return visit.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value null forgets it @returns {boolean} whether it will outlast this visit */
export function remember(name, value) {
  try {
    visit.delete(name);
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    visit.set(name, value);
    return false;
  }
}
