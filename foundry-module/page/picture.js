/** The picture under a fight's map, and the GM's controls for it. */

import { failureOf } from "../ui/catalog.js";
import { agrees, errorLine } from "../ui/dialog.js";
import { button, h, patch, svg } from "../ui/dom.js";
import { pickFiles } from "../ui/files.js";
import { t } from "../ui/text.js";
import { drawWalls } from "./map-drawing.js";
import { arrival, PICTURE_MB, sendFile, wholeMap } from "./picture-files.js";

/** @import { Box } from "../ui/protocol.js" */
/** @import { Json } from "../ui/seat.js" */
/** @import { MapStage } from "./map.js" */
/** @import { Service } from "./service.js" */

const RETRY_MS = 3000;
const KINDS = "image/png,image/jpeg,image/webp,image/avif,image/gif";

export class MapPicture {
  layer = svg("g", { class: "pk-layer-picture" });
  /** @type {{id: string, url: string, box: Box | null} | null} */
  #shown = null;
  /** Where the map's file says that a picture goes. @type {Box | undefined} */
  #usual;
  /** What the layer was last drawn from. @type {unknown[]} */
  #drawn = [];
  /** @type {string | null} */
  #error = null;
  #editing = false;
  #left = false;
  /** Changes go one after another, so that the last one made is the one kept. */
  #queue = Promise.resolve();
  #service;
  #encounter;
  #changed;

  /** @param {Service} service @param {string} encounter @param {() => void} changed */
  constructor(service, encounter, changed) {
    this.#service = service;
    this.#encounter = encounter;
    this.#changed = changed;
    this.#change(async () => {
      const reason = await arrival(encounter);
      return reason && t("The map is shown without its picture. {reason}", { reason });
    });
  }

  leave() {
    this.#left = true;
    if (this.#shown) URL.revokeObjectURL(this.#shown.url);
  }

  /** Makes a change, then shows what the service has. @param {() => Promise<string | null>} make gives why it failed */
  #change(make) {
    this.#queue = this.#queue.then(async () => {
      this.#error = await make();
      await this.#load();
      if (!this.#left) this.#changed();
    });
  }

  /** @param {Json} change */
  #ask(change) {
    const asked = { encounter: this.#encounter, ...change };
    this.#change(async () => failureOf(await this.#service.request("picture", asked)));
  }

  async #load() {
    const ack = await this.#service.request("picture", { encounter: this.#encounter });
    if (!ack.ok && ack.error.code === "offline")
      setTimeout(() => this.#left || this.#change(async () => this.#error), RETRY_MS);
    if (!ack.ok) return;
    this.#usual = ack.usual_box;
    const [before, now] = [this.#shown, ack.picture];
    if (now && now.id === before?.id) {
      this.#shown = { ...before, ...now };
      return;
    }
    // It needs the key, which an <image> can't send.
    const content = now && (await this.#service.getPicture(this.#encounter));
    if (before) URL.revokeObjectURL(before.url);
    this.#shown = now && content && !this.#left ? { ...now, url: URL.createObjectURL(content) } : null;
  }

  /** The grid is ruled again over it, and each wall gets a rim, so that both show on any picture. @param {MapStage} stage */
  draw(stage) {
    const [shown, { map, level }] = [this.#shown, stage];
    const from = [shown, map, level];
    if (from.every((part, place) => part === this.#drawn[place])) return;
    this.#drawn = from;
    if (!shown || !map) return patch(this.layer);
    const whole = wholeMap(map);
    const { left: x, top: y, width, height } = shown.box ?? this.#usual ?? whole;
    patch(
      this.layer,
      svg("image", { href: shown.url, x, y, width, height, preserveAspectRatio: "none" }),
      map.grid !== "gridless" &&
        svg("rect", { width: whole.width, height: whole.height, fill: "url(#pk-cells)" }),
      svg("g", { class: "pk-rims" }, drawWalls(stage.obstacles("walls"))),
    );
  }

  button() {
    const toggle = () => {
      this.#editing = !this.#editing;
      this.#error = null;
      this.#changed();
    };
    return button(t("Picture"), toggle, {
      class: "pk-quiet",
      title: t("Show the map's picture under the grid, and line it up."),
      "aria-expanded": this.#editing,
    });
  }

  /** Above the map and not in a dialog, so that the GM sees the picture move. @param {Json} map */
  controls(map) {
    if (!this.#editing && !this.#error) return null;
    const [shown, usual] = [this.#shown, this.#usual ?? wholeMap(map)];
    /** @param {MouseEvent} event */
    const choose = ({ currentTarget }) =>
      pickFiles({ accept: KINDS }, async ([file]) => {
        const consequence = t("“{file}” will take the place of this map's picture.", { file: file.name });
        // Another screen may have given it one meanwhile.
        const now = await this.#service.request("picture", { encounter: this.#encounter });
        const replaces = now.ok ? now.picture : shown;
        if (replaces && !(await agrees(/** @type {Element} */ (currentTarget), t("Replace"), consequence))) return;
        this.#change(() => sendFile(this.#service, this.#encounter, file, usual));
      });
    /** @param {MouseEvent} event */
    const remove = async ({ currentTarget }) => {
      const consequence = t("This fight's map will have no picture. Its walls and cover stay.");
      if (await agrees(/** @type {Element} */ (currentTarget), t("Remove"), consequence))
        this.#ask({ remove: true });
    };
    return h(
      "div",
      { class: "pk-picture-tools", role: "group", "aria-label": t("The map's picture") },
      button(shown ? t("Replace…") : t("Choose a picture…"), choose),
      shown
        ? [
            button(t("Remove…"), remove),
            this.#fields(shown.box ?? usual),
            button(t("Reset"), () => this.#ask({ box: usual })),
          ]
        : h("small", {}, t("PNG, JPEG, WebP, AVIF or GIF, up to {limit} MB.", { limit: PICTURE_MB })),
      errorLine(this.#error),
    );
  }

  /** @param {Box} box */
  #fields(box) {
    /** @type {[keyof Box, string][]} */
    const labels = [
      ["width", t("Squares across")],
      ["height", t("Squares down")],
      ["left", t("Shift right")],
      ["top", t("Shift down")],
    ];
    return labels.map(([key, label]) => {
      /** @param {Event} event */
      const onchange = (event) => {
        const { valueAsNumber: typed } = /** @type {HTMLInputElement} */ (event.currentTarget);
        if (!this.#shown || !Number.isFinite(typed)) return;
        this.#change(async () => {
          const asked = { encounter: this.#encounter, box: { ...(this.#shown?.box ?? box), [key]: typed } };
          return failureOf(await this.#service.request("picture", asked));
        });
      };
      const value = String(Number(box[key].toFixed(3)));
      return h("label", {}, h("small", {}, label), this.#input(key, value, onchange));
    });
  }

  /** A redraw leaves alone what is being typed. @param {string} key @param {string} value @param {(event: Event) => void} onchange */
  #input(key, value, onchange) {
    const name = `picture-${key}`;
    const typing = document.activeElement?.getAttribute("name") === name;
    const shown = !typing && { ".value": value };
    return h("input", { class: "pk-input", type: "number", step: 0.1, name, onchange, ...shown });
  }
}
