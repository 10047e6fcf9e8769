/** The screen of one fight. */

import { editProfile, failureOf } from "../ui/catalog.js";
import { select } from "../ui/controls.js";
import { errorLine, openDialog } from "../ui/dialog.js";
import { button, h, patch } from "../ui/dom.js";
import { GRACE_SECONDS } from "../ui/grace.js";
import { intentOf } from "../ui/intent.js";
import { findOffer } from "../ui/offers.js";
import { singly } from "../ui/singly.js";
import { t } from "../ui/text.js";
import { pilotHost, pilotKey } from "./autopilot.js";
import { begin } from "./beginning.js";
import { Book } from "./book.js";
import { newcomer, usualSide } from "./casting.js";
import { emblem, themeButton } from "./chrome.js";
import { beginNext } from "./next-fight.js";
import { HttpSeat } from "./http-seat.js";
import { MapStage } from "./map.js";
import { MapPicture } from "./picture.js";
import { askForTitle } from "./renaming.js";

/** @import { Option } from "../ui/protocol.js" */
/** @import { Command, Json, View } from "../ui/seat.js" */
/** @import { Service } from "./service.js" */

/** It is kept in the address, so that a reload doesn't show a player the GM's view. @returns {string[] | null} */
function viewerInAddress() {
  const as = new URLSearchParams(location.hash.slice(1)).get("as");
  return as === null ? null : as.split(",").filter(Boolean);
}

/** @param {string[] | null} as */
function keepViewer(as) {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (as) parts.set("as", as.join());
  else parts.delete("as");
  history.replaceState(null, "", `#${parts}`);
}

export class FightScreen {
  /** Whose eyes the screen shows it through. Null is the GM. */
  #as = viewerInAddress();
  /** @type {Option[]} */
  #players = [];
  #keys = new AbortController();
  /** These ask the service first, so a double click would open two dialogs. */
  #editProfile = singly(editProfile);
  #beginNext = singly(beginNext);
  #root;
  #service;
  #encounter;
  #book;
  #picture;
  #seat;
  #stage;

