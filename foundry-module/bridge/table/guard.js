/** Keeps a part that fails, as on a Foundry or a system that differs, from taking the others with it. */

import { t } from "../../ui/text.js";
import { notify } from "../notices.js";

/** The first failure of each part, for the self-check. @type {Map<string, string>} */
export const faults = new Map();

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @template {unknown[]} A @template R
 * @param {string} part @param {(...args: A) => R} act
 * @returns {(...args: A) => R | undefined}
 */
export function guarded(part, act) {
  /** @param {unknown} error */
  const failed = (error) => {
    if (faults.has(part)) return undefined;
    faults.set(part, messageOf(error));
    console.error(`Phasekeeper: ${part} failed.`, error);
    if (game.ready && faults.size === 1) notify(t("Something couldn't be shown. The self-check says what."));
    return undefined;
  };
  return (...args) => {
    try {
      const result = act(...args);
      return result instanceof Promise ? /** @type {R} */ (result.catch(failed)) : result;
    } catch (error) {
      return failed(error);
    }
  };
}

/** @template {keyof HookEvents} Name @param {Name} hook @param {HookEvents[Name]} listener */
export function onHook(hook, listener) {
  const safe = guarded(hook, /** @type {(...args: any[]) => any} */ (listener));
  return Hooks.on(hook, /** @type {HookEvents[Name]} */ (safe));
}
