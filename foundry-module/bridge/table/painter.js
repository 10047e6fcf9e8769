/** Draws marks on Foundry's canvas. */

/** @import { Mark, Point } from "../../ui/seat.js" */

/** @typedef {{origin: Point, cell: number}} MapFrame Where the map's own units lie among the scene's pixels. */
/** @typedef {{frame: MapFrame, grid: string}} Layout */

/** Tokens are at 200 among the interface's children. Tints go under them, and lines and words over. */
const UNDER = 100;
const OVER = 900;
const LABEL_CELLS = 0.3;

/** @param {string} color `#rrggbb` */
const numberOf = (color) => Number.parseInt(color.slice(1), 16);

/** Outlined, to be read on any map. @param {string} text @param {number} size in pixels */
export function lettering(text, size, fill = "#ffffff") {
  const style = { fontFamily: "Signika, sans-serif", fontSize: size, fontWeight: "700", fill };
  const letters = new PIXI.Text(text, {
    ...style,
    stroke: "#14171c",
    strokeThickness: size / 5,
    lineJoin: "round",
  });
  letters.anchor.set(0.5);
  return letters;
}

export class Painter {
  /** @type {PixiContainer[]} */
  #layers = [];
  #shown = "";

  clear() {
    for (const layer of this.#layers) if (!layer.destroyed) layer.destroy({ children: true });
    this.#layers = [];
    this.#shown = "";
  }

  /** Replaces all that it showed before. @param {Mark[]} marks @param {MapFrame} frame */
  show(marks, { origin, cell }) {
    const wanted = JSON.stringify([marks, origin, cell]);
    // Foundry destroys whatever is on the canvas when it draws a scene again.
    if (wanted === this.#shown && this.#layers.every((layer) => !layer.destroyed && layer.parent)) return;
    this.clear();
    if (marks.length === 0 || !canvas.ready) return;
    const [tints, lines] = [UNDER, OVER].map((zIndex) => this.#layer(zIndex).addChild(new PIXI.Graphics()));
    for (const { shape, points, color, alpha, width = 0, text = "" } of marks) {
      const pixels = points.map(
        ([x, y]) => /** @type {Point} */ ([origin[0] + x * cell, origin[1] + y * cell]),
      );
      if (shape === "area") tints.beginFill(numberOf(color), alpha).drawPolygon(pixels.flat()).endFill();
      else if (shape === "line") {
        lines.lineStyle(width * cell, numberOf(color), alpha).moveTo(...pixels[0]);
        for (const pixel of pixels.slice(1)) lines.lineTo(...pixel);
      } else this.#layers[1].addChild(lettering(text, LABEL_CELLS * cell, color)).position.set(...pixels[0]);
    }
    this.#shown = wanted;
  }

  /** @param {number} zIndex */
  #layer(zIndex) {
    const layer = Object.assign(new PIXI.Container(), { zIndex, eventMode: "none" });
    this.#layers.push(layer);
    return canvas.interface.addChild(layer);
  }
}
