/** Paints cover and rough ground onto the map, and takes it back. A map's edits are no part of the fight's own undo. */

import { same } from "../ui/draft.js";
import { roughAt } from "../ui/rough.js";

/** @import { Json, Point } from "../ui/seat.js" */
/** @import { MapStage } from "./map.js" */

export class Strokes {
  /**
   * The latest last, each with the edit that takes it back, and the fight's `seq` before and after it.
   * @type {{back: Json, from: number, to: number}[]}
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

  /** @param {Point[]} cells @param {string} cover `soft`, `hard`, `rough` or `erase` */
  async paint(cells, cover) {
    const stage = this.#stage;
    const levels = stage.map?.levels?.length > 1 ? [stage.level] : undefined;
    /** An edit takes a square on every level, so what the other levels have there is painted back. @param {Json} each */
    const elsewhere = (each) => stage.level && each.levels?.length && !each.levels.includes(stage.level);
    const fresh = cover === "erase" ? [] : cells;
    /** @type {[Json, Json]} */
    const [edit, back] = [{}, {}];
    if (cover !== "rough") {
      /** @type {Json[]} */
      const under = stage.map?.props.filter((/** @type {Json} */ { at }) => cells.some((one) => same(one, at)));
      const paint = [...under.filter(elsewhere), ...fresh.map((at) => ({ at, cover, levels }))];
      Object.assign(edit, { erase: cells, paint });
      Object.assign(back, { erase: cells, paint: under });
    }
    if (cover === "rough" || cover === "erase") {
      const under = roughAt(stage.map?.rough ?? [], cells);
      // A map doesn't say how high a level's floor is, so there it counts at any elevation.
      const height = levels && [null, null];
      const paint = [...under.filter(elsewhere), ...fresh.map((at) => ({ at, levels, height }))];
      Object.assign(edit, { erase_rough: cells, paint_rough: paint });
      Object.assign(back, { erase_rough: cells, paint_rough: under });
    }
    const from = stage.seat.seq;
    await stage.edit(edit, () => this.#made.push({ back, from, to: from + 1 }));
  }

  async takeBack() {
    const [stage, stroke, latest] = [this.#stage, this.#made.at(-1), this.areLatest];
    if (!stroke) return;
    await stage.edit(stroke.back, () => {
      this.#made.pop();
      const earlier = this.#made.at(-1);
      if (latest && earlier?.to === stroke.from) earlier.to = stage.seat.seq;
    });
  }
}
