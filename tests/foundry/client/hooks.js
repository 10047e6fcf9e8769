/** Foundry's hooks: never awaited, and an error in one is logged and goes no further. */

import { strict } from "./strict.js";

const TYPES = [
  ...["Actor", "ChatMessage", "Combat", "Combatant", "Scene", "Token", "Wall", "ActiveEffect"],
  ...["Region", "RegionBehavior"],
];

/** The hooks that the stand-in fires. Listening for any other throws. */
export const knownHooks = new Set([
  ...["init", "i18nInit", "setup", "ready", "userConnected", "canvasReady", "renderCombatTracker"],
  ...["combatStart", "combatTurn", "combatTurnChange", "preMoveToken", "moveToken", "stopToken"],
  ...["turn", "outcome", "defeat", "end"].map((name) => `phasekeeper.${name}`),
  ...TYPES.flatMap((type) =>
    ["preCreate", "preUpdate", "preDelete", "create", "update", "delete"].map((verb) => verb + type),
  ),
]);

const listeners = new Map();
let lastId = 0;

function run(name, args, stoppable) {
  for (const [id, { hook, listener, once }] of [...listeners]) {
    if (hook !== name) continue;
    if (once) listeners.delete(id);
    try {
      if (listener(...args) === false && stoppable) return false;
    } catch (error) {
      console.error(`Error in the ${name} hook: ${error.stack}`);
    }
  }
  return true;
}

function listen(hook, listener, once) {
  if (!knownHooks.has(hook)) throw new Error(`The stand-in doesn't model the hook ${hook}`);
  listeners.set(++lastId, { hook, listener, once });
  return lastId;
}

export const Hooks = strict("Hooks", {
  get events() {
    return Object.groupBy(listeners.values(), ({ hook }) => hook);
  },
  on: (hook, listener) => listen(hook, listener, false),
  once: (hook, listener) => listen(hook, listener, true),
  off: (_hook, id) => void listeners.delete(id),
  call: (hook, ...args) => run(hook, args, true),
  callAll: (hook, ...args) => run(hook, args, false),
});
