/** The GM's suggestion for the NPC who is up, and the run that takes one suggestion after another. */

import { Lookahead } from "./lookahead.js";
import { findOffer } from "./offers.js";
import { nameOf } from "./portrait.js";
import { reasonOf, t, words } from "./text.js";

/** @import { Intent } from "./intent.js" */
/** @import { Suggestion } from "./protocol.js" */
/** @import { Command, View } from "./seat.js" */

/** @typedef {{suggests: boolean, pace: number}} PilotSettings `pace` is the seconds between two actions. */
/**
 * Where the host keeps them.
 * @typedef {{read(): PilotSettings, write(changes: Partial<PilotSettings>): unknown}} PilotHost
 */

/** @type {PilotSettings} */
export const USUAL_SETTINGS = { suggests: true, pace: 1.5 };

/** @param {View} view @param {string | null | undefined} id */
export function isNpc({ combatants }, id) {
  return Boolean(id && combatants[id] && combatants[id].kind !== "pc");
}

/** @param {View} view */
function waitsForAnNpc(view) {
  const deciding = view.offers.filter(({ group }) => group === "turn" || group === "prompt");
  const holding = view.stopped ? (view.holding ?? []) : [];
  return [...deciding.map(({ command }) => command.actor), ...holding].some((id) => isNpc(view, id));
}

/** @param {View} view @param {Suggestion} suggestion */
function isSealed({ offers }, { command }) {
  return offers.some((offer) => offer.sealed && offer.command.do === command.do);
}

/** @param {View} view @param {Suggestion} suggestion one that isn't automatic */
function whyItIsNotSent(view, { actor, label, why }) {
  const name = actor ? nameOf(view, actor) : "";
  if (actor && !isNpc(view, actor))
    return actor === view.up && view.waiting.length === 0
      ? t("{name} is up.", { name })
      : t("{name} has a decision to make.", { name });
  if (actor && view.combatants[actor].profile?.by_hand) return t("{name} is played by hand.", { name });
  return t("{why} The next step is yours: {step}.", { why: words(why), step: words(label) });
}

/** A run lives in one browser tab, and is not taken up again after a reload. */
export class Autopilot {
  running = false;
  /** How many runs have ended. One can begin and end between two redraws. */
  runs = 0;
  /** @type {PilotHost | null} */
  #host = null;
  /** Why the run stopped, and the last `seq` at which that is said. @type {{seq: number, text: string} | null} */
  #stopped = null;
  #startedAt = -1;
  /** The wait before the suggestion made at `seq` is sent. @type {{seq: number, id: number} | null} */
  #timer = null;
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();
  #asking;
  #intent;
  #changed;

  /** @param {Intent} intent @param {() => void} changed */
  constructor(intent, changed) {
    this.#intent = intent;
    this.#changed = changed;
    /** @type {Lookahead<"suggest">} */
    this.#asking = new Lookahead(intent.seat, changed);
  }

  get host() {
    return this.#host;
  }

  /** With none, as for a fight that is no longer on the screen, it does nothing. */
  set host(host) {
    this.#host = host;
    this.#changed();
  }

