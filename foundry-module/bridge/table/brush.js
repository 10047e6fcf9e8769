/** The brush that paints soft and hard cover onto squares. They are kept in a flag of the scene. */

import { CONTROLS, input } from "../../ui/controls.js";
import { errorLine } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { cellAt, centreOf, cornersOf } from "../../ui/grid.js";
import { singly } from "../../ui/singly.js";
import { idFrom, t } from "../../ui/text.js";
import { MODULE } from "../settings.js";
import { readScene } from "../snapshot.js";
import { WindowFrame } from "./frame.js";
import { guarded, messageOf } from "./guard.js";
import { Painter } from "./painter.js";
import { borrowPointer, pointOf } from "./pointer.js";
import { isOn, layoutOf, levelOf } from "./layout.js";

/** @import { Mark, Point } from "../../ui/seat.js" */
/** @import { Layout } from "./painter.js" */
/** @import { ViewedFight } from "./table.js" */

/** @typedef {{at: Point, cover?: string, name?: string, levels?: string[]}} Prop */

/** A quick stroke is filled in at steps of this many cells. */
const STEP = 0.25;
/** Each label is a texture, made again for every square of a stroke. */
const MOST_LABELS = 60;

/** @param {string} grid @param {Prop} prop @param {boolean} named @returns {Mark[]} */
function marksOf(grid, { at, cover }, named) {
  const hard = cover === "hard";
  const [x, y] = centreOf(grid, at);
  const points = cornersOf(grid, at).map(
    ([px, py]) => /** @type {Point} */ ([x + (px - x) * 0.86, y + (py - y) * 0.86]),
  );
  const look = { role: "prop", color: hard ? "#e0524a" : "#e09a26", points };
  /** Hard cover is crossed twice and soft once, so that colour isn't needed to tell them apart. */
  const across = (hard ? [0, 1] : [0]).map((corner) => [points[corner], points[corner + points.length / 2]]);
  const lines = [[...points, points[0]], ...(named ? [] : across)];
  /** @type {Mark[]} */
  const marks = lines.map((line) => ({ ...look, shape: "line", points: line, width: 0.03, alpha: 0.7 }));
  marks.push({ ...look, shape: "area", alpha: named ? 0.4 : 0.15 });
  const text = hard ? t("Hard") : t("Soft");
  return named
    ? [...marks, { ...look, shape: "label", points: [[x, y]], color: "#ffffff", alpha: 1, text }]
    : marks;
}

/** @param {Scene} scene @returns {Prop[]} */
function propsOf(scene) {
  return scene.getFlag(MODULE, "props") ?? [];
}

export class Brush {
  /** @type {WindowFrame} */
  frame = new WindowFrame({
    name: "brush",
    title: () => t("Cover brush"),
    icon: "fa-solid fa-paintbrush",
    width: 290,
    left: () => 110,
    draw: () => this.#draw(),
    closed: () => this.#putDown(),
  });
  #cover = "soft";
  #name = "";
  /** @type {string | null} */
  #error = null;
  /** @type {(Layout & {size: Point}) | null} */
  #layout = null;
  /** The scene and grid that the layout was asked for. */
  #asked = "";
  /** Squares painted, or with no cover rubbed out, that the scene doesn't have yet. @type {Map<string, Prop>} */
  #wet = new Map();
  /** @type {AbortController | null} */
  #inHand = null;
  /** The latest last, each with what its squares held. @type {{scene: Scene, squares: Set<string>, under: Prop[]}[]} */
  #strokes = [];
  #painter = new Painter();
  #table;

  /** @param {ViewedFight} table */
  constructor(table) {
    this.#table = table;
    table.watch("brush", () => {
      if (this.frame.isOpen) this.#measure();
      this.#show();
    });
  }

