/** The action panel: whatever this person can do now, in any game. */

import { errorLine } from "./dialog.js";
import { button, h } from "./dom.js";
import { IntentElement } from "./intent-element.js";
import { bestOdds, percent, standingOf } from "./odds.js";
import { offerButton, offerForm } from "./offer-form.js";
import { attackOffer, findOffer, isPower, keyOf, markedField } from "./offers.js";
import { nameOf, portrait } from "./portrait.js";
import { powerButtons, unusablePowers } from "./power-buttons.js";
import { reasonOf, t, words } from "./text.js";
import { askToEnd } from "./tools.js";

/** @import { Proposal } from "./proposal.js" */
/** @import { Offer } from "./protocol.js" */
/** @import { View } from "./seat.js" */

/** The tools and the clock have buttons of their own for these. @type {Offer["role"][]} */
const ELSEWHERE = ["undo", "redo", "add", "options", "end", "release", "advance"];
const MOST_ASIDES = 5;

/** @param {Offer[]} offers @returns {[string, Offer[]][]} under "" those that have no actor */
function byActor(offers) {
  const actors = new Set(offers.map(({ command }) => command.actor ?? ""));
  return [...actors].map((actor) => [actor, offers.filter(({ command }) => (command.actor ?? "") === actor)]);
}

export class ActionPanel extends IntentElement {
  /** @type {string | null} */
  #shownForm = null;

  redraw() {
    if (!this.seat) return;
    const hadFocus = this.matches(":focus-within");
    super.redraw();
    const { open, engaged } = this.intent;
    const key = open && keyOf(open);
    const opened = key !== this.#shownForm && engaged;
    this.#shownForm = key;
    if (opened) this.querySelector(".pk-form")?.scrollIntoView({ block: "nearest" });
    // Keyboard users go on from the form that they opened, or from the top once it has gone.
    const typing = this.querySelector(".pk-form:focus-within");
    if (hadFocus && !typing && (opened || !this.matches(":focus-within"))) {
      const next = this.querySelector(".pk-form > .pk-fields .pk-field-text input, .pk-form [type=submit]");
      /** @type {HTMLElement | null} */ ((engaged && next) || this.firstElementChild)?.focus({
        preventScroll: true,
      });
    }
  }

  /** @param {View} view */
  draw(view) {
    const { proposal, open, error } = this.intent;
    const offers = view.offers.filter(({ role }) => !ELSEWHERE.includes(role));
    const group = (/** @type {string} */ name) => offers.filter((offer) => offer.group === name);
    // An aside that names its actor needs no heading.
    const named = (/** @type {Offer} */ { command, label }) =>
      !command.actor || words(label).includes(nameOf(view, command.actor));
    const asides = (/** @type {Offer[]} */ some) => [
      this.#offers(view, some.filter(named), "aside"),
      byActor(some.filter((offer) => !named(offer))).map(([actor, own]) =>
        this.#section(view, "aside", actor, own),
      ),
    ];
    const lasting = group("aside").filter(({ fleeting, command }) => !fleeting && !command.with_group);
    const folded = lasting.length > MOST_ASIDES ? lasting : [];
    const unreachable = this.#unreachable(view);
    // The way past a refusal comes out of its fold, to stand beside it.
    const overrules = group("correction").filter(
      (offer) => offer.command.overrule && ((unreachable && !isPower(offer)) || offer === open),
    );
    // The roster has the corrections to one combatant.
    const corrections = group("correction")
      .filter(({ command, preview }) => preview || !command.actor)
      .filter((offer) => !overrules.includes(offer));
    /** @param {string} name @param {unknown} inside */
    const fold = (name, inside) =>
      h("details", { class: "pk-fold", "data-key": name }, h("summary", {}, name), inside);
    const noAttack = !open && !proposal && words(view.no_attack);
    const sections = [
      this.#outcome(view),
      byActor(group("prompt")).map(([actor, owed]) => this.#section(view, "prompt", actor, owed)),
      proposal
        ? this.#proposal(view, proposal)
        : byActor(group("turn")).map(([actor, own]) => this.#section(view, "turn", actor, own)),
      this.#offers(view, group("flow"), "flow"),
      unreachable ?? (noAttack && h("p", { class: "pk-muted", "data-key": "why" }, noAttack)),
      this.#offers(view, overrules, "overrule"),
      this.#targets(view),
      this.#waiting(view, [...group("prompt"), ...group("turn")]),
      asides(group("aside").filter((offer) => !folded.includes(offer))),
      folded.length > 0 && fold(t("Also possible"), asides(folded)),
      corrections.length > 0 && fold(t("Corrections"), this.#offers(view, corrections, "correction")),
    ];
    return h(
      "fieldset",
      {
        class: "pk-panel pk-stack",
        tabindex: -1,
        "aria-label": t("Actions"),
        disabled: this.seat.status.state !== "connected",
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key === "Escape" && this.intent.cancel()) event.stopPropagation();
        },
      },
      !open && error && errorLine(reasonOf(error)),
      view.ended && h("p", { class: "pk-muted" }, t("This fight has ended.")),
      sections,
    );
  }

  /** @param {View} view */
  #outcome(view) {
    const end = findOffer(view, "end");
    return (
      end &&
      view.victory &&
      h(
        "section",
        { class: "pk-section pk-section-prompt", "data-key": "outcome" },
        h("p", {}, words(view.victory.text)),
        h(
          "div",
          { class: "pk-row" },
          button(t("End it…"), () => askToEnd(this, end)),
        ),
      )
    );
  }

