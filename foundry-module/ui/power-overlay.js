/** What the map shows of a power being aimed: its range and area, whom it catches, and where they are pushed. */

import { meant, shown } from "./draft.js";
import { centreOf, middleOf } from "./grid.js";
import { labelsOver, line, pathMarks, region } from "./marks.js";
import { percent } from "./odds.js";
import { areaField } from "./offers.js";
import { t } from "./text.js";

/** @import { Intent } from "./intent.js" */
/** @import { Offer, Previewed } from "./protocol.js" */
/** @import { Mark, Point, View } from "./seat.js" */

/** @typedef {NonNullable<Previewed["power"]>["targets"][number]} Caught */

const COLORS = { area: "#a06be0", caught: "#a06be0", ally: "#f0a020", immune: "#8a909c", refused: "#e0524a" };
const RING_CORNERS = 24;
/** In a larger crowd the chances would hide the tokens. The form still lists them. */
const MOST_CHANCES = 8;

/** @param {string} role @param {Point} middle @param {number} radius @param {string} color @param {number} width */
function ring(role, [x, y], radius, color, width) {
  /** @type {Point[]} */
  const points = Array.from({ length: RING_CORNERS + 1 }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / RING_CORNERS;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
  return line(role, points, color, width, 1);
}

/** It is drawn at once, while the area waits for the service. @param {Point} middle @param {boolean} refused */
function aimMarks([x, y], refused) {
  if (!refused) return [ring("aim", [x, y], 0.14, COLORS.area, 0.07)];
  return [-0.3, 0.3].map((down) => {
    /** @type {Point[]} */
    const stroke = [
      [x - 0.3, y - down],
      [x + 0.3, y + down],
    ];
    return line("refused", stroke, COLORS.refused, 0.1);
  });
}

/** @param {string} grid @param {View} view @param {Caught[]} targets */
function caughtMarks(grid, view, targets) {
  /** @param {Caught} caught */
  const lookOf = ({ endangered, immune }) => (immune ? "immune" : endangered ? "ally" : "caught");
  const shapes = targets.flatMap((caught) => {
    const { at, span = [1, 1] } = view.combatants[caught.target] ?? {};
    if (!at) return [];
    const look = lookOf(caught);
    return [
      ring(look, middleOf(grid, at, span), Math.min(...span) / 2, COLORS[look], look === "ally" ? 0.16 : 0.1),
      ...(caught.pushed?.length ? pathMarks(grid, { at, span }, caught.pushed, "push") : []),
    ];
  });
  // An ally is named as one too, so that colour isn't needed.
  const said = { immune: t("immune"), ally: t("ally!"), caught: "" };
  const crowd = targets.length > MOST_CHANCES;
  const labels = labelsOver(
    grid,
    targets.map((caught) => [
      view.combatants[caught.target],
      [said[lookOf(caught)], !crowd && caught.odds && percent(caught.odds.hit)].filter(Boolean).join(" "),
    ]),
  );
  return [...shapes, ...labels];
}

/** @param {Intent} intent @param {View} view @param {Offer} offer @param {string} grid @returns {Mark[]} */
export function powerMarks(intent, view, offer, grid) {
  const { answer, result } = intent.preview;
  const field = areaField(offer);
  const aim = field && meant(field, shown(field, intent.draft(offer)));
  return [
    ...(offer.ring ? [line("range", offer.ring, COLORS.area, 0.05, 0.7)] : []),
    ...region(grid, "area", result?.power?.area ?? [], COLORS.area, 0.22),
    ...caughtMarks(grid, view, result?.power?.targets ?? []),
    ...(aim?.every(Number.isInteger) ? aimMarks(centreOf(grid, aim), answer?.ok === false) : []),
  ];
}
