/** The autopilot in Foundry. It works only on the fight that its GM is looking at. */

import { t } from "../../ui/text.js";
import { notify } from "../notices.js";
import { setSetting, setting } from "../settings.js";

/** @import { Autopilot, PilotHost } from "../../ui/autopilot.js" */
/** @import { SettingName } from "../settings.js" */
/** @import { ViewedFight } from "./table.js" */

/** @type {PilotHost} */
const HOST = {
  read: () => ({ suggests: setting("suggests"), pace: setting("pace") }),
  write: (changes) =>
    Promise.all(Object.entries(changes).map(([name, value]) => setSetting(/** @type {SettingName} */ (name), value))),
};

/** @param {ViewedFight} table @param {() => boolean} isWindowOpen */
export function registerAutopilot(table, isWindowOpen) {
  /** @type {Autopilot | null} */
  let hosted = null;
  let [settings, runs] = ["", 0];
  table.watch("autopilot", () => {
    const [pilot, now] = [game.user.isGM ? (table.intent?.autopilot ?? null) : null, JSON.stringify(HOST.read())];
    if (hosted && hosted !== pilot) hosted.host = null;
    if (pilot && (pilot !== hosted || now !== settings)) pilot.host = HOST;
    const why = hosted && hosted.runs > runs && !hosted.running && hosted.whyStopped;
    if (why && !isWindowOpen()) notify(t("Stopped. {why}", { why }), "info");
    [hosted, settings, runs] = [pilot, now, pilot?.runs ?? 0];
  });
}
