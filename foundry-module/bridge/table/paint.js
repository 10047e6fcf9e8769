/** What the brush has painted on a scene: the flags that keep it, and how it is drawn. */

import { centreOf, cornersOf } from "../../ui/grid.js";
import { line, tint } from "../../ui/marks.js";
import { cellsIn } from "../../ui/rough.js";
import { t } from "../../ui/text.js";
import { MODULE } from "../settings.js";

/** @import { Patch } from "../../ui/rough.js" */
/** @import { Mark, Point } from "../../ui/seat.js" */

/** @typedef {Patch & {cover?: string, height?: [number, number]}} Daub One square's paint. */
/** @typedef {"props" | "rough"} Layer */

/** @type {Layer[]} */
export const LAYERS = ["props", "rough"];
const ROUGH = { ground: "#2e1d0a", ripple: "#f0dcb4" };
/** In squares. Whoever is a whole one up flies over it. */
const ROUGH_DEPTH = 0.999;

/** @param {Scene} scene @param {Layer} layer @returns {Daub[]} */
export function paintOf(scene, layer) {
  /** @type {Daub[]} */
  const kept = scene.getFlag(MODULE, layer) ?? [];
  return kept.flatMap(({ span, ...daub }) => cellsIn({ ...daub, span }).map((at) => ({ ...daub, at })));
}

/** In one write. @param {Scene} scene @param {Layer[]} layers @param {(layer: Layer) => Daub[]} paint */
export function savePaint(scene, layers, paint) {
  const flags = Object.fromEntries(layers.map((layer) => [layer, paint(layer)]));
  return scene.update({ flags: { [MODULE]: flags } });
}

/** Rough ground lies on its level's floor. @param {Scene} scene @param {string | undefined} level @returns {Partial<Daub>} */
export function underfoot(scene, level) {
  const found = scene._source.levels?.find((/** @type {Data} */ { _id }) => _id === level);
  const floor = (found?.elevation?.bottom ?? 0) / scene.grid.distance;
  return floor && Number.isFinite(floor) ? { height: [floor, floor + ROUGH_DEPTH] } : {};
}

/** @param {string} grid @param {Daub} prop @param {boolean} named @returns {Mark[]} */
export function propMarks(grid, { at, cover }, named) {
  const hard = cover === "hard";
  const [x, y] = centreOf(grid, at);
  const points = cornersOf(grid, at).map(
    ([px, py]) => /** @type {Point} */ ([x + (px - x) * 0.86, y + (py - y) * 0.86]),
  );
  const look = { role: "prop", color: hard ? "#e0524a" : "#e09a26", points };
  /** Hard cover is crossed twice and soft once, so that colour isn't needed to tell them apart. */
  const across = (hard ? [0, 1] : [0]).map((corner) => [points[corner], points[corner + points.length / 2]]);
  const lines = [[...points, points[0]], ...(named ? [] : across)];
  /** @type {Mark[]} */
  const marks = lines.map((line) => ({ ...look, shape: "line", points: line, width: 0.03, alpha: 0.7 }));
  marks.push({ ...look, shape: "area", alpha: named ? 0.4 : 0.15 });
  const text = hard ? t("Hard") : t("Soft");
  return named
    ? [...marks, { ...look, shape: "label", points: [[x, y]], color: "#ffffff", alpha: 1, text }]
    : marks;
}

/** A ripple on each square, so that colour isn't needed. @param {string} grid @param {Daub} patch @returns {Mark[]} */
export function roughMarks(grid, { at }) {
  const [x, y] = centreOf(grid, at);
  const ripple = [-2, -1, 0, 1, 2].map(
    (step) => /** @type {Point} */ ([x + step * 0.12, y + (step % 2 ? 0.24 : 0.34)]),
  );
  return [...tint(grid, "rough", [at], ROUGH.ground, 0.35), line("rough", ripple, ROUGH.ripple, 0.035)];
}
