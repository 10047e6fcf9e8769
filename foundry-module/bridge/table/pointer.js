/** Borrows the left mouse button from Foundry's canvas. Panning, zooming and targeting go on as usual. */

/** @import { Point } from "../../ui/seat.js" */
/** @import { MapFrame } from "./painter.js" */

/** @param {Event} event */
export function isOnMap(event) {
  return canvas.ready && event.target === canvas.app.view;
}

/** In the map's own units. @param {{clientX: number, clientY: number}} event @param {MapFrame} frame @returns {Point} */
export function pointOf({ clientX, clientY }, { origin, cell }) {
  const { x, y } = canvas.canvasCoordinatesFromClient({ x: clientX, y: clientY });
  return [(x - origin[0]) / cell, (y - origin[1]) / cell];
}

/** Those who have borrowed it. The last one gets the presses. @type {AbortSignal[]} */
let borrowers = [];

/**
 * @param {AbortSignal} signal gives it back @param {(event: PointerEvent) => void} pressed
 * @param {(event: PointerEvent) => unknown} [takes] any other press is left to Foundry
 */
export function borrowPointer(signal, pressed, takes = () => true) {
  /** @param {AbortSignal[]} now */
  const lendTo = (now) => {
    borrowers = now;
    document.body.classList.toggle("pk-aiming", now.length > 0);
  };
  /** @param {PointerEvent} event */
  const listener = (event) => {
    if (event.button !== 0 || !isOnMap(event) || borrowers.at(-1) !== signal || !takes(event)) return;
    event.stopImmediatePropagation();
    pressed(event);
  };
  lendTo([...borrowers, signal]);
  signal.addEventListener("abort", () => lendTo(borrowers.filter((other) => other !== signal)));
  // On the way down from the window, before the canvas hears of it and selects a token.
  addEventListener("pointerdown", listener, { capture: true, signal });
}
