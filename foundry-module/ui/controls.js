/** The controls that take one value each. They keep nothing: `set` stores it and redraws. */

import { button, h } from "./dom.js";
import { offersValue, same, spent } from "./draft.js";
import { t, titled, words } from "./text.js";

/** @import { Field, Option } from "./protocol.js" */

/** @typedef {(field: Field, value: any, set: (value: any) => void) => HTMLElement} Control */

const MOST_BUTTONS = 4;
const MOST_EXPLAINED = 12;
/** Stands for what a number box holds when that is no number, such as `1e`. The browser gives it as empty. */
const GARBLED = "NaN";

/** @param {Event} event */
export function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

/** @param {string} value @param {(value: string) => void} set @param {Record<string, unknown>} attributes */
export function input(value, set, attributes) {
  const oninput = (/** @type {Event} */ event) =>
    set(inputOf(event).validity.badInput ? GARBLED : inputOf(event).value);
  const garbled = attributes.type === "number" && value === GARBLED;
  return h("input", {
    class: "pk-input",
    type: "text",
    autocomplete: "off",
    ...attributes,
    ".value": garbled ? "" : value,
    oninput,
  });
}

/**
 * @param {Option[]} options @param {unknown} value @param {(value: any) => void} set
 * @param {Record<string, unknown>} attributes
 * @param {string | false} [blank] the words for no choice
 */
export function select(options, value, set, attributes, blank = false) {
  const place = options.findIndex((option) => same(option.value, value));
  return h(
    "select",
    {
      class: "pk-input",
      ...attributes,
      ".value": place < 0 ? "" : String(place),
      onchange: (/** @type {Event} */ event) => set(options[Number.parseInt(inputOf(event).value)]?.value),
    },
    blank && h("option", { value: "" }, blank),
    options.map(({ label, hint }, index) =>
      h("option", { value: index, title: hint && words(hint) }, words(label)),
    ),
  );
}

/**
 * @param {Field} field @param {(option: Option) => boolean} isOn @param {(option: Option) => void} press
 * @param {boolean} [brief] has each hint as a tooltip
 */
function optionButtons({ label, options = [] }, isOn, press, brief = false) {
  const explained = !brief && options.some(({ hint }) => words(hint).length > 24);
  return h(
    "div",
    { class: explained ? "pk-options" : "pk-row", role: "group", "aria-label": words(label) },
    options.map((option) =>
      button(
        [h("span", {}, words(option.label)), !brief && option.hint && h("small", {}, " ", words(option.hint))],
        () => press(option),
        { class: "pk-option", "aria-pressed": isOn(option), title: (brief && words(option.hint)) || null },
      ),
    ),
  );
}

/** @type {Control} */
export function dropdown({ label, options = [], required, blank: unchosen }, value, set) {
  const blank = required ? value === undefined && t("Choose…") : words(unchosen) || t("None");
  return select(options, value, set, { "aria-label": words(label) }, blank);
}

/** @type {Control} */
function choice(field, value, set) {
  const { options = [] } = field;
  const most = options.some(({ hint }) => hint) ? MOST_EXPLAINED : MOST_BUTTONS;
  if (field.narrow || options.length > most) return dropdown(field, value, set);
  /** @param {Option} option */
  const isOn = (option) => same(option.value, value);
  const buttons = optionButtons(field, isOn, (option) => set(option.value));
  // Someone who presses the lit button means to choose it, so clearing has a button of its own.
  if (!field.required && field.default === undefined && options.some(isOn)) {
    const named = { "aria-label": t("Clear {field}", { field: words(field.label) }), class: "pk-quiet" };
    buttons.append(button(t("Clear"), () => set(undefined), named));
  }
  return buttons;
}

/** @type {Control} */
function choices(field, /** @type {unknown[]} */ values, set) {
  /** @param {Option} option */
  const isOn = (option) => values.some((value) => same(value, option.value));
  /** @param {Option} option */
  const press = (option) =>
    set(isOn(option) ? values.filter((value) => !same(value, option.value)) : [...values, option.value]);
  const { label, options = [] } = field;
  // One that has since been deleted is shown too, or it could never be taken off.
  const gone = values
    .filter((value) => typeof value === "string" && !offersValue(field, value))
    .map((value) => ({ value, label: titled(String(value)) }));
  const waiting = options.filter((option) => option.folded && !isOn(option));
  const inSight = [...options.filter((option) => !waiting.includes(option)), ...gone];
  const brief = options.some(({ folded }) => folded);
  const buttons = optionButtons({ ...field, options: inSight }, isOn, press, brief);
  if (waiting.length > 0) {
    const named = { "aria-label": t("Add to {list}", { list: label }) };
    buttons.append(select(waiting, undefined, (value) => set([...values, value]), named, t("Add…")));
  }
  return buttons;
}

/** @type {Control} */
function points({ label, options = [], total = Infinity }, counts, set) {
  const left = total - spent(counts);
  const rows = options.map((option) => {
    const count = counts[option.value] ?? 0;
    const name = words(option.label);
    /** @param {number} step @param {string} purpose @param {boolean} disabled */
    const stepper = (step, purpose, disabled) =>
      button(step < 0 ? "−" : "+", () => disabled || set({ ...counts, [option.value]: count + step }), {
        class: "pk-square-button",
        "aria-label": purpose,
        "aria-disabled": disabled,
      });
    return h(
      "div",
      { class: "pk-points-row" },
      h("span", { class: "pk-grow" }, name, option.hint && h("small", {}, words(option.hint))),
      stepper(-1, t("Less {name}", { name }), count === 0),
      h("output", {}, count),
      stepper(1, t("More {name}", { name }), left <= 0 || count >= (option.max ?? Infinity)),
    );
  });
  return h(
    "div",
    { class: "pk-points", role: "group", "aria-label": words(label) },
    rows,
    total < Infinity && h("small", { role: "status" }, t("{left} of {total} left", { left, total })),
  );
}

/** @param {string[]} labels @param {string[]} values @param {(values: string[]) => void} set @param {object} limits */
export function numbers(labels, values, set, limits) {
  return labels.map((label, place) =>
    input(
      values[place] ?? "",
      (typed) => set(labels.map((_, at) => (at === place ? typed : (values[at] ?? "")))),
      {
        type: "number",
        "aria-label": label,
        ...limits,
      },
    ),
  );
}

/** @type {Record<string, Control>} */
export const CONTROLS = {
  choice,
  choices,
  points,
  target(field, value, set) {
    const hint = field.options?.find((option) => option.value === value)?.hint;
    return h("div", {}, dropdown(field, value, set), hint && h("small", {}, words(hint)));
  },
  text: ({ label }, value, set) => input(value, set, { "aria-label": words(label) }),
  // A browser's own number box drops a plus sign.
  number: ({ label, min, max, adjustable, fractional }, value, set) =>
    input(value, set, { ...(!adjustable && { type: "number", min, max, step: fractional && "any" }), "aria-label": words(label) }),
  cards: ({ label }, value, set) =>
    input(value, set, { placeholder: "9C 10D AH", "aria-label": words(label) }),
  dice({ label, total = 2 }, values, set) {
    const labels = Array.from({ length: total }, (_, place) => `${words(label)} ${place + 1}`);
    return h("div", { class: "pk-row" }, numbers(labels, values, set, { min: 1, max: 6 }));
  },
};
