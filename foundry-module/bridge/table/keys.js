/** Keybindings. One with nothing to do lets its key go on to Foundry and to other modules. */

import { findOffer } from "../../ui/offers.js";
import { t } from "../../ui/text.js";
import { labelled, MODULE } from "../settings.js";
import { guarded } from "./guard.js";
import { isOnMap } from "./pointer.js";

/** @import { Role } from "../../ui/seat.js" */
/** @import { ViewedFight } from "./table.js" */

/** Not while it is being typed in, nor in any window or dialog but ours. @param {Element} control @param {boolean} running */
function givesUpFocus(control, running) {
  if (control.closest(".phasekeeper:not(dialog, dialog *)"))
    return control.matches("button, summary, select, [type=checkbox], [type=radio]");
  return running && control.matches("button") && !control.closest("dialog, .application, .window-app");
}

/** @param {ViewedFight} table @param {() => unknown} toggleWindow */
export function registerKeys(table, toggleWindow) {
  /** @param {string} action @param {() => string} name @param {string} keys @param {() => unknown} press truthy if it acted */
  function bind(action, name, keys, press) {
    const [key, ...modifiers] = keys.split("+").reverse();
    const binding = {
      editable: [{ key, modifiers }],
      // Foundry's own Escape would close the window before this one could cancel the form.
      precedence: CONST.KEYBINDING_PRECEDENCE.PRIORITY,
      onDown: guarded(action, () => Boolean(press())),
    };
    game.keybindings.register(MODULE, action, labelled(binding, { name }));
  }

  /** @param {Role} role */
  function take(role) {
    const offer = findOffer(table.view, role);
    return offer && table.intent?.send(offer.command);
  }

  function confirm() {
    // Enter on a button is that button's.
    const taken =
      document.activeElement?.matches("button, summary, a") || document.querySelector("dialog[open]");
    return !taken && table.intent?.engaged && table.intent.open && table.intent.confirm();
  }

  const pilot = () => (document.querySelector("dialog[open]") ? null : table.intent?.autopilot);

  bind("window", () => t("Show or hide the window"), "KeyK", toggleWindow);
  bind("confirm", () => t("Confirm the attack or move"), "Enter", confirm);
  bind(
    "cancel",
    () => t("Cancel the attack or move"),
    "Escape",
    () => pilot()?.stop() || (table.intent?.engaged && table.intent.cancel()),
  );
  bind(
    "actNow",
    () => t("Act Now"),
    "KeyN",
    () => take("release"),
  );
  bind("suggestion", () => t("Take the suggestion"), "KeyG", () => pilot()?.take());
  bind("autopilot", () => t("Play the NPCs, or stop"), "KeyP", () => pilot()?.toggle());
  bind(
    "undo",
    () => t("Undo"),
    "Shift+KeyZ",
    () => take("undo"),
  );
  bind(
    "redo",
    () => t("Redo"),
    "Shift+KeyY",
    () => take("redo"),
  );

  // A control that kept the focus would take the keys meant for the map: T to target, and Enter to confirm.
  addEventListener("pointerover", (event) => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    if (focused && isOnMap(event) && givesUpFocus(focused, table.running)) focused.blur();
  });
}
