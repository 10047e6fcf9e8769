/** The buttons that are about the fight as a whole. */

import { openBalance } from "./balance.js";
import { editOptions, failureOf, openForm, problemOf } from "./catalog.js";
import { askFirst, busyLine, errorLine, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { download } from "./files.js";
import { IntentElement } from "./intent-element.js";
import { findOffer } from "./offers.js";
import { openSimulation } from "./simulation.js";
import { singly } from "./singly.js";
import { t, words } from "./text.js";

/** @import { Balanced, Offer } from "./protocol.js" */
/** @import { View } from "./seat.js" */

/** @param {IntentElement} opener @param {Offer} end */
export function askToEnd(opener, end) {
  askFirst(opener, t("End Fight"), t("The fight is kept, with what each PC takes to the next one."), () =>
    opener.intent.send(end.command),
  );
}

export class FightTools extends IntentElement {
  #editOptions = singly(editOptions);
  #balance = singly(openBalance);

  /** @param {View} view */
  draw(view) {
    const end = findOffer(view, "end");
    const request = this.seat.request.bind(this.seat);
    /** @param {string} label @param {() => unknown} act */
    const tool = (label, act) => button(label, act, { class: "pk-quiet", "data-key": label });
    const reversals = (this.seat.isGM || view.options.players_undo) && [
      this.#reversal(view, "undo", t("Undo")),
      this.#reversal(view, "redo", t("Redo")),
    ];
    const own = this.seat.isGM && [
      !view.ended && tool(t("Options"), () => this.#editOptions(this, this.seat)),
      !view.ended &&
        view.simulates && [
          tool(t("Simulate"), () => openSimulation(this, request, view)),
          tool(t("Balance"), () => this.#balance(this, request, this.#adoption(view))),
        ],
      tool(t("Export"), () => this.#export()),
      end && tool(t("End Fight"), () => askToEnd(this, end)),
    ];
    const disabled = this.seat.status.state !== "connected";
    return (
      reversals && h("fieldset", { class: "pk-tools", disabled, "aria-label": t("Tools") }, reversals, own)
    );
  }

  /** @param {View} view @param {"undo" | "redo"} role @param {string} label */
  #reversal(view, role, label) {
    const offer = findOffer(view, role);
    const main = button(label, () => offer && this.intent.send(offer.command), {
      class: "pk-quiet",
      "aria-disabled": !offer,
      title: offer && words(offer.label),
    });
    const ask = () =>
      offer &&
      openForm(
        this,
        words(offer.label),
        offer.fields,
        {},
        async (values) => problemOf(await this.seat.send({ ...values, ...offer.command })),
        label,
      );
    const purpose = t("Undo, with a reshuffle");
    // It keeps its place even when idle, so that Undo doesn't move between two clicks.
    const more =
      role === "undo" &&
      view.decks &&
      button("⋯", ask, {
        class: "pk-quiet",
        "aria-label": purpose,
        title: purpose,
        disabled: !offer?.fields.length,
      });
    return h("span", { class: "pk-split", "data-key": role }, main, more);
  }

  /** Only before the start, and not where tokens say who is in the fight. @param {View} view */
  #adoption(view) {
    if (!findOffer(view, "start") || Object.values(view.combatants).some(({ external_id: token }) => token))
      return undefined;
    /** @param {Balanced} found */
    const act = async ({ commands }) => {
      for (const command of commands) {
        const error = failureOf(await this.seat.send(command));
        if (error) return error;
      }
      return null;
    };
    return { label: t("Make it so"), act };
  }

  #export() {
    const formats = [
      ["report", t("Battle report"), t("What happened, as Markdown. It tells of hidden combatants too.")],
      ["set-up", t("Set-up"), t("The fight as it was before the start, to simulate or to fight again.")],
      ["scenario", t("Scenario"), t("The fight as a file that plays back. It shows the cards to come.")],
      [
        "archive",
        t("Archive"),
        t("Everything, to go on with on another machine. It holds the GM's secrets."),
      ],
    ];
    /** @type {string | null} */
    let error = null;
    let busy = false;
    const save = singly(async (/** @type {string} */ format) => {
      [busy, error] = [true, null];
      dialog.redraw();
      const ack = await (format === "set-up" ? this.seat.request(format) : this.seat.request("export", { format }));
      [busy, error] = [false, failureOf(ack)];
      if (!ack.ok) return dialog.redraw();
      download(this, ack.filename, ack.text);
      dialog.close();
    });
    const dialog = openDialog(this, t("Export"), () => {
      const choices = formats.map(([format, name, about]) =>
        button([h("span", {}, name), " ", h("small", {}, about)], () => save(format), { class: "pk-option" }),
      );
      return [h("div", { class: "pk-options" }, choices), busy && busyLine(t("Exporting…")), errorLine(error)];
    });
  }
}
