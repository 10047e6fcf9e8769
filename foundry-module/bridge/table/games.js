/** The rule sets, as the service describes them, and what the GM last chose among them. */

import { failureOf } from "../../ui/catalog.js";
import { select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { same } from "../../ui/draft.js";
import { t } from "../../ui/text.js";
import { MODULE, setSetting, setting } from "../settings.js";

/** @import { SavePack } from "../../ui/own-pack.js" */
/** @import { CatalogGame } from "../../ui/protocol.js" */
/** @import { Json } from "../../ui/seat.js" */
/** @import { ViewedFight } from "./table.js" */

export class Games {
  /** @type {CatalogGame[]} */
  all = [];
  /** @type {string | null} */
  error = null;
  /** @type {string | null} */
  #chosen = null;
  #table;

  /** @param {ViewedFight} table */
  constructor(table) {
    this.#table = table;
    const kept = { scope: "world", config: false, onChange: () => table.touch() };
    game.settings.register(MODULE, "rules", { ...kept, type: String, default: "" });
    // By rule set, the options that differ from its own.
    game.settings.register(MODULE, "options", { ...kept, type: Object, default: {} });
    let linked = false;
    table.watch("catalog", () => {
      const before = linked;
      linked = game.user.isGM && table.bridge.status.state === "connected";
      return linked && !before && this.load();
    });
  }

  /** The one that profiles are being written for, and that the next fight will use. @returns {CatalogGame | undefined} */
  get current() {
    const name = this.#chosen ?? game.settings.get(MODULE, "rules");
    return this.all.find((each) => each.name === name) ?? this.all[0];
  }

  /** The next fight's options. @returns {Json} */
  get options() {
    return this.current ? this.optionsOf(this.current) : {};
  }

  /** @param {CatalogGame} rules @returns {Json} */
  optionsOf({ name, default_options: defaults }) {
    const kept = Object.entries(game.settings.get(MODULE, "options")[name] ?? {});
    return { ...defaults, ...Object.fromEntries(kept.filter(([key]) => key in defaults)) };
  }

  /** @param {Json} options */
  keepOptions(options) {
    const { name = "", default_options: defaults = {} } = this.current ?? {};
    const changed = Object.fromEntries(Object.entries(options).filter(([key, value]) => !same(value, defaults[key])));
    return game.settings.set(MODULE, "options", { ...game.settings.get(MODULE, "options"), [name]: changed });
  }

  /** Saves one entry of the world's own pack. @param {string} rules @returns {SavePack} */
  saver(rules) {
    return async (section, name, entry, trial) => {
      const error = await this.#table.bridge.saveEntry(rules, section, name, entry, trial);
      if (!error && !trial) await this.load();
      return error;
    };
  }

  /** @param {string} rules @param {Json} pack the world's own, which the service has found sound */
  async keepPack(rules, pack) {
    await setSetting("packs", { ...setting("packs"), [rules]: pack });
    await this.load();
  }

  /** Makes the present choice the world's own. */
  keepChoice() {
    return game.settings.set(MODULE, "rules", this.current?.name);
  }

  /** @param {string} name */
  choose(name) {
    this.#chosen = name;
    this.#table.touch();
  }

  async load() {
    const ack = await this.#table.bridge.catalog();
    this.error = failureOf(ack);
    if (ack.ok) this.all = ack.games;
    this.#table.touch();
  }

  /** The field that chooses among them. @param {(name: string) => unknown} [choose] */
  picker(shown = this.current?.name, choose = (name) => this.choose(name)) {
    const options = this.all.map(({ name, title }) => ({ value: name, label: title }));
    return h(
      "label",
      { class: "pk-field" },
      h("span", { class: "pk-label" }, t("Rule set")),
      select(options, shown, choose, { "aria-label": t("Rule set") }),
    );
  }

  /** What a window shows until they have come. */
  waiting() {
    return [
      h("phasekeeper-status", { ".seat": this.#table.bridge }),
      h("p", { class: "pk-muted" }, this.error ?? t("The rule sets come from the service.")),
    ];
  }
}
