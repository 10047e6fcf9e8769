/** What people see of Phasekeeper in Foundry. */

import { registerAutopilot } from "./autopilot.js";
import { registerTokenBadges, registerTrackerBadges } from "./badges.js";
import { Brush } from "./brush.js";
import {
  registerSceneControls,
  registerSettingsMenus,
  registerSheetButtons,
  registerTokenHud,
} from "./buttons.js";
import { registerDisputes } from "./disputes.js";
import { registerDock } from "./dock.js";
import { registerEffects } from "./effects.js";
import { FieldsWindow } from "./fields-window.js";
import { FightWindow } from "./fight-window.js";
import { Games } from "./games.js";
import { guarded } from "./guard.js";
import { registerKeys } from "./keys.js";
import { PackWindow } from "./pack-window.js";
import { PairingWindow } from "./pairing-window.js";
import { ProfileWindow } from "./profile-window.js";
import { SelfCheck } from "./self-check.js";
import { registerStage } from "./stage.js";
import { StartForm } from "./start.js";
import { ViewedFight } from "./table.js";
import { registerTargets } from "./targets.js";
import { registerWallCover } from "./walls.js";

/** @import { Bridge } from "../bridge.js" */
/** @import { Doors } from "./fight-window.js" */

/** Called in `init`. @param {Bridge} bridge */
export function registerTable(bridge) {
  const table = new ViewedFight(bridge);
  const games = new Games(table);
  const pairing = new PairingWindow(table, (rules) => {
    games.choose(rules);
    return fight.openAfresh();
  });
  const fields = new FieldsWindow(table, games);
  const profiles = new ProfileWindow(table, games, () => fields.open());
  const pack = new PackWindow(table, games);
  const selfCheck = new SelfCheck(bridge);
  const brush = new Brush(table);
  /** @type {Doors} */
  const doors = {
    profile: (holders) => profiles.open(holders),
    pairing: () => pairing.frame.open(),
    fields: () => fields.open(),
    pack: () => pack.frame.open(),
    selfCheck: () => selfCheck.open(),
  };
  /** @type {FightWindow} */
  const fight = new FightWindow(table, new StartForm(table, games, profiles), doors);

  const parts = {
    dock: () => registerDock(table, fight, doors.pairing),
    stage: () => registerStage(table),
    autopilot: () => registerAutopilot(table, () => fight.frame.isOpen),
    questions: () => registerDisputes(table),
    targeting: () => registerTargets(table),
    badges: () => registerTokenBadges(table),
    tracker: () => registerTrackerBadges(table, () => fight.openAfresh()),
    controls: () =>
      registerSceneControls(table, { ...doors, fight: () => fight.toggle(), brush: () => brush.toggle() }),
    hud: () => registerTokenHud(table, doors),
    sheets: () => registerSheetButtons(doors),
    menus: () => registerSettingsMenus(doors),
    effects: registerEffects,
    walls: registerWallCover,
    keys: () => registerKeys(table, () => fight.toggle()),
  };
  for (const [part, register] of Object.entries(parts)) guarded(part, register)();
}
