/** The page's map, which is the stage that its seat plays on. */

import { select } from "../ui/controls.js";
import { button, h, patch, svg } from "../ui/dom.js";
import { cellAt, cellsOf, extentOf, middleOf } from "../ui/grid.js";
import { intentOf } from "../ui/intent.js";
import { doorOffer } from "../ui/offers.js";
import { t } from "../ui/text.js";
import {
  drawDoor,
  drawGround,
  drawLabels,
  drawProp,
  drawRough,
  drawShapes,
  drawToken,
  drawWalls,
  roughPattern,
} from "./map-drawing.js";
import { MapGestures } from "./map-gestures.js";
import { Strokes } from "./map-strokes.js";
import { Viewport } from "./viewport.js";

/** @import { Combatant, Command, Json, Mark, Picking, Point, View } from "../ui/seat.js" */
/** @import { HttpSeat } from "./http-seat.js" */
/** @import { MapPicture } from "./picture.js" */

/** How much open ground is drawn round the combatants of a fight with no map. */
const OPEN_GROUND = 12;

export class MapStage {
  /** @type {Json | null | undefined} Undefined until the service has said whether there is one. */
  map;
  /** `move`, or the brush: `soft`, `hard`, `rough`, `erase`, `wall`. */
  tool = "move";
  /** @type {{id: string, at: Point, offset?: Point} | null} A token that is shown where it is being taken. */
  carried = null;
  /** @type {{cells: Point[], cover: string}} What is under the brush, until the service has it. */
  stroke = { cells: [], cover: "soft" };
  /** @type {Picking & {finish: (point: Point | null) => void} | null} */
  picking = null;
  strokes = new Strokes(this);
  /** @type {string | undefined} */
  #level;
  /** @type {Mark[]} */
  #marks = [];
  #layers = Object.fromEntries(
    ["ground", "rough", "marks", "walls", "things", "tokens", "labels"].map((name) => [
      name,
      svg("g", { class: `pk-layer-${name}` }),
    ]),
  );
  #edge = svg("rect");
  #toolbar = h("div", { class: "pk-map-tools" });
  /** @type {string | undefined} Who was last brought into sight. */
  #followed;
  /** Whether the map has left whoever is up, to show a target. */
  #lookedAway = false;
  #loaded;
  #picture;

  /** @param {HttpSeat} seat @param {() => void} loaded @param {MapPicture} picture */
  constructor(seat, loaded, picture) {
    this.seat = seat;
    this.intent = intentOf(seat);
    this.#loaded = loaded;
    this.#picture = picture;
    const world = svg(
      "g",
      { class: "pk-world" },
      svg("clipPath", { id: "pk-edge" }, this.#edge),
      roughPattern(),
      Object.values(this.#layers),
    );
    this.#layers.ground.after(picture.layer);
    this.canvas = svg(
      "svg",
      { class: "pk-canvas", role: "group", tabindex: 0, "aria-label": t("Map") },
      world,
    );
    this.element = h("div", { class: "pk-map" }, this.canvas, this.#toolbar);
    this.viewport = new Viewport(this.canvas, world);
    new MapGestures(this);
    // The map is large and seldom changes, so it is fetched only when it might have.
    seat.addEventListener("elsewhere", () => this.#load());
    seat.addEventListener("change", () => this.#arrange());
  }

  get grid() {
    return this.map?.grid ?? "square";
  }

  /** The level that is shown, on a map that has any. @returns {string | undefined} */
  get level() {
    return this.#level ?? this.map?.levels?.[0];
  }

  /** Whether there is anything to draw. A game with a clock always has positions. */
  get wanted() {
    const view = this.seat.state;
    return Boolean(view && (this.map || "up" in view || Object.values(view.combatants).some(({ at }) => at)));
  }

  /** @param {Mark[]} marks */
  show(marks) {
    this.#marks = marks;
    this.redraw();
  }

  /** @param {AbortSignal} signal @param {Picking} how @returns {Promise<Point | null>} */
  pick(signal, how) {
    this.picking?.finish(null);
    return new Promise((resolve) => {
      /** @param {Point | null} point */
      const finish = (point) => {
        if (this.picking?.finish !== finish) return;
        this.picking = null;
        this.redraw();
        resolve(point);
      };
      this.picking = { ...how, finish };
      signal.addEventListener("abort", () => finish(null));
      this.redraw();
    });
  }

  /** @param {string | null} id */
  showTarget(id) {
    if (id) this.#lookedAway = this.#bringIntoSight(id) || this.#lookedAway;
    else if (this.#lookedAway) {
      this.#lookedAway = false;
      this.#bringIntoSight(this.seat.state?.up ?? "");
    }
  }

  /** @param {string} tool */
  use(tool) {
    this.tool = tool;
    this.redraw();
  }

  /** @param {Omit<Command, "do">} change @param {() => void} [accepted] */
  async edit(change, accepted) {
    if (await this.intent.send({ do: "edit-map", ...change }, accepted)) await this.#load();
  }

  /** The free cell nearest to the middle of what is shown, for a newcomer. @param {Point} [size] @returns {Point | undefined} */
  freeCell(size = [1, 1]) {
    const taken = new Set(this.map?.props.map((/** @type {Json} */ { at }) => at.join()));
    for (const { at, span, shape } of Object.values(this.seat.state?.combatants ?? {})) {
      if (at) for (const cell of cellsOf(this.grid, at, span, shape)) taken.add(cell.join());
    }
    const [x, y] = cellAt(this.grid, this.viewport.pointAt());
    const steps = Array.from({ length: 41 }, (_, step) => step - 20);
    const around = steps
      .flatMap((right) => steps.map((down) => [right, down]))
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    return around
      .map(([right, down]) => /** @type {Point} */ ([x + right, y + down]))
      .find((at) => cellsOf(this.grid, at, size).every((cell) => this.holds(cell) && !taken.has(cell.join())));
  }

  /** @param {Point} cell */
  holds(cell) {
    return !this.map || cell.every((value, axis) => value >= 0 && value < this.map?.size[axis]);
  }

  /** @param {"walls" | "props" | "rough"} kind @returns {any[]} those on the level that is shown */
  obstacles(kind) {
    const { level } = this;
    return (this.map?.[kind] ?? []).filter(
      (/** @type {Json} */ { levels }) => !level || !levels?.length || levels.includes(level),
    );
  }

  async #load() {
    const ack = await this.seat.send({ do: "view-map" });
    if (!ack.ok) return;
    this.map = ack.result.map;
    this.#showLevel(this.#level);
    this.#arrange();
    this.#loaded();
  }

  /** @returns {[Point, Point]} */
  get #bounds() {
    if (this.map) return [[0, 0], extentOf(this.grid, this.map.size)];
    const places = Object.values(this.seat.state?.combatants ?? {}).flatMap(({ at }) => (at ? [at] : []));
    // In whole steps, so that the ground doesn't shift under every move.
    const steps = (/** @type {0 | 1} */ axis) => places.map((at) => at[axis] / OPEN_GROUND);
    const least = (/** @type {0 | 1} */ axis) => Math.floor(Math.min(0, ...steps(axis))) * OPEN_GROUND;
    const most = (/** @type {0 | 1} */ axis) =>
      Math.ceil(Math.max(1 - axis, ...steps(axis)) + 0.2) * OPEN_GROUND;
    return [
      [least(0), least(1)],
      [most(0), most(1)],
    ];
  }

  #arrange() {
    if (this.map === undefined) return;
    const bounds = this.#bounds;
    const [[x, y], [right, bottom]] = bounds;
    for (const [name, value] of Object.entries({
      x: x - 0.1,
      y: y - 0.1,
      width: right - x + 0.2,
      height: bottom - y + 0.2,
    })) {
      this.#edge.setAttribute(name, String(value));
    }
    patch(this.#layers.ground, drawGround(this.grid, bounds));
    this.viewport.bounds = bounds;
    this.#followTurn();
    const stage = this.wanted ? this : null;
    if (this.intent.stage !== stage) this.intent.stage = stage;
    this.redraw();
  }

  #followTurn() {
    if (!this.seat.state) return;
    const { combatants, up } = this.seat.state;
    const id = up ?? this.#followed ?? Object.keys(combatants).find((name) => combatants[name].at);
    if (id && id !== this.#followed) this.#bringIntoSight(id);
    this.#followed = id;
  }

  /** @param {string} id @returns {boolean} whether that changed what is shown */
  #bringIntoSight(id) {
    const { at, span, level } = this.seat.state?.combatants[id] ?? {};
    if (!at) return false;
    const before = this.level;
    if (this.map?.levels?.length > 1) this.#showLevel(level ?? undefined);
    return this.viewport.follow(middleOf(this.grid, at, span)) || this.level !== before;
  }

  /** @param {string | undefined} level */
  #showLevel(level) {
    this.#level = level;
    patch(this.#layers.rough, drawRough(this.grid, this.obstacles("rough")));
    patch(this.#layers.walls, drawWalls(this.obstacles("walls")));
  }

  redraw() {
    const view = this.seat.state;
    if (!view || this.map === undefined) return;
    const { grid } = this;
    const doors = this.obstacles("walls").filter(({ door }) => door);
    const { open } = this.intent;
    const wet = this.stroke.cells.map((at) => ({ at, cover: this.stroke.cover }));
    const chosen = open?.role === "door" && this.intent.command(open).wall;
    patch(
      this.#layers.things,
      this.obstacles("props").map((prop) => drawProp(grid, prop)),
      svg(
        "g",
        { class: "pk-stroke" },
        this.stroke.cover === "rough" ? drawRough(grid, wet) : wet.map((prop) => drawProp(grid, prop)),
      ),
      doors.map((wall) =>
        drawDoor(wall, view.doors?.[wall.name] ?? wall.door, {
          ruled: this.seat.isGM && !view.ended,
          inReach: Boolean(doorOffer(view, wall.name)),
          chosen: wall.name === chosen,
        }),
      ),
    );
    this.#picture.draw(this);
    patch(this.#layers.marks, drawShapes(this.#marks));
    patch(this.#layers.labels, drawLabels(this.#marks, this.#bounds));
    patch(this.#layers.tokens, this.#tokens(view));
    patch(this.#toolbar, this.#tools(view));
    this.canvas.classList.toggle("pk-aiming", Boolean(this.picking) || this.tool !== "move");
  }

  /** @param {View} view */
  #tokens(view) {
    const first = this.map?.levels?.[0];
    const everyone = Object.entries(view.combatants).filter(
      ([, { level }]) => !first || (level ?? first) === this.level,
    );
    /** The fallen lie underneath, and riders sit on top. @param {Combatant} combatant @returns {number} */
    const layer = ({ defeated, out, rides }) =>
      rides ? 2 + layer(view.combatants[rides]) : Number(!defeated && !out);
    everyone.sort(([, a], [, b]) => layer(a) - layer(b));
    return everyone.map(([id, { at }]) => {
      if (!at) return null;
      const carried = this.carried?.id === id ? this.carried : null;
      return [
        carried && drawToken(this.grid, view, id, at, { shadow: true }),
        drawToken(this.grid, view, id, carried?.at ?? at, {
          offset: carried?.offset,
          targeted: this.intent.target === id,
          carried: Boolean(carried),
        }),
      ];
    });
  }

  /** @param {View} view */
  #tools(view) {
    const editable = this.seat.isGM && !view.ended;
    const tools = [
      [
        "move",
        t("Move"),
        t("Drag a token to move it, and click one to target it. Shift-drag corrects a position."),
      ],
      ["soft", t("Soft cover"), t("Paint soft cover onto squares. Hold Shift for more strokes.")],
      ["hard", t("Hard cover"), t("Paint hard cover onto squares. Hold Shift for more strokes.")],
      ["rough", t("Rough"), t("Paint rough ground, where a step costs double. Hold Shift for more strokes.")],
      ["erase", t("Erase"), t("Rub cover and rough ground out. Hold Shift for more strokes.")],
      ["wall", t("Wall"), t("Click a wall to overrule the cover that it gives, or to make it low.")],
    ];
    /** @param {string} actor */
    const place = (actor) => this.intent.send({ do: "set", actor, at: this.freeCell(), level: this.level });
    /** @param {string} level */
    const climb = (level) => {
      this.#showLevel(level);
      this.redraw();
    };
    /** @param {unknown} name @param {number} place */
    const floor = (name, place) => ({ value: name, label: t("Level {number}", { number: place + 1 }) });
    const levels = this.map?.levels ?? [];
    const unplaced = Object.entries(view.combatants).filter(([, { at }]) => editable && !at);
    /** @param {string} sign @param {string} label @param {() => void} act */
    const zoom = (sign, label, act) =>
      button(sign, act, { class: "pk-quiet", "aria-label": label, title: label });
    return [
      h(
        "div",
        { class: "pk-row" },
        editable &&
          this.map &&
          tools.map(([tool, label, title]) =>
            button(label, () => this.use(tool), {
              class: "pk-quiet",
              title,
              "aria-pressed": this.tool === tool,
            }),
          ),
        editable &&
          this.strokes.any &&
          button(t("Undo stroke"), () => this.strokes.takeBack(), { class: "pk-quiet" }),
        unplaced.length > 0 &&
          select(
            unplaced.map(([value, { name }]) => ({ value, label: name })),
            undefined,
            place,
            { "aria-label": t("Put on the map…") },
            t("Put on the map…"),
          ),
      ),
      h(
        "div",
        { class: "pk-row" },
        levels.length > 1 && select(levels.map(floor), this.level, climb, { "aria-label": t("Level") }),
        this.seat.isGM && this.map && this.#picture.button(),
        zoom("−", t("Zoom out"), () => this.viewport.zoom(0.8)),
        zoom("+", t("Zoom in"), () => this.viewport.zoom(1.25)),
        zoom(t("Fit"), t("Fit the whole map"), () => this.viewport.fit()),
      ),
      this.seat.isGM && this.map && this.#picture.controls(this.map),
    ];
  }
}
