/** The stand-in's own element builder, so that it shares no code with the module under test. */

export function make(tag, { dataset = {}, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, dataset);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function press(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}
