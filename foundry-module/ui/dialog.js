import { button, h, patch } from "./dom.js";
import { t } from "./text.js";

/** @typedef {{close: () => void, redraw: () => void, element: HTMLDialogElement}} Dialog */

/**
 * Opens a modal dialog in the window that `opener` is in.
 * @param {Element} opener @param {string} title @param {(dialog: Dialog) => unknown} draw
 * @returns {Dialog}
 */
export function openDialog(opener, title, draw) {
  const element = /** @type {HTMLDialogElement} */ (
    h("dialog", {
      class: "phasekeeper pk-dialog",
      "aria-label": title,
      onclose: () => element.remove(),
      // The host's shortcuts are not for a dialog.
      onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
    })
  );
  const close = () => element.close();
  const redraw = () =>
    patch(
      element,
      h("div", { class: "pk-dialog-body pk-stack" }, draw(dialog)),
      h(
        "div",
        { class: "pk-dialog-head" },
        h("h2", { class: "pk-title" }, title),
        button("×", close, { class: "pk-quiet pk-square-button", "aria-label": t("Close") }),
      ),
    );
  const dialog = { close, redraw, element };
  redraw();
  opener.ownerDocument.body.append(element);
  element.showModal();
  return dialog;
}

/**
 * Asks before something that is hard to take back.
 * @param {Element} opener @param {string} action @param {string} consequence @param {() => unknown} act
 */
export function askFirst(opener, action, consequence, act) {
  openDialog(opener, action, ({ close }) => {
    const go = () => {
      close();
      act();
    };
    return [
      h("p", {}, consequence),
      h(
        "div",
        { class: "pk-actions" },
        button(t("Cancel"), close),
        button(action, go, { class: "pk-primary" }),
      ),
    ];
  });
}

/** @param {string | null | undefined} text */
export function errorLine(text) {
  return text ? h("p", { class: "pk-error", role: "alert" }, text) : null;
}

/** @param {() => unknown} submit @param {Record<string, unknown>} attributes @param {...unknown} children */
export function form(submit, attributes, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    // In Foundry, the window around this one may be a form too.
    event.stopPropagation();
    submit();
  };
  return h("form", { class: "pk-stack", novalidate: true, ...attributes, onsubmit }, children);
}

/** @param {unknown} label @param {Record<string, unknown>} [attributes] */
export function submitButton(label, attributes = {}) {
  return h("button", { type: "submit", class: "pk-button pk-primary", ...attributes }, label);
}
