/** The GM's own weapons and profiles: a pack for each game, kept in this browser and given to new fights. */

import { failureOf } from "../ui/catalog.js";
import { errorLine, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { t, titled, words } from "../ui/text.js";
import { recall, remember } from "./storage.js";

/** @import { CatalogGame } from "../ui/protocol.js" */
/** @import { Json } from "../ui/seat.js" */
/** @import { Service } from "./service.js" */

/** @param {string} rules @returns {Json[]} */
export function ownPacks(rules) {
  const pack = recall(`pack.${rules}`);
  return pack ? [pack] : [];
}

/** @param {Element} opener @param {Service} service @param {CatalogGame} game as the catalog has it, with no packs */
export async function openLibrary(opener, service, game) {
  const rules = game.name;
  const blank = {};
  /** @type {string | null} */
  let error = null;

  /** Keeps a pack, if the service finds nothing wrong with it. @param {Json} pack */
  async function keep(pack) {
    const ack = await service.request("catalog", { rules, packs: [pack] });
    if (!ack.ok) return failureOf(ack);
    [game] = ack.games;
    const kept = remember(`pack.${rules}`, pack);
    error = kept ? null : t("This browser keeps nothing, so these last only until the page is closed.");
    dialog.redraw();
    return null;
  }

  /** @param {string} section @param {string} name @param {Json | undefined} entry undefined removes it */
  function change(section, name, entry) {
    const [pack = {}] = ownPacks(rules);
    return keep({ ...pack, [section]: { ...pack[section], [name]: entry } });
  }

  /** @param {string} section @param {string} name @param {Json} entry */
  function chip(section, name, entry) {
    const label = entry.name || titled(name);
    const remove = async () => {
      error = await change(section, name, undefined);
      dialog.redraw();
    };
    return button(`${label} ×`, remove, { "aria-label": t("Delete {name}", { name: label }) });
  }

  const dialog = openDialog(
    opener,
    t("{game}: your weapons and profiles", { game: words(game.title) }),
    () => [
      h("small", {}, t("They are kept in this browser, and every new fight of this game has them.")),
      h(
        "div",
        { class: "pk-row" },
        Object.entries(ownPacks(rules)[0] ?? {}).map(([section, entries]) =>
          Object.entries(entries).map(([name, entry]) => entry && chip(section, name, entry)),
        ),
      ),
      errorLine(error),
      h("phasekeeper-profile", { library: true, ".onSavePack": change, ".game": game, ".value": blank }),
    ],
  );
  error = (await keep(ownPacks(rules)[0] ?? {})) ?? error;
  dialog.redraw();
}