  /** @param {HTMLElement} root @param {Service} service @param {string} encounter */
  constructor(root, service, encounter) {
    this.#root = root;
    this.#service = service;
    this.#encounter = encounter;
    this.#book = new Book(encounter, () => this.#redraw());
    this.#picture = new MapPicture(service, encounter, () => this.#stage.redraw());
    [this.#seat, this.#stage] = this.#sitDown();
    document.addEventListener("keydown", (event) => this.#key(event), { signal: this.#keys.signal });
    this.#redraw();
  }

  leave() {
    this.#keys.abort();
    this.#picture.leave();
    this.#standUp();
  }

  /** @returns {[HttpSeat, MapStage]} */
  #sitDown() {
    const seat = new HttpSeat(this.#service, this.#encounter, this.#as);
    const redraw = () => seat === this.#seat && this.#redraw();
    seat.addEventListener("change", redraw);
    intentOf(seat).autopilot.host = pilotHost;
    return [seat, new MapStage(seat, redraw, this.#picture)];
  }

  #standUp() {
    intentOf(this.#seat).graceSeconds = 0;
    intentOf(this.#seat).autopilot.host = null;
    this.#seat.leave();
  }

  /** @param {string[] | null} as */
  #viewAs(as) {
    this.#standUp();
    this.#as = as;
    keepViewer(as);
    [this.#seat, this.#stage] = this.#sitDown();
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const intent = intentOf(this.#seat);
    const target = /** @type {Element} */ (event.target);
    const key = event.key.toLowerCase();
    if (pilotKey(intent.autopilot, event)) return event.preventDefault();
    if (key === "escape" && this.#stage.tool !== "move") this.#stage.use("move");
    else if (key === "escape") intent.cancel();
    else if (target.closest("input, select") || event.repeat) return;
    else if (key === "enter" && intent.engaged && !target.closest("button, a, summary")) intent.confirm();
    else if (key === "z" && (event.ctrlKey || event.metaKey)) {
      const offer = findOffer(this.#seat.state, event.shiftKey ? "redo" : "undo");
      if (!event.shiftKey && this.#stage.strokes.areLatest) this.#stage.strokes.takeBack();
      else if (offer) intent.send(offer.command);
    } else return;
    event.preventDefault();
  }

  #redraw() {
    const [seat, stage] = [this.#seat, this.#stage];
    const view = stage.map === undefined ? null : seat.state;
    intentOf(seat).graceSeconds = this.#book.leads(seat) ? 0 : GRACE_SECONDS;
    if (view) document.title = `${view.title} · Phasekeeper`;
    if (view) {
      const everyone = Object.entries(view.combatants);
      const pcs = everyone.filter(([, { kind }]) => kind === "pc");
      this.#players = (pcs.length > 0 ? pcs : everyone).map(([id, { name }]) => ({
        value: [id],
        label: name,
      }));
    }
    /** @param {string} name */
    const part = (name) => h(`phasekeeper-${name}`, { ".seat": seat });
    const mapped = stage.wanted;
    patch(
      this.#root,
      h("header", { class: "pk-topbar" }, this.#topBar(view, part)),
      view &&
        h(
          "main",
          { class: ["pk-fight", !mapped && "pk-mapless"] },
          h(
            "div",
            { class: "pk-column pk-left" },
            mapped && part("board"),
            part("roster"),
            this.#addButton(view),
          ),
          h(
            "div",
            { class: "pk-middle" },
            this.#book.draw(seat, (scenario, steps) => this.#restart(scenario, steps)),
            // The map draws itself, so it is hung in its frame below rather than patched.
            mapped ? h("phasekeeper-map-frame") : part("board"),
            part("log"),
          ),
          h(
            "div",
            { class: "pk-column pk-right" },
            part("notice"),
            part("autopilot"),
            part("panel"),
            this.#nextButton(view),
            part("decks"),
          ),
        ),
    );
    const frame = this.#root.querySelector("phasekeeper-map-frame");
    if (frame && frame.firstChild !== stage.element) frame.replaceChildren(stage.element);
  }

  /** @param {View | null} view @param {(name: string) => HTMLElement} part */
  #topBar(view, part) {
    const viewers = [
      { value: null, label: t("GM") },
      ...this.#players,
      { value: [], label: t("An onlooker") },
    ];
    const rename = () => askForTitle(this.#root, view?.title ?? "", (command) => this.#seat.send(command));
    const purpose = t("Rename the fight");
    return [
      h("a", { href: "#", "aria-label": t("All fights"), title: t("All fights") }, emblem()),
      h("h1", { class: "pk-title" }, view?.title),
      view &&
        this.#seat.isGM &&
        button("✎", rename, { class: "pk-quiet pk-square-button", "aria-label": purpose, title: purpose }),
      part("status"),
      h("span", { class: "pk-grow" }),
      part("tools"),
      h(
        "label",
        { class: "pk-row" },
        h("small", {}, t("View as")),
        select(viewers, this.#as, (as) => this.#viewAs(as), {}),
      ),
      themeButton(),
    ];
  }

  /** @param {View} view */
  #addButton(view) {
    const [seat, stage] = [this.#seat, this.#stage];
    /** @param {Json} fields */
    const add = (fields) => {
      const { combatants } = seat.state ?? view;
      const { id: actor, name } = newcomer(fields.name, combatants);
      const side = fields.side ?? usualSide(fields.kind, combatants);
      const at = stage.wanted ? stage.freeCell(fields.span) : undefined;
      return seat.send({ do: "add", actor, ...fields, name, side, at, level: stage.level });
    };
    const ask = () => this.#editProfile(this.#root, seat, t("Add a combatant"), {}, singly(add), true);
    const look = Object.keys(view.combatants).length === 0 && "pk-primary";
    return seat.isGM && !view.ended && button(t("Add a combatant…"), ask, { class: look });
  }

  /** @param {View} view */
  #nextButton(view) {
    const next = () => this.#beginNext(this.#root, this.#service, this.#encounter, view);
    return this.#seat.isGM && view.ended && button(t("Next fight…"), next, { class: "pk-primary" });
  }

  /** @param {Json} scenario @param {Command[]} steps */
  async #restart(scenario, steps) {
    const error = failureOf(await begin(this.#service, scenario, steps, { from: this.#encounter }));
    if (error) openDialog(this.#root, t("Start over"), () => errorLine(error));
  }
}
