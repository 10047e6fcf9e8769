/** The self-check's tests of the scene being viewed: the service's reading of it, against Foundry's own. */

import { centreOf } from "../../ui/grid.js";
import { t } from "../../ui/text.js";
import { readScene } from "../snapshot.js";
import { isOn, layoutOf, levelOf } from "./layout.js";

/** @import { Point } from "../../ui/seat.js" */
/** @import { Bridge } from "../bridge.js" */
/** @import { Finding } from "./self-check.js" */

/** Foundry rounds a hex's pixels. */
const SLACK_PIXELS = 1.5;
/** A ray this far to each side of a wall is unlikely to meet another. */
const RAY_PIXELS = 3;
const MOST_WALLS = 200;
const MOST_SHOWN = 3;
const NORMAL = 20;
const FIRST_HEX_GRID = 2;
const SHAPES = 6;

function viewedScene() {
  if (!canvas.ready || !canvas.scene) throw new Error(t("Open a scene first."));
  return canvas.scene;
}

/** @param {number[]} pixels */
const spelt = (pixels) => pixels.map((pixel) => Math.round(pixel * 10) / 10).join(", ");
/** @param {number[]} a @param {number[]} b */
const differ = (a, b) => !a.every((pixel, axis) => Math.abs(pixel - b[axis]) <= SLACK_PIXELS);

/** @param {string[]} wrong @param {number} tried @returns {Finding} */
function tally(wrong, tried) {
  const detail = t("{right} of {tried} agree.", { right: tried - wrong.length, tried });
  return { holds: wrong.length === 0, detail: [detail, ...wrong.slice(0, MOST_SHOWN)].join(" ") };
}

/** An exported file has no `dimensions`, so there the service works the padding out. @param {Bridge} bridge */
export async function checkPadding(bridge) {
  const { dimensions, ...exported } = readScene(viewedScene());
  const { shiftX, shiftY, background } = /** @type {Data} */ (exported);
  // A shifted picture is drawn that far before the end of the padding.
  const given = [
    dimensions.sceneX + (shiftX || background.offsetX || 0),
    dimensions.sceneY + (shiftY || background.offsetY || 0),
  ];
  const computed = (await layoutOf(bridge, exported)).frame.origin;
  const detail = t("Foundry has {given}, and the formula {computed}.", {
    given: spelt(given),
    computed: spelt(computed),
  });
  return { holds: !differ(given, computed), detail };
}

/** @param {Bridge} bridge @returns {Promise<Finding>} */
export async function checkCells(bridge) {
  const scene = viewedScene();
  const { grid, frame, size } = await layoutOf(bridge, readScene(scene));
  if (grid === "gridless") return { holds: null, detail: t("This scene has no grid.") };
  const [columns, rows] = size.map((count) => [...new Set([0, 1, count >> 1, count - 1])]);
  const cells = columns.flatMap((x) => rows.map((y) => /** @type {Point} */ ([x, y])));
  const wrong = cells.flatMap((cell) => {
    const ours = centreOf(grid, cell).map((place, axis) => frame.origin[axis] + place * frame.cell);
    const { x, y } = scene.grid.getCenterPoint({ x: ours[0], y: ours[1] });
    const values = { cell: cell.join(), ours: spelt(ours), theirs: spelt([x, y]) };
    return differ(ours, [x, y]) ? [t("[{cell}] is at {ours}, but for Foundry at {theirs}.", values)] : [];
  });
  return tally(wrong, cells.length);
}

/**
 * Looks across the middle of each wall, from both sides.
 * @param {(wall: Data) => unknown} among @param {string} none what to say if there are no such walls
 * @returns {Finding}
 */
function checkWalls(among, none) {
  const scene = viewedScene();
  const level = levelOf(scene);
  const walls = scene.walls
    .map(({ _source }) => _source)
    .filter((wall) => wall.sight === NORMAL && !wall.flags?.["wall-height"] && isOn(wall, level))
    .filter(({ c: [x0, y0, x1, y1] }) => x0 !== x1 || y0 !== y1)
    .filter(among)
    .slice(0, MOST_WALLS);
  if (walls.length === 0) return { holds: null, detail: none };
  const wrong = walls.filter(({ c: [x0, y0, x1, y1], dir, door, ds }) => {
    const scale = RAY_PIXELS / Math.hypot(x1 - x0, y1 - y0);
    /** On the side where (x1−x0)(y−y0) − (y1−y0)(x−x0) has this sign. @param {number} sign */
    const beside = (sign) => ({
      x: (x0 + x1) / 2 - sign * (y1 - y0) * scale,
      y: (y0 + y1) / 2 + sign * (x1 - x0) * scale,
    });
    return [-1, 1].some((sign) => {
      const expected = !(door && ds === 1) && (!dir || dir === (sign < 0 ? 1 : 2));
      const options = { type: "sight", mode: "any" };
      return (
        expected !==
        Boolean(CONFIG.Canvas.polygonBackends.sight.testCollision(beside(sign), beside(-sign), options))
      );
    });
  });
  const named = wrong.map(({ c, dir, door, ds }) => JSON.stringify({ c, dir, door, ds }));
  return tally(named, walls.length);
}

export function checkPlainWalls() {
  return checkWalls(({ dir }) => !dir, t("This scene has no ordinary walls."));
}

export function checkOneWayWalls() {
  return checkWalls(({ dir }) => dir, t("Draw a one-way wall, and run this again."));
}

export function checkLevels() {
  const several = levelOf(viewedScene());
  const none = t("It takes a scene with two levels, and a wall that names neither.");
  return checkWalls(({ dir, levels }) => several && !dir && !levels?.length, none);
}

/** @returns {Finding} */
export function checkMovementCosts() {
  const { regions } = readScene(viewedScene());
  const costs = regions.flatMap(({ behaviors }) => behaviors.map(({ system }) => system?.difficulties));
  if (costs.length === 0)
    return { holds: null, detail: t("Give a region a movement cost, and run this again.") };
  const wrong = costs.filter((cost) => cost?.walk !== null && typeof cost?.walk !== "number");
  return tally(wrong.map((cost) => String(JSON.stringify(cost))), costs.length);
}

/** @returns {Finding} */
export function checkSurfaces() {
  const { regions, surfaces } = readScene(viewedScene());
  if (surfaces.length === 0)
    return { holds: null, detail: t("It takes v14, and a region with a surface that blocks sight.") };
  const drawn = new Set(regions.map((/** @type {Data} */ { _id }) => _id));
  const wrong = surfaces.filter(
    ({ region, elevation, sight }) => !drawn.has(region) || typeof elevation !== "number" || sight !== true,
  );
  return tally(wrong.map((surface) => JSON.stringify(surface)), surfaces.length);
}

/** @returns {Finding} */
export function checkShapes() {
  const { grid, tokens } = viewedScene();
  if (grid.type < FIRST_HEX_GRID || tokens.size === 0)
    return { holds: null, detail: t("It takes a scene with hexes, and a token.") };
  const shapes = tokens.map(({ _source }) => _source.shape);
  const wrong = shapes.filter((shape) => !(Number.isInteger(shape) && shape >= 0 && shape < SHAPES));
  return tally(wrong.map(String), shapes.length);
}
