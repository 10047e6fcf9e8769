/** The fight after this one, with its survivors. */

import { failureOf } from "../ui/catalog.js";
import { errorLine, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { begin, fromFile } from "./beginning.js";
import { fileButton } from "./opening.js";
import { chosenPacks, ownPacks, packChoice } from "./packs.js";

/** @import { Json, View } from "../ui/seat.js" */
/** @import { Service } from "./service.js" */

/** The PCs, unplaced. @param {View} view @param {Json} combatants the next fight's */
function partyOf(view, combatants) {
  const party = Object.entries(view.combatants)
    .filter(([, { kind }]) => kind === "pc")
    .map(([id, { name }]) => {
      const { at: _at, offset: _offset, level: _level, elevation: _elevation, ...pc } = combatants[id];
      return [id, { ...pc, name }];
    });
  return Object.fromEntries(party);
}

/** @param {string} name @param {string} about */
function way(name, about) {
  return [h("span", {}, name), " ", h("small", {}, about)];
}

/** @param {Element} opener @param {Service} service @param {string} encounter @param {View} view */
export async function beginNext(opener, service, encounter, view) {
  const { rules } = view;
  const catalog = await service.request("catalog", { rules });
  const optional = catalog.ok ? catalog.games[0].optional_packs : [];
  const packsNow = () => [...ownPacks(rules), ...chosenPacks(rules, optional)];
  const ask = () => service.request("sequel", { encounter, packs: packsNow() });
  // A button goes by the latest ticks, even if it is pressed before they are answered.
  let latest = ask();
  let shown = await latest;
  let error = failureOf(shown);

  const again = async () => {
    const ack = await latest;
    error = failureOf(ack.ok ? await begin(service, ack.scenario, [], { from: encounter }) : ack);
    dialog.redraw();
  };
  /** @type {Parameters<typeof fileButton>[1]} */
  const elsewhere = async (...file) => {
    const ack = await latest;
    if (!ack.ok) return failureOf(ack);
    const { title: _title, map: _map, combatants, ...kept } = ack.scenario;
    return fromFile(service, { encounter, kept, packs: packsNow(), party: partyOf(view, combatants) })(...file);
  };
  const ticked = async () => {
    latest = ask();
    await latest;
    shown = await latest;
    error = failureOf(shown);
    dialog.redraw();
  };

  const look = "pk-option";
  const dialog = openDialog(opener, t("Next fight"), () => [
    shown.ok && [
      h(
        "p",
        {},
        t(
          "The PCs keep their wounds until they rest. The packs, the options and your corrections to profiles are kept too.",
        ),
      ),
      packChoice(rules, shown.optional_packs, ticked),
      shown.warnings.map((warning) => h("p", { class: "pk-warn" }, warning)),
      h(
        "div",
        { class: "pk-options" },
        button(way(t("Same place"), t("The same map and combatants.")), again, { class: look }),
        fileButton(way(t("Somewhere else…"), t("Open a scenario or a map file.")), elsewhere, { look, multiple: true }),
        fileButton(way(t("From a compendium…"), t("Open its folder.")), elsewhere, { look, folder: true }),
      ),
    ],
    errorLine(error),
  ]);
}
