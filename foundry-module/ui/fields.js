/** Draws a form from the closed list of field kinds, for any game. */

import { CONTROLS, dropdown, input, inputOf, numbers } from "./controls.js";
import { button, h } from "./dom.js";
import { asked, meant, rowName, rowWith, shown } from "./draft.js";
import { under } from "./mistakes.js";
import { houseMark } from "./report.js";
import { t, words } from "./text.js";

/** @import { Draft, Row } from "./draft.js" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { Field } from "./protocol.js" */

/**
 * @typedef {object} Form
 * @property {Draft} draft
 * @property {(name: string, entered: unknown) => void} enter
 * @property {(name: string) => void} [pick] Asks for a square on the map, where there is one.
 * @property {string | null} [picking] The field that is waiting for a click on the map.
 * @property {boolean} [dense] Inside a row, where every choice is a dropdown.
 * @property {Mistake[]} [mistakes]
 */

/** Those of a field or a row itself, and not of its parts. @param {Mistake[]} mistakes */
function ownMistakes(mistakes) {
  const own = mistakes.filter(({ at }) => at.length === 0).map(({ message }) => message);
  return [...new Set(own)].join(" ");
}

/** @param {string} message */
function mistakeLine(message) {
  return message && h("p", { class: "pk-mistake" }, message);
}

/** Tells a screen reader too. @param {HTMLElement} drawn @param {string} message */
function marked(drawn, message) {
  for (const each of message ? drawn.querySelectorAll("input, select, [role=group]") : []) {
    if (each.closest(".pk-entry")) continue;
    each.setAttribute("aria-invalid", "true");
    each.setAttribute("aria-description", message);
  }
  return drawn;
}

/** @param {Field} field @param {Form} form */
function square({ name, label }, form, /** @type {string[]} */ value) {
  const labels = [t("{label}: column", { label }), t("{label}: row", { label })];
  const picking = form.picking === name;
  return h(
    "div",
    { class: "pk-row" },
    numbers(labels, value, (cell) => form.enter(name, cell), {}),
    form.pick &&
      button(picking ? t("Click the map…") : t("Pick on the map"), () => form.pick?.(name), {
        "aria-pressed": picking,
      }),
  );
}

/**
 * @param {Field} field @param {Row[]} entries @param {(rows: Row[]) => void} set @param {Mistake[]} mistakes
 * @returns {HTMLElement}
 */
function rows(field, entries, set, mistakes) {
  const drawn = entries.map((row, place) => {
    /** @param {Partial<Row>} change */
    const update = (change) => set(entries.with(place, { ...row, ...change }));
    const nameInput = input(row.name, (name) => update({ name, renamed: true }), { placeholder: rowName(field, row) });
    return h(
      "div",
      { class: "pk-entry", role: "group", "aria-label": `${words(field.label)} ${place + 1}` },
      renderFields(
        field.fields ?? [],
        {
          draft: row.draft,
          enter: (name, value) => update(rowWith(field, row, name, value)),
          dense: true,
          mistakes: under(mistakes, place),
        },
        field.kind === "table" &&
          h(
            "label",
            { class: "pk-field pk-field-text" },
            h("span", { class: "pk-label" }, t("Called")),
            nameInput,
          ),
      ),
      button("×", () => set(entries.toSpliced(place, 1)), {
        class: "pk-quiet pk-square-button",
        "aria-label": t("Remove"),
      }),
      mistakeLine(ownMistakes(under(mistakes, place))),
    );
  });
  const add = button(t("+ Add"), () => set([...entries, { name: "", draft: {} }]), {
    "aria-label": t("Add to {list}", { list: field.label }),
  });
  return h("div", { class: "pk-entries" }, drawn, entries.length < (field.max ?? Infinity) && add);
}

/** @param {Field} field @param {Form} form */
function control(field, form) {
  const value = shown(field, form.draft);
  /** @param {unknown} entered */
  const set = (entered) => form.enter(field.name, entered);
  if (field.kind === "square") return square(field, form, value);
  if (field.kind === "list" || field.kind === "table") {
    return rows(field, value, set, under(form.mistakes ?? [], field.name));
  }
  return (form.dense && field.kind === "choice" ? dropdown : CONTROLS[field.kind])(field, value, set);
}

