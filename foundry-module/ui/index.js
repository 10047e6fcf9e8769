/** @type {Record<string, CustomElementConstructor>} */
const ELEMENTS = {};

/** Safe to call more than once. */
export function defineElements() {
  for (const [tag, element] of Object.entries(ELEMENTS)) {
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
