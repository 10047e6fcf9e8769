/** Brings a token to where the fight has it. */

import { t } from "../ui/text.js";
import { ownWrite, STALLED_MS } from "./edits.js";
import { MODULE } from "./settings.js";

/** @param {TokenDocument} token @param {Waypoint} goal @param {Data} [update] that is about to be made */
function arrives(token, goal, { x = token._source.x, y = token._source.y } = {}) {
  return x === goal.x && y === goal.y;
}

/**
 * Resolves once the move is over, has been stopped or has stalled. The move's own promise doesn't say that:
 * v13's resolves at the first region on the way, and v14's is pending for as long as a region pauses it.
 * @param {TokenDocument} token @param {Waypoint[]} waypoints @param {Data} flags
 */
async function travel(token, waypoints, flags) {
  const goal = waypoints[waypoints.length - 1];
  /** @type {(value?: unknown) => void} */
  let end = () => {};
  const ended = new Promise((resolve) => (end = resolve));
  const timer = setTimeout(end, STALLED_MS);
  // A move takes no other changes, so the stamp joins the update that brings the token to its goal.
  const stamping = Hooks.on("preUpdateToken", (document, update, options) => {
    if (document === token && options[MODULE] && arrives(token, goal, update))
      update.flags = { ...update.flags, ...structuredClone(flags) };
  });
  const arriving = Hooks.on("moveToken", (document, { pending }) => {
    if (document === token && pending.waypoints.length === 0) end();
  });
  const stopping = Hooks.on("stopToken", (document) => void (document === token && end()));
  try {
    const options = { constrainOptions: { ignoreWalls: true, ignoreCost: true }, ...ownWrite() };
    await Promise.race([ended, token.move(waypoints, options).then((moved) => moved && ended)]);
  } finally {
    clearTimeout(timer);
    Hooks.off("preUpdateToken", stamping);
    Hooks.off("moveToken", arriving);
    Hooks.off("stopToken", stopping);
  }
}

/**
 * A walk that a region or the game system cuts short ends in a jump. Left half way, it would be taken for an edit.
 * @param {TokenDocument} token @param {Waypoint[]} waypoints @param {Data} flags are written as it arrives
 */
export async function moveToken(token, waypoints, flags) {
  const goal = waypoints[waypoints.length - 1];
  for (const way of [waypoints, [{ ...goal, action: "displace" }]])
    if (!arrives(token, goal)) await travel(token, way, flags);
  if (!arrives(token, goal)) throw new Error(t("Foundry wouldn't move {name}.", { name: token.name }));
}
