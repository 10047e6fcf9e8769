/** Steps through a scenario as it was written, for as long as nobody has played it otherwise. */

import { button, h } from "../ui/dom.js";
import { same } from "../ui/draft.js";
import { intentOf } from "../ui/intent.js";
import { nameOf } from "../ui/portrait.js";
import { t, titled, words } from "../ui/text.js";
import { isQuery } from "./service.js";
import { recall, remember } from "./storage.js";

/** @import { Command, Json, Seat, View } from "../ui/seat.js" */

/**
 * Only the latest scenario's steps are kept.
 * @param {string} encounter @param {Json} scenario @param {Command[]} steps
 */
export function keepBook(encounter, scenario, steps) {
  const told = steps.filter((step) => !isQuery(step));
  if (told.length > 0) remember("book", { encounter, scenario, steps: told });
}

/** The words on the button that would take this step. @param {View} view @param {Command} step */
function labelOf(view, step) {
  const offer = view.offers.find(({ command }) =>
    Object.entries(command).every(([key, value]) => !(key in step) || same(value, step[key])),
  );
  return words(offer?.label) || titled(step.do);
}

export class Book {
  #book;
  #changed;

  /** @param {string} encounter @param {() => void} changed */
  constructor(encounter, changed) {
    const book = recall("book");
    this.#book = book?.encounter === encounter ? { taken: 0, ...book } : null;
    this.#changed = changed;
  }

  /** Whether the book is being followed, in which case it, and no timer, moves the clock on. @param {Seat} seat */
  leads({ seq }) {
    return this.#book?.taken === seq && seq > 0;
  }

  /** @param {Seat} seat @param {(scenario: Json, steps: Command[]) => unknown} restart */
  draw(seat, restart) {
    const view = seat.state;
    if (!this.#book || !view || !seat.isGM || view.ended) return null;
    const { scenario, steps, taken } = this.#book;
    // Each step takes one `seq`, so any other command shows as a difference.
    const step = seat.seq === taken ? steps[taken] : undefined;
    const action = step && labelOf(view, step);
    const name = step?.actor && nameOf(view, step.actor);
    const ended =
      seat.seq === taken ? t("The book ends here. Play on!") : t("You are playing it your own way.");
    return h(
      "section",
      { class: "pk-book", "aria-label": t("The book's version"), "data-key": "book" },
      h("b", {}, t("The book's version")),
      step && h("small", {}, t("Step {number} of {count}", { number: taken + 1, count: steps.length })),
      h(
        "span",
        { class: "pk-grow" },
        !step ? ended : name && !action.includes(name) ? `${name}: ${action}` : action,
      ),
      step
        ? button(t("Next step"), () => this.#take(seat, step), { class: taken > 0 && "pk-primary" })
        : button(t("Start over"), () => restart(scenario, steps), { class: "pk-quiet" }),
      button("×", () => this.#close(), {
        class: "pk-quiet pk-square-button",
        "aria-label": t("Close the book"),
      }),
    );
  }

  /** @param {Seat} seat @param {Command} step */
  async #take(seat, step) {
    const intent = intentOf(seat);
    if (intent.busy) return;
    intent.cancel();
    await intent.send(step, () => {
      this.#book.taken++;
      if (step.do === "edit-map") seat.dispatchEvent(new Event("elsewhere"));
      remember("book", this.#book);
      this.#changed();
    });
  }

  #close() {
    this.#book = null;
    remember("book", null);
    this.#changed();
  }
}
