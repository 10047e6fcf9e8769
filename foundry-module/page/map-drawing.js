/** The parts of the SVG map, in the map's own units. */

import { svg } from "../ui/dom.js";
import { asRows, cellsOf, centreOf, cornersOf, isHex, outlinesOf, placeOf } from "../ui/grid.js";
import { initials, pictureOf, sideClass } from "../ui/portrait.js";
import { cellsIn, USUAL_COST } from "../ui/rough.js";
import { t } from "../ui/text.js";

/** @import { Patch } from "../ui/rough.js" */
/** @import { Json, Mark, Point, View } from "../ui/seat.js" */

/** Text is set a hundred times too large and scaled down, since browsers space tiny letters badly. */
const TEXT_SCALE = "scale(0.01)";
/** So that a rider's mount shows round it, or a large token's hexes. */
const SHRUNK = 0.65;

/** @param {Point[]} points */
function trace(points) {
  return `M${points.map((point) => point.map((value) => Number(value.toFixed(3))).join(" ")).join("L")}`;
}

/** @param {string} grid */
function gridPattern(grid) {
  const [width, height] = isHex(grid) ? asRows(grid, [1, Math.sqrt(3)]) : [1, 1];
  const around = isHex(grid) ? [0, 1].flatMap((x) => [-1, 0, 1].map((y) => asRows(grid, [x, y]))) : [[0, 0]];
  const d = around.map((cell) => `${trace(cornersOf(grid, /** @type {Point} */ (cell)))}Z`).join("");
  return svg(
    "pattern",
    { id: "pk-cells", width, height, patternUnits: "userSpaceOnUse" },
    svg("path", { d }),
  );
}

/** @param {string} grid @param {[Point, Point]} bounds */
export function drawGround(grid, [[x, y], [right, bottom]]) {
  const box = { x, y, width: right - x, height: bottom - y };
  return [
    svg("rect", { ...box, class: "pk-ground" }),
    grid !== "gridless" && [gridPattern(grid), svg("rect", { ...box, fill: "url(#pk-cells)" })],
  ];
}

/** One path for each kind, so that a map of many thousand walls stays quick. @param {Json[]} walls */
export function drawWalls(walls) {
  /** @type {Record<string, string>} */
  const kinds = {};
  for (const { kind = "solid", from, to, door } of walls)
    if (!door) kinds[kind] = (kinds[kind] ?? "") + trace([from, to]);
  return Object.entries(kinds).map(([kind, d]) => svg("path", { class: `pk-wall pk-wall-${kind}`, d }));
}

/**
 * @param {Json} wall @param {string} state
 * @param {{ruled: boolean, inReach: boolean, chosen: boolean}} how the GM rules any door, and a player uses one in reach
 */
export function drawDoor({ name, from, to, secret }, state, { ruled, inReach, chosen }) {
  const usable = ruled || inReach;
  const states = { open: t("open"), closed: t("closed"), locked: t("locked") };
  const said = states[/** @type {keyof typeof states} */ (state)];
  const label = secret ? t("Secret door, {state}", { state: said }) : t("Door, {state}", { state: said });
  const d = trace([from, to]);
  const middle = [0, 1].map((axis) => (from[axis] + to[axis]) / 2);
  const sign = [secret && "S", state === "locked" && "✕"].filter(Boolean).join("");
  return svg(
    "g",
    {
      class: [`pk-door pk-door-${state}`, chosen && "pk-chosen"],
      "data-key": name,
      "data-door": usable && name,
      role: usable ? "button" : "img",
      tabindex: usable ? 0 : null,
      "aria-label": label,
    },
    svg(
      "title",
      {},
      ruled ? `${label}\n${t("Click to open or close it, and with Shift to lock it.")}` : label,
    ),
    svg("path", { class: "pk-door-handle", d }),
    svg("path", { class: "pk-door-leaf", d }),
    sign && svg("text", { class: "pk-map-label", transform: `translate(${middle}) ${TEXT_SCALE}` }, sign),
  );
}

/** Soft cover is round and hard cover is square, so that colour isn't needed. @param {string} grid @param {Json} prop */
export function drawProp(grid, { at, name = "prop", cover = "soft" }) {
  const solid = cover === "hard" || cover === "total";
  const words = solid ? t("hard cover") : cover === "none" ? t("no cover") : t("soft cover");
  const label = name === "prop" ? words : `${name}: ${words}`;
  return svg(
    "g",
    {
      class: ["pk-prop", solid && "pk-prop-hard"],
      transform: `translate(${centreOf(grid, at)})`,
      role: "img",
      "aria-label": label,
    },
    svg("title", {}, label),
    svg("rect", { x: -0.34, y: -0.34, width: 0.68, height: 0.68, rx: solid ? 0.06 : 0.34 }),
    svg("path", { d: solid ? "M-.2-.2L.2.2M.2-.2L-.2.2" : "M-.17-.08h.34M-.17.08h.34" }),
  );
}

/** @param {string} grid @param {Patch} patch */
function patchOutline(grid, { at: [x, y], span: [wide, tall] = [1, 1] }) {
  if (!isHex(grid)) return `M${x} ${y}h${wide}v${tall}h${-wide}Z`;
  return cellsIn({ at: [x, y], span: [wide, tall] })
    .map((cell) => `${trace(cornersOf(grid, cell))}Z`)
    .join("");
}

