/**
 * Puts Foundry's tracker on the fight's turn.
 *
 * Foundry starts a turn only on a step forwards, and also for everyone who is stepped over. So whoever has just
 * acted stays on top while the others are ranked, the tracker takes one step down from there, and only then do
 * they drop to their new place.
 */

import { ownWrite } from "./edits.js";
import { clearTrail } from "./moves.js";
import { combatantOf } from "./snapshot.js";

/** @import { Writes } from "../ui/protocol.js" */

/** For a write of ours that is no start or end of a turn. */
export const silently = () => ({ ...ownWrite(), turnEvents: false });

export class TurnChange {
  /** The row that is being kept on top, with the rank that it is to have. @type {Data | null} */
  #pinned = null;
  #combat;
  #turn;
  #starts;
  #ranked;

  /** @param {Combat} combat @param {Writes} writes @param {boolean} ranked whether the tracker's order is the fight's */
  constructor(combat, { turn, turn_starts: starts }, ranked) {
    this.#combat = combat;
    this.#turn = turn;
    this.#starts = Boolean(turn && starts);
    this.#ranked = ranked;
  }

  get #up() {
    return combatantOf(this.#combat, this.#turn?.up);
  }

  /** @param {Data[]} changes to the tracker's rows @returns {Data[]} those to make first */
  keepingTheLastOnTop(changes) {
    const last = this.#combat.combatant;
    const own = changes.find(({ _id }) => _id === last?.id) ?? {};
    if (!(this.#starts && this.#ranked && last) || last === this.#up || (own.hidden ?? last.hidden))
      return changes;
    this.#pinned = { _id: last.id, initiative: "initiative" in own ? own.initiative : last.initiative };
    const onTop = { ...own, _id: last.id, initiative: this.#combat.combatants.size + 1 };
    return [...changes.filter((change) => change !== own), onTop];
  }

  /** @param {Data} changes to the combat that go with the step, so that it is taken only once */
  async step(changes) {
    const [combat, up] = [this.#combat, this.#up];
    if (!this.#turn) return this.#update(changes, silently());
    const { round } = this.#turn;
    const turn = up ? combat.turns.indexOf(up) : null;
    // A game system with a sort of its own may have put somebody in between.
    const forwards = this.#starts && this.#ranked && turn === (this.#pinned ? 1 : 0);
    if (forwards && combat.round > 0)
      await this.#update({ round, turn: this.#pinned ? 0 : null }, silently());
    const begins = combat.round === 0 && !turn;
    await this.#update({ ...changes, round, turn }, forwards || begins ? ownWrite() : silently());
    if (this.#starts && up && !forwards) await clearTrail(up);
    if (!this.#pinned || !combat.combatants.has(this.#pinned._id)) return;
    await combat.updateEmbeddedDocuments("Combatant", [this.#pinned], silently());
    await this.#update({ turn: up ? combat.turns.indexOf(up) : null }, silently());
  }

  /** @param {Data} wanted @param {Data} options */
  async #update(wanted, options) {
    const changes = Object.entries(wanted).filter(([key, value]) => this.#combat._source[key] !== value);
    if (changes.length > 0) await this.#combat.update(Object.fromEntries(changes), options);
  }
}
