import { AutopilotBar } from "./autopilot-bar.js";
import { BattleBoard } from "./boards/battle.js";
import { TacticsBoard } from "./boards/tactics.js";
import { CombatClock } from "./clock.js";
import { DeckView } from "./decks.js";
import { ReportLog } from "./log.js";
import { TurnNotice } from "./notice.js";
import { ActionPanel } from "./panel.js";
import { ProfileEditor } from "./profile.js";
import { Roster } from "./roster.js";
import { LinkStatus } from "./status.js";
import { GameBoard, WholeTable } from "./table.js";
import { FightTools } from "./tools.js";

/** @type {Record<string, CustomElementConstructor>} */
const ELEMENTS = {
  "phasekeeper-autopilot": AutopilotBar,
  "phasekeeper-battle": BattleBoard,
  "phasekeeper-board": GameBoard,
  "phasekeeper-clock": CombatClock,
  "phasekeeper-decks": DeckView,
  "phasekeeper-log": ReportLog,
  "phasekeeper-notice": TurnNotice,
  "phasekeeper-panel": ActionPanel,
  "phasekeeper-profile": ProfileEditor,
  "phasekeeper-roster": Roster,
  "phasekeeper-status": LinkStatus,
  "phasekeeper-table": WholeTable,
  "phasekeeper-tactics": TacticsBoard,
  "phasekeeper-tools": FightTools,
};

/** Safe to call more than once. */
export function defineElements() {
  for (const [tag, element] of Object.entries(ELEMENTS)) {
    if (customElements.get(tag)) continue;
    // Firefox strips the prototype of an element that moves to another window, as when Foundry detaches one.
    element.prototype.adoptedCallback = function () {
      Object.setPrototypeOf(this, element.prototype);
    };
    customElements.define(tag, element);
  }
}
