/** Has the service read a scene, with no fight on it. */

import { reasonOf } from "../../ui/text.js";

/** @import { Json } from "../../ui/seat.js" */
/** @import { Bridge } from "../bridge.js" */
/** @import { Layout } from "./painter.js" */

/**
 * @param {Bridge} bridge @param {Json} scene as `readScene` gives it
 * @returns {Promise<Layout & {size: [number, number]}>} and throws the reason, if it can't be read
 */
export async function layoutOf(bridge, scene) {
  const text = JSON.stringify({ ...scene, walls: [], tokens: [], flags: { core: scene.flags.core } });
  const ack = await bridge.ask({ want: "event", event: "open", payload: { text, name: "scene.json" } });
  if (!ack.ok) throw new Error(reasonOf(ack.error));
  return ack.scenario.map;
}
