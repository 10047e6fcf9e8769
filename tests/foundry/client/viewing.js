/** The scene that this browser is viewing, and the Ctrl+Z stacks of its layers. */

import { Hooks } from "./hooks.js";
import { strict } from "./strict.js";

const LAYERS = { Token: "tokens", Wall: "walls" };
let chosen = null;

export const layers = { tokens: { history: [] }, walls: { history: [] } };

export function viewedScene() {
  return game.scenes.get(chosen) ?? game.scenes.find((scene) => scene.active) ?? null;
}

/** Without a screen, this is all that there is of the canvas. */
export const canvas = strict("canvas", {
  ready: true,
  tokens: strict("canvas.tokens", layers.tokens),
  walls: strict("canvas.walls", layers.walls),
  _draw: () => Hooks.callAll("canvasReady", canvas),
});

export function view(scene) {
  chosen = scene.id;
  for (const { history } of Object.values(layers)) history.length = 0;
  globalThis.canvas._draw();
  ui.combat.render();
}

/** Every update of this user's goes on the stack, one of flags alone too. */
export function remember(action, type, scene, items, options) {
  if (!LAYERS[type] || action !== "update" || scene !== viewedScene() || options.isUndo) return;
  const data = items.map((item) => {
    const { _source } = scene[LAYERS[type]].get(item._id);
    return Object.fromEntries(Object.keys(item).map((key) => [key, structuredClone(_source[key])]));
  });
  layers[LAYERS[type]].history.push({ type: action, data, options: {} });
}

/** Ctrl+Z. */
export async function undoHistory(layer = "tokens") {
  const { data = [] } = layers[layer].history.pop() ?? {};
  const documents = viewedScene()[layer];
  for (const { _id, ...before } of data)
    await documents.get(_id)?.update(before, { isUndo: true, constrainOptions: { ignoreWalls: true } });
}
