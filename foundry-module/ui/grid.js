/** Where cells lie in a map's own units, for drawing. The service alone decides distances and moves. */

/** @import { Point } from "./seat.js" */

/** @typedef {{span?: Point, shape?: string, offset?: Point}} Body */

/** A hex is 1 from flat side to flat side. */
const PITCH = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);
/** @type {Point[]} */
const SQUARE = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
/** @type {Point[]} */
const HEX = [
  [0, -RADIUS],
  [0.5, -RADIUS / 2],
  [0.5, RADIUS / 2],
  [0, RADIUS],
  [-0.5, RADIUS / 2],
  [-0.5, -RADIUS / 2],
];

/** @param {string} grid */
export function isHex(grid) {
  return grid.startsWith("hex");
}

/** Columns of hexes are rows with the axes swapped. @param {string} grid @param {Point} point @returns {Point} */
export function asRows(grid, [x, y]) {
  return grid.endsWith("columns") ? [y, x] : [x, y];
}

/** @param {string} grid @param {number} line */
function indent(grid, line) {
  return (line % 2 === 0) === grid.includes("odd") ? 0 : 0.5;
}

/** @param {string} grid @param {Point} cell @returns {Point} */
export function centreOf(grid, cell) {
  if (!isHex(grid)) return [cell[0] + 0.5, cell[1] + 0.5];
  const [place, line] = asRows(grid, cell);
  return asRows(grid, [place + indent(grid, line), line * PITCH + RADIUS]);
}

/** @param {string} grid @param {Point} point @returns {Point} */
export function cellAt(grid, point) {
  if (!isHex(grid)) return [Math.floor(point[0]), Math.floor(point[1])];
  const [along, across] = asRows(grid, point);
  const above = Math.floor((across - RADIUS) / PITCH);
  const [a, b] = [above, above + 1].map((line) =>
    asRows(grid, [Math.round(along - indent(grid, line)) + 0, line]),
  );
  /** @param {Point} cell */
  const gap = (cell) => Math.hypot(...centreOf(grid, cell).map((value, axis) => value - point[axis]));
  return gap(a) <= gap(b) ? a : b;
}

/** Clockwise. @param {string} grid @param {Point} cell @returns {Point[]} */
export function cornersOf(grid, cell) {
  const [x, y] = centreOf(grid, cell);
  const corners = isHex(grid) ? HEX.map((corner) => asRows(grid, corner)) : SQUARE;
  return (grid.endsWith("columns") ? corners.toReversed() : corners).map(([dx, dy]) => [x + dx, y + dy]);
}

/**
 * Where one of a token's lines of hexes begins, from its first hex, and how many it has.
 * @param {string} shape @param {number} length @param {number} lines @param {number} line
 */
function hexLine(shape, length, lines, line) {
  const odd = line % 2;
  if (shape === "rectangle-1") return [odd / 2, length - odd];
  if (shape === "rectangle-2") return [-odd / 2, length - 1 + odd];
  // Lines shorten away from the widest: as an ellipse, 2×2 is 3 hexes and 3×3 is 7.
  const wanted = { "ellipse-1": (lines - 1) / 2, "ellipse-2": lines / 2, "trapezoid-1": 0 }[shape];
  const widest = Math.min(Math.floor(wanted ?? lines - 1), length - 1);
  return [line / 2 - Math.min(line, widest), length - Math.abs(line - widest)];
}

/** The cells that a token covers. @param {string} grid @param {Point} at @param {Point} [span] @returns {Point[]} */
export function cellsOf(grid, at, span = [1, 1], shape = "ellipse-1") {
  const [length, lines] = asRows(grid, span);
  const [x, y] = asRows(grid, centreOf(grid, at));
  /** @type {Point[]} */
  const cells = [];
  for (let line = 0; line < lines; line++) {
    const [shift, count] = isHex(grid) ? hexLine(shape, length, lines, line) : [0, length];
    const drop = isHex(grid) ? line * PITCH : line;
    for (let place = 0; place < Math.max(1, count); place++)
      cells.push(cellAt(grid, asRows(grid, [x + shift + place, y + drop])));
  }
  return cells;
}

/** The middle of a token. @param {string} grid @param {Point} at @param {Point} [span] @param {string} [shape] @returns {Point} */
export function middleOf(grid, at, span, shape) {
  const centres = cellsOf(grid, at, span, shape).map((cell) => centreOf(grid, cell));
  const mean = (/** @type {0 | 1} */ axis) =>
    centres.reduce((sum, point) => sum + point[axis], 0) / centres.length;
  return [mean(0), mean(1)];
}

/** Its middle where it really stands, which with no grid may be off its square. @param {string} grid @param {Body} body @param {Point} at @returns {Point} */
export function placeOf(grid, { span, shape, offset = [0, 0] }, at) {
  const [x, y] = middleOf(grid, at, span, shape);
  return [x + offset[0], y + offset[1]];
}

/** The width and height of a map of so many cells. @param {string} grid @param {Point} size @returns {Point} */
export function extentOf(grid, size) {
  if (!isHex(grid)) return size;
  const [length, lines] = asRows(grid, size);
  return asRows(grid, [length, lines * PITCH + RADIUS / 2]);
}

/**
 * The closed lines round a set of cells.
 * @param {string} grid @param {Point[]} cells @returns {Point[][]}
 */
export function outlinesOf(grid, cells) {
  const name = (/** @type {Point} */ point) => point.map((value) => Math.round(value * 1000)).join();
  /** @type {Map<string, [Point, Point]>} */
  const edges = new Map();
  for (const cell of cells) {
    cornersOf(grid, cell).forEach((from, place, corners) => {
      const to = corners[(place + 1) % corners.length];
      // Two neighbours walk their shared edge in opposite directions.
      if (!edges.delete(`${name(to)} ${name(from)}`)) edges.set(`${name(from)} ${name(to)}`, [from, to]);
    });
  }
  /** @type {Map<string, Point[]>} */
  const onward = new Map();
  for (const [from, to] of edges.values()) onward.set(name(from), [...(onward.get(name(from)) ?? []), to]);
  const lines = [];
  for (const [from] of edges.values()) {
    const line = [from];
    for (let to; (to = onward.get(name(line[line.length - 1]))?.pop());) line.push(to);
    if (line.length > 1) lines.push(line);
  }
  return lines;
}
