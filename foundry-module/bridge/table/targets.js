/** Keeps Foundry's target and the intent's the same, whichever of them is changed. */

import { guarded, onHook } from "./guard.js";

/** @import { ViewedFight } from "./table.js" */

const lastTarget = () => [...game.user.targets].at(-1)?.document ?? null;

/** @param {ViewedFight} table */
export function registerTargets(table) {
  /** Each as it was last seen, so that following one isn't taken for a change to the other. */
  /** @type {{token: TokenDocument | null, id: string | null}} */
  const seen = { token: null, id: null };

  function followFoundry() {
    const { seat, intent, running } = table;
    if (seen.token === lastTarget()) return;
    seen.token = lastTarget();
    if (!running || !seat || !intent) return;
    intent.setTarget(seen.token && seat.idOf(seen.token));
    seen.id = intent.target;
  }

  table.watch("targeting", () => {
    const { seat, intent } = table;
    const id = intent?.target ?? null;
    if (id === seen.id || !canvas.ready) return;
    seen.id = id;
    const token = id && seat?.tokenOf(id);
    canvas.tokens.setTargets(token ? [token.id] : []);
    seen.token = lastTarget();
  });
  // Changing targets fires once for the old and once for the new.
  onHook("targetToken", (user) => void (user.isSelf && queueMicrotask(guarded("targeting", followFoundry))));
  onHook("canvasReady", () => void (seen.token = null));
}
