/** The GM's own weapons, powers and profiles: a pack for each game, kept in this browser and given to new fights. */

import { problemOf } from "../ui/catalog.js";
import { errorLine, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { problemWords } from "../ui/mistakes.js";
import { tickedPacks } from "../ui/optional-packs.js";
import { deleteEntry, entryLabel, withEntry } from "../ui/own-pack.js";
import { packButtons, sectionTitle } from "../ui/pack-files.js";
import { editorOf } from "../ui/shelves.js";
import { t, words } from "../ui/text.js";
import { ownPacks } from "./packs.js";
import { remember } from "./storage.js";

/** @import { SavePack } from "../ui/own-pack.js" */
/** @import { ProfileEditor } from "../ui/profile.js" */
/** @import { CatalogGame } from "../ui/protocol.js" */
/** @import { Json } from "../ui/seat.js" */
/** @import { Service } from "./service.js" */

/** @param {Element} opener @param {Service} service @param {CatalogGame} game as the catalog has it, with no packs */
export async function openLibrary(opener, service, game) {
  const { name: rules, pack: builtIn } = game;
  const blank = {};
  /** @type {string | null} */
  let error = null;

  /** Keeps a pack, if the service finds nothing wrong with it. @param {Json} pack */
  async function keep(pack, trial = false) {
    const ack = await service.request("catalog", { rules, packs: [pack, ...tickedPacks(game.optional_packs)] });
    if (!ack.ok || trial) return problemOf(ack);
    [game] = ack.games;
    const kept = remember(`pack.${rules}`, pack);
    error = kept ? null : t("This browser keeps nothing, so these last only until the page is closed.");
    dialog.redraw();
    return null;
  }

  /** @type {SavePack} */
  const change = (section, key, entry, trial) =>
    keep(withEntry(ownPacks(rules)[0], builtIn, section, key, entry), trial);

  /** @param {string} section @param {string} key @param {Json} entry */
  function chip(section, key, entry) {
    const name = entryLabel(key, entry);
    const consequence = entry
      ? t("{name} is deleted for good. Fights already begun keep it.", { name })
      : t("The game's own comes back.");
    const remove = () => deleteEntry(opener, ownPacks(rules)[0], section, key, consequence, change);
    const editor = () => /** @type {ProfileEditor} */ (dialog.element.querySelector("phasekeeper-profile"));
    const edit = section === "profiles" ? () => editor().edit(key) : editorOf(opener, game, section, key, change);
    const [editing, deleting] = [t("Edit {name}", { name }), t("Delete {name}", { name })];
    return h(
      "span",
      { class: "pk-split", "data-key": `${section} ${key}` },
      entry && edit
        ? button(name, edit, { "aria-label": editing, title: editing })
        : button(entry ? name : t("{name} (removed)", { name }), () => {}, { disabled: true, title: t("To change it, import it again.") }),
      button("×", remove, { "aria-label": deleting, title: deleting }),
    );
  }

  const dialog = openDialog(
    opener,
    game.forms.powers
      ? t("{game}: your weapons, powers and profiles", { game: words(game.title) })
      : t("{game}: your weapons and profiles", { game: words(game.title) }),
    () => [
      h("small", {}, t("They are kept in this browser, and every new fight of this game has them.")),
      packButtons(opener, {
        rules,
        title: t("My {game} pack", { game: words(game.title) }),
        request: service.request.bind(service),
        own: () => ownPacks(rules)[0] ?? {},
        keep: (pack) => keep(pack).then(problemWords),
      }),
      Object.entries(ownPacks(rules)[0] ?? {}).map(([section, entries]) => {
        const chips = Object.entries(entries).map(([key, entry]) => chip(section, key, entry));
        return chips.length > 0 && h("div", { class: "pk-row" }, h("small", {}, sectionTitle(section)), chips);
      }),
      errorLine(error),
      h("phasekeeper-profile", { library: true, ".onSavePack": change, ".game": game, ".value": blank }),
    ],
  );
  error = problemWords(await keep(ownPacks(rules)[0] ?? {})) ?? error;
  dialog.redraw();
}
