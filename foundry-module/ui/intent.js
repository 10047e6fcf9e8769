/** What one person is about to do. The panel, the clock and the map all show this, and add to it. */

import { Autopilot } from "./autopilot.js";
import { changesOf, offersValue, shown, valuesOf } from "./draft.js";
import { Grace, GRACE_SECONDS } from "./grace.js";
import { cellAt, middleOf } from "./grid.js";
import { Habits } from "./habits.js";
import { Lookahead } from "./lookahead.js";
import { unready } from "./mistakes.js";
import { narrowed, withoutRuledOut } from "./narrowing.js";
import {
  aimsAt,
  areaField,
  attackOffer,
  fieldOfKind,
  findOffer,
  isOwed,
  isPower,
  keyOf,
  markedField,
  needsForm,
  targetsField,
} from "./offers.js";
import { overlayOf } from "./overlay.js";
import { Pointing } from "./pointing.js";
import { Proposal } from "./proposal.js";

/** @import { Draft } from "./draft.js" */
/** @import { Field, Offer } from "./protocol.js" */
/** @import { Command, CommandTo, Failure, Json, Seat, Stage } from "./seat.js" */

/** @type {WeakMap<Seat, Intent>} */
const intents = new WeakMap();

/** @param {Seat} seat */
export function intentOf(seat) {
  if (!intents.has(seat)) intents.set(seat, new Intent(seat));
  return /** @type {Intent} */ (intents.get(seat));
}

/** Fires `change`, and `point` when only the pointed-at action has changed. */
export class Intent extends EventTarget {
  /** @type {string | null} */
  target = null;
  /** @type {Proposal | null} */
  proposal = null;
  /** @type {Offer | null} Under the pointer or the focus. */
  pointed = null;
  /** @type {Failure | null} Why the last command was refused. */
  error = null;
  busy = false;
  graceSeconds = GRACE_SECONDS;
  /** @type {string | null} */
  #chosen = null;
  /** @type {Map<string, Draft>} */
  #drafts = new Map();
  #habits = new Habits();
  /** @type {Stage | null} */
  #stage = null;
  /** @type {{seq: number, up: string | null}} */
  #seen = { seq: -1, up: null };

