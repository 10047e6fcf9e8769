/** The sorts of entry that a GM makes in a form, and the buttons that make, copy and change them. */

import { openForm } from "./catalog.js";
import { select } from "./controls.js";
import { button } from "./dom.js";
import { atTheName, calledThat, entryLabel, optionsOf, saveEntry, withName } from "./own-pack.js";
import { t } from "./text.js";

/** @import { SavePack } from "./own-pack.js" */
/** @import { CatalogGame, Field } from "./protocol.js" */
/** @import { Json } from "./seat.js" */

/**
 * @typedef {object} Shelf
 * @property {string} section Of a pack.
 * @property {Field[]} fields
 * @property {Json} fixed What each of its entries has, unasked.
 * @property {Json} entries Those of the section that are of this sort.
 * @property {string[]} taken The keys that a new one can't have.
 * @property {{title: string, make: string, copy: string}} words
 */

/** @param {CatalogGame} game @returns {Shelf[]} */
export function shelvesOf({ forms, pack, reserved }) {
  // A talent's power is part of that talent.
  const powers = Object.entries(pack.actions ?? {}).filter(([, { kind, trait }]) => kind === "power" && !trait);
  const shelves = [
    {
      section: "weapons",
      fields: forms.weapons,
      fixed: {},
      entries: pack.weapons,
      taken: [],
      words: { title: t("New weapon"), make: t("New weapon…"), copy: t("Copy a weapon…") },
    },
    {
      section: "actions",
      fields: forms.powers,
      fixed: { kind: "power" },
      entries: Object.fromEntries(powers),
      // A power's key is its command, and its uses are counted beside those of traits.
      taken: [...reserved, ...Object.keys(pack.traits ?? {})],
      words: { title: t("New power"), make: t("New power…"), copy: t("Copy a power…") },
    },
  ];
  return shelves.filter(({ fields }) => fields);
}

/** @param {Element} opener @param {Shelf} shelf @param {SavePack} save @param {() => void} redraw */
export function shelfButtons(opener, shelf, save, redraw) {
  const { section, fields, fixed, entries, taken, words } = shelf;
  /** @param {Json} values */
  const make = (values) =>
    openForm(opener, words.title, withName(fields), { ...fixed, ...values }, (entry) =>
      saveEntry(opener, entries, section, entry, save, taken),
    );
  /** @param {string} key */
  const copy = (key) => {
    const { house: _house, source: _source, ...entry } = entries[key];
    make({ ...entry, name: t("Copy of {name}", { name: entryLabel(key, entry) }) });
    redraw();
  };
  const options = optionsOf(entries);
  const named = { class: "pk-input pk-copy", "aria-label": words.copy, title: words.copy };
  return [
    button(words.make, () => make({})),
    options.length > 0 && select(options, undefined, copy, named, t("Copy…")),
  ];
}

/**
 * What opens an entry's form, if it has one. It keeps its key under a new name, so the profiles that use it still do.
 * @param {Element} opener @param {CatalogGame} game @param {string} section @param {string} key @param {SavePack} save
 */
export function editorOf(opener, game, section, key, save) {
  const shelf = shelvesOf(game).find((each) => each.section === section && key in each.entries);
  if (!shelf) return null;
  const { fields, entries } = shelf;
  const name = entryLabel(key, entries[key]);
  return () =>
    openForm(opener, t("Edit {name}", { name }), withName(fields), { ...entries[key], name }, async (entry) =>
      entry.name !== name && calledThat(entries, entry.name).some(([other]) => other !== key)
        ? atTheName(t("Another is called that. Give this its own name."))
        : save(section, key, entry),
    );
}
