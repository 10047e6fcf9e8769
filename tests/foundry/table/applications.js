/** ApplicationV2, and the sheets of Foundry's own that the module adds to. */

import { Hooks } from "../client/hooks.js";
import { onlyKeys, strict } from "../client/strict.js";
import { flattenObject } from "../client/utils.js";
import { make, press } from "./markup.js";

const CLOSING_MS = 40;
/** By id. */
export const windows = new Map();
let front = 100;

export class ApplicationV2 {
  _element = null;
  _queue = Promise.resolve();

  constructor(options = {}) {
    onlyKeys("ApplicationV2 options", options, ["id", "classes", "window", "position"]);
    onlyKeys("window", options.window ?? {}, ["title", "icon", "resizable"]);
    onlyKeys("position", options.position ?? {}, ["top", "left", "width", "height"]);
    this.options = options;
    return strict("ApplicationV2", this);
  }

  get element() {
    return this._element;
  }

  get state() {
    return this._element ? 2 : 0;
  }

  /** Does nothing to a closed window unless it is forced, and is never done by the time it returns. */
  render({ force = false } = {}) {
    return this._inTurn(async () => {
      if (!this._element && !force) return;
      const result = await this._renderHTML({}, {});
      this._element ??= this._frame();
      this._replaceHTML(result, this._element.querySelector(".window-content"), {});
      if (!this._element.isConnected) document.body.append(this._element);
      this._element.style.zIndex = ++front;
      windows.set(this.options.id, this);
    });
  }

  close() {
    return this._inTurn(async () => {
      if (!this._element) return;
      await new Promise((resolve) => setTimeout(resolve, CLOSING_MS));
      this._element.remove();
      this._element = null;
      windows.delete(this.options.id);
      this._onClose({});
    });
  }

  _onClose(_options) {}

  _inTurn(job) {
    const done = this._queue.then(job);
    this._queue = done.catch(() => {});
    return done.then(() => this);
  }

  _frame() {
    const { id, classes = [], window, position } = this.options;
    const { width, top = 200, left = (innerWidth - width) / 2 } = position;
    const header = make(
      "header",
      { className: "window-header" },
      make("h1", { className: "window-title" }, window.title),
      press("×", () => this.close(), { ariaLabel: "Close Window" }),
    );
    const frame = make("div", { id, className: ["application", ...classes].join(" ") }, header);
    frame.append(make("section", { className: "window-content" }));
    Object.assign(frame.style, { width: `${width}px`, top: `${top}px`, left: `${left}px` });
    frame.addEventListener("pointerdown", () => (frame.style.zIndex = ++front));
    return frame;
  }
}

class Sheet extends ApplicationV2 {
  constructor(document, title) {
    super({ id: `sheet-${document.id}`, window: { title }, position: { width: 360 } });
    this.document = document;
  }

  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }
}

export class ActorSheet extends Sheet {
  /** Systems still have sheets of both generations. Here the older is for v13's, and the newer for v14's. */
  async _renderHTML() {
    const entries = [];
    const older = game.release.generation < 14;
    Hooks.callAll(older ? "getActorSheetHeaderButtons" : "getHeaderControlsActorSheetV2", this, entries);
    const buttons = entries.map((entry) => press(entry.label, older ? entry.onclick : entry.onClick));
    const fields = Object.entries(flattenObject(this.document.system)).map(([path, value]) => {
      const onchange = ({ target }) => this.document.update({ [`system.${path}`]: target.valueAsNumber });
      return make("label", {}, path, make("input", { type: "number", value, onchange }));
    });
    return make("div", {}, make("menu", {}, buttons), fields);
  }

  constructor(actor, title) {
    super(actor, title);
    Hooks.on("updateActor", ({ uuid }) => void (uuid === actor.uuid && this.render()));
  }
}

/** One of Foundry's own dialogs, which isn't modal, and has the focus on its default button. */
export function askYesOrNo(question) {
  return new Promise((resolve) => {
    const answer = (label) => press(label, () => (dialog.remove(), resolve(label === "Yes")));
    const dialog = make("dialog", { className: "application dialog" }, question, answer("Yes"), answer("No"));
    document.body.append(dialog);
    dialog.show();
  });
}

export class WallConfig extends Sheet {
  async _renderHTML() {
    const onsubmit = async (event) => {
      event.preventDefault();
      await this.document.update(Object.fromEntries(new FormData(event.target)));
      await this.close();
    };
    const own = make("fieldset", {}, make("legend", {}, "Restrictions"));
    return make("form", { onsubmit }, own, make("button", { type: "submit" }, "Update Wall"));
  }

  /** Twice, as for a sheet that is drawn again in part. */
  async render(options) {
    await super.render(options);
    for (let time = 0; time < 2; time++) Hooks.callAll("renderWallConfig", this, this.element, {}, {});
    return this;
  }
}
