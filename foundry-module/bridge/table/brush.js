/** The brush that paints cover and rough ground onto squares. They are kept with the scene. */

import { CONTROLS, input } from "../../ui/controls.js";
import { errorLine } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { cellAt } from "../../ui/grid.js";
import { singly } from "../../ui/singly.js";
import { idFrom, t } from "../../ui/text.js";
import { readScene } from "../snapshot.js";
import { WindowFrame } from "./frame.js";
import { guarded, messageOf } from "./guard.js";
import { LAYERS, paintOf, propMarks, roughMarks, savePaint, underfoot } from "./paint.js";
import { Painter } from "./painter.js";
import { borrowPointer, pointOf } from "./pointer.js";
import { isOn, layoutOf, levelOf } from "./layout.js";

/** @import { Point } from "../../ui/seat.js" */
/** @import { Daub, Layer } from "./paint.js" */
/** @import { Layout } from "./painter.js" */
/** @import { ViewedFight } from "./table.js" */

/** A quick stroke is filled in at steps of this many cells. */
const STEP = 0.25;
/** Each label is a texture, made again for every square of a stroke. */
const MOST_LABELS = 60;

/** Cover and rough ground can share a square, and Erase takes both. @param {string} tool @returns {Layer[]} */
function layersOf(tool) {
  return tool === "erase" ? LAYERS : [tool === "rough" ? "rough" : "props"];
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
  #tool = "soft";
  #name = "";
  /** @type {string | null} */
  #error = null;
  /** @type {(Layout & {size: Point}) | null} */
  #layout = null;
  /** The scene and grid that the layout was asked for. */
  #asked = "";
  /** Squares painted, or with null rubbed out, that the scene doesn't have yet. @type {Record<Layer, Map<string, Daub | null>>} */
  #wet = { props: new Map(), rough: new Map() };
  /** @type {AbortController | null} */
  #inHand = null;
  /** The latest last, each with what its squares held. @type {{scene: Scene, squares: Set<string>, under: Map<Layer, Daub[]>}[]} */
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

  /** @param {Scene} scene @param {Layer} layer @returns {Daub[]} */
  #painted(scene, layer) {
    const [level, wet] = [levelOf(scene), this.#wet[layer]];
    const kept = paintOf(scene, layer).filter((daub) => !wet.has(String(daub.at)) || !isOn(daub, level));
    return [...kept, ...[...wet.values()].flatMap((daub) => daub ?? [])];
  }

  /** The canvas draws over the fog of war, so only a GM is shown these. */
  #show() {
    const painting = this.frame.isOpen;
    const layout = painting ? this.#layout : game.user.isGM && this.#table.layout;
    const scene = layout && canvas.scene;
    if (!layout || !scene) return this.#painter.clear();
    const [props, rough] = LAYERS.map((layer) =>
      this.#painted(scene, layer).filter((daub) => isOn(daub, levelOf(scene))),
    );
    const marks = [
      ...rough.flatMap((patch) => roughMarks(layout.grid, patch)),
      ...props.flatMap((prop) => propMarks(layout.grid, prop, painting && props.length <= MOST_LABELS)),
    ];
    this.#painter.show(marks, layout.frame);
  }

  /** @param {PointerEvent} press */
  #stroke(press) {
    const [layout, scene] = [this.#layout, canvas.scene];
    if (!layout || !scene) return;
    const [level, layers] = [levelOf(scene), layersOf(this.#tool)];
    const paint = this.#tool !== "erase" && {
      ...(this.#tool === "rough" ? underfoot(scene, level) : { cover: this.#tool }),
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
          for (const layer of layers) this.#wet[layer].set(String(at), paint ? { at, ...paint } : null);
      }
      this.#show();
    };
    const lifted = new AbortController();
    /** @param {PointerEvent} event */
    const lift = (event) => {
      lifted.abort();
      if (!event.shiftKey) this.#putDown();
      this.#dry(scene, layers);
    };
    const options = { capture: true, signal: lifted.signal };
    addEventListener("pointermove", reach, options);
    addEventListener("pointerup", lift, options);
    addEventListener("pointercancel", lift, options);
    reach(press);
  }

  /** One write for a whole stroke. @param {Scene} scene @param {Layer[]} layers */
  async #dry(scene, layers) {
    const drying = layers.map((layer) => ({ wet: this.#wet[layer], daubs: [...this.#wet[layer]] }));
    const squares = new Set(drying.flatMap(({ wet }) => [...wet.keys()]));
    if (squares.size === 0) return;
    const under = new Map(
      layers.map((layer) => [layer, paintOf(scene, layer).filter(({ at }) => squares.has(String(at)))]),
    );
    const saving = savePaint(scene, layers, (layer) => this.#painted(scene, layer));
    this.#error = await saving.then(() => null, messageOf);
    if (!this.#error) this.#strokes.push({ scene, squares, under });
    for (const { wet, daubs } of drying)
      for (const [square, daub] of daubs) if (wet.get(square) === daub) wet.delete(square);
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
    const saving = savePaint(scene, [...under.keys()], (layer) => [
      ...paintOf(scene, layer).filter(({ at }) => !squares.has(String(at))),
      ...(under.get(layer) ?? []),
    ]);
    this.#error = await saving.then(() => null, messageOf);
    if (!this.#error) this.#strokes = this.#strokes.filter((other) => other !== stroke);
    this.frame.redraw();
    this.#table.touch();
  });

  #draw() {
    const options = [
      { value: "soft", label: t("Soft") },
      { value: "hard", label: t("Hard") },
      { value: "rough", label: t("Rough") },
      { value: "erase", label: t("Erase") },
    ];
    /** @param {string} tool */
    const choose = (tool) => {
      this.#tool = tool;
      this.#takeUp();
      this.frame.redraw();
    };
    const advice = this.#inHand
      ? t("Click or drag on the map, with Shift for more strokes. It is saved with the scene.")
      : t("Choose what to paint next.");
    return [
      CONTROLS.choice(
        { name: "paint", kind: "choice", label: t("Paint"), options, required: true },
        this.#inHand ? this.#tool : undefined,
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
