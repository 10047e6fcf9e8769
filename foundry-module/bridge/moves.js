/** Brings a token to where the fight has it. */

import { t } from "../ui/text.js";
import { ownWrite, STALLED_MS } from "./edits.js";
import { offTheStack } from "./history.js";

/** @param {TokenDocument} token @param {Waypoint} goal */
function isAt({ _source: { x, y, elevation } }, goal) {
  return x === goal.x && y === goal.y && elevation === (goal.elevation ?? elevation);
}

/**
 * Resolves once the move is over, has been stopped or has stalled. The move's own promise doesn't say that:
 * v13's resolves at the first region on the way, and v14's is pending for as long as a region pauses it.
 * @param {TokenDocument} token @param {Waypoint[]} waypoints
 */
async function travel(token, waypoints) {
  /** @type {(value?: unknown) => void} */
  let end = () => {};
  const ended = new Promise((resolve) => (end = resolve));
  const timer = setTimeout(end, STALLED_MS);
  const arriving = Hooks.on("moveToken", (document, { pending }) => {
    if (document === token && pending.waypoints.length === 0) end();
  });
  const stopping = Hooks.on("stopToken", (document) => void (document === token && end()));
  try {
    const options = {
      constrainOptions: { ignoreWalls: true, ignoreCost: true },
      // A scripted move doesn't look at the world's setting by itself.
      autoRotate: waypoints[0].action !== "displace" && game.settings.get("core", "tokenAutoRotate"),
      ...ownWrite(),
    };
    await Promise.race([ended, token.move(waypoints, options).then((moved) => moved && ended)]);
  } finally {
    clearTimeout(timer);
    Hooks.off("moveToken", arriving);
    Hooks.off("stopToken", stopping);
  }
}

/**
 * A walk that a region or the game system cuts short ends in a jump. Left half way, it would be taken for an edit.
 * @param {TokenDocument} token @param {Waypoint[]} waypoints
 */
export async function moveToken(token, waypoints) {
  const goal = waypoints[waypoints.length - 1];
  for (const way of [waypoints, [{ ...goal, action: "displace" }]])
    if (!isAt(token, goal)) await travel(token, way);
  if (!isAt(token, goal)) throw new Error(t("Foundry wouldn't move {name}.", { name: token.name }));
}

/** Foundry draws a combatant's moves as a trail until it sees its turn start. @param {Combatant} row */
export async function clearTrail(row) {
  if (row.token && row.parent.round > 0)
    await offTheStack("tokens", [row.token.id], () => row.clearMovementHistory());
}
