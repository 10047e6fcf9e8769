/** One offer, as a button and as a form with its preview. */

import { errorLine, form, submitButton } from "./dialog.js";
import { button, h } from "./dom.js";
import { renderForm } from "./fields.js";
import { mistakesOf, summaryOf } from "./mistakes.js";
import { keyOf, needsForm } from "./offers.js";
import { renderPreview } from "./preview.js";
import { houseMark } from "./report.js";
import { t, words } from "./text.js";

/** @import { Intent } from "./intent.js" */
/** @import { Field, Offer } from "./protocol.js" */
/** @import { View } from "./seat.js" */

/** @param {Intent} intent @param {Offer} offer @param {string} [look] */
export function offerButton(intent, offer, look) {
  const { label, cost, lands, hint, mana } = offer;
  const open = intent.open === offer;
  const point = () => intent.point(offer);
  const leave = () => intent.point(null);
  /** @param {MouseEvent} event */
  const press = (event) => {
    // The second half of a double click would land on the next combatant's button.
    if (event.detail > 1) return;
    if (open && !intent.proposal) intent.cancel();
    else intent.take(offer);
  };
  const timing =
    lands !== undefined && t("Takes {cost} phases, to phase {lands}", { cost: cost ?? 0, lands });
  const price = Boolean(mana) && t("{mana} mana", { mana: mana ?? 0 });
  const main = button(
    [
      words(label),
      cost !== undefined && h("span", { class: "pk-cost", "aria-hidden": true }, cost),
      price && h("span", { class: "pk-cost pk-mana", "aria-hidden": true }, price),
    ],
    press,
    {
      class: look,
      "data-key": keyOf(offer),
      "aria-expanded": needsForm(offer) || intent.proposal ? open : null,
      title:
        [hint && words(hint), timing, price, offer.house && t("House rule")].filter(Boolean).join("\n") ||
        null,
      onpointerenter: point,
      onfocus: point,
      onpointerleave: leave,
      onblur: leave,
    },
  );
  if (needsForm(offer) || offer.fields.length === 0) return main;
  const more = button("⋯", () => (open ? intent.cancel() : intent.choose(offer)), {
    class: look,
    "aria-label": t("More for {action}", { action: label }),
    "aria-expanded": open,
  });
  return h("span", { class: "pk-split", "data-key": keyOf(offer) }, main, more);
}

/** @param {Intent} intent @param {View} view @param {Offer} offer */
export function offerForm(intent, view, offer) {
  // Left to itself, the service picks the weapon.
  const weapon =
    intent.preview.result?.command?.weapon ?? offer.fields.find(({ name }) => name === "weapon")?.default;
  const draft = { weapon, ...intent.draft(offer) };
  const others = (/** @type {Field} */ { options }) => options?.filter(({ value }) => value !== draft.weapon);
  const { answer } = intent.preview;
  const error = intent.error ?? (answer && !answer.ok ? answer.error : null);
  const asked = intent.fieldsOf(offer, draft);
  const mistakes = mistakesOf(error, asked, draft);
  const [fields, preview, more] = renderForm(
    asked.map((field) => (field.name === "second" ? { ...field, options: others(field) } : field)),
    {
      draft,
      enter: (name, entered) => intent.enter(offer, name, entered),
      pick: intent.stage ? (name) => intent.pointing.pick(offer, name) : undefined,
      picking: intent.pointing.field,
      mistakes,
    },
    // A preview that is still on its way counts, or More would unfold for want of anything else to show.
    renderPreview(intent, view, offer) || (offer.preview && []),
  );
  return form(
    () => intent.confirm(offer),
    { class: "pk-form pk-stack", "data-key": `form ${keyOf(offer)}`, "aria-label": words(offer.label) },
    offer.hint
      ? h("small", {}, words(offer.hint), " ", offer.house && houseMark())
      : offer.house && h("small", {}, t("House rule")),
    fields,
    preview,
    offer.sealed &&
      !offer.hint &&
      h("small", {}, t("Secret until the reveal. It leaves the screen once sent.")),
    more,
    h(
      "div",
      { class: "pk-confirm", "data-key": "confirm" },
      errorLine(summaryOf(mistakes, asked)),
      h(
        "div",
        { class: "pk-actions" },
        intent.engaged && button(t("Cancel"), () => intent.cancel()),
        intent.canOverrule(error) &&
          button(t("Allow anyway"), () => intent.confirm(offer, { overrule: true })),
        submitButton(offer.sealed ? t("Seal") : t("Confirm"), { "aria-disabled": intent.busy }),
      ),
    ),
  );
}
