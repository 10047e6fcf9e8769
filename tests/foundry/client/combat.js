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

  rollInitiative(ids) {
    const rolls = [ids].flat().map((_id) => ({ _id, initiative: 100 + Math.ceil(Math.random() * 20) }));
    return this.updateEmbeddedDocuments("Combatant", rolls);
  }
}
Combat.register("Combat");
