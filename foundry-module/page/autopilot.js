/** The autopilot on the page: its settings, which this browser keeps, and its keys. */

import { USUAL_SETTINGS } from "../ui/autopilot.js";
import { recall, remember } from "./storage.js";

/** @import { Autopilot, PilotHost } from "../ui/autopilot.js" */

/** @type {PilotHost} */
export const pilotHost = {
  read: () => ({ ...USUAL_SETTINGS, ...recall("autopilot") }),
  write: (changes) => remember("autopilot", { ...pilotHost.read(), ...changes }),
};

/** @param {Autopilot} autopilot @param {KeyboardEvent} event @returns {boolean} whether the key did something */
export function pilotKey(autopilot, { key, target, repeat, ctrlKey, metaKey, altKey }) {
  if (key === "Escape") return autopilot.stop();
  const typing = /** @type {Element} */ (target).closest("input:not([type=checkbox]), select, textarea");
  if (typing || repeat || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return false;
  return (key.toLowerCase() === "g" && autopilot.take()) || (key.toLowerCase() === "p" && autopilot.toggle());
}
