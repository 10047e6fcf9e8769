/** A new scene with the street fight on it, for a first try. Nothing that the world has is changed. */

import { sentFile } from "../ui/files.js";
import { t } from "../ui/text.js";
import { enlist, placeTokens, withActors } from "./placing.js";
import { MODULE } from "./settings.js";
import { readScene } from "./snapshot.js";

/** @import { Ack } from "../ui/seat.js" */
/** @import { Bridge } from "./bridge.js" */

const CELL = 100;

/** @param {Bridge} bridge @returns {Promise<Ack<{rules: string}>>} */
export async function makeSample(bridge) {
  const example = await bridge.request("open", { example: "street-fight" });
  if (!example.ok) return example;
  const [width, height] = example.scenario.map.size.map((/** @type {number} */ cells) => cells * CELL);
  const scene = await CONFIG.Scene.documentClass.create({
    name: t("Phasekeeper sample"),
    width,
    height,
    padding: 0.1,
    grid: { type: 1, size: CELL, distance: 5, units: "ft" },
    tokenVision: false,
  });
  const files = [await sentFile(new Blob([JSON.stringify(example.scenario)]), "sample.json")];
  const plan = await bridge.request("foundry-place", { files, scene: readScene(scene) });
  if (!plan.ok) {
    await scene.delete();
    return plan;
  }
  await scene.createEmbeddedDocuments("Wall", plan.walls);
  await scene.setFlag(MODULE, "props", plan.props);
  const tokens = await placeTokens(scene, await withActors(plan.tokens), plan.rules, () => true);
  await enlist(scene, null, tokens, []);
  await scene.view();
  return plan;
}