  /** @param {View} view @param {Offer[]} offers @param {string} group */
  #offers(view, offers, group) {
    const { open } = this.intent;
    if (offers.length === 0) return null;
    // A preview needs the room, so only the actions that it might be weighed against stay beside it.
    const cramped = Boolean(group === "turn" && open?.preview && offers.includes(open));
    const shown = offers.filter((offer) => !isPower(offer) && (offer.preview || !cramped));
    const look = (/** @type {number} */ place) =>
      group === "flow" && place === 0 && !open ? "pk-primary" : "";
    return h(
      "div",
      { class: `pk-stack pk-offers-${group}`, "data-key": group },
      h(
        "div",
        { class: "pk-row" },
        shown.map((offer, place) => offerButton(this.intent, offer, look(place))),
      ),
      powerButtons(this.intent, offers.filter(isPower), cramped),
      group === "turn" && !open && !this.intent.proposal && unusablePowers(this.intent, view),
      open && offers.includes(open) && offerForm(this.intent, view, open),
    );
  }

  /** @param {View} view @param {string} group @param {string} actor @param {Offer[]} offers @param {unknown} [more] */
  #section(view, group, actor, offers, more) {
    const known = actor in view.combatants;

    return h(
      "section",
      {
        class: `pk-section pk-section-${group}`,
        "data-key": `${group} ${actor}`,
        "aria-label": (known && nameOf(view, actor)) || null,
      },
      known && h("h3", { class: "pk-who" }, portrait(view, actor), h("span", {}, nameOf(view, actor))),
      group === "turn" && this.#reminders(view),
      this.#offers(view, offers, group),
      more,
    );
  }

  /** What the table must see to itself, for whoever is up. @param {View} view */
  #reminders({ reminders = [] }) {
    return (
      reminders.length > 0 &&
      h(
        "ul",
        { class: "pk-reminders", "aria-label": t("Reminders") },
        reminders.map((text) => h("li", {}, words(text))),
      )
    );
  }

  /** @param {View} view @param {Proposal} proposal */
  #proposal(view, { query, offers, refusals }) {
    const { intent } = this;
    const doors = h("input", {
      type: "checkbox",
      ".checked": Boolean(query.open_doors),
      onchange: () => intent.reconsider({ open_doors: !query.open_doors }),
    });
    const overrule = refusals.some(({ error }) => intent.canOverrule(error));
    return this.#section(view, "turn", query.actor, offers, [
      Object.values(view.doors ?? {}).includes("closed") &&
        h("label", { class: "pk-field-toggle" }, doors, h("small", {}, t("Open doors on the way"))),
      refusals.map(({ label, error }) =>
        h("small", { class: "pk-refusal" }, h("b", {}, words(label)), " ", reasonOf(error)),
      ),
      h(
        "div",
        { class: "pk-actions" },
        overrule &&
          button(t("Allow anyway"), () => intent.reconsider({ overrule: true }), { class: "pk-quiet" }),
        !intent.open && button(t("Cancel"), () => intent.cancel()),
      ),
    ]);
  }

  /** A click on a target that no weapon can reach must still be answered. @param {View} view */
  #unreachable(view) {
    const { open, target, survey } = this.intent;
    const seen = !open && target && survey.result?.targets[target];
    if (!seen || Object.keys(seen.weapons).length > 0) return null;
    return errorLine(
      t("{name} can't be attacked from here ({why}).", { name: nameOf(view, target), why: standingOf(seen) }),
    );
  }

  /** Whom the open form, or else the plain attack, can be aimed at. @param {View} view */
  #targets(view) {
    const { open, target, survey, proposal } = this.intent;
    const offer = open ?? (proposal ? null : attackOffer(view));
    const field = offer && markedField(offer);
    if (!offer || !field || (open && target)) return null;
    const side = view.combatants[offer.command.actor]?.side;
    // A power or a reaction may be for a friend, and the survey's odds are not theirs.
    const armed = !isPower(offer) && offer.group !== "prompt";
    const rows = (field.options ?? [])
      .filter(({ value }) => view.combatants[value] && (!armed || view.combatants[value].side !== side))
      .map(({ value }) => ({ id: value, seen: survey.result?.targets?.[value] }))
      .sort((a, b) => (a.seen?.distance ?? 0) - (b.seen?.distance ?? 0))
      .map(({ id, seen }) => {
        const odds = armed && bestOdds(seen);
        return button(
          [
            portrait(view, id),
            h(
              "span",
              { class: "pk-grow" },
              nameOf(view, id),
              seen && h("small", {}, " · ", standingOf(seen)),
            ),
            odds && h("b", { title: t("Chance to hit, with the best weapon") }, percent(odds.hit)),
          ],
          () => this.intent.setTarget(id),
          { class: "pk-target", "data-key": id },
        );
      });
    return (
      rows.length > 0 &&
      h(
        "section",
        { "data-key": "targets", "aria-label": t("Targets") },
        h("h3", { class: "pk-heading" }, t("Targets")),
        h("div", { class: "pk-targets" }, rows),
        !open &&
          this.intent.stage &&
          h("small", {}, t("Pick a target to attack, or drag the token to move.")),
      )
    );
  }

  /** @param {View} view @param {Offer[]} prompts */
  #waiting(view, prompts) {
    const mine = new Set(prompts.map(({ command }) => command.actor));
    const others = new Set(view.waiting.map(({ actor }) => actor).filter((actor) => !mine.has(actor)));
    if (others.size === 0 && view.up && !view.combatants[view.up]?.yours && mine.size === 0)
      others.add(view.up);
    const names = [...others].map((id) => nameOf(view, id)).join(", ");
    const idle = !this.seat.isGM && !view.ended && mine.size === 0 && t("Waiting for the others.");
    const text = names ? t("Waiting for {names}.", { names }) : idle;
    return text && h("p", { class: "pk-muted", "data-key": "waiting" }, text);
  }
}
