/** Points out on the map the two squares that a question is about. */

import { cellsOf, middleOf, outlinesOf } from "../../ui/grid.js";
import { t } from "../../ui/text.js";
import { Painter } from "./painter.js";

/** @import { Body } from "../../ui/grid.js" */
/** @import { Question } from "../../ui/protocol.js" */
/** @import { Mark, Point } from "../../ui/seat.js" */
/** @import { ViewedFight } from "./table.js" */

const COLORS = { foundry: "#ffb03b", service: "#6fd3ff" };

/** @param {string} grid @param {NonNullable<Question["squares"]>} squares @param {Body} body @returns {Mark[]} */
function marksOf(grid, squares, { span, shape }) {
  const names = { foundry: t("Now"), service: t("In the fight") };
  const sides = /** @type {const} */ (["foundry", "service"]);
  const look = { role: "question", alpha: 1, width: 0.08 };
  const between = sides.map((side) => middleOf(grid, squares[side], span, shape));
  return [
    { ...look, shape: "line", points: between, color: COLORS.service, width: 0.04 },
    ...sides.flatMap((side, place) => {
      const [[x, y], color] = [between[place], COLORS[side]];
      /** @type {Mark[]} */
      const marks = outlinesOf(grid, cellsOf(grid, squares[side], span, shape)).map((points) => ({
        ...look,
        shape: "line",
        points,
        color,
      }));
      marks.push({
        ...look,
        shape: "label",
        points: [[x, y + (span?.[1] ?? 1) / 2 + 0.25]],
        text: names[side],
        color,
      });
      return marks;
    }),
  ];
}

/** @param {ViewedFight} table @param {Point} square */
export function panTo({ layout }, square) {
  if (!layout) return;
  const [x, y] = middleOf(layout.grid, square).map(
    (place, axis) => layout.frame.origin[axis] + place * layout.frame.cell,
  );
  return canvas.animatePan({ x, y });
}

/** @param {ViewedFight} table */
export function registerDisputes(table) {
  const painter = new Painter();
  table.watch("questions", () => {
    const { seat, view, layout } = table;
    if (!seat || !layout) return painter.clear();
    const marks = seat.questions.flatMap(({ squares, token }) => {
      const asked = Object.values(view?.combatants ?? {}).find((each) => each.external_id === token);
      return squares ? marksOf(layout.grid, squares, asked ?? {}) : [];
    });
    painter.show(marks, layout.frame);
  });
}
