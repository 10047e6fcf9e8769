/** A suggestion on the map, in a colour that nothing else has. */

import { middleOf } from "./grid.js";
import { labelOver, line, pathMarks, region } from "./marks.js";
import { words } from "./text.js";

/** @import { Suggestion } from "./protocol.js" */
/** @import { Mark, Point, View } from "./seat.js" */

const ROLE = "suggestion";
const COLOR = "#b765f0";
const RING_POINTS = 24;

/** A ring round the target, and a line that ends at it. @param {Point} from @param {Point} to @param {number} radius */
function aimMarks(from, [x, y], radius) {
  /** @param {number} angle @returns {Point} */
  const onRing = (angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  const ring = Array.from({ length: RING_POINTS + 1 }, (_, step) => onRing((2 * Math.PI * step) / RING_POINTS));
  const apart = Math.hypot(from[0] - x, from[1] - y) > radius;
  return [
    line(ROLE, ring, COLOR, 0.09),
    ...(apart ? [line(ROLE, [from, onRing(Math.atan2(from[1] - y, from[0] - x))], COLOR, 0.06)] : []),
  ];
}

/** @param {string} grid @param {View} view @param {Suggestion | null} suggestion @returns {Mark[]} */
export function suggestionMarks(grid, { combatants }, suggestion) {
  const actor = combatants[suggestion?.actor ?? ""];
  if (!suggestion || !actor?.at) return [];
  const { label, path = [], targets = [], area = [] } = suggestion;
  const from = middleOf(grid, path.at(-1) ?? actor.at, actor.span);
  const walk = path.length > 0 ? pathMarks(grid, { at: actor.at, span: actor.span }, path) : [];
  const aims = targets.flatMap((id) => {
    const { at, span = [1, 1] } = combatants[id] ?? {};
    return at ? aimMarks(from, middleOf(grid, at, span), 0.15 + Math.max(...span) / 2) : [];
  });
  return [
    ...region(grid, ROLE, area, COLOR, 0.2),
    ...walk.map((mark) => ({ ...mark, role: ROLE, color: COLOR })),
    ...aims,
    ...labelOver(grid, actor, words(label)).map((mark) => ({ ...mark, role: ROLE })),
  ];
}
