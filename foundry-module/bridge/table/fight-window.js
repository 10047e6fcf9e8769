/** The main window: Start until there is a fight, and then its clock and panel. */

import { button, h } from "../../ui/dom.js";
import { findOffer, keyOf } from "../../ui/offers.js";
import { t } from "../../ui/text.js";
import { isDocked, setDocked } from "./dock.js";
import { drawElsewhere } from "./elsewhere.js";
import { WindowFrame } from "./frame.js";
import { guarded } from "./guard.js";
import { drawLatecomers, drawQuestions, drawResume } from "./questions.js";

/** @import { FightSeat } from "../seat.js" */
/** @import { StartForm } from "./start.js" */
/** @import { ViewedFight } from "./table.js" */

/**
 * The other windows, each by what opens it.
 * @typedef {object} Doors
 * @property {(holders: (TokenDocument | Actor)[]) => unknown} profile
 * @property {() => unknown} pairing
 * @property {() => unknown} fields
 * @property {() => unknown} pack
 * @property {() => unknown} selfCheck
 */

const WIDTH = 390;
const SIDEBAR = 364;

export class FightWindow {
  /** @type {WindowFrame} */
  frame = new WindowFrame({
    name: "fight",
    title: () => "Phasekeeper",
    icon: "fa-solid fa-clock",
    width: WIDTH,
    left: () => innerWidth - SIDEBAR - WIDTH,
    draw: () => [
      this.#otherSeats.map((seat) => drawQuestions(this.#table, seat)),
      this.#shown ? this.#fight(this.#shown) : this.#noFight(),
    ],
    footer: () => this.#footer(),
    closed: () => this.#table.touch(),
  });
  /** The seats whose Resume has been pressed, and the ended ones that are to be followed by a new fight. */
  #resumed = new WeakSet();
  #leaving = new WeakSet();
  /** @type {string[]} */
  #calls = [];
  /** @type {{matter?: string, height?: number}} */
  #seen = {};
  #table;
  #start;
  #doors;

  /** @param {ViewedFight} table @param {StartForm} start @param {Doors} doors */
  constructor(table, start, doors) {
    this.#table = table;
    this.#start = start;
    this.#doors = doors;
    table.bridge.addEventListener("clock", () => this.openAfresh());
    let seated = false;
    table.watch("window", () => {
      const before = this.#calls;
      // A player's window has nothing to show once the combat is gone.
      if (seated && !table.seat && !game.user.isGM) this.frame.close();
      seated = table.seat !== null;
      this.#calls = this.#callsForAttention();
      if (this.#calls.some((call) => !before.includes(call))) this.open();
      else this.frame.redraw();
      this.#scroll();
    });
  }

  async open() {
    await this.frame.open();
    this.#table.touch();
  }

  /** Passes over a fight that has ended. */
  openAfresh() {
    const { seat, view } = this.#table;
    if (seat?.isGM && view?.ended) this.#leaving.add(seat);
    return this.open();
  }

  toggle() {
    return this.frame.isOpen ? this.frame.close() : this.open();
  }

  /** Each opens the window once, when it arises. Closed again, the window stays closed until the next. */
  #callsForAttention() {
    const { seat, view, intent, running } = this.#table;
    const asked = this.#table.bridge.seats.flatMap(({ questions }) => questions.map(({ key }) => key));
    if (!seat || !intent) return asked;
    const owed = view?.offers.filter(({ group }) => group === "prompt") ?? [];
    return [
      (running || seat.stranded) && seat.encounter,
      intent.proposal && JSON.stringify(intent.proposal.query),
      intent.engaged && `aiming at ${intent.target}`,
      intent.error && `refused ${intent.error.message}`,
      view?.stopped && !isDocked() && findOffer(view, "release") && `holding at ${seat.seq}`,
      ...owed.map(keyOf),
      ...asked,
      ...seat.problems.map(({ token }) => token),
    ].filter((call) => typeof call === "string");
  }

  get #otherSeats() {
    return this.#table.bridge.seats.filter((seat) => seat !== this.#table.seat);
  }

  /** The fight on show: one that is over stays until the GM goes on to the next. */
  get #shown() {
    const { seat, running } = this.#table;
    return seat && ((running && !seat.stranded) || !this.#leaving.has(seat)) ? seat : null;
  }

  /** A new turn, question or choice begins at the top. A form is followed as its preview makes it grow. */
  #scroll() {
    const { seat, view, intent } = this.#table;
    const [body, open] = [this.frame.root.firstElementChild, intent?.open];
    const form = open?.preview && !open.sealed ? body?.querySelector(".pk-form") : null;
    const asked = [...(seat?.questions ?? []), ...(seat?.problems ?? [])].length;
    const matter = JSON.stringify([
      view?.up,
      view?.ended,
      asked,
      open && (asked > 0 || open.sealed) && keyOf(open),
    ]);
    const height = form?.clientHeight;
    if (form && height !== this.#seen.height) form.scrollIntoView({ block: "nearest" });
    else if (matter !== this.#seen.matter && (asked > 0 || !intent?.engaged)) body?.scrollTo(0, 0);
    this.#seen = { matter, height };
  }

  #noFight() {
    if (game.user.isGM) return this.#start.draw();
    return [
      h("phasekeeper-status", { ".seat": this.#table.bridge }),
      h("p", { class: "pk-muted" }, t("There is no fight here. This window opens when the GM starts one.")),
    ];
  }

  /** @param {FightSeat} seat */
  #fight(seat) {
    const { view, running } = this.#table;
    /** @param {WeakSet<object>} seats */
    const join = (seats) => () => {
      seats.add(seat);
      this.frame.redraw();
    };
    const resuming = seat.resumed && running && !seat.stranded && !this.#resumed.has(seat);
    const over =
      (view?.ended || seat.stranded) &&
      h(
        "div",
        { class: "pk-actions", "data-key": "over" },
        button(
          t("Clear the tracker"),
          guarded("tracker", () => seat.combat.delete()),
        ),
        button(t("New fight…"), join(this.#leaving), { class: "pk-primary" }),
      );
    return [
      running && drawElsewhere(seat),
      seat.isGM && [
        resuming ? drawResume(this.#table, seat, join(this.#resumed)) : drawQuestions(this.#table, seat),
        running && drawLatecomers(seat, this.#doors.profile),
        over,
      ],
      h("phasekeeper-table", { ".seat": seat, "no-board": isDocked(), "data-key": isDocked() }),
    ];
  }

  #footer() {
    /** @param {string} label @param {() => unknown} act */
    const link = (label, act) => button(label, () => act(), { class: "pk-quiet", "data-key": label });
    const docked = isDocked();
    const dock =
      this.#shown && link(docked ? t("Undock the board") : t("Dock the board"), () => setDocked(!docked));
    if (!game.user.isGM) return dock;
    const { pairing, fields, pack, selfCheck } = this.#doors;
    return [
      dock,
      link(t("Pairing…"), pairing),
      link(t("Pack…"), pack),
      link(t("Token bars…"), fields),
      link(t("Self-check"), selfCheck),
    ];
  }
}
