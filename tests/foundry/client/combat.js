/** Combats and their combatants. */

import { Document } from "./document.js";
import { Hooks } from "./hooks.js";

export class Combatant extends Document {
  static schema = {
    name: "",
    tokenId: null,
    sceneId: null,
    actorId: null,
    initiative: null,
    hidden: false,
    defeated: false,
  };

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? null;
  }

  get name() {
    return this._source.name || this.token?.name || "Unknown Combatant";
  }

  _ownedBy(user) {
    return this.token?._ownedBy(user) ?? false;
  }

  async clearMovementHistory() {
    await this.token?.update({ _movementHistory: [] });
  }

  _mayUpdate(changes) {
    const theirs = Object.keys(changes).every((key) =>
      ["_id", "initiative", "flags", "defeated"].includes(key),
    );
    return game.user.isGM || (this.isOwner && theirs);
  }
}
Combatant.register("Combatant");

export class Combat extends Document {
  static schema = { round: 0, turn: null, scene: null, active: true };
  static embedded = { Combatant: "combatants" };
  /** Such as `start Smiley`, as a game system would hear of them. */
  _turnEvents = [];

  /** Null for a combat that isn't linked to a scene. */
  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }

  get turns() {
    const rank = (combatant) => combatant.initiative ?? -Infinity;
    return this.combatants.contents.sort((a, b) => rank(b) - rank(a) || a.id.localeCompare(b.id));
  }

  get combatant() {
    return this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  _mayUpdate(changes) {
    const turnOnly = Object.keys(changes).every((key) => ["_id", "round", "turn"].includes(key));
    return game.user.isGM || (turnOnly && Boolean(this.combatant?.isOwner));
  }

  /** When the rows are ranked anew, `turn` follows the combatant who had it. */
  _aroundEmbedded() {
    const { combatant } = this;
    return () => {
      if (!combatant) return;
      const place = this.turns.indexOf(combatant);
      this._source.turn =
        place >= 0 ? place : this.turns.length ? Math.min(this.turn, this.turns.length - 1) : null;
    };
  }

  /** Turn events fire only going forwards, and for everyone who is stepped over too. */
  _change(changed, options) {
    const { turns, combatant: previous } = this;
    const stepOf = () => this.round * turns.length + (this.turn ?? -1);
    const from = this.round > 0 ? stepOf() : turns.length - 1;
    super._change(changed, options);
    if (options.turnEvents === false || this.turn === null || stepOf() <= from) return;
    if (previous) this._turnEvents.push(`end ${previous.name}`);
    for (let step = from + 1; step <= stepOf(); step++) {
      const { name, token } = turns[step % turns.length];
      this._turnEvents.push(`start ${name}`, ...(step < stepOf() ? [`end ${name}`] : []));
      if (token) token._source._movementHistory = [];
    }
  }

  _changed(changed) {
    if ("round" in changed || "turn" in changed) Hooks.callAll("combatTurnChange", this, {}, {});
  }

  startCombat() {
    const changes = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, changes);
    return this.update(changes);
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    const changes =
      turn < this.turns.length ? { round: this.round, turn } : { round: this.round + 1, turn: 0 };
    Hooks.callAll("combatTurn", this, changes, { direction: 1 });
    return this.update(changes, { direction: 1 });
  }

  previousTurn() {
    return this.update({ turn: Math.max(0, (this.turn ?? 0) - 1) }, { direction: -1 });
  }

  rollInitiative(ids) {
    const rolls = [ids].flat().map((_id) => ({ _id, initiative: 100 + Math.ceil(Math.random() * 20) }));
    return this.updateEmbeddedDocuments("Combatant", rolls);
  }
}
Combat.register("Combat");
