/** Everyone in the fight, with their gauges, and for the GM a way to correct each. */

import { editProfile, openForm, problemOf } from "./catalog.js";
import { askFirst } from "./dialog.js";
import { button, h } from "./dom.js";
import { changesOf, draftOf } from "./draft.js";
import { IntentElement } from "./intent-element.js";
import { npcButtons } from "./npc-play.js";
import { offerButton, offerForm } from "./offer-form.js";
import { findOffer } from "./offers.js";
import { portrait } from "./portrait.js";
import { ridingAction } from "./riding.js";
import { singly } from "./singly.js";
import { t, words } from "./text.js";

/** @import { Field, Gauge, Offer } from "./protocol.js" */
/** @import { Combatant, Json, View } from "./seat.js" */

/** The first gauges are bars, and the rest, such as ammunition, are only numbers. */
const BARS = 2;

/** @param {Gauge} gauge @param {number} place */
function renderGauge({ name, label, value, max }, place) {
  const share = Math.min(1, Math.max(0, value / max || 0));
  return h(
    "span",
    { class: ["pk-gauge", place < BARS && "pk-bar"], "data-gauge": name, style: `--pk-share: ${share}` },
    words(label),
    " ",
    h("b", {}, value),
    value > max ? ` ${t("(limit {max})", { max })} ` : `/${max} `,
  );
}

/** @param {NonNullable<Combatant["talents"]>} talents */
function renderTalents(talents) {
  const rows = talents.map(({ name, text, reminder }) =>
    h(
      "li",
      {},
      h("b", {}, words(name)),
      " ",
      reminder && [
        h("span", { class: "pk-tag", title: t("The table sees to this one") }, t("reminder")),
        " ",
      ],
      words(text),
    ),
  );
  return h(
    "details",
    { class: "pk-fold pk-talents", "data-key": "talents" },
    h("summary", {}, t("Talents ({count})", { count: talents.length })),
    h("ul", {}, rows),
  );
}

export class Roster extends IntentElement {
  /** @type {string | null} Whose corrections are unfolded. */
  #unfolded = null;
  #editProfile = singly(editProfile);

  redraw() {
    const before = this.querySelector(".pk-form");
    super.redraw();
    const form = this.querySelector(".pk-form");
    if (form !== before) form?.scrollIntoView({ block: "nearest" });
  }

  /** @param {View} view */
  draw(view) {
    const ids = [
      ...new Set([...(view.order ?? []), ...(view.holding ?? []), ...Object.keys(view.combatants)]),
    ];
    return h(
      "section",
      { "aria-label": t("Combatants") },
      h("h3", { class: "pk-heading" }, t("Combatants")),
      ids.length === 0 && h("small", {}, t("Nobody is here yet.")),
      h(
        "ol",
        { class: "pk-roster" },
        ids.map((id) => this.#row(view, id)),
      ),
    );
  }

  /** @param {View} view @param {string} id */
  #row(view, id) {
    const { name, gauges, tags, hidden, next, defeated, out, notes, talents = [] } = view.combatants[id];
    const unfolded = this.#unfolded === id;
    const unfold = () => {
      if (this.querySelector(".pk-form")) this.intent.cancel();
      this.#unfolded = unfolded ? null : id;
      this.redraw();
    };
    const editable = this.seat.isGM && !view.ended;
    const ending = defeated ? undefined : findOffer(view, "end-condition", id);
    // A condition that can be ended is a button of its own, and so isn't said twice.
    const endable = ending?.fields[0].options?.map(({ label }) => words(label)) ?? [];
    const marks = [...(hidden ? [t("Hidden")] : []), ...tags.map(words)].filter(
      (tag) => !endable.includes(tag),
    );
    return h(
      "li",
      { class: ["pk-member", id === view.up && "pk-up", (defeated || out) && "pk-down"], "data-key": id },
      h(
        "button",
        {
          type: "button",
          class: "pk-member-main",
          "aria-pressed": this.intent.target === id,
          onclick: () => this.intent.setTarget(id),
        },
        portrait(view, id),
        h(
          "span",
          { class: "pk-grow" },
          h(
            "span",
            { class: "pk-member-name" },
            h("b", {}, name),
            " ",
            marks.length > 0 && h("small", {}, marks.join(" · ")),
          ),
          " ",
          gauges.length > 0 && !defeated && h("span", { class: "pk-gauges" }, gauges.map(renderGauge)),
        ),
        view.order?.includes(id) && h("span", { class: "pk-next", title: t("Next phase") }, next),
      ),
      editable &&
        button("⋯", unfold, {
          class: "pk-quiet pk-square-button",
          "aria-label": t("Correct {name}", { name }),
          "aria-expanded": unfolded,
        }),
      ending && this.#conditions(ending, name),
      notes && h("small", { class: "pk-notes", "data-key": "notes" }, notes),
      talents.length > 0 && !defeated && renderTalents(talents),
      editable && unfolded && this.#corrections(view, id),
    );
  }

