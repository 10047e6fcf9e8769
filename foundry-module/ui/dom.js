/** Builds and updates elements. Text only ever goes in as text. */

/**
 * `onclick` and its like are listeners, `.value` and its like are properties, and the rest are attributes,
 * left out when false or null. `class` may be a list. `data-key` keeps an element's identity across `patch`.
 * @typedef {Record<string, unknown>} Attributes
 */

/** @type {WeakMap<Element, Attributes>} */
const wiring = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  const listener = wiring.get(/** @type {Element} */ (event.currentTarget))?.[`on${event.type}`];
  if (typeof listener === "function") listener(event);
}

/** @param {Element} element @param {Attributes} attributes */
function wire(element, attributes) {
  wiring.set(element, attributes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
    else if (name.startsWith(".") && Reflect.get(element, name.slice(1)) !== value) {
      Reflect.set(element, name.slice(1), value);
    }
  }
}

/** @param {readonly unknown[]} children @returns {Node[]} */
function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (typeof child === "object" ? /** @type {Node} */ (child) : new Text(String(child))));
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {unknown[]} children */
function build(element, attributes, children) {
  for (const [name, given] of Object.entries(attributes)) {
    if (name.startsWith("on") || name.startsWith(".") || given == null) continue;
    const value = Array.isArray(given) ? given.filter(Boolean).join(" ") : given;
    if (typeof value !== "boolean" || name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value) element.setAttribute(name, "");
  }
  for (const child of nodes(children)) element.append(child);
  wire(element, attributes);
  return element;
}

/** @param {string} tag @param {Attributes} [attributes] @param {...unknown} children @returns {HTMLElement} */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {...unknown} children @returns {SVGElement} */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${/** @type {Element} */ (node).getAttribute?.("data-key") ?? ""}`;
}

/** @param {Node} old @param {Node} fresh */
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const [element, model] = /** @type {Element[]} */ ([old, fresh]);
  // A custom element draws its own inside, and whether a fold is open is up to its reader.
  if (!element.localName.includes("-")) {
    for (const name of element.getAttributeNames()) {
      if (name !== "open" && !model.hasAttribute(name)) element.removeAttribute(name);
    }
    patch(element, [...model.childNodes]);
  }
  for (const { name, value } of model.attributes) {
    if (name !== "open" && element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  wire(element, wiring.get(model) ?? {});
}

/**
 * Makes `parent`'s children like these, reusing those it has, so that focus, scrolling, open folds and a
 * click in progress all survive a redraw. Listeners should therefore use `event.currentTarget`.
 * @param {Element} parent @param {...unknown} children
 */
export function patch(parent, ...children) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (let old = parent.lastChild; old; old = old.previousSibling) {
    const alike = spare.get(identity(old));
    if (alike) alike.push(old);
    else spare.set(identity(old), [old]);
  }
  const wanted = nodes(children).map((fresh) => {
    const old = spare.get(identity(fresh))?.pop();
    if (old && old !== fresh) morph(old, fresh);
    return old ?? fresh;
  });
  for (const old of [...spare.values()].flat()) old.parentNode?.removeChild(old);
  let place = parent.firstChild;
  for (const node of wanted) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/** @param {unknown} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  const classes = ["pk-button", attributes.class].flat();
  return h("button", { type: "button", ...attributes, class: classes, onclick }, label);
}
