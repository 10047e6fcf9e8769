/** Where the GM pastes the pairing string, and learns why it doesn't connect. */

import { input } from "../../ui/controls.js";
import { errorLine, form, submitButton } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { singly } from "../../ui/singly.js";
import { reasonOf, t, words } from "../../ui/text.js";
import { failure, notify } from "../notices.js";
import { makeSample } from "../sample.js";
import { WindowFrame } from "./frame.js";
import { messageOf } from "./guard.js";

/** @import { ViewedFight } from "./table.js" */

export class PairingWindow {
  /** @type {WindowFrame} */
  frame = new WindowFrame({
    name: "pairing",
    title: () => t("Pair with the service"),
    icon: "fa-solid fa-link",
    width: 460,
    draw: () => this.#draw(),
    closed: () => this.#type(""),
  });
  #text = "";
  #trying = false;
  /** Why the string that is in the box failed. @type {string | null} */
  #error = null;
  /** Whether the link was down too at the time. */
  #waitedFor = false;
  #table;
  #showStart;

  /** @param {ViewedFight} table @param {(rules: string) => unknown} showStart */
  constructor(table, showStart) {
    this.#table = table;
    this.#showStart = showStart;
    let offered = false;
    table.watch("pairing", () => {
      if (!offered && game.users.activeGM?.isSelf && !table.bridge.paired) {
        offered = true;
        this.frame.open();
      }
      // The link keeps trying, and may get through once the service has been started.
      if (this.#waitedFor && table.bridge.status.state === "connected") this.#type("");
      this.frame.redraw();
    });
  }

  /** @param {string} text */
  #type(text) {
    this.#text = text;
    this.#error = null;
    this.#waitedFor = false;
    this.frame.redraw();
  }

  async #pair() {
    if (this.#trying) return;
    const { bridge } = this.#table;
    this.#trying = true;
    this.frame.redraw();
    const { state, reason } = await bridge.pair(this.#text);
    this.#trying = false;
    if (state === "connected") return this.#type("");
    this.#error = words(reason);
    this.#waitedFor = bridge.status.state !== "connected";
    this.frame.redraw();
  }

  #makeSample = singly(async () => {
    const ack = await makeSample(this.#table.bridge).catch((error) => failure("internal", messageOf(error)));
    if (!ack.ok) return notify(reasonOf(ack.error), "error");
    await this.frame.close();
    return this.#showStart(ack.rules);
  });

  #draw() {
    const { bridge } = this.#table;
    const done = bridge.paired && bridge.status.state === "connected" && !this.#text && !this.#error;
    /** @param {string} text @param {string} command */
    const step = (text, command) => h("li", {}, text, " ", h("code", {}, command));
    return form(
      () => this.#pair(),
      { "aria-label": t("Pair with the service") },
      h(
        "ol",
        { class: "pk-steps" },
        step(t("Start the service on your computer:"), "phasekeeper serve"),
        step(t("Have it print the pairing string:"), "phasekeeper key"),
        h("li", {}, t("Paste that here. It stays in this browser, and players don't need it.")),
      ),
      input(this.#text, (text) => this.#type(text), {
        "aria-label": t("Pairing string"),
        placeholder: "http://127.0.0.1:30099/#key=…",
        spellcheck: "false",
        autofocus: true,
      }),
      errorLine(this.#error) ?? (bridge.paired && h("phasekeeper-status", { ".seat": bridge })),
      done && bridge.seats.length === 0 && h("p", {}, t("Next, add tokens to a combat and press Start. Or try it on a sample scene first.")),
      h(
        "div",
        { class: "pk-actions" },
        done
          ? [
              button(t("Make a sample scene"), () => this.#makeSample(), { "data-key": "sample" }),
              button(t("Done"), () => this.frame.close(), { class: "pk-primary", "data-key": "done" }),
            ]
          : submitButton(this.#trying ? t("Connecting…") : t("Connect")),
      ),
    );
  }
}
