/** @import { Offer, TargetOutlook } from "./protocol.js" */
/** @import { Command, Json } from "./seat.js" */

/** @param {Command} command @param {TargetOutlook} standing */
function occasion({ actor }, { distance }) {
  return `${actor} ${distance <= 1 ? "close" : "far"}`;
}

/** An attack starts from the weapons that its actor last used at that sort of distance. */
export class Habits {
  /** @type {Map<string, {weapon?: string, second?: string}>} */
  #last = new Map();

  /** @param {Command} command @param {TargetOutlook | undefined} standing the survey's entry for its target */
  learn(command, standing) {
    const { weapon, second } = command;
    if (standing) this.#last.set(occasion(command, standing), { weapon, second });
  }

  /** @param {Offer} offer @param {TargetOutlook | undefined} standing @returns {Json} */
  suggest({ command }, standing) {
    const used = standing ? (this.#last.get(occasion(command, standing)) ?? {}) : {};
    const names = Object.entries(used).filter(([, name]) => name);
    return names.every(([, name]) => name && standing?.weapons[name]) ? Object.fromEntries(names) : {};
  }
}
