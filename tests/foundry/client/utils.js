/** `foundry.utils`, and the merging that updates do. */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export const isPlain = (value) => value?.constructor === Object;

export const randomID = (length = 16) =>
  Array.from({ length }, () => LETTERS[Math.floor(Math.random() * LETTERS.length)]).join("");

export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (sign) => ENTITIES[sign]);

export const getProperty = (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object);

/** Dots nest at every depth, inside lists too. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) {
    merge(
      expanded,
      path.split(".").reduceRight((nested, key) => ({ [key]: nested }), expandObject(inner)),
      false,
    );
  }
  return expanded;
}

export function flattenObject(object) {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) =>
      isPlain(value) && Object.keys(value).length
        ? Object.entries(flattenObject(value)).map(([path, inner]) => [`${key}.${path}`, inner])
        : [[key, value]],
    ),
  );
}

/** Mappings merge, lists replace, and `-=key` removes. */
export function merge(target, changes, removes = true) {
  for (const [key, value] of Object.entries(changes)) {
    if (removes && key.startsWith("-=")) delete target[key.slice(2)];
    else if (isPlain(value)) target[key] = merge(isPlain(target[key]) ? target[key] : {}, value, removes);
    else target[key] = structuredClone(value);
  }
  return target;
}

/** Only what `changes` would really change. */
export function difference(source, changes) {
  const changed = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) changed[key] = null;
    } else if (isPlain(value) && isPlain(source[key])) {
      const inner = difference(source[key], value);
      if (Object.keys(inner).length) changed[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(source[key])) changed[key] = value;
  }
  return changed;
}
