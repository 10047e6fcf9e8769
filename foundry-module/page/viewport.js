/** @import { Point } from "../ui/seat.js" */

const SMALLEST = 0.5;
const LARGEST = 220;
const LARGEST_FIT = 72;
const MARGIN = 28;

/** Pans and zooms the map. Until it is moved by hand, it keeps the whole map in sight. */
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
  #moved = false;
  #frame;
  #world;

  /** @param {SVGElement} frame @param {SVGElement} world */
  constructor(frame, world) {
    this.#frame = frame;
    this.#world = world;
    new ResizeObserver(() => this.#moved || this.fit()).observe(frame);
  }

  /** @param {[Point, Point]} bounds the map's corners */
  set bounds(bounds) {
    if (bounds.join() === this.#bounds.join()) return;
    this.#bounds = bounds;
    if (!this.#moved) this.fit();
  }

  fit() {
    const { width, height } = this.#frame.getBoundingClientRect();
    const [[left, top], [right, bottom]] = this.#bounds;
    const scale = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top));
    this.#scale = Math.max(SMALLEST, Math.min(LARGEST_FIT, scale));
    this.#origin = [(width - (left + right) * this.#scale) / 2, (height - (top + bottom) * this.#scale) / 2];
    this.#moved = false;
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