  get available() {
    const { isGM, state, status } = this.#intent.seat;
    return Boolean(this.#host && isGM && state && !state.ended && status.state === "connected");
  }

  get whyStopped() {
    return this.#stopped && this.#intent.seat.seq <= this.#stopped.seq ? this.#stopped.text : null;
  }

  /** However slow its pace, a run chooses for NPCs who are holding before the clock moves on. */
  get hasTheClock() {
    return this.running && this.#next?.automatic !== false;
  }

  /** The suggestion for the GM to see. A run's blind choices stay blind. */
  get shown() {
    const [{ seat, engaged }, next] = [this.#intent, this.#next];
    if (!next || !seat.state || engaged || !isNpc(seat.state, next.actor)) return null;
    return this.#host?.read().suggests && !(this.running && isSealed(seat.state, next)) ? next : null;
  }

  /** The answer, only while the fight is just as the service saw it. */
  get #next() {
    const [{ answer, fresh }, { seat, busy }] = [this.#asking, this.#intent];
    const holds = this.available && !busy && fresh && answer?.ok && answer.seq === seat.seq;
    return holds ? /** @type {Suggestion} */ (answer.result) : null;
  }

  /** Sends the suggestion on show. @returns {boolean} whether there was one */
  take() {
    const { shown } = this;
    if (shown) this.#send(shown);
    return shown !== null;
  }

  /** Starts or stops a run. @returns {boolean} whether it could */
  toggle() {
    if (this.running) return this.stop();
    if (!this.available) return false;
    this.#intent.cancel();
    if (this.#asking.answer?.ok === false) this.#asking.forget();
    [this.running, this.#stopped, this.#startedAt] = [true, null, this.#intent.seat.seq];
    this.#changed();
    return true;
  }

  /** @returns {boolean} whether it was running */
  stop(why = t("You stopped it.")) {
    if (!this.running) return false;
    this.#halt(why);
    this.#changed();
    return true;
  }

  /**
   * The GM's own command ends a run, though the clock's moving on past holders doesn't.
   * An undo must then wait for the action under way, or it would be lost as a double click.
   * @param {Command} command @returns {Promise<unknown> | null}
   */
  giveWay(command) {
    const is = (/** @type {"undo" | "advance"} */ role) =>
      command.do === findOffer(this.#intent.seat.state, role)?.command.do;
    if (!this.running || is("advance")) return null;
    this.#halt(is("undo") ? t("An action was undone.") : t("You took over."), 1);
    this.#changed();
    return is("undo") ? this.#sending : null;
  }

  /** Called whenever anything has changed. */
  follow() {
    const { seat, busy } = this.#intent;
    const why = this.running && this.#whyToStop();
    if (why) this.#halt(why);
    if (this.#timer && (!this.#next || this.#timer.seq !== seat.seq)) this.#unschedule();
    if (busy) return;
    const offered = this.available && this.#host?.read().suggests && seat.state && waitsForAnNpc(seat.state);
    this.#asking.want(this.running || offered ? { do: "suggest" } : null);
    if (this.running && this.#next?.automatic && !this.#timer) this.#schedule(this.#next);
  }

  #whyToStop() {
    const [{ seat, engaged }, { answer, fresh }, next] = [this.#intent, this.#asking, this.#next];
    const view = seat.state;
    if (view?.ended) return t("This fight has ended.");
    if (!view || !this.available) return words(seat.status.reason) || t("The fight was left.");
    if (seat.seq !== this.#startedAt && findOffer(view, "redo")) return t("An action was undone.");
    if (engaged) return t("You took over.");
    if (fresh && answer && !answer.ok) return reasonOf(answer.error);
    // A player who is holding has their few seconds, and then the clock moves on by itself.
    return next && !next.automatic && !this.#intent.grace.running && whyItIsNotSent(view, next);
  }

  /** @param {Suggestion} next */
  #schedule(next) {
    const { seq, state } = this.#intent.seat;
    // There is nothing to watch in a blind choice, and the first action is the press's own.
    const prompt = seq === this.#startedAt || (state && isSealed(state, next));
    const seconds = prompt ? 0 : (this.#host?.read().pace ?? 0);
    const send = () => {
      this.#timer = null;
      if (this.#next === next) this.#send(next);
    };
    this.#timer = { seq, id: setTimeout(send, seconds * 1000) };
  }

  #unschedule() {
    clearTimeout(this.#timer?.id);
    this.#timer = null;
  }

  /** If somebody else was first, nothing is done, and a run goes on from there. @param {Suggestion} suggestion */
  #send({ command }) {
    const intent = this.#intent;
    this.#sending = intent.send(command, undefined, intent.seat.seq).then((accepted) => {
      if (!accepted && intent.error) this.stop(reasonOf(intent.error));
    });
  }

  /** @param {string} text why @param {number} [coming] commands that belong to the stop, beside one under way */
  #halt(text, coming = 0) {
    const { seat, busy } = this.#intent;
    this.running = false;
    this.runs += 1;
    this.#stopped = { seq: seat.seq + Number(busy) + coming, text };
    this.#unschedule();
  }
}