/** @param {Field} field @param {Form} form */
function renderField(field, form) {
  const label = [words(field.label), field.house && [" ", houseMark()]];
  const attributes = {
    class: ["pk-field", `pk-field-${field.kind}`, field.narrow && "pk-narrow"],
    "data-key": field.name,
  };
  // A square's hint says what to do while it is empty.
  const picked = field.kind === "square" && meant(field, shown(field, form.draft));
  const hint = !picked && field.hint && words(field.hint);
  const mistake = ownMistakes(under(form.mistakes ?? [], field.name));
  if (field.kind === "toggle") {
    const box = h("input", {
      type: "checkbox",
      ".checked": Boolean(shown(field, form.draft)),
      onchange: (/** @type {Event} */ event) => form.enter(field.name, inputOf(event).checked),
    });
    const text = h("span", {}, label, hint && h("small", {}, hint), mistakeLine(mistake));
    return marked(h("label", attributes, box, text), mistake);
  }
  const roomy = field.kind !== "number";
  const drawn = h(
    "div",
    { ...attributes, title: !roomy && hint },
    h("span", { class: "pk-label" }, label),
    control(field, form),
    roomy && hint && h("small", {}, hint),
    field.note && h("small", {}, words(field.note)),
    mistakeLine(mistake),
  );
  return marked(drawn, mistake);
}

/** Stands above a field that `swaps_with` another. @param {Field} field @param {Field[]} fields @param {Form} form */
function swapButton(field, fields, form) {
  const other = fields.find(({ name }) => name === field.swaps_with);
  if (!other) return null;
  const swap = () => {
    const [own, others] = [shown(field, form.draft), shown(other, form.draft)];
    form.enter(other.name, own);
    form.enter(field.name, others);
  };
  const label = t("Swap {first} and {second}", { first: other.label, second: field.label });
  return button([h("span", { "aria-hidden": true }, "⇅ "), label], swap, {
    class: "pk-quiet pk-swap",
    "data-key": `swap ${field.name}`,
  });
}

/** What comes with a choice, as far as the number that `counts` it. @param {Field} field @param {Field[]} fields @param {Form} form */
function gifts(field, fields, { draft }) {
  const choice = fields.find(({ name }) => name === field.counts);
  const { gives = [] } = choice?.options?.find(({ value }) => value === shown(choice, draft)) ?? {};
  const count = Number(shown(field, draft) || field.default);
  const items = gives.map(({ label, hint, mark }, place) =>
    h(
      "li",
      { class: place >= count && "pk-muted" },
      h("b", {}, words(label)),
      place >= count && [" ", h("i", {}, t("Not yet"))],
      mark && [" ", h("i", {}, words(mark))],
      h("small", {}, " ", words(hint)),
    ),
  );
  return items.length > 0 && h("ol", { class: "pk-gifts" }, items);
}

/**
 * @param {Field[]} fields @param {Form} form
 * @param {unknown} [extra] a row's name, which follows its type if it has one
 */
export function renderFields(fields, form, extra) {
  const [first, ...rest] = fields
    .filter(({ options }) => options?.length !== 0)
    .map((field) => [
      field.heading && h("h3", { class: "pk-heading", "data-key": `above ${field.name}` }, words(field.heading)),
      swapButton(field, fields, form),
      renderField(field, form),
      field.counts && gifts(field, fields, form),
    ]);
  const lead = fields[0]?.kind === "choice" ? [first, extra] : [extra, first];
  return first && h("div", { class: "pk-fields" }, lead, rest);
}

/** One that was opened from a form's foot may lie far below. @param {Event} event */
function showFold({ currentTarget }) {
  const fold = /** @type {Element} */ (currentTarget);
  if (fold.matches(".pk-form > [open]:has(> summary:focus)")) fold.scrollIntoView({ block: "nearest" });
}

/**
 * The everyday fields, then `between`, then the advanced ones folded away.
 * @param {Field[]} fields @param {Form} form @param {unknown} [between]
 */
export function renderForm(fields, form, between) {
  const [everyday, advanced] = [false, true].map((kind) =>
    asked(fields, form.draft).filter((one) => Boolean(one.advanced) === kind),
  );
  const mistaken = advanced.some(({ name }) => under(form.mistakes ?? [], name).length > 0);
  return [
    renderFields(everyday, form),
    between,
    advanced.length > 0 &&
      h(
        "details",
        {
          class: "pk-fold",
          open: everyday.length === 0 && !between,
          ...(mistaken && { ".open": true }),
          ontoggle: showFold,
        },
        h("summary", {}, t("More")),
        renderFields(advanced, form),
      ),
  ];
}
