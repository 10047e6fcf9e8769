/** Paints cover onto the map, and takes it back. A map's edits are no part of the fight's own undo. */

import { same } from "../ui/draft.js";

/** @import { Json, Point } from "../ui/seat.js" */
/** @import { MapStage } from "./map.js" */

export class Strokes {
  /**
   * The latest last, each with what its squares held, and the fight's `seq` before and after it.
   * @type {{cells: Point[], under: Json[], from: number, to: number}[]}
   */
  #made = [];
  #stage;

  /** @param {MapStage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  get any() {
    return this.#made.length > 0;
  }

  /** Whether nothing has happened in the fight since the last stroke. */
  get areLatest() {
    return this.#made.at(-1)?.to === this.#stage.seat.seq;
  }

  /** @param {Point[]} cells @param {string} cover `soft`, `hard` or `erase` */
  async paint(cells, cover) {
    const stage = this.#stage;
    const shown = new Set(stage.obstacles("props"));
    /** @type {Json[]} */
    const under = stage.map?.props.filter((/** @type {Json} */ { at }) => cells.some((one) => same(one, at)));
    // An edit takes a square on every level, so what the other levels have there is painted back.
    const elsewhere = under.filter((prop) => !shown.has(prop));
    const levels = stage.map?.levels?.length > 1 ? [stage.level] : undefined;
    const paint = [...elsewhere, ...(cover === "erase" ? [] : cells.map((at) => ({ at, cover, levels })))];
    const from = stage.seat.seq;
    await stage.edit({ erase: cells, paint }, () => this.#made.push({ cells, under, from, to: from + 1 }));
  }

  async takeBack() {
    const [stage, stroke, latest] = [this.#stage, this.#made.at(-1), this.areLatest];
    if (!stroke) return;
    await stage.edit({ erase: stroke.cells, paint: stroke.under }, () => {
      this.#made.pop();
      const earlier = this.#made.at(-1);
      if (latest && earlier?.to === stroke.from) earlier.to = stage.seat.seq;
    });
  }
}
