/** @import { Point } from "../ui/seat.js" */

const SMALLEST = 0.5;
const LARGEST = 220;
const LARGEST_FIT = 72;
const PLAYABLE = 20;
const MARGIN = 28;

/** Pans and zooms the map. Until it is moved by hand it shows the whole map or, if that would be too small, the action. */
export class Viewport {
  /** Pixels to a cell, and the pixel at which the map's origin lies. */
  #scale = 40;
  /** @type {Point} */
  #origin = [0, 0];
  /** @type {[Point, Point]} */
  #bounds = [
    [0, 0],
    [1, 1],
  ];
  /** @type {Point | null} */
  #action = null;
  #moved = false;
  #frame;
  #world;

  /** @param {SVGElement} frame @param {SVGElement} world */
  constructor(frame, world) {
    this.#frame = frame;
    this.#world = world;
    new ResizeObserver(() => this.#moved || this.#frameUp()).observe(frame);
  }

  /** @param {[Point, Point]} bounds the map's corners */
  set bounds(bounds) {
    if (bounds.join() === this.#bounds.join()) return;
    this.#bounds = bounds;
    if (!this.#moved) this.#frameUp();
  }

  /** Brings a place into sight, if it isn't. @param {Point} point @returns {boolean} whether it wasn't */
  follow(point) {
    const first = !this.#action;
    this.#action = point;
    const { width, height } = this.#frame.getBoundingClientRect();
    const [x, y] = point.map((value, axis) => this.#origin[axis] + value * this.#scale);
    const inSight = x > MARGIN && x < width - MARGIN && y > MARGIN && y < height - MARGIN;
    if (!this.#moved && (first || !inSight)) this.#frameUp();
    else if (!inSight) this.pan(width / 2 - x, height / 2 - y);
    return !inSight;
  }

  fit() {
    this.#frameUp(SMALLEST);
    this.#moved = this.#scale < PLAYABLE;
  }

  #frameUp(smallest = this.#action ? PLAYABLE : SMALLEST) {
    const { width, height } = this.#frame.getBoundingClientRect();
    const [least, most] = this.#bounds;
    const fitting = [width, height].map((room, axis) => (room - 2 * MARGIN) / (most[axis] - least[axis]));
    const scale = Math.max(smallest, Math.min(LARGEST_FIT, ...fitting));
    const [x, y] = [width, height].map((room, axis) => {
      if (fitting[axis] >= scale || !this.#action) return (room - (least[axis] + most[axis]) * scale) / 2;
      const centred = room / 2 - this.#action[axis] * scale;
      return Math.max(room - MARGIN - most[axis] * scale, Math.min(MARGIN - least[axis] * scale, centred));
    });
    [this.#scale, this.#origin] = [scale, [x, y]];
    this.#apply();
  }

  /** @param {{clientX: number, clientY: number}} [pointer] the middle of the frame, if not given @returns {Point} */
  pointAt(pointer) {
    const { left, top, width, height } = this.#frame.getBoundingClientRect();
    const [x, y] = pointer ? [pointer.clientX - left, pointer.clientY - top] : [width / 2, height / 2];
    return [(x - this.#origin[0]) / this.#scale, (y - this.#origin[1]) / this.#scale];
  }

  /** @param {number} right @param {number} down in pixels */
  pan(right, down) {
    this.#origin = [this.#origin[0] + right, this.#origin[1] + down];
    this.#moved = true;
    this.#apply();
  }

  /** @param {number} factor @param {MouseEvent} [pointer] what lies under it stays there */
  zoom(factor, pointer) {
    const [x, y] = this.pointAt(pointer);
    const before = this.#scale;
    this.#scale = Math.max(SMALLEST, Math.min(LARGEST, before * factor));
    this.pan(x * (before - this.#scale), y * (before - this.#scale));
  }

  #apply() {
    this.#world.setAttribute("transform", `translate(${this.#origin}) scale(${this.#scale})`);
    this.#world.style.setProperty("--pk-pixel", String(1 / this.#scale));
    this.#world.classList.toggle("pk-distant", this.#scale < 16);
  }
}
