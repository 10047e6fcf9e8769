/** What the map shows of an intent: reach, range bands, the path, the cover lines and the odds. */

import { meant, offersValue, shown } from "./draft.js";
import { centreOf, outlinesOf, placeOf } from "./grid.js";
import { label, labelOver, labelsOver, line, pathMarks, region, tint } from "./marks.js";
import { bestOdds, coverName, percent } from "./odds.js";
import { attackOffer, fieldOfKind, isPower, markedField, stepField } from "./offers.js";
import { powerMarks } from "./power-overlay.js";
import { suggestionMarks } from "./suggestion-marks.js";
import { t, words } from "./text.js";

/** @import { Intent } from "./intent.js" */
/** @import { CoverLine, Field, Odds, Offer, Surveyed } from "./protocol.js" */
/** @import { Combatant, Mark, Point, View } from "./seat.js" */

const COLORS = { near: "#3fa37c", far: "#d6a02f", band: "#7f93c9", marked: "#2fa8b8", chosen: "#f0a020" };
/** Each verdict has its own width and dashes too, so that colour isn't needed to tell them apart. */
const SIGHT = {
  clear: { color: "#3fa37c", width: 0.045, dash: Infinity },
  screened: { color: "#e09a26", width: 0.06, dash: 0.4 },
  walled: { color: "#e0524a", width: 0.06, dash: 0.1 },
};
const MOST_DASHES = 60;

/**
 * A label on the first of `places` where it covers no token and no other caption, if there is one.
 * @param {string} role @param {Point[]} places @param {string} text @param {Point[]} taken is added to
 */
function caption(role, places, text, taken) {
  const place = places.find(([x, y]) =>
    taken.every((other) => Math.abs(other[0] - x) > 1.6 || Math.abs(other[1] - y) > 0.8),
  );
  if (!place || !text) return [];
  taken.push(...[-1, 1].map((side) => /** @type {Point} */ ([place[0] + side, place[1]])));
  return [label(role, place, text)];
}

/** The line round a hole runs the other way. @param {Point[]} points */
function isOuter(points) {
  return (
    points.slice(1).reduce((area, [x, y], place) => area + points[place][0] * y - x * points[place][1], 0) > 0
  );
}

/** @param {string} grid @param {Combatant & {at: Point}} mover @param {View} view @param {Record<string, Point[]>} reach @param {Point[]} taken */
function reachMarks(grid, mover, view, reach, taken) {
  const covered = new Set();
  const moves = Object.entries(reach).sort(([, a], [, b]) => a.length - b.length);
  return moves.flatMap(([action, cells], place) => {
    const color = place === 0 ? COLORS.near : COLORS.far;
    const fresh = cells.filter((cell) => !covered.has(cell.join()));
    if (fresh.length === 0) return [];
    for (const cell of fresh) covered.add(cell.join());
    // The name needs three cells in a row.
    const own = new Set(fresh.map(String));
    const roomy = fresh.filter(([x, y]) => own.has(`${x - 1},${y}`) && own.has(`${x + 1},${y}`));
    const places = roomy.sort((a, b) => b[1] - a[1] || a[0] - b[0]).map((cell) => centreOf(grid, cell));
    const offer = view.offers.find(({ command }) => command.do === action);
    return [
      ...tint(grid, "reach", fresh, color),
      ...outlinesOf(grid, [mover.at, ...cells])
        .filter(isOuter)
        .map((points) => line("reach", points, color, 0.04, 0.7)),
      ...caption("reach", places, words(offer?.label), taken),
    ];
  });
}

/**
 * @param {string} grid @param {Combatant & {at: Point}} from @param {Surveyed} survey @param {string} gun
 * @param {Point[]} taken
 */
function bandMarks(grid, from, { bands, rings }, gun, taken) {
  return (bands[gun] ?? []).flatMap((distance, place) => {
    if (distance <= 0) return [];
    const name = t("Band {band}", { band: place + 1 });
    const [x, y] = placeOf(grid, from, from.at);
    // Just inside its edge, on either side.
    const names = [-1, 1].flatMap((side) => {
      const places = [-1, 1, -2, 2, -3, 3].map(
        (down) => /** @type {Point} */ ([x + side * (distance - 0.5 - Math.abs(down) / 2), y + down]),
      );
      return caption("band", places, name, taken);
    });
    return [line("band", rings[gun][place], COLORS.band, 0.035, 0.55), ...names];
  });
}

/** @param {CoverLine} sight @returns {Mark[]} */
function sightMarks({ from, to, verdict }) {
  const { color, width, dash } = SIGHT[verdict];
  const dashes = Math.min(
    MOST_DASHES,
    Math.max(1, Math.round(Math.hypot(to[0] - from[0], to[1] - from[1]) / dash / 2)),
  );
  /** @param {number} step @returns {Point} */
  const at = (step) => {
    const share = step / (2 * dashes - 1);
    return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  };
  return Array.from({ length: dashes }, (_, place) =>
    line("cover", [at(2 * place), at(2 * place + 1)], color, width),
  );
}

