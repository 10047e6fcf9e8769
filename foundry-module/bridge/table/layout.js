/** Where a scene's cells and levels are, with no fight on it. */

import { reasonOf } from "../../ui/text.js";

/** @import { Json } from "../../ui/seat.js" */
/** @import { Bridge } from "../bridge.js" */
/** @import { Layout } from "./painter.js" */

/**
 * Asks the service, which reads every kind of grid.
 * @param {Bridge} bridge @param {Json} scene as `readScene` gives it
 * @returns {Promise<Layout & {size: [number, number]}>} and throws the reason, if it can't be read
 */
export async function layoutOf(bridge, scene) {
  const text = JSON.stringify({ ...scene, walls: [], tokens: [], regions: [], flags: { core: scene.flags.core } });
  const ack = await bridge.ask({ want: "event", event: "open", payload: { text, name: "scene.json" } });
  if (!ack.ok) throw new Error(reasonOf(ack.error));
  return ack.scenario.map;
}

/** The level being viewed, on a scene that has more than one. @param {Scene} scene */
export function levelOf(scene) {
  return scene._source.levels?.length > 1 ? canvas.level?.id : undefined;
}

/** @param {{levels?: string[]}} obstacle @param {string | undefined} level */
export function isOn({ levels }, level) {
  return !level || !levels?.length || levels.includes(level);
}