  toggle() {
    if (this.#inHand) return this.frame.close();
    const opening = this.frame.open();
    this.#takeUp();
    return opening;
  }

  #takeUp() {
    if (this.#inHand) return;
    this.#inHand = new AbortController();
    borrowPointer(
      this.#inHand.signal,
      guarded("brush", (/** @type {PointerEvent} */ event) => this.#stroke(event)),
    );
    this.frame.redraw();
    this.#table.touch();
  }

  /** The window stays, for the next stroke or to undo this one. */
  #putDown() {
    this.#inHand?.abort();
    this.#inHand = null;
    this.frame.redraw();
    this.#table.touch();
  }

  /** The service says where the cells are, so that the brush and the fight can't disagree. */
  async #measure() {
    const { bridge } = this.#table;
    const scene = canvas.ready ? canvas.scene : null;
    const { grid, width, height, padding } = scene?._source ?? {};
    const asked = JSON.stringify([scene?.id, grid, width, height, padding, bridge.status.state]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#layout = null;
    const found = scene
      ? await layoutOf(bridge, readScene(scene)).catch(messageOf)
      : t("Open a scene first.");
    if (asked !== this.#asked) return;
    [this.#layout, this.#error] = typeof found === "string" ? [null, found] : [found, null];
    this.frame.redraw();
    this.#show();
  }

  /** @param {Scene} scene @returns {Prop[]} */
  #props(scene) {
    const level = levelOf(scene);
    const kept = propsOf(scene).filter((prop) => !this.#wet.has(String(prop.at)) || !isOn(prop, level));
    return [...kept, ...[...this.#wet.values()].filter(({ cover }) => cover)];
  }

  /** The canvas draws over the fog of war, so only a GM is shown these. */
  #show() {
    const painting = this.frame.isOpen;
    const layout = painting ? this.#layout : game.user.isGM && this.#table.layout;
    const scene = layout && canvas.scene;
    if (!layout || !scene) return this.#painter.clear();
    const here = this.#props(scene).filter((prop) => isOn(prop, levelOf(scene)));
    this.#painter.show(
      here.flatMap((prop) => marksOf(layout.grid, prop, painting && here.length <= MOST_LABELS)),
      layout.frame,
    );
  }

  /** @param {PointerEvent} press */
  #stroke(press) {
    const [layout, scene] = [this.#layout, canvas.scene];
    if (!layout || !scene) return;
    const level = levelOf(scene);
    const paint = this.#cover !== "erase" && {
      cover: this.#cover,
      ...(this.#name.trim() && { name: idFrom(this.#name) }),
      ...(level && { levels: [level] }),
    };
    let last = pointOf(press, layout.frame);
    /** @param {PointerEvent} event */
    const reach = (event) => {
      const [[x0, y0], [x1, y1]] = [last, (last = pointOf(event, layout.frame))];
      const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / STEP) || 1;
      for (let step = 1; step <= steps; step++) {
        const at = cellAt(layout.grid, [x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps]);
        if (at.every((place, axis) => place >= 0 && place < layout.size[axis]))
          this.#wet.set(String(at), { at, ...paint });
      }
      this.#show();
    };
    const lifted = new AbortController();
    /** @param {PointerEvent} event */
    const lift = (event) => {
      lifted.abort();
      if (!event.shiftKey) this.#putDown();
      this.#dry(scene);
    };
    const options = { capture: true, signal: lifted.signal };
    addEventListener("pointermove", reach, options);
    addEventListener("pointerup", lift, options);
    addEventListener("pointercancel", lift, options);
    reach(press);
  }

  /** One write for a whole stroke. @param {Scene} scene */
  async #dry(scene) {
    const drying = [...this.#wet];
    if (drying.length === 0) return;
    const squares = new Set(this.#wet.keys());
    const under = propsOf(scene).filter(({ at }) => squares.has(String(at)));
    this.#error = await scene.setFlag(MODULE, "props", this.#props(scene)).then(() => null, messageOf);
    if (!this.#error) this.#strokes.push({ scene, squares, under });
    for (const [square, prop] of drying) if (this.#wet.get(square) === prop) this.#wet.delete(square);
    this.frame.redraw();
    this.#table.touch();
  }

  get #lastStroke() {
    return this.#strokes.findLast(({ scene }) => scene === canvas.scene);
  }

  /** Only its own squares are put back, since another GM may have painted elsewhere. */
  #takeBack = singly(async () => {
    const stroke = this.#lastStroke;
    if (!stroke) return;
    const { scene, squares, under } = stroke;
    const others = propsOf(scene).filter(({ at }) => !squares.has(String(at)));
    this.#error = await scene.setFlag(MODULE, "props", [...others, ...under]).then(() => null, messageOf);
    if (!this.#error) this.#strokes = this.#strokes.filter((other) => other !== stroke);
    this.frame.redraw();
    this.#table.touch();
  });

  #draw() {
    const options = [
      { value: "soft", label: t("Soft") },
      { value: "hard", label: t("Hard") },
      { value: "erase", label: t("Erase") },
    ];
    /** @param {string} cover */
    const choose = (cover) => {
      this.#cover = cover;
      this.#takeUp();
      this.frame.redraw();
    };
    const advice = this.#inHand
      ? t("Click or drag on the map, with Shift for more strokes. It is saved with the scene.")
      : t("Choose a cover to paint again.");
    return [
      CONTROLS.choice(
        { name: "cover", kind: "choice", label: t("Cover"), options, required: true },
        this.#inHand ? this.#cover : undefined,
        choose,
      ),
      h(
        "label",
        { class: "pk-field" },
        h("span", { class: "pk-label" }, t("What it is, for the cards")),
        input(this.#name, (name) => (this.#name = name), { placeholder: t("barrel"), maxlength: 40 }),
      ),
      errorLine(this.#error) ?? h("small", {}, this.#layout ? advice : t("Measuring the scene…")),
      h(
        "div",
        { class: "pk-actions" },
        button(t("Undo stroke"), this.#takeBack, { disabled: !this.#lastStroke }),
        button(t("Done"), () => this.frame.close(), { class: "pk-primary" }),
      ),
    ];
  }
}
