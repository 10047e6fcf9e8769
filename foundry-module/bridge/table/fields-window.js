/** Maps a rule set's values to the game system's own fields, so that token bars move. */

import { select } from "../../ui/controls.js";
import { button, h } from "../../ui/dom.js";
import { t, titled, words } from "../../ui/text.js";
import { setSetting, setting } from "../settings.js";
import { WindowFrame } from "./frame.js";
import { guarded } from "./guard.js";

/** @import { CatalogGame } from "../../ui/protocol.js" */
/** @import { Json } from "../../ui/seat.js" */
/** @import { Games } from "./games.js" */
/** @import { ViewedFight } from "./table.js" */

const MOST_ACTORS = 200;

/** @param {object | undefined} values */
const flat = (values) => foundry.utils.flattenObject({ ...values });

/** Every number that the world's actors keep, those that a bar can show first. */
function numberPaths() {
  const entries = game.actors.contents
    .slice(0, MOST_ACTORS)
    .flatMap((actor) => Object.entries(flat(actor._source.system)));
  const paths = new Set(
    entries.filter(([, value]) => Number.isFinite(value)).map(([path]) => `system.${path}`),
  );
  return [...paths].sort(
    (a, b) => Number(b.endsWith(".value")) - Number(a.endsWith(".value")) || a.localeCompare(b),
  );
}

export class FieldsWindow {
  /** @type {WindowFrame} */
  frame = new WindowFrame({
    name: "fields",
    title: () => t("Token bars"),
    icon: "fa-solid fa-heart-pulse",
    width: 440,
    draw: () => this.#draw(),
  });
  /** @type {string[]} */
  #paths = [];
  /** By rule set and value, what has been chosen but not yet saved. @type {Record<string, Record<string, string>>} */
  #chosen = {};
  #table;
  #games;

  /** @param {ViewedFight} table @param {Games} games */
  constructor(table, games) {
    this.#table = table;
    this.#games = games;
    table.watch("fields", () => this.frame.redraw());
  }

  open() {
    const { running, view } = this.#table;
    if (running && view) this.#games.choose(view.rules);
    this.#paths = numberPaths();
    this.#chosen = {};
    return this.frame.open();
  }

  /** Those that everyone has, then those of this fight alone, such as one gun's ammunition.
   * @param {CatalogGame} rules @param {Json} mapped @returns {Map<string, string>} labels, by value */
  #values({ name, forms }, mapped) {
    const { view } = this.#table;
    const gauges =
      view?.rules === name ? Object.values(view?.combatants ?? {}).flatMap((each) => each.gauges) : [];
    const labels = new Map();
    for (const value of [...(forms.mirrored ?? []), ...gauges]) {
      if (!labels.has(value.name)) labels.set(value.name, words(value.label));
    }
    for (const value of Object.keys(mapped)) if (!labels.has(value)) labels.set(value, titled(value));
    return labels;
  }

  async #save() {
    const fields = { ...setting("fields") };
    for (const [rules, chosen] of Object.entries(this.#chosen))
      fields[rules] = { ...flat(fields[rules]), ...chosen };
    await setSetting("fields", fields);
    await this.frame.close();
  }

  #draw() {
    const rules = this.#games.current;
    if (!rules) return this.#games.waiting();
    const chosen = (this.#chosen[rules.name] ??= {});
    const mapped = {
      ...flat(rules.presets[game.system.id]),
      ...flat(setting("fields")[rules.name]),
      ...chosen,
    };
    const rows = [...this.#values(rules, mapped)].map(([value, label]) => {
      // One field can't show two values.
      const free = this.#paths.filter((path) => !Object.values(mapped).includes(path));
      const options = [mapped[value], ...free].filter(Boolean).map((path) => ({ value: path, label: path }));
      /** @param {string | undefined} path */
      const choose = (path) => {
        chosen[value] = path ?? "";
        this.frame.redraw();
      };
      return h(
        "tr",
        { "data-key": value },
        h("th", { scope: "row" }, label),
        h("td", {}, select(options, mapped[value], choose, { "aria-label": label }, t("Not shown"))),
      );
    });
    return [
      h(
        "p",
        {},
        t(
          "Choose where this world's actors keep each value. A token bar on that field then moves with the fight.",
        ),
      ),
      this.#games.picker(),
      h("table", { class: "pk-grid" }, h("tbody", {}, rows)),
      h(
        "small",
        {},
        t("Foundry sends these fields to every player's browser, whether it draws the bar or not."),
      ),
      h(
        "div",
        { class: "pk-actions" },
        button(
          t("Save"),
          guarded("fields", () => this.#save()),
          { class: "pk-primary" },
        ),
      ),
    ];
  }
}
