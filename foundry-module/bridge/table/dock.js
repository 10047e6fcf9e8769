/** The strip over the top of the map: the link's state, "you're up", and the board when it is docked. */

import { button, h, patch } from "../../ui/dom.js";
import { t, words } from "../../ui/text.js";
import { MODULE } from "../settings.js";
import { keepKeys } from "./frame.js";

/** @import { FightWindow } from "./fight-window.js" */
/** @import { ViewedFight } from "./table.js" */

/** @returns {boolean} */
export function isDocked() {
  return game.settings.get(MODULE, "docked");
}

/** @param {boolean} docked */
export function setDocked(docked) {
  return game.settings.set(MODULE, "docked", docked);
}

/** @param {ViewedFight} table @param {FightWindow} fight @param {() => unknown} pair */
export function registerDock(table, fight, pair) {
  const onChange = () => table.touch();
  game.settings.register(MODULE, "docked", {
    scope: "client",
    config: false,
    type: Boolean,
    default: false,
    onChange,
  });
  const dock = h("aside", {
    id: "phasekeeper-dock",
    class: "phasekeeper pk-dock",
    "aria-label": "Phasekeeper",
    onkeydown: keepKeys,
    "onphasekeeper-turn": () => fight.open(),
  });

  table.watch("dock", () => {
    const { seat, running, status, bridge } = table;
    const unpaired = game.users.activeGM?.isSelf && !bridge.paired;
    const chip = button(
      [h("span", {}, "Phasekeeper"), " ", h("phasekeeper-status", { ".seat": table })],
      () => (unpaired ? pair() : fight.toggle()),
      { class: "pk-dock-button", title: status.reason ? words(status.reason) : t("Show or hide the window") },
    );
    patch(
      dock,
      chip,
      running && [
        h("phasekeeper-notice", { ".seat": seat }),
        isDocked() && h("phasekeeper-board", { ".seat": seat, compact: true }),
      ],
    );
    if (dock.isConnected) return;
    const top = document.getElementById("ui-top");
    dock.classList.toggle("pk-dock-adrift", !top);
    (top ?? document.body).append(dock);
  });
}
