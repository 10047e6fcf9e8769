/** One of Foundry's windows, around elements of our own. */

import { agreesToDiscard, hasUnsaved } from "../../ui/dialog.js";
import { h, patch } from "../../ui/dom.js";
import { singly } from "../../ui/singly.js";
import { guarded } from "./guard.js";

/**
 * @typedef {object} Design
 * @property {string} name
 * @property {() => string} title
 * @property {string} icon
 * @property {number} width
 * @property {() => number} [left] It is centred otherwise.
 * @property {() => unknown} draw
 * @property {() => unknown} [footer] Buttons that stay put while the rest scrolls.
 * @property {() => void} [closed]
 */

/** A window grows with what is in it, so it starts near the top. foundry.css stops it at the bottom. */
const TOP = 64;

/** Foundry takes these keys for panning, pausing and cycling through tokens. @param {KeyboardEvent} event */
export function keepKeys(event) {
  const control = /** @type {Element} */ (event.target);
  const onButton = control.matches("button, summary");
  if (event.key === "Tab" || (onButton && [" ", "Enter"].includes(event.key))) event.stopPropagation();
  // No keybinding fires in a dropdown, and the browser does nothing with Enter there.
  if (event.key === "Enter" && control.matches(".pk-form select")) {
    event.preventDefault();
    control.closest("form")?.requestSubmit();
  }
}

export class WindowFrame {
  root = h("div", { class: "phasekeeper pk-window", onkeydown: keepKeys });
  isOpen = false;
  /** @type {(FoundryWindow & {closeUnasked: () => Promise<unknown>}) | null} */
  #window = null;
  #design;

  /** @param {Design} design */
  constructor(design) {
    this.#design = design;
  }

  open() {
    this.isOpen = true;
    this.redraw();
    return guarded("window", () => (this.#window ??= this.#build()).render({ force: true }))();
  }

  /** It doesn't ask, as Foundry's × and Escape do. */
  close() {
    return this.#window?.closeUnasked();
  }

  get unsaved() {
    return this.isOpen && hasUnsaved(this.root);
  }

  /** Asks, if a form in the window has entries that would be lost. */
  mayDiscard = singly(async () => !this.unsaved || agreesToDiscard(this.root));

  redraw() {
    if (!this.isOpen) return;
    const { draw, footer } = this.#design;
    const [body, buttons] = [draw(), footer?.()];
    patch(
      this.root,
      h("div", { class: "pk-window-body" }, body),
      buttons && h("footer", { class: "pk-row" }, buttons),
    );
  }

  #build() {
    const { name, title, icon, width, left, closed } = this.#design;
    const { root, mayDiscard } = this;
    /** @param {boolean} isOpen */
    const become = (isOpen) => {
      this.isOpen = isOpen;
      if (isOpen) this.redraw();
      else closed?.();
    };
    class PhasekeeperWindow extends foundry.applications.api.ApplicationV2 {
      async _renderHTML() {
        // It may have been asked for again while it was still closing.
        become(true);
        return root;
      }

      /** @param {HTMLElement} result @param {HTMLElement} content */
      _replaceHTML(result, content) {
        if (result.parentNode !== content) content.replaceChildren(result);
      }

      /** @param {Data} [options] */
      async close(options) {
        return (await mayDiscard()) ? super.close(options) : this;
      }

      closeUnasked() {
        return super.close();
      }

      /** @param {Data} options */
      _onClose(options) {
        super._onClose(options);
        become(false);
      }
    }
    return new PhasekeeperWindow({
      id: `phasekeeper-${name}`,
      classes: ["pk-app"],
      window: { title: title(), icon, resizable: true },
      position: { width, height: "auto", top: TOP, ...(left && { left: Math.max(0, left()) }) },
    });
  }
}