/** @param {Odds | undefined} odds */
function oddsText(odds, cover = "") {
  return [odds && percent(odds.hit), coverName(cover)].filter(Boolean).join(" · ");
}

/** The squares that talents have marked, which stay whoever is up. @param {string} grid @param {View} view */
function markedSquares(grid, view) {
  return Object.values(view.combatants)
    .flatMap((combatant) => combatant.marked_squares ?? [])
    .flatMap(({ at, label: name }) => {
      const [x, y] = centreOf(grid, at);
      return [
        ...region(grid, "marked", [at], COLORS.marked, 0.2),
        label("marked", [x, y + 0.75], words(name)),
      ];
    });
}

/** Where a reaction may step, and the square chosen. @param {string} grid @param {Intent} intent @param {Offer} offer @param {Field} field */
function stepMarks(grid, intent, offer, field) {
  const { at, ...body } = intent.seat.state?.combatants[offer.command.actor] ?? {};
  const chosen = meant(field, shown(field, intent.draft(offer)));
  return [
    ...region(grid, "step", field.options?.map(({ value }) => value) ?? [], COLORS.near),
    ...(at && offersValue(field, chosen) ? pathMarks(grid, { ...body, at }, [chosen]) : []),
  ];
}

/** The door that a form has chosen. @param {Intent} intent @param {Offer} offer */
function chosenMarks(intent, offer) {
  const draft = intent.draft(offer);
  return offer.fields.flatMap((field) => {
    const { segment } = field.options?.find(({ value }) => value === shown(field, draft)) ?? {};
    return segment ? [line("chosen", segment, COLORS.chosen, 0.4, 0.7)] : [];
  });
}

/** @param {Intent} intent @param {View} view @param {string} grid @returns {Mark[]} */
function actionMarks(intent, view, grid) {
  const {
    open,
    proposal,
    target,
    preview: { result: preview },
  } = intent;
  // The survey is of whoever is up, and says nothing of a reaction.
  const survey = open?.group === "prompt" ? null : intent.survey.result;
  const actor = view.combatants[open?.command.actor ?? view.up];
  if (!actor?.at) return [];
  const placed = { ...actor, at: actor.at };
  const aiming = open && fieldOfKind(open, "target");
  const moving = proposal || !open || fieldOfKind(open, "square");
  const taken = Object.values(view.combatants).flatMap((each) =>
    each.at ? [placeOf(grid, each, each.at)] : [],
  );
  // Over each token is the place for its odds.
  taken.push(...taken.map(([x, y]) => /** @type {Point} */ ([x + 0.5, y - 0.75])));
  const marks = [];

  if (survey && moving && !aiming) {
    const chosen = open && !proposal && survey.reach[open.command.do];
    marks.push(
      ...reachMarks(grid, placed, view, chosen ? { [open.command.do]: chosen } : survey.reach, taken),
    );
  }
  if (survey && aiming && moving && target)
    marks.push(...tint(grid, "charge", survey.charges[target] ?? [], COLORS.near, 0.3));
  if (survey && !proposal && (!open || open === attackOffer(view))) {
    const gun = open ? preview?.command?.weapon : Object.keys(survey.bands)[0];
    marks.push(...bandMarks(grid, placed, survey, gun, taken));
  }
  if (preview?.path?.length) marks.push(...pathMarks(grid, placed, preview.path, "path", proposal?.query.offset));
  if (preview?.attack) {
    const { lines = [], target: aimed, cover } = preview.attack;
    marks.push(
      ...lines.flatMap(sightMarks),
      ...labelOver(grid, view.combatants[aimed], oddsText(preview.odds, cover)),
    );
  } else if (!proposal && (!open || markedField(open))) {
    const targets = Object.entries(survey?.targets ?? {});
    marks.push(
      ...labelsOver(
        grid,
        targets.map(([id, seen]) => [view.combatants[id], oddsText(bestOdds(seen))]),
      ),
    );
  }
  return marks;
}

/** @param {Intent} intent @param {string} grid @returns {Mark[]} */
export function overlayOf(intent, grid) {
  const [{ open }, view] = [intent, intent.seat.state];
  if (!view) return [];
  const step = stepField(open);
  return [
    ...markedSquares(grid, view),
    ...(open ? chosenMarks(intent, open) : []),
    ...(open && step ? stepMarks(grid, intent, open, step) : []),
    ...(open && isPower(open) ? powerMarks(intent, view, open, grid) : actionMarks(intent, view, grid)),
    ...suggestionMarks(grid, view, intent.autopilot.shown),
  ];
}
