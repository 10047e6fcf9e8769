import { h } from "./dom.js";
import { SeatElement } from "./element.js";
import { renderReport } from "./report.js";
import { t } from "./text.js";

/** @import { LogEntry } from "./protocol.js" */

const MOST_SHOWN = 60;

/** What has happened, newest first, with whatever was undone struck out. */
export class ReportLog extends SeatElement {
  /** @type {LogEntry[]} */
  #entries = [];
  /** The `seq` that the entries are known to be whole up to. */
  #read = -1;
  /** Who could be seen then. */
  #cast = "";

  /** @param {AbortSignal} signal */
  listen(signal) {
    this.#entries = [];
    this.#read = -1;
    let reading = Promise.resolve();
    const catchUp = () => (reading = reading.then(() => this.#fetch(signal)));
    this.seat.addEventListener("change", catchUp, { signal });
    catchUp();
  }

  /** @param {AbortSignal} signal */
  async #fetch(signal) {
    const { seq, state, status } = this.seat;
    if (signal.aborted || status.state !== "connected" || (state && seq === this.#read)) return;
    const cast = Object.keys(state?.combatants ?? {}).join();
    const goesOn = state && this.#read >= 0 && seq > this.#read && seq - this.#read < MOST_SHOWN;
    const kept = goesOn ? this.#entries : [];
    const fresh = state ? await this.seat.log(kept.at(-1)?.seq) : [];
    // Hiding somebody, or an undo, can take back what players were told. An undo that does so isn't shown.
    const unseen =
      fresh.length < seq - this.#read || fresh.some(({ kind }) => kind === "undo" || kind === "redo");
    const retold = !this.seat.isGM && kept.length > 0 && (cast !== this.#cast || unseen);
    const entries = retold ? await this.seat.log() : [...kept, ...fresh];
    if (signal.aborted) return;
    const isNews = entries.at(-1)?.seq !== this.#entries.at(-1)?.seq;
    this.#entries = entries.slice(-MOST_SHOWN);
    this.#cast = cast;
    this.#read = state ? seq : -1;
    this.redraw();
    // Either can be the one that scrolls. `scrollIntoView` would also move the window round them.
    if (isNews) for (const part of [this, this.querySelector(".pk-log")]) part?.scrollTo(0, 0);
  }

  draw() {
    const [undone, replaced] = [new Set(), new Set()];
    for (const { kind, origin } of this.#entries) {
      if (kind === "undo") undone.add(origin);
      if (kind === "redo") undone.delete(origin);
    }
    for (const { seq, amends } of this.#entries) if (amends && !undone.has(seq)) replaced.add(amends);
    /** @param {LogEntry} entry An undo that has been redone no longer holds either. */
    const isStruck = ({ seq, kind, origin }) =>
      kind === "undo" ? !undone.has(origin) : undone.has(seq) || replaced.has(seq);
    const cards = this.#entries.flatMap((entry) => {
      const { seq, kind, report, secret } = entry;
      if (!report || ((kind === "undo" || kind === "redo") && report.blocks.length === 0)) return [];
      return h(
        "li",
        { "data-key": seq },
        secret && h("small", { class: "pk-secret" }, t("Only the GM sees this")),
        renderReport(report, { undone: isStruck(entry) }),
      );
    });
    return h(
      "section",
      { "aria-label": t("Log") },
      h("h3", { class: "pk-heading" }, t("Log")),
      cards.length === 0 && h("small", {}, t("Nothing has happened yet.")),
      h("ol", { class: "pk-log", "aria-live": "polite", "aria-relevant": "additions" }, cards.reverse()),
    );
  }
}
