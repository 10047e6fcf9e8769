import { button, h, patch } from "./dom.js";
import { t } from "./text.js";

/** @typedef {{close: () => void, redraw: () => void, element: HTMLDialogElement}} Dialog */

/**
 * Opens a modal dialog in the window that `opener` is in. Its × and Escape ask first, if a form in it is
 * marked `data-unsaved`.
 * @param {Element} opener @param {string} title @param {(dialog: Dialog) => unknown} draw
 * @returns {Dialog}
 */
export function openDialog(opener, title, draw) {
  /** The host's shortcuts are not for a dialog. @param {KeyboardEvent} event */
  const takeKey = (event) => {
    event.stopPropagation();
    if (event.key !== "Escape") return;
    event.preventDefault();
    leave();
  };
  const element = /** @type {HTMLDialogElement} */ (
    h("dialog", {
      class: "phasekeeper pk-dialog",
      "aria-label": title,
      onclose: () => {
        page.removeEventListener("keydown", keepStrayKey, true);
        element.remove();
      },
      onkeydown: takeKey,
      // A phone's Back.
      oncancel: (/** @type {Event} */ event) => {
        event.preventDefault();
        if (event.cancelable) leave();
      },
    })
  );
  const page = opener.ownerDocument;
  // When the control that had the focus is disabled or removed, keys go to the page, and so to the host.
  const keepStrayKey = (/** @type {KeyboardEvent} */ event) => {
    const onTop = [...page.querySelectorAll("dialog:modal")].at(-1) === element;
    if (onTop && !element.contains(/** @type {Node} */ (event.target))) takeKey(event);
  };
  const close = () => element.close();
  const leave = async () => (!hasUnsaved(element) || (await agreesToDiscard(element))) && close();
  const redraw = () =>
    patch(
      element,
      h("div", { class: "pk-dialog-body pk-stack" }, draw(dialog)),
      h(
        "div",
        { class: "pk-dialog-head" },
        h("h2", { class: "pk-title" }, title),
        button("×", leave, { class: "pk-quiet pk-square-button", "aria-label": t("Close") }),
      ),
    );
  const dialog = { close, redraw, element };
  redraw();
  page.body.append(element);
  page.addEventListener("keydown", keepStrayKey, true);
  element.showModal();
  return dialog;
}

/** Says that something slow is under way. @param {string} what */
export function busyLine(what) {
  return h("label", { class: "pk-row pk-muted", role: "status" }, what, h("progress", { class: "pk-grow" }));
}

/**
 * Asks before something that is hard to take back.
 * @param {Element} opener @param {string} action @param {string} consequence @param {() => unknown} act
 */
export function askFirst(opener, action, consequence, act) {
  return openDialog(opener, action, ({ close }) => {
    const go = () => {
      close();
      act();
    };
    return [
      h("p", { class: "pk-lines" }, consequence),
      h(
        "div",
        { class: "pk-actions" },
        button(t("Cancel"), close),
        button(action, go, { class: "pk-primary" }),
      ),
    ];
  });
}

/**
 * As `askFirst`, for a caller that must also hear a no.
 * @param {Element} opener @param {string} action @param {string} consequence @returns {Promise<boolean>}
 */
export function agrees(opener, action, consequence) {
  return new Promise((settle) => {
    const { element } = askFirst(opener, action, consequence, () => settle(true));
    element.addEventListener("close", () => settle(false));
  });
}

/** @param {Element} root */
export function hasUnsaved(root) {
  return root.querySelector("[data-unsaved]") !== null;
}

/** @param {Element} opener */
export function agreesToDiscard(opener) {
  return agrees(opener, t("Discard"), t("What you have entered isn't saved."));
}

/** Takes the reader to the first field that is wrong. @param {Element} root */
export function showMistake(root) {
  const field = root.querySelector(".pk-mistake")?.closest(".pk-field, .pk-entry");
  field?.scrollIntoView({ block: "center" });
  /** @type {HTMLElement | null | undefined} */ (field?.querySelector("input, select, button"))?.focus();
}

/** @param {string | null | undefined} text */
export function errorLine(text) {
  return text ? h("p", { class: "pk-error", role: "alert" }, text) : null;
}

/** @param {() => unknown} submit @param {Record<string, unknown>} attributes @param {...unknown} children */
export function form(submit, attributes, ...children) {
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    // In Foundry, the window around this one may be a form too.
    event.stopPropagation();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    await submit();
    showMistake(element);
  };
  return h("form", { class: "pk-stack", novalidate: true, ...attributes, onsubmit }, children);
}

/** @param {unknown} label @param {Record<string, unknown>} [attributes] */
export function submitButton(label, attributes = {}) {
  return h("button", { type: "submit", class: "pk-button pk-primary", ...attributes }, label);
}
