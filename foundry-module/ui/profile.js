/** The profile editor: a combatant's fields, starting from the pack's ready-made profiles and weapons. */

import { openForm } from "./catalog.js";
import { select } from "./controls.js";
import { errorLine, form, submitButton } from "./dialog.js";
import { button, h, patch } from "./dom.js";
import { draftOf, unfinished, valuesOf } from "./draft.js";
import { renderForm } from "./fields.js";
import { t, titled } from "./text.js";

/** @import { Draft } from "./draft.js" */
/** @import { CatalogGame, Field } from "./protocol.js" */
/** @import { Json } from "./seat.js" */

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

/** @param {Json} [section] of a pack */
export function optionsOf(section = {}) {
  return Object.entries(section).map(([value, entry]) => ({ value, label: entry.name || titled(value) }));
}

/** @returns {Field} */
function nameField() {
  return { name: "name", kind: "text", label: t("Name"), required: true };
}

/** @returns {Field} */
function hiddenField() {
  return {
    name: "hidden",
    kind: "toggle",
    label: t("Hidden"),
    hint: t("Players aren't told of it."),
    default: false,
  };
}

/** Fires `profile-save`. The attribute `named` has it ask for the combatant's name, and `hideable` if it is hidden. */
export class ProfileEditor extends HTMLElement {
  /** @type {((section: string, name: string, entry: Json) => Promise<string | null>) | null} */
  onSavePack = null;
  /** @type {CatalogGame | null} */
  #game = null;
  /** @type {Json} */
  #value = {};
  /** @type {Json | null} The values that the form has no field for. Null until the first drawing. */
  #base = null;
  /** @type {Draft} */
  #draft = {};
  /** @type {string | undefined} */
  #readyMade;
  /** @type {string | null} */
  #error = null;

  get game() {
    return this.#game;
  }

  set game(game) {
    if (game?.name !== this.#game?.name) this.#base = null;
    this.#game = game;
    this.#redraw();
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value ?? {};
    this.#base = null;
    this.#redraw();
  }

  /** The host's reason for not saving. */
  get error() {
    return this.#error;
  }

  set error(error) {
    this.#error = error;
    this.#redraw();
  }

  connectedCallback() {
    this.classList.add("phasekeeper");
    this.#redraw();
  }

  /** @returns {Field[]} */
  get #fields() {
    const own = (this.#game?.forms.profile ?? []).filter(({ name }) => !["profile", "name"].includes(name));
    const asked = [this.hasAttribute("named") && nameField(), this.hasAttribute("hideable") && hiddenField()];
    return [...asked.filter((field) => field !== false), ...own];
  }

  /** @param {Json} value whose `profile`, if it has one, is spelt out */
  #load({ profile, ...own }) {
    const { name: _, ...readyMade } = this.#game?.pack.profiles?.[profile] ?? {};
    const stats = readyMade.stats && { stats: { ...readyMade.stats, ...own.stats } };
    this.#base = { ...readyMade, ...own, ...stats };
    this.#draft = draftOf(this.#fields, this.#base);
    this.#readyMade = profile;
  }

  /** @param {string | undefined} profile */
  #startFrom(profile) {
    const { name, side, kind, hidden } = valuesOf(this.#fields, this.#draft, this.#base ?? {});
    const entry = this.#game?.pack.profiles[profile ?? ""] ?? {};
    const suggested = this.hasAttribute("named") && profile && (entry.name || titled(profile));
    const untouched = !name || optionsOf(this.#game?.pack.profiles).some(({ label }) => label === name);
    const kept = {
      name: (untouched && suggested) || name,
      side: side ?? entry.side,
      kind: entry.kind ?? kind,
      hidden,
    };
    this.#load({ profile, ...Object.fromEntries(Object.entries(kept).filter(([, value]) => value)) });
    this.#redraw();
  }

  /** @param {Field[]} fields @returns {Json | null} null, and says why, when the form isn't ready */
  #read(fields) {
    const missing = unfinished(fields, this.#draft);
    this.error = missing ? t("Finish this first: {field}", { field: missing.label }) : null;
    return missing ? null : valuesOf(this.#fields, this.#draft, this.#base ?? {});
  }

  #save() {
    const detail = this.#read(this.#fields);
    if (detail) this.dispatchEvent(new CustomEvent("profile-save", { bubbles: true, detail }));
  }

  /**
   * Asks for a pack entry's fields, and has the host keep it.
   * @param {string} section @param {string} title @param {Field[]} fields @param {Json} entry
   */
  #keep(section, title, fields, entry) {
    const named = fields.some(({ name }) => name === "name");
    openForm(this, title, named ? fields : [nameField(), ...fields], entry, async (values) =>
      this.onSavePack ? this.onSavePack(section, idFrom(values.name), values) : null,
    );
  }

  #keepProfile() {
    const values = this.#read(this.#fields.filter(({ name }) => name !== "name"));
    const keys = this.#fields.map(({ name }) => name.split(".")[0]).filter((key) => key !== "side");
    const entry = Object.entries(values ?? {}).filter(([key]) => keys.includes(key));
    if (values) this.#keep("profiles", t("Save as a ready-made profile"), [], Object.fromEntries(entry));
  }

  /** @param {CatalogGame} game */
  #library({ forms, pack }) {
    /** @param {string} name */
    const copy = (name) => {
      const title = t("Copy of {name}", { name: pack.weapons[name].name || titled(name) });
      this.#keep("weapons", t("New weapon"), forms.weapons, { ...pack.weapons[name], name: title });
      this.#redraw();
    };
    return h(
      "div",
      { class: "pk-row" },
      forms.weapons && [
        button(t("New weapon…"), () => this.#keep("weapons", t("New weapon"), forms.weapons, {})),
        select(
          optionsOf(pack.weapons),
          undefined,
          copy,
          { "aria-label": t("Copy a weapon…") },
          t("Copy a weapon…"),
        ),
      ],
      button(t("Save as ready-made…"), () => this.#keepProfile()),
    );
  }

  #redraw() {
    const game = this.#game;
    if (!game || !this.isConnected) return;
    if (!this.#base) this.#load(this.#value);
    const profiles = optionsOf(game.pack.profiles);
    /** @param {string} name @param {unknown} entered */
    const enter = (name, entered) => {
      this.#draft[name] = entered;
      this.error = null;
    };
    patch(
      this,
      form(
        () => this.#save(),
        { "aria-label": t("Profile") },
        profiles.length > 0 &&
          h(
            "label",
            { class: "pk-field" },
            h("span", { class: "pk-label" }, t("Ready-made profile")),
            select(profiles, this.#readyMade, (name) => this.#startFrom(name), {}, t("Start from…")),
          ),
        renderForm(this.#fields, { draft: this.#draft, enter }),
        h(
          "div",
          { class: "pk-confirm" },
          errorLine(this.#error),
          h(
            "div",
            { class: "pk-actions" },
            this.onSavePack && this.#library(game),
            !this.hasAttribute("library") && submitButton(t("Save")),
          ),
        ),
      ),
    );
  }
}
