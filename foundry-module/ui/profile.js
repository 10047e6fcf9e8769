/** The profile editor: a combatant's fields, starting from the pack's ready-made profiles and weapons. */

import { openForm } from "./catalog.js";
import { select } from "./controls.js";
import { agreesToDiscard, errorLine, form, showMistake, submitButton } from "./dialog.js";
import { button, h, patch } from "./dom.js";
import { draftOf, same, valuesOf } from "./draft.js";
import { renderForm } from "./fields.js";
import { mistakesOf, summaryOf, unready, withoutField } from "./mistakes.js";
import { entryLabel, nameField, optionsOf, saveEntry } from "./own-pack.js";
import { shelfButtons, shelvesOf } from "./shelves.js";
import { t } from "./text.js";

/** @import { Draft } from "./draft.js" */
/** @import { Problem } from "./mistakes.js" */
/** @import { SavePack } from "./own-pack.js" */
/** @import { CatalogGame, Field } from "./protocol.js" */
/** @import { Json } from "./seat.js" */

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
  /** @type {SavePack | null} */
  onSavePack = null;
  /** @type {CatalogGame | null} */
  #game = null;
  /** @type {Json} */
  #value = {};
  /** @type {Json | null} The values that the form has no field for. Null until the first drawing. */
  #base = null;
  /** @type {Draft} */
  #draft = {};
  /** @type {Draft} As it was loaded, or last saved as a ready-made profile. */
  #loaded = {};
  /** @type {string | undefined} */
  #readyMade;
  /** @type {{name?: string}} The ready-made profile that was opened to be changed. */
  #editing = {};
  /** @type {Problem} */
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
    if (error) showMistake(this);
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
    this.#loaded = draftOf(this.#fields, this.#base);
    this.#draft = { ...this.#loaded };
    this.#readyMade = profile;
  }

  /** @param {Field[]} fields */
  #edited(fields) {
    return !same(valuesOf(fields, this.#draft), valuesOf(fields, this.#loaded));
  }

  /** Loads a ready-made profile, which is then offered its own name to be saved under. @param {string} profile */
  edit(profile) {
    return this.#startFrom(profile, true);
  }

  /** @param {string | undefined} profile */
  async #startFrom(profile, editing = false) {
    const replaced = this.#fields.filter(({ name }) => !["name", "side", "kind", "hidden"].includes(name));
    if (this.#edited(replaced) && !(await agreesToDiscard(this))) return this.#redraw();
    const { name, side, kind, hidden } = valuesOf(this.#fields, this.#draft, this.#base ?? {});
    const entry = this.#game?.pack.profiles[profile ?? ""] ?? {};
    const suggested = this.hasAttribute("named") && profile && entryLabel(profile, entry);
    const untouched = !name || optionsOf(this.#game?.pack.profiles).some(({ label }) => label === name);
    const kept = {
      name: (untouched && suggested) || name,
      side: editing ? entry.side : (side ?? entry.side),
      kind: editing ? entry.kind : (entry.kind ?? kind),
      hidden,
    };
    this.#load({ profile, ...Object.fromEntries(Object.entries(kept).filter(([, value]) => value)) });
    this.#editing = editing && profile ? { name: entryLabel(profile, entry) } : {};
    this.error = null;
  }

  /** @param {Field[]} fields @returns {Json | null} null, and says why, when the form isn't ready */
  #read(fields) {
    this.error = unready(fields, this.#draft, this.#loaded);
    return this.error ? null : valuesOf(this.#fields, this.#draft, this.#base ?? {});
  }

  #save() {
    const detail = this.#read(this.#fields);
    if (detail) this.dispatchEvent(new CustomEvent("profile-save", { bubbles: true, detail }));
  }

  /** @param {CatalogGame} game @param {SavePack} save */
  #keepProfile({ pack }, save) {
    const values = this.#read(this.#fields.filter(({ name }) => name !== "name"));
    if (!values) return;
    const keys = this.#fields.map(({ name }) => name.split(".")[0]);
    const own = Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
    const title = t("Save as a ready-made profile");
    openForm(this, title, [nameField()], { ...own, ...this.#editing }, async (entry) => {
      const problem = await saveEntry(this, pack.profiles, "profiles", entry, save);
      if (!problem) this.#loaded = { ...this.#draft };
      this.#redraw();
      return problem;
    });
  }

  /** @param {CatalogGame} game @param {SavePack} save */
  #library(game, save) {
    return h(
      "div",
      { class: "pk-row" },
      shelvesOf(game).map((shelf) => shelfButtons(this, shelf, save, () => this.#redraw())),
      button(t("Save as ready-made…"), () => this.#keepProfile(game, save)),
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
      this.#error = withoutField(this.#error, name);
      this.#redraw();
    };
    const mistakes = mistakesOf(this.#error, this.#fields, this.#draft);
    patch(
      this,
      form(
        () => this.#save(),
        { "aria-label": t("Profile"), "data-unsaved": this.#edited(this.#fields) },
        profiles.length > 0 &&
          h(
            "label",
            { class: "pk-field" },
            h("span", { class: "pk-label" }, t("Ready-made profile")),
            select(profiles, this.#readyMade, (name) => this.#startFrom(name), {}, t("Start from…")),
          ),
        renderForm(this.#fields, { draft: this.#draft, enter, mistakes }),
        h(
          "div",
          { class: "pk-confirm" },
          errorLine(summaryOf(mistakes, this.#fields)),
          h(
            "div",
            { class: "pk-actions" },
            this.onSavePack && this.#library(game, this.onSavePack),
            !this.hasAttribute("library") && submitButton(t("Save")),
          ),
        ),
      ),
    );
  }
}
