/** The weapons, powers and ready-made profiles that were made in this world or imported into it. */

import { button, h } from "../../ui/dom.js";
import { deleteEntry, entryLabel } from "../../ui/own-pack.js";
import { packButtons, sectionTitle } from "../../ui/pack-files.js";
import { editorOf, shelfButtons, shelvesOf } from "../../ui/shelves.js";
import { t } from "../../ui/text.js";
import { worldPack } from "../settings.js";
import { WindowFrame } from "./frame.js";

/** @import { CatalogGame } from "../../ui/protocol.js" */
/** @import { Games } from "./games.js" */
/** @import { ViewedFight } from "./table.js" */

/** @param {Element} opener @param {Games} games @param {CatalogGame} rules */
export function ownEntries(opener, games, rules) {
  const [pack, save] = [worldPack(rules.name), games.saver(rules.name)];
  const rows = Object.entries(pack).flatMap(([section, entries]) =>
    Object.entries(entries).map(([key, entry]) => {
      const name = entryLabel(key, entry);
      const consequence = entry ? t("A token that uses {name} will need another.", { name }) : t("The game's own comes back.");
      const remove = () => deleteEntry(opener, pack, section, key, consequence, save);
      const edit = editorOf(opener, rules, section, key, save);
      return h(
        "li",
        { "data-key": `${section} ${key}` },
        h("span", { class: "pk-grow" }, name, h("small", {}, entry ? sectionTitle(section) : t("Removed from the game"))),
        edit && button(t("Edit…"), edit, { "aria-label": t("Edit {name}", { name }) }),
        button(t("Delete"), remove, { class: "pk-danger", "aria-label": t("Delete {name}", { name }) }),
      );
    }),
  );
  return rows.length > 0 && h("ul", { class: "pk-tokens" }, rows);
}

export class PackWindow {
  /** @type {WindowFrame} */
  frame = new WindowFrame({
    name: "pack",
    title: () => t("This world's pack"),
    icon: "fa-solid fa-box-open",
    width: 460,
    draw: () => this.#draw(),
  });
  #table;
  #games;

  /** @param {ViewedFight} table @param {Games} games */
  constructor(table, games) {
    this.#table = table;
    this.#games = games;
    table.watch("pack", () => this.frame.redraw());
  }

  #draw() {
    const [games, { root }] = [this.#games, this.frame];
    const rules = games.current;
    if (!rules) return games.waiting();
    const { name } = rules;
    return [
      games.picker(),
      h("small", {}, t("Your own weapons, powers and ready-made profiles. Every new fight in this world has them.")),
      packButtons(root, {
        rules: name,
        title: game.world.title,
        request: (event, payload) => this.#table.bridge.request(event, payload),
        own: () => worldPack(name),
        keep: (pack) => games.keepPack(name, pack).then(() => null),
      }),
      ownEntries(root, games, rules),
      h(
        "div",
        { class: "pk-row" },
        shelvesOf(rules).map((shelf) => shelfButtons(root, shelf, games.saver(name), () => this.frame.redraw())),
      ),
    ];
  }
}
