/** The plain marks that the map's overlays are made of. */

import { cellsOf, cornersOf, outlinesOf, placeOf } from "./grid.js";

/** @import { Body } from "./grid.js" */
/** @import { Combatant, Mark, Point } from "./seat.js" */

const PATH = "#4f9be8";

/** @param {string} role @param {Point} point @param {string} text @returns {Mark} */
export function label(role, point, text) {
  return { shape: "label", role, points: [point], text, color: "#ffffff", alpha: 1 };
}

/** @param {string} role @param {Point[]} points @param {string} color @param {number} width @returns {Mark} */
export function line(role, points, color, width, alpha = 0.9) {
  return { shape: "line", role, points, color, width, alpha };
}

/** @param {string} grid @param {string} role @param {Point[]} cells @param {string} color @returns {Mark[]} */
export function tint(grid, role, cells, color, alpha = 0.14) {
  return cells.map((cell) => ({ shape: "area", role, points: cornersOf(grid, cell), color, alpha }));
}

/** Tinted, with a line round it. @param {string} grid @param {string} role @param {Point[]} cells @param {string} color */
export function region(grid, role, cells, color, alpha = 0.3) {
  return [
    ...tint(grid, role, cells, color, alpha),
    ...outlinesOf(grid, cells).map((points) => line(role, points, color, 0.06)),
  ];
}

/**
 * @param {string} grid @param {Body & {at: Point}} mover @param {Point[]} path
 * @param {Point} [lands] with no grid, how far off the last square it ends
 */
export function pathMarks(grid, mover, path, role = "path", lands = [0, 0]) {
  const { at, span, shape } = mover;
  const last = path[path.length - 1];
  const middles = [
    placeOf(grid, mover, at),
    ...path.map((cell) => placeOf(grid, { span, shape, offset: cell === last ? lands : undefined }, cell)),
  ];
  const goal = region(grid, role, cellsOf(grid, last, span, shape), PATH).map((mark) => ({
    ...mark,
    points: mark.points.map(([x, y]) => /** @type {Point} */ ([x + lands[0], y + lands[1]])),
  }));
  return [line(role, middles, PATH, 0.11), ...goal];
}

/** @param {string} grid @param {Combatant | undefined} combatant @param {string} text */
export function labelOver(grid, combatant, text, lift = 0) {
  if (!combatant?.at || !text) return [];
  const [x, y] = placeOf(grid, combatant, combatant.at);
  return [label("odds", [x, y - (combatant.span?.[1] ?? 1) / 2 - 0.25 - lift], text)];
}

/**
 * A label over each, or under it if that would cover another. Side by side they would run into each other,
 * so every other one stands farther off.
 * @param {string} grid @param {[Combatant | undefined, string][]} labelled
 */
export function labelsOver(grid, labelled) {
  const middles = labelled.flatMap(([each]) => (each?.at ? [placeOf(grid, each, each.at)] : []));
  return labelled.flatMap(([combatant, text]) => {
    if (!combatant?.at) return [];
    const [x, y] = placeOf(grid, combatant, combatant.at);
    /** @param {number} right @param {number} down */
    const taken = (right, down) =>
      middles.some((other) => Math.hypot(other[0] - x - right, other[1] - y - down) < 0.6);
    const off = combatant.at[0] % 2 !== 0 && (taken(-1, 0) || taken(1, 0)) ? 0.6 : 0;
    const under = taken(0, -1) && !taken(0, 1);
    return labelOver(grid, combatant, text, under ? -(combatant.span?.[1] ?? 1) - 0.6 - off : off);
  });
}
