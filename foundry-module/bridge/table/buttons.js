/** The ways in: the scene controls, the token HUD, actors' sheets and the settings. */

import { h } from "../../ui/dom.js";
import { byHandSwitch, groupAmbush } from "../../ui/npc-play.js";
import { findOffer } from "../../ui/offers.js";
import { ridingAction } from "../../ui/riding.js";
import { t } from "../../ui/text.js";
import { notify } from "../notices.js";
import { labelled, MODULE } from "../settings.js";
import { guarded, onHook } from "./guard.js";

/** @import { Doors } from "./fight-window.js" */
/** @import { ViewedFight } from "./table.js" */

const PROFILE_ICON = "fa-solid fa-id-card";

const selected = () => canvas.tokens.controlled.map((token) => token.document);

/** @param {ViewedFight} table @param {Doors & {fight(): unknown, brush(): unknown}} doors */
export function registerSceneControls(table, doors) {
  const profile = () =>
    selected().length > 0 ? doors.profile(selected()) : notify(t("Select some tokens first."), "info");
  onHook("getSceneControlButtons", ({ tokens: { tools } }) => {
    /** @param {string} name @param {string} title @param {string} icon @param {() => unknown} act */
    const add = (name, title, icon, act, visible = game.user.isGM) => {
      const order = Object.keys(tools).length;
      tools[name] = {
        name,
        title,
        icon,
        order,
        button: true,
        visible,
        onChange: guarded(name, () => void act()),
      };
    };
    add("phasekeeper", "Phasekeeper", "fa-solid fa-clock", doors.fight, true);
    add("phasekeeperProfile", t("Profile for the selected tokens"), PROFILE_ICON, profile);
    add("phasekeeperBrush", t("Cover brush"), "fa-solid fa-paintbrush", doors.brush);
  });
  // They were first drawn before the user's language had loaded.
  table.addEventListener(
    "change",
    guarded("controls", () => ui.controls.render({ reset: true })),
    { once: true },
  );
}

/** @param {ViewedFight} table @param {Doors} doors */
export function registerTokenHud(table, doors) {
  /** @type {{token: TokenDocument, element: HTMLElement, seq: number | undefined} | null} */
  let drawn = null;
  /** @param {TokenDocument} token @param {HTMLElement} element */
  const draw = (token, element) => {
    drawn = { token, element, seq: table.seat?.seq };
    for (const old of element.querySelectorAll(".pk-hud")) old.remove();
    if (!game.user.isGM) return;
    /** @param {string} label @param {string} icon @param {() => unknown} onclick */
    const add = (label, icon, onclick) => {
      const attributes = {
        type: "button",
        class: "control-icon pk-hud",
        "aria-label": label,
        "data-tooltip": label,
        onclick,
      };
      (element.querySelector(".col.left") ?? element).append(
        h("button", attributes, h("i", { class: icon })),
      );
    };
    add(t("Phasekeeper profile"), PROFILE_ICON, () =>
      doors.profile(selected().includes(token) ? selected() : [token]),
    );
    const id = table.seat?.idOf(token);
    const ambush = id && findOffer(table.view, "ambush", id);
    if (ambush) add(t("Ambush"), "fa-solid fa-user-ninja", () => table.intent?.send(ambush.command));
    const together = id && groupAmbush(table.view, id);
    if (together) add(t("Ambush with its group"), "fa-solid fa-users", () => table.intent?.send(together.command));
    const hand = id && byHandSwitch(table.view, id);
    if (hand) add(hand.label, hand.byHand ? "fa-solid fa-robot" : "fa-solid fa-hand", () => table.intent?.send(hand.command));
    const riding = id && table.intent && ridingAction(table.intent, id);
    if (riding) add(riding.label, "fa-solid fa-horse", () => riding.act(element));
  };
  onHook("renderTokenHUD", ({ object }, element) => draw(object.document, element));
  // An open HUD isn't rendered again when only the fight has changed.
  table.watch("hud", () => {
    if (drawn?.element.isConnected && drawn.seq !== table.seat?.seq) draw(drawn.token, drawn.element);
  });
}

/** A system's sheets may be of either generation, and each has a hook of its own. @param {Doors} doors */
export function registerSheetButtons(doors) {
  /** @param {Actor} actor */
  const entry = (actor) => ({ icon: PROFILE_ICON, open: () => doors.profile([actor.token ?? actor]) });
  onHook("getHeaderControlsActorSheetV2", (sheet, controls) => {
    if (!game.user.isGM || controls.some(({ action }) => action === "phasekeeperProfile")) return;
    const { icon, open } = entry(sheet.document);
    controls.push({ action: "phasekeeperProfile", label: t("Phasekeeper profile"), icon, onClick: open });
  });
  onHook("getActorSheetHeaderButtons", (sheet, buttons) => {
    const { icon, open } = entry(sheet.document);
    if (game.user.isGM)
      buttons.unshift({ class: "pk-sheet-button", label: t("Profile"), icon, onclick: open });
  });
}

/** @param {Doors} doors */
export function registerSettingsMenus(doors) {
  /** @param {string} key @param {string} icon @param {() => string} name @param {() => unknown} open */
  const add = (key, icon, name, open) => {
    /** Foundry renders a new one of these for each click. */
    class Opener extends foundry.applications.api.ApplicationV2 {
      async render() {
        await open();
        return this;
      }
    }
    const menu = labelled({ icon, type: Opener, restricted: true }, { name, label: () => t("Open") });
    game.settings.registerMenu(MODULE, key, menu);
  };
  add("pairingMenu", "fa-solid fa-link", () => t("Pair with the service"), doors.pairing);
  add("packMenu", "fa-solid fa-box-open", () => t("This world's pack"), doors.pack);
  add("fieldsMenu", "fa-solid fa-heart-pulse", () => t("Token bars"), doors.fields);
  add("selfCheckMenu", "fa-solid fa-stethoscope", () => t("Self-check"), doors.selfCheck);
}
