/** What the map shows of an intent: reach, range bands, the path, the cover lines and the odds. */

import { cellsOf, centreOf, cornersOf, middleOf, outlinesOf } from "./grid.js";
import { bestOdds, coverName, percent } from "./odds.js";
import { attackOffer, fieldOfKind } from "./offers.js";
import { t, words } from "./text.js";

/** @import { Intent } from "./intent.js" */
/** @import { CoverLine, Odds, Surveyed } from "./protocol.js" */
/** @import { Combatant, Mark, Point, View } from "./seat.js" */

const COLORS = { near: "#3fa37c", far: "#d6a02f", band: "#7f93c9", path: "#4f9be8", label: "#ffffff" };
/** Each verdict has its own width and dashes too, so that colour isn't needed to tell them apart. */
const SIGHT = {
  clear: { color: "#3fa37c", width: 0.045, dash: Infinity },
  screened: { color: "#e09a26", width: 0.06, dash: 0.4 },
  walled: { color: "#e0524a", width: 0.06, dash: 0.1 },
};
const MOST_DASHES = 60;

/** @param {string} role @param {Point} point @param {string} text @returns {Mark} */
function label(role, point, text) {
  return { shape: "label", role, points: [point], text, color: COLORS.label, alpha: 1 };
}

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

/** @param {string} role @param {Point[]} points @param {string} color @param {number} width @returns {Mark} */
function line(role, points, color, width, alpha = 0.9) {
  return { shape: "line", role, points, color, width, alpha };
}

/** @param {string} grid @param {string} role @param {Point[]} cells @param {string} color @returns {Mark[]} */
function tint(grid, role, cells, color, alpha = 0.14) {
  return cells.map((cell) => ({ shape: "area", role, points: cornersOf(grid, cell), color, alpha }));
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
    const [x, y] = middleOf(grid, from.at, from.span);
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

/** @param {string} grid @param {Combatant & {at: Point}} mover @param {Point[]} path */
function pathMarks(grid, { at, span }, path) {
  const end = cellsOf(grid, path[path.length - 1], span);
  return [
    line(
      "path",
      [at, ...path].map((cell) => middleOf(grid, cell, span)),
      COLORS.path,
      0.11,
    ),
    ...tint(grid, "path", end, COLORS.path, 0.3),
    ...outlinesOf(grid, end).map((points) => line("path", points, COLORS.path, 0.06)),
  ];
}

/** @param {string} grid @param {Combatant | undefined} target @param {Odds | undefined} odds @param {string} cover */
function targetMarks(grid, target, odds, cover, lift = 0) {
  const text = [odds && percent(odds.hit), coverName(cover)].filter(Boolean).join(" · ");
  if (!target?.at || !text) return [];
  const [x, y] = middleOf(grid, target.at, target.span);
  return [label("odds", [x, y - (target.span?.[1] ?? 1) / 2 - 0.25 - lift], text)];
}

/** @param {Intent} intent @param {string} grid @returns {Mark[]} */
export function overlayOf(intent, grid) {
  const { open, proposal, target } = intent;
  const view = intent.seat.state;
  const [survey, preview] = [intent.survey.result, intent.preview.result];
  const actor = view?.combatants[open?.command.actor ?? view.up];
  if (!view || !actor?.at) return [];
  const placed = { ...actor, at: actor.at };
  const aiming = open && fieldOfKind(open, "target");
  const moving = proposal || !open || fieldOfKind(open, "square");
  const taken = Object.values(view.combatants).flatMap(({ at, span }) =>
    at ? [middleOf(grid, at, span)] : [],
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
  if (preview?.path?.length) marks.push(...pathMarks(grid, placed, preview.path));
  if (preview?.attack) {
    const { lines = [], target: aimed, cover } = preview.attack;
    marks.push(
      ...lines.flatMap(sightMarks),
      ...targetMarks(grid, view.combatants[aimed], preview.odds, cover),
    );
  } else if (!proposal && (!open || aiming)) {
    const targets = Object.entries(survey?.targets ?? {});
    const taken = new Set(targets.map(([id]) => String(view.combatants[id]?.at)));
    for (const [id, seen] of targets) {
      const [x, y] = view.combatants[id]?.at ?? [0, 0];
      // Side by side, the labels would run into each other, so every other one is raised.
      const crowded = x % 2 !== 0 && (taken.has(`${x - 1},${y}`) || taken.has(`${x + 1},${y}`));
      marks.push(...targetMarks(grid, view.combatants[id], bestOdds(seen), "", crowded ? 0.6 : 0));
    }
  }
  return marks;
}
