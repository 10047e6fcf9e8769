/** What the pointer and the keys do on the map. */

import { openForm } from "../ui/catalog.js";
import { same } from "../ui/draft.js";
import { cellAt, centreOf, placeOf } from "../ui/grid.js";
import { areaField, doorOffer, isPower, stepField, targetsField } from "../ui/offers.js";
import { t } from "../ui/text.js";

/** @import { Field } from "../ui/protocol.js" */
/** @import { Json, Point } from "../ui/seat.js" */
/** @import { MapStage } from "./map.js" */

/** In pixels. A press that strays less than this is a click. */
const SLOP = 4;
const PAN_STEP = 60;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Event} event @param {string} kind `token` or `door` */
function under(event, kind) {
  return (
    /** @type {Element} */ (event.target).closest(`[data-${kind}]`)?.getAttribute(`data-${kind}`) ?? null
  );
}

/** @param {Point} point @param {Json} wall */
function distanceTo([x, y], { from: [x0, y0], to: [x1, y1] }) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
}

export class MapGestures {
  /** @type {{start: PointerEvent, last: PointerEvent, token: string | null, door: string | null, dragged: boolean} | null} */
  #press = null;
  /** Whether the keys have moved a token that is not yet put down. */
  #stepping = false;
  #stage;

  /** @param {MapStage} stage */
  constructor(stage) {
    this.#stage = stage;
    const { canvas, viewport } = stage;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointermove", (event) => this.#hover(viewport.pointAt(event)));
    canvas.addEventListener("pointerleave", () => this.#hover(null));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", () => this.#abandon());
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("focusout", () => this.#stepping && this.#abandon());
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      event.preventDefault();
      viewport.zoom(
        2 ** (-Math.max(-100, Math.min(100, event.deltaY * (event.deltaMode ? 30 : 1))) / 400),
        event,
      );
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }

  get #brushing() {
    return ["soft", "hard", "rough", "erase"].includes(this.#stage.tool) && this.#press?.start.button === 0;
  }

  /** @param {Point | null} point */
  #hover(point) {
    const stage = this.#stage;
    stage.picking?.hover?.(point && stage.holds(cellAt(stage.grid, point)) ? point : null);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || event.button > 1) return;
    this.#stage.canvas.setPointerCapture(event.pointerId);
    // While an area is aimed, a token or a door is only a place to aim at.
    const plain = this.#stage.tool === "move" && event.button === 0 && !areaField(this.#stage.intent.open);
    const [token, door] = plain ? [under(event, "token"), under(event, "door")] : [null, null];
    this.#press = { start: event, last: event, token, door, dragged: false };
    if (!this.#brushing) return;
    this.#stage.stroke = { cells: [], cover: this.#stage.tool };
    this.#brush(event, event);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    const { start, last, token } = press;
    const { viewport, grid, seat } = this.#stage;
    press.dragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLOP;
    if (!press.dragged) return;
    press.last = event;
    if (this.#brushing) return this.#brush(last, event);
    if (!token) return viewport.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    const { at, span, shape } = seat.state?.combatants[token] ?? {};
    if (!at) return;
    // A large token is held by its middle.
    const [middle, first] = [placeOf(grid, { span, shape }, at), centreOf(grid, at)];
    const [x, y] = viewport.pointAt(event).map((place, axis) => place - middle[axis] + first[axis]);
    const cell = cellAt(grid, [x, y]);
    const [dx, dy] = centreOf(grid, cell).map((place, axis) => Math.round(([x, y][axis] - place) * 100) / 100);
    this.#carry(token, cell, grid === "gridless" ? [dx, dy] : undefined);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    const brushing = this.#brushing;
    this.#press = null;
    if (brushing) this.#paint(event.shiftKey);
    else if (!press.dragged)
      this.#click(this.#stage.viewport.pointAt(event), press.token, press.door, event.shiftKey);
    else if (press.token) this.#putDown(event.shiftKey);
  }

  #abandon() {
    this.#press = this.#stage.carried = null;
    this.#stepping = false;
    this.#stage.stroke = { ...this.#stage.stroke, cells: [] };
    this.#stage.redraw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { viewport, seat, carried, intent } = this.#stage;
    const [token, door, arrow] = [under(event, "token"), under(event, "door"), ARROWS[event.key]];
    const at = token && (carried?.id === token ? carried.at : seat.state?.combatants[token].at);
    const pressed = event.key === " " || event.key === "Enter";
    if (arrow && token && at) {
      this.#stepping = true;
      this.#carry(token, [at[0] + arrow[0], at[1] + arrow[1]], seat.state?.combatants[token].offset);
    } else if (arrow) viewport.pan(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else if (event.key === "+" || event.key === "-") viewport.zoom(event.key === "+" ? 1.25 : 0.8);
    else if (event.key === "Escape" && (this.#stepping || this.#press)) this.#abandon();
    else if (pressed && this.#stepping) this.#putDown(event.shiftKey);
    else if (pressed && door) this.#turnDoor(door, event.shiftKey);
    // With a form open, Enter is left to confirm it.
    else if (token && (event.key === " " || (pressed && !intent.engaged))) intent.setTarget(token);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Point} point @param {string | null} token @param {string | null} door @param {boolean} shift */
  #click(point, token, door, shift) {
    const stage = this.#stage;
    const { intent, seat, picking } = stage;
    const cell = cellAt(stage.grid, point);
    const reach = Object.values(intent.survey.result?.reach ?? {}).flat();
    // A move straight up ends on the mover's own square.
    const ownSquare = intent.pointing.field && token === intent.open?.command.actor && !isPower(intent.open);
    if (stage.tool === "wall") this.#overruleWall(point);
    else if (token && !ownSquare && this.#isTarget(token)) intent.setTarget(token);
    else if (picking && (picking.takes?.(point) ?? true)) picking.finish(point);
    else if (door) this.#turnDoor(door, shift);
    else if ((intent.proposal || !intent.engaged) && reach.some((square) => same(square, cell))) {
      this.#carry(seat.state?.up ?? "", cell);
      this.#putDown(false);
    }
  }

  /** The fallen are only ground to walk on, unless the open form may heal them. @param {string} id */
  #isTarget(id) {
    const {
      seat,
      intent: { open },
    } = this.#stage;
    return seat.state?.combatants[id]?.defeated !== true || isPower(open) || Boolean(open && targetsField(open));
  }

  /** The field of the open reaction that lets this combatant step. @param {string} id */
  #stepOf(id) {
    const { open } = this.#stage.intent;
    return open?.command.actor === id ? stepField(open) : undefined;
  }

  /** @param {string} id @param {Point} at @param {Point} [offset] with no grid, how far off that square */
  #carry(id, at, offset) {
    const stage = this.#stage;
    const view = stage.seat.state;
    const moves = (view?.up === id && view.combatants[id].yours) || this.#stepOf(id);
    const allowed = !view?.ended && (stage.seat.isGM || moves);
    if (!allowed || !stage.holds(at) || same(stage.carried, { id, at, offset })) return;
    stage.carried = { id, at, offset };
    stage.redraw();
  }

  /** @param {boolean} correcting the GM puts even the active token there, at no cost */
  async #putDown(correcting) {
    const stage = this.#stage;
    const { carried, intent, seat } = stage;
    this.#stepping = false;
    if (!carried || !seat.state) return;
    const { id: actor, at, offset } = carried;
    const stood = seat.state.combatants[actor];
    const [step, playing] = [this.#stepOf(actor), !(correcting && seat.isGM)];
    if (same(at, stood?.at) && (!offset || same(offset, stood.offset ?? [0, 0]))) {
      if (intent.proposal) intent.cancel();
    } else if (step && intent.open && playing) intent.enter(intent.open, step.name, at.map(String));
    else if (seat.state.up === actor && playing) await intent.propose(actor, { to: at, ...(offset && { offset }) });
    else await intent.send({ do: "set", actor, at, ...(offset && { offset }) });
    if (stage.carried === carried) stage.carried = null;
    stage.redraw();
  }

  /** @param {string} wall @param {boolean} locking */
  #turnDoor(wall, locking) {
    const { seat, intent } = this.#stage;
    const offer = doorOffer(seat.state, wall);
    const state = locking ? "locked" : seat.state?.doors[wall] === "open" ? "closed" : "open";
    if (offer && (!seat.isGM || intent.open === offer)) {
      intent.choose(offer);
      intent.enter(offer, "wall", wall);
    } else intent.send({ do: "door", wall, state });
  }

  /** A quick stroke skips pixels, so the cells between are filled in. @param {PointerEvent} from @param {PointerEvent} to */
  #brush(from, to) {
    const stage = this.#stage;
    const [[x0, y0], [x1, y1]] = [stage.viewport.pointAt(from), stage.viewport.pointAt(to)];
    const { cells } = stage.stroke;
    const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) * 2) || 1;
    for (let step = 0; step <= steps; step++) {
      const cell = cellAt(stage.grid, [x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps]);
      if (stage.holds(cell) && !cells.some((other) => same(other, cell))) cells.push(cell);
    }
    stage.redraw();
  }

  /** @param {boolean} more whether the brush stays in hand */
  async #paint(more) {
    const stage = this.#stage;
    const { stroke } = stage;
    if (stroke.cells.length === 0) return;
    if (!more) stage.use("move");
    await stage.strokes.paint(stroke.cells, stroke.cover);
    if (stage.stroke === stroke) stage.stroke = { ...stroke, cells: [] };
    stage.redraw();
  }

  /** @param {Point} point */
  #overruleWall(point) {
    const stage = this.#stage;
    const near = stage.obstacles("walls").filter((wall) => distanceTo(point, wall) < 0.5);
    const [wall] = near.sort((a, b) => distanceTo(point, a) - distanceTo(point, b));
    if (!wall) return;
    stage.use("move");
    const levels = { none: t("None"), soft: t("Soft"), hard: t("Hard"), total: t("Total") };
    /** @type {Field} */
    const field = {
      name: "cover",
      kind: "choice",
      label: t("The cover that it gives"),
      hint: t("Leave it empty to go by the kind of wall."),
      options: Object.entries(levels).map(([value, label]) => ({ value, label })),
    };
    /** @type {Field} */
    const topField = {
      name: "top",
      kind: "number",
      fractional: true,
      label: t("The elevation of its top"),
      hint: t("In squares: 0.5 is waist-high. Leave it empty for a wall that nobody sees over."),
    };
    const { height: [bottom, was] = [null, null], ...rest } = wall;
    openForm(
      stage.element,
      t("Wall: {name}", { name: wall.name }),
      [field, topField],
      { cover: wall.cover, top: was ?? undefined },
      async ({ cover = null, top = null }) => {
        const height = bottom === null && top === null ? undefined : [bottom, top];
        const walls = top === was ? undefined : [{ ...rest, cover: undefined, height }];
        await stage.edit({ walls, cover: cover || wall.cover ? { [wall.name]: cover } : undefined });
        return null;
      },
    );
  }
}