  /** @param {Offer} ending @param {string} name whose they are */
  #conditions({ command, fields: [which] }, name) {
    const chips = which.options?.map(({ value, label }) => {
      const purpose = t("End {condition} on {name}", { condition: label, name });
      /** The second half of a double click would land on the next condition. @param {MouseEvent} event */
      const end = (event) => event.detail > 1 || this.intent.send({ ...command, [which.name]: value });
      return button(`${words(label)} ×`, end, { "aria-label": purpose, title: purpose, "data-key": value });
    });
    return h("div", { class: "pk-row pk-conditions", "data-key": "conditions" }, chips);
  }

  /** A game's own offers for this combatant, and the plain corrections where it has none. @param {View} view @param {string} actor */
  #corrections(view, actor) {
    const { intent, seat } = this;
    const { name, gauges, hidden, profile, notes, external_id: token } = view.combatants[actor];
    const offers = view.offers.filter(
      ({ group, command, preview }) => group === "correction" && command.actor === actor && !preview,
    );
    const riding = ridingAction(intent, actor);
    const edit = () =>
      this.#editProfile(this, seat, t("Profile: {name}", { name }), { name, notes, ...profile }, (changes) =>
        seat.send({ do: "set", actor, ...changes }),
      );
    const remove = () =>
      askFirst(this, t("Remove"), t("{name} leaves the fight. Undo brings them back.", { name }), () =>
        intent.send({ do: "remove", actor }),
      );
    return h(
      "div",
      { class: "pk-member-more pk-stack" },
      h(
        "div",
        { class: "pk-row" },
        !findOffer(view, "correct", actor) && [
          gauges.length > 0 && button(t("Values…"), () => this.#editGauges(actor, name, gauges)),
          profile && button(t("Profile…"), edit),
          button(hidden ? t("Reveal") : t("Hide"), () => intent.send({ do: "set", actor, hidden: !hidden })),
        ],
        riding && button(riding.label, () => riding.act(this)),
        !findOffer(view, "remove", actor) && !token && button(t("Remove…"), remove),
        offers.map((offer) => offerButton(intent, offer)),
        npcButtons(this, view, actor),
      ),
      intent.open && offers.includes(intent.open) && offerForm(intent, view, intent.open),
    );
  }

  /** @param {string} actor @param {string} name @param {Gauge[]} gauges */
  #editGauges(actor, name, gauges) {
    /** @type {Field[]} */
    const fields = gauges.map((one) => ({
      name: one.name,
      kind: "number",
      label: one.label,
      default: one.value,
      min: 0,
      adjustable: true,
    }));
    openForm(this, t("Correct {name}", { name }), fields, {}, async (values) =>
      problemOf(await this.seat.send({ do: "set", actor, ...changesOf(fields, draftOf(fields, values)) })),
    );
  }
}
