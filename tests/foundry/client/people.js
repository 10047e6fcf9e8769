/** Users, actors and chat messages. */

import { classes, Collection, Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { onlyKeys, strict } from "./strict.js";
import { merge } from "./utils.js";

export class User extends Document {
  static schema = { name: "", role: 1 };

  constructor(data) {
    super(data);
    this.active = false;
    this.targets = new Set();
  }

  get isGM() {
    return this.role >= 3;
  }

  get isSelf() {
    return this.id === game.user.id;
  }
}
User.register("User");

export class Users extends Collection {
  get activeGM() {
    const present = this.filter((user) => user.active && user.isGM);
    return present.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }
}

export class Actor extends Document {
  static _defaults = {};
  static schema = { name: "", type: "npc", img: "", system: {}, ownership: { default: 0 }, _statuses: [] };

  /** A new actor has the game system's defaults. */
  constructor(data, parent) {
    super(parent ? data : { system: Actor._defaults, ...data }, parent);
    this._earlier = new Set();
  }

  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get statuses() {
    return new Set(this._statuses);
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this._ownedBy(user));
  }

  _ownedBy(user) {
    return (this.ownership[user.id] ?? this.ownership.default) === 3;
  }

  _change(changed) {
    this._earlier = this.statuses;
    super._change(changed);
    if (this.parent) merge(this.parent._source.delta, changed);
  }

  _changed(changed, _options, userId) {
    if (!changed._statuses) return;
    for (const id of this.statuses.symmetricDifference(this._earlier)) {
      const effect = strict("ActiveEffect", { parent: this, statuses: new Set([id]) });
      Hooks.callAll(`${this.statuses.has(id) ? "create" : "delete"}ActiveEffect`, effect, {}, userId);
    }
  }

  /** Of the prototype token, only the actor's picture and name are modelled. */
  async getTokenDocument(data = {}) {
    return new classes.Token({ name: this.name, texture: { src: this.img }, actorId: this.id, ...data });
  }

  /** Takes no update options, so its write can't be marked. */
  async toggleStatusEffect(id, options = {}) {
    onlyKeys("toggleStatusEffect", options, ["active", "overlay"]);
    if (!Object.values(CONFIG.statusEffects).some((effect) => effect.id === id))
      throw new Error(`Invalid status ID "${id}"`);
    const others = this._statuses.filter((status) => status !== id);
    await this.update({ _statuses: (options.active ?? !this.statuses.has(id)) ? [...others, id] : others });
  }
}
Actor.register("Actor");

export class ChatMessage extends Document {
  static schema = { content: "", speaker: {}, whisper: [] };

  /** Foundry rolls what is in double brackets, and makes a link of `@Name[…]`. */
  get content() {
    return this._source.content.replace(/\[\[[^\]]+\]\]|@\w+\[[^\]]+\]/g, "<a>enriched</a>");
  }
}
ChatMessage.register("ChatMessage");