/** The ripples that rough ground is filled with. */
export function roughPattern() {
  return svg(
    "pattern",
    { id: "pk-rough", width: 0.5, height: 0.5, patternUnits: "userSpaceOnUse" },
    svg("rect", { width: 0.5, height: 0.5 }),
    svg("polyline", { points: ".09,.3 .17,.2 .25,.3 .33,.2 .41,.3" }),
  );
}

/** One path for each name and cost. @param {string} grid @param {Patch[]} patches */
export function drawRough(grid, patches) {
  /** @type {Map<string, string>} */
  const alike = new Map();
  for (const patch of patches) {
    const words = t("rough ground, costs × {cost}", { cost: patch.cost ?? USUAL_COST });
    const label = patch.name && patch.name !== "rough" ? `${patch.name}: ${words}` : words;
    alike.set(label, (alike.get(label) ?? "") + patchOutline(grid, patch));
  }
  return [...alike].map(([label, d]) =>
    svg("path", { class: "pk-rough", d, role: "img", "aria-label": label }, svg("title", {}, label)),
  );
}

/** Marks that look alike become one path. @param {Mark[]} marks */
export function drawShapes(marks) {
  /** @type {Map<string, {mark: Mark, d: string}>} */
  const alike = new Map();
  for (const mark of marks.filter(({ shape }) => shape !== "label")) {
    const look = [mark.shape, mark.role, mark.color, mark.alpha, mark.width].join();
    alike.set(look, { mark, d: (alike.get(look)?.d ?? "") + trace(mark.points) });
  }
  return [...alike.values()].map(({ mark: { shape, role, color, alpha, width }, d }) =>
    svg("path", {
      class: `pk-mark-${role}`,
      d,
      opacity: alpha,
      ...(shape === "area" ? { fill: color } : { fill: "none", stroke: color, "stroke-width": width }),
    }),
  );
}

/** @param {Mark[]} marks @param {[Point, Point]} bounds */
export function drawLabels(marks, [[left, top], [right, bottom]]) {
  return marks
    .filter(
      ({ shape, points: [[x, y]] }) =>
        shape === "label" && x >= left && x <= right && y >= top - 1 && y <= bottom + 1,
    )
    .map(({ role, points, text }) =>
      svg(
        "text",
        { class: `pk-map-label pk-label-${role}`, transform: `translate(${points[0]}) ${TEXT_SCALE}` },
        text,
      ),
    );
}

/**
 * @param {string} grid @param {View} view @param {string} id @param {Point} at
 * @param {{targeted?: boolean, carried?: boolean, shadow?: boolean, offset?: Point}} how a `shadow` is where a carried token came from
 */
export function drawToken(grid, view, id, at, { targeted, carried, shadow, offset }) {
  const body = view.combatants[id];
  const { name, side, span = [1, 1], shape, elevation, rides, hidden, reserve, defeated, out, next } = body;
  const [x, y] = placeOf(grid, { ...body, ...(offset && { offset }) }, at);
  const onHexes = isHex(grid) && span.some((side) => side > 1);
  const size = Math.min(...span) * (rides || onHexes ? SHRUNK : 1);
  const looks = [
    sideClass(view, side),
    id === view.up && "pk-up",
    (hidden || reserve) && "pk-unseen",
    (defeated || out) && "pk-down",
    carried && "pk-carried",
  ];
  const style = `transform: translate(${x}px, ${y}px) scale(${size / 100})`;
  if (shadow)
    return svg("circle", { class: ["pk-shadow", looks[0]], style, r: 40, "data-key": `from ${id}` });
  const picture = pictureOf(view.combatants[id]);
  const frame = { x: -41, y: -41, width: 82, height: 82, preserveAspectRatio: "xMidYMid slice" };
  return svg(
    "g",
    {
      class: ["pk-token", ...looks],
      style,
      role: "button",
      tabindex: 0,
      "aria-label": name,
      "data-key": id,
      "data-token": id,
    },
    svg("title", {}, name),
    onHexes &&
      svg("path", {
        class: "pk-footprint",
        transform: `scale(${100 / size}) translate(${-x} ${-y})`,
        d: outlinesOf(grid, cellsOf(grid, at, span, shape)).map(trace).join(""),
      }),
    svg("circle", { class: "pk-halo", r: 54 }),
    svg("circle", { class: "pk-disc", r: 44 }),
    svg("text", {}, initials(name)),
    picture && svg("image", { ...frame, href: picture.source, onerror: picture.onerror }),
    (defeated || out) && svg("path", { class: "pk-cross", d: "M-28-28L28 28M28-28L-28 28" }),
    targeted &&
      svg("path", { class: "pk-sights", d: "M-56-30V-56H-30M30-56H56V-30M56 30V56H30M-30 56H-56V30" }),
    Boolean(elevation) &&
      svg(
        "text",
        { class: "pk-elevation", transform: `translate(-30 -40) scale(${1 / size})` },
        `${elevation > 0 ? "↑" : "↓"}${Math.abs(elevation)}`,
      ),
    view.order?.includes(id) &&
      svg(
        "g",
        { class: "pk-badge", transform: `translate(${rides ? -52 : 36} ${rides ? 60 : 40}) scale(${1 / size})` },
        svg("rect", { x: -23, y: -17, width: 46, height: 34, rx: 17 }),
        svg("text", {}, next),
      ),
  );
}
