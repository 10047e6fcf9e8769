/** Rough ground as the brush handles it: square by square. */

/** @import { Point } from "./seat.js" */

/** @typedef {{at: Point, span?: Point, cost?: number, name?: string, levels?: string[]}} Patch */

export const USUAL_COST = 2;

/** @param {Patch} patch @param {Point} cell */
function covers({ at, span = [1, 1] }, cell) {
  return cell.every((place, axis) => place >= at[axis] && place < at[axis] + span[axis]);
}

/** What these cells hold, as patches of one cell each. @param {Patch[]} patches @param {Point[]} cells @returns {Patch[]} */
export function roughAt(patches, cells) {
  return patches.flatMap((patch) =>
    cells.filter((at) => covers(patch, at)).map((at) => ({ ...patch, at, span: undefined })),
  );
}

/** @param {Patch} patch @returns {Point[]} */
export function cellsIn({ at: [x, y], span: [wide, tall] = [1, 1] }) {
  return Array.from({ length: wide * tall }, (_, place) => [x + (place % wide), y + Math.floor(place / wide)]);
}