  /** @param {Seat} seat */
  constructor(seat) {
    super();
    this.seat = seat;
    /** @type {Lookahead<"survey">} */
    this.survey = new Lookahead(seat, () => this.#changed());
    /** @type {Lookahead<"preview">} */
    this.preview = new Lookahead(seat, () => this.#changed());
    this.grace = new Grace(this, () => this.#changed());
    this.autopilot = new Autopilot(this, () => this.#changed());
    this.pointing = new Pointing(this, () => this.#changed());
    seat.addEventListener("change", () => this.#follow());
    queueMicrotask(() => this.#follow());
  }

  get stage() {
    return this.#stage;
  }

  set stage(stage) {
    this.#stage?.show([]);
    this.pointing.stop();
    this.#stage = stage;
    this.#changed();
  }

  /** The offer whose form is open: the one chosen, or else the first decision owed that has a form. */
  get open() {
    const view = this.seat.state;
    const offers = this.proposal?.offers ?? view?.offers ?? [];
    // A GM may answer for a player, but that player's form doesn't open unasked.
    const theirs = (/** @type {Offer} */ { command, sealed }) =>
      sealed && this.seat.isGM && view?.combatants[command.actor]?.kind === "pc";
    return (
      offers.find((offer) => keyOf(offer) === this.#chosen) ??
      offers.find((offer) => isOwed(offer) && needsForm(offer) && !theirs(offer)) ??
      null
    );
  }

  /** Whether there is something for `cancel` to close. */
  get engaged() {
    return Boolean(this.#chosen || this.proposal);
  }

  /** @param {Offer} offer @returns {Draft} what was entered, over what the target and habit suggest */
  draft(offer) {
    const [target, area] = [markedField(offer), areaField(offer)];
    const { hovered } = this.pointing;
    const draft = {
      ...this.#habits.suggest(offer, this.#standing(offer)),
      ...(target && this.target && { [target.name]: this.target }),
      ...(area && this.target && { [area.name]: this.#squareOf(this.target) }),
      ...this.#drafts.get(keyOf(offer)),
      // What the map shows is what Enter casts.
      ...(area && hovered && { [area.name]: hovered.map(String) }),
    };
    if (draft.second === draft.weapon) delete draft.second;
    return withoutRuledOut(offer.fields, draft);
  }

  /**
   * A power can be aimed at anyone, so that the service says why not, and the GM can overrule it.
   * @param {Offer} offer @returns {Field[]}
   */
  fieldsOf(offer, draft = this.draft(offer)) {
    const fields = narrowed(offer.fields, draft);
    const [aim, { target }] = [isPower(offer) && markedField(offer), this];
    if (!aim || !target || offersValue(aim, target)) return fields;
    const stray = { value: target, label: this.seat.state?.combatants[target]?.name ?? target };
    return fields.map((field) =>
      field === aim ? { ...aim, options: [...(aim.options ?? []), stray] } : field,
    );
  }

  /** @param {Offer} offer @returns {Command} */
  command(offer, draft = this.draft(offer)) {
    const read = ["correct", "amend", "options"].includes(offer.role ?? "") ? changesOf : valuesOf;
    return { ...read(this.fieldsOf(offer, draft), draft), ...offer.command };
  }

  /** @param {Offer} offer @param {string} name @param {any} entered */
  enter(offer, name, entered) {
    if (name === markedField(offer)?.name) this.#mark(entered ?? null);
    else this.#drafts.set(keyOf(offer), { ...this.#drafts.get(keyOf(offer)), [name]: entered });
    if (name === areaField(offer)?.name) {
      this.#mark(null);
      if (this.pointing.field) this.pointing.stop();
    }
    // A form that is being filled in stays open, whatever else comes up.
    this.#chosen = keyOf(offer);
    this.error = null;
    this.#changed();
  }

  /** Opens an offer's form. @param {Offer} offer */
  choose(offer) {
    if (!this.proposal?.offers.includes(offer)) this.#settle(false);
    this.pointing.stop();
    this.preview.forget();
    this.#chosen = keyOf(offer);
    this.error = null;
    if (this.target && isPower(offer) && !areaField(offer) && !aimsAt(offer, this.target)) this.#mark(null);
    const square = fieldOfKind(offer, "square");
    if (square?.required && !square.options) this.pointing.pick(offer, square.name);
    this.#changed();
  }

  /** Sends an offer at once if it needs no form, and otherwise opens it. @param {Offer} offer */
  take(offer) {
    if (needsForm(offer)) this.choose(offer);
    else this.confirm(offer);
  }

  /** @param {Offer | null} offer */
  point(offer) {
    this.pointed = offer;
    this.dispatchEvent(new Event("point"));
  }

  /** Opens the attack on a combatant, or aims the open form at it. @param {string | null} id */
  setTarget(id) {
    const { open } = this;
    const own = open && !markedField(open) && fieldOfKind(open, "target");
    if (open && own && offersValue(own, id)) return this.enter(open, own.name, id);
    const several = open && targetsField(open);
    if (several && offersValue(several, id)) {
      /** @type {unknown[]} */
      const chosen = shown(several, this.draft(open));
      return this.enter(
        open,
        several.name,
        chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id],
      );
    }
    if (open && id && isPower(open) && (markedField(open) || areaField(open)))
      return this.#aimPower(open, id);
    if (id === this.target && (!id || this.engaged)) return;
    // A form must never stay aimed at someone other than the one marked.
    if (id && open && markedField(open) && !aimsAt(open, id)) this.#chosen = null;
    this.#mark(id);
    this.error = null;
    this.#aim();
    this.#changed();
  }

  /**
   * Offers what a dragged token's move can be.
   * @param {string} actor @param {Json} move its `to` or its `path`
   * @returns {Promise<boolean>} whether a move was then made; if not, put the token back
   */
  propose(actor, move) {
    return new Promise((settle) => {
      const earlier = this.proposal;
      this.pointing.stop();
      this.proposal = new Proposal({ do: "propose", actor, ...move }, settle);
      this.#chosen = this.error = null;
      earlier?.settle(false);
      this.#consider(this.proposal);
    });
  }

  /** Asks again what the drag can be, with `open_doors` or `overrule`. @param {Json} fields */
  reconsider(fields) {
    if (!this.proposal) return;
    Object.assign(this.proposal.query, fields);
    this.#chosen = null;
    this.#consider(this.proposal);
  }

  /** Sends the open form. @param {Json} [extra] @returns {Promise<boolean>} whether it was accepted */
  async confirm(offer = this.open, extra = {}) {
    // The weapons suggested depend on the survey.
    if (offer && offer === attackOffer(this.seat.state)) await this.survey.done;
    if (!offer || this.busy) return false;
    const draft = this.draft(offer);
    const missing = unready(this.fieldsOf(offer), draft);
    if (missing) {
      this.choose(offer);
      this.error = missing;
      this.#changed();
      return false;
    }
    const [command, proposed] = [{ ...this.command(offer), ...extra }, this.proposal?.offers.includes(offer)];
    const standing = this.#standing(offer);
    return this.send(command, () => {
      this.#habits.learn(command, standing);
      this.#drafts.delete(keyOf(offer));
      if (this.#chosen === keyOf(offer)) this.#chosen = null;
      if (proposed) this.#settle(true);
      if (markedField(offer) || areaField(offer)) this.#mark(null);
      this.pointing.stop();
    });
  }

  /** @returns {boolean} whether there was anything to cancel */
  cancel() {
    const { engaged, open } = this;
    if (open) this.#drafts.delete(keyOf(open));
    this.#chosen = this.error = null;
    this.pointing.stop();
    this.#settle(false);
    this.#mark(null);
    this.#changed();
    return engaged;
  }

  /**
   * Sends any command, and keeps the reason for the panel if it is refused. A double click sends one.
   * @param {Command} command @param {() => void} [accepted]
   * @param {number} [suggestedAt] for a suggestion, which is dropped without a word if the fight has moved on
   */
  async send(command, accepted, suggestedAt) {
    const own = suggestedAt === undefined;
    const underWay = own && this.autopilot.giveWay(command);
    if (underWay) await underWay;
    if (this.busy) return false;
    this.busy = true;
    this.#changed();
    const ack = await this.seat.send(command, suggestedAt);
    this.busy = false;
    this.error = ack.ok || (!own && ack.error.code === "stale") ? null : ack.error;
    if (ack.ok) accepted?.();
    this.#follow();
    return ack.ok;
  }

  /** @param {Failure | null | undefined} error */
  canOverrule(error) {
    return Boolean(
      error?.details?.can_overrule && (this.seat.isGM || this.seat.state?.options.players_overrule),
    );
  }

  /** Releases this person's first holder. */
  actNow() {
    const offer = findOffer(this.seat.state, "release");
    return offer ? this.send(offer.command) : Promise.resolve(false);
  }

  /** How the target stands to the plain attack, as the survey has it. @param {Offer} offer */
  #standing(offer) {
    return offer === attackOffer(this.seat.state)
      ? this.survey.result?.targets[this.target ?? ""]
      : undefined;
  }

  /** @param {string | null} id */
  #mark(id) {
    if (id === this.target) return;
    this.target = id;
    this.#stage?.showTarget?.(id);
  }

  /** @param {string} id */
  #squareOf(id) {
    const { at, span } = this.seat.state?.combatants[id] ?? {};
    const grid = this.#stage?.grid ?? "square";
    return at ? cellAt(grid, middleOf(grid, at, span)).map(String) : [];
  }

  /** A slip leaves the power open, since Enter would otherwise shoot whoever was clicked. @param {Offer} offer @param {string} id */
  #aimPower(offer, id) {
    const area = areaField(offer);
    if (area) {
      delete this.#drafts.get(keyOf(offer))?.[area.name];
      this.pointing.stop();
    }
    this.error = null;
    this.#mark(id);
    this.#changed();
  }

  #aim() {
    const { target, open, proposal } = this;
    if (!target || (open && aimsAt(open, target))) return;
    const offer = (proposal?.offers ?? [attackOffer(this.seat.state)]).find(
      (one) => one && aimsAt(one, target),
    );
    if (offer) this.choose(offer);
  }

  /** @param {Proposal} proposal */
  async #consider(proposal) {
    const error = await proposal.ask(this.seat);
    if (proposal !== this.proposal) return;
    if (error) {
      this.error = error;
      this.#settle(false);
    } else if (proposal.offers.length > 0 && !this.open) {
      this.choose(proposal.offers[0]);
      this.#aim();
    }
    this.#changed();
  }

  /** @param {boolean} confirmed */
  #settle(confirmed) {
    const { proposal } = this;
    this.proposal = null;
    proposal?.settle(confirmed);
  }

  /** Drops whatever the new view has overtaken, and keeps all else that was typed. */
  #follow() {
    // The view may show a command's effect before its answer comes.
    if (this.busy) return;
    const { state, seq } = this.seat;
    const up = state?.up ?? null;
    const [moved, newTurn] = [seq !== this.#seen.seq, up !== this.#seen.up];
    this.#seen = { seq, up };
    if (this.proposal && up !== this.proposal.query.actor) this.#settle(false);
    else if (this.proposal && moved) this.#consider(this.proposal);
    const keys = new Set([...(state?.offers ?? []), ...(this.proposal?.offers ?? [])].map(keyOf));
    for (const key of this.#drafts.keys()) if (!keys.has(key)) this.#drafts.delete(key);
    if (this.#chosen && !keys.has(this.#chosen)) {
      this.#chosen = null;
      this.pointing.stop();
    }
    if (moved) this.pointed = null;
    if (this.target && !state?.combatants[this.target]) this.#mark(null);
    if (newTurn) {
      this.survey.forget();
      // A player may have picked a target while waiting. The GM's was for somebody else's turn.
      if (this.seat.isGM) this.#mark(null);
      else this.#aim();
    }
    this.#changed();
  }

  /**
   * Real cards and half-made overrides are left out, so that the preview stays while they are typed.
   * @param {Offer} offer @returns {CommandTo<"preview"> | null}
   */
  #previewOf(offer) {
    const draft = this.draft(offer);
    const fields = this.fieldsOf(offer).filter(
      (field) => field.kind !== "cards" && !(field.advanced && unready([field], draft)),
    );
    return unready(fields, draft)
      ? null
      : { do: "preview", command: this.command({ ...offer, fields }, draft) };
  }

  #changed() {
    const view = this.seat.state;
    const live = this.seat.status.state === "connected";
    if (!this.busy) {
      const acting =
        view?.up &&
        view.combatants[view.up]?.at &&
        view.offers.some(({ group, preview }) => group === "turn" && preview);
      this.survey.want(live && acting ? { do: "survey", actor: view.up } : null);
      this.preview.want(live && this.open?.preview ? this.#previewOf(this.open) : null);
    }
    this.grace.follow();
    this.autopilot.follow();
    this.pointing.follow();
    this.#stage?.show(overlayOf(this, this.#stage.grid));
    this.dispatchEvent(new Event("change"));
  }
}
