/** The combat clock of 99 Towers: ten rounds of ten phases, with everyone on the phase they next act in. */

import { button, h } from "./dom.js";
import { IntentElement } from "./intent-element.js";
import { findOffer } from "./offers.js";
import { nameOf, portrait } from "./portrait.js";
import { t } from "./text.js";

/** @import { TowersView } from "./protocol.js" */

const ROUND = 10;
const SQUARES = 100;
const ROUNDS_BEHIND = 2;
const COMPACT_SQUARES = 30;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -ROUND, ArrowDown: ROUND };

export class CombatClock extends IntentElement {
  /** @type {{actor: string, phase: number} | null} Where the GM is taking a portrait. */
  #moving = null;

  /** @param {AbortSignal} signal */
  listen(signal) {
    super.listen(signal);
    this.intent.addEventListener("point", () => this.redraw(), { signal });
  }

  /** @param {TowersView} view */
  draw(view) {
    const scheduled = view.order.filter(
      (id) => view.combatants[id]?.next != null && !view.combatants[id].holding,
    );
    return h(
      "section",
      { class: "pk-clock pk-stack", "aria-label": t("Combat clock") },
      this.#head(view, scheduled),
      this.#board(view, scheduled),
      this.#holders(view),
    );
  }

  /** @param {TowersView} view @param {string[]} scheduled */
  #head(view, scheduled) {
    if (!view.started)
      return h("div", { class: "pk-clock-head pk-muted" }, t("The clock starts with initiative."));
    const next = scheduled.find((id) => id !== view.up);
    /** @param {string} label @param {string | null | undefined} id */
    const who = (label, id) => id && h("div", {}, h("small", {}, label), " ", h("b", {}, nameOf(view, id)));
    return h(
      "div",
      { class: "pk-clock-head" },
      h("div", { class: "pk-phase" }, h("small", {}, t("Phase")), " ", h("b", {}, view.phase)),
      h("div", { class: "pk-grow" }, !view.ended && [who(t("Up"), view.up), who(t("Next"), next)]),
      h("small", {}, t("Round {round}", { round: view.round })),
    );
  }

  /** @param {TowersView} view @param {string[]} scheduled */
  #board(view, scheduled) {
    const now = view.phase;
    const round = now - (now % ROUND);
    const compact = this.hasAttribute("compact");
    // Only the picture wraps: a square shows its phase from just behind the present onwards.
    const first = compact ? round : Math.max(0, round - ROUNDS_BEHIND * ROUND);
    const phases = compact
      ? Array.from({ length: COMPACT_SQUARES }, (_, square) => first + square)
      : Array.from(
          { length: SQUARES },
          (_, square) => square + SQUARES * Math.ceil((first - square) / SQUARES),
        );
    const last = Math.max(...phases);
    const landing = this.#landing();
    const squares = phases.map((phase) => {
      const here = scheduled.filter((id) => Math.min(view.combatants[id].next ?? last, last) === phase);
      const lands = landing?.phase === phase && landing.actor in view.combatants;
      return h(
        "div",
        {
          class: [
            "pk-square",
            phase < now && "pk-past",
            view.started && phase === now && "pk-now",
            lands && "pk-lands",
          ],
          "data-phase": phase,
          "aria-current": view.started && phase === now ? "time" : null,
        },
        h("span", { class: "pk-square-number", "aria-hidden": true }, phase),
        here.length > 0 &&
          h(
            "div",
            { class: "pk-pile" },
            here.map((id) => this.#piece(view, id)),
          ),
        here.length > 1 && h("span", { class: "pk-count", "aria-hidden": true }, here.length),
        lands && here.length === 0 && h("div", { class: "pk-ghost" }, portrait(view, landing.actor)),
      );
    });
    return h("div", { class: "pk-clock-board" }, squares);
  }

  #landing() {
    const { pointed, open, preview } = this.intent;
    const offer = pointed ?? open;
    const phase = (offer === open && preview.result?.lands) || offer?.lands;
    return this.#moving ?? (offer && phase != null ? { actor: offer.command.actor, phase } : null);
  }

  /** @param {TowersView} view @param {string} id */
  #piece(view, id) {
    const { name, next } = view.combatants[id];
    const label = t("{name}, phase {phase}", {
      name,
      phase: this.#moving?.actor === id ? this.#moving.phase : (next ?? ""),
    });
    const common = { class: ["pk-piece", id === view.up && "pk-up"], "data-key": id, "aria-label": label };
    if (!this.seat.isGM || view.ended)
      return h("span", { ...common, role: "img", title: label }, portrait(view, id));
    return h(
      "button",
      {
        ...common,
        type: "button",
        title: `${label}\n${t("Drag to another phase, or use the arrow keys and Enter.")}`,
        onpointerdown: (/** @type {PointerEvent} */ event) =>
          /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId),
        onpointermove: (/** @type {PointerEvent} */ event) => this.#drag(event, id),
        onpointerup: () => this.#drop(view),
        onpointercancel: () => this.#move(null),
        onblur: () => this.#move(null),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event, view, id),
      },
      portrait(view, id),
    );
  }

  /** @param {{actor: string, phase: number} | null} moving */
  #move(moving) {
    if (moving?.phase === this.#moving?.phase) return;
    this.#moving = moving;
    this.redraw();
  }

  /** @param {PointerEvent} event @param {string} actor */
  #drag(event, actor) {
    if (!(/** @type {Element} */ (event.currentTarget).hasPointerCapture(event.pointerId))) return;
    const under = this.ownerDocument.elementsFromPoint(event.clientX, event.clientY);
    const square = under.find((element) => element.hasAttribute("data-phase"));
    // An opened pile covers its neighbours, so a click on one of its pieces isn't yet a drag.
    if (!this.#moving && under.includes(/** @type {Element} */ (event.currentTarget))) return;
    this.#move(square ? { actor, phase: Number(square.getAttribute("data-phase")) } : null);
  }

  /** @param {KeyboardEvent} event @param {TowersView} view @param {string} actor */
  #press(event, view, actor) {
    const phase = this.#moving?.phase ?? view.combatants[actor].next ?? view.phase;
    if (event.key in ARROWS) this.#move({ actor, phase: Math.max(view.phase, phase + ARROWS[event.key]) });
    else if (event.key === "Enter" && this.#moving) this.#drop(view);
    else if (event.key === "Escape" && this.#moving) this.#move(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {TowersView} view */
  async #drop(view) {
    const moving = this.#moving;
    this.#move(null);
    if (!moving || moving.phase === view.combatants[moving.actor].next) return;
    await this.intent.send({ do: "set", actor: moving.actor, next: moving.phase });
    const piece = this.querySelector(`.pk-piece[data-key="${CSS.escape(moving.actor)}"]`);
    if (piece?.matches(":only-child")) /** @type {HTMLElement} */ (piece).focus();
  }

  /** @param {TowersView} view */
  #holders(view) {
    const { holding } = view;
    const { grace, graceSeconds } = this.intent;
    const advance = findOffer(view, "advance");
    if (view.ended || (holding.length === 0 && !view.stopped)) return null;
    const rows = holding.map((id) => {
      const release = findOffer(view, "release", id);
      const name = nameOf(view, id);
      return h(
        "div",
        { class: "pk-holder", "data-key": id },
        portrait(view, id),
        h("span", { class: "pk-grow" }, name, " ", h("small", {}, t("holding"))),
        release &&
          button(t("Act Now"), () => this.intent.send(release.command), {
            class: view.stopped && "pk-primary",
            "aria-label": t("Act Now: {name}", { name }),
          }),
      );
    });
    const stop =
      view.stopped &&
      h(
        "div",
        { class: "pk-holder", "data-key": "stop" },
        h("small", { class: "pk-grow", role: "status" }, t("The clock waits for holders.")),
        grace.running && button(t("Wait"), () => grace.wait()),
        advance && button(t("Move on"), () => this.intent.send(advance.command)),
      );
    const bar =
      grace.running &&
      h("div", {
        class: "pk-grace",
        "data-key": this.seat.seq,
        style: `animation-duration: ${graceSeconds}s`,
      });
    return h("div", { class: "pk-holders" }, rows, stop, bar);
  }
}
