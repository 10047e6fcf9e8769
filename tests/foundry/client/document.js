/** What all documents share. The server puts every operation in one order, and each client applies it. */

import { Hooks } from "./hooks.js";
import { remember } from "./viewing.js";
import { onlyKeys, strict } from "./strict.js";
import { difference, expandObject, getProperty, merge, randomID } from "./utils.js";

/** Document classes by name, and the world's own collections by the same names. */
export const classes = {};
export const world = {};
const pending = new Map();

export class Collection {
  constructor() {
    this._map = new Map();
    return strict("Collection", this);
  }

  get contents() {
    return [...this._map.values()];
  }

  get size() {
    return this._map.size;
  }

  get(id) {
    return this._map.get(id);
  }

  has(id) {
    return this._map.has(id);
  }

  [Symbol.iterator]() {
    return this._map.values();
  }
}

for (const method of ["find", "filter", "map", "some"]) {
  Collection.prototype[method] = function (callback) {
    return this.contents[method](callback);
  };
}

export class Document {
  /** The fields that can be read and written, with their defaults. */
  static schema = {};
  /** Embedded collections, by document name. */
  static embedded = {};

  static register(documentName) {
    this.documentName = documentName;
    classes[documentName] = this;
    for (const field of ["flags", ...Object.keys(this.schema)].filter((name) => !(name in this.prototype))) {
      Object.defineProperty(this.prototype, field, {
        configurable: true,
        get() {
          return this._source[field];
        },
      });
    }
  }

  static async create(data, options = {}) {
    return (await create(this.documentName, null, [data], options))[0];
  }

  constructor(data, parent = null) {
    const { schema, embedded, documentName } = this.constructor;
    const self = strict(documentName, this);
    this.documentName = documentName;
    this.parent = parent;
    this._source = merge(structuredClone({ flags: {}, ...schema }), data);
    for (const [name, field] of Object.entries(embedded)) {
      this[field] = new Collection();
      for (const inner of data[field] ?? []) this[field]._map.set(inner._id, new classes[name](inner, self));
      delete this._source[field];
    }
    return self;
  }

  get id() {
    return this._source._id;
  }

  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  testUserPermission(user, level) {
    if (level !== "OWNER") throw new Error(`The stand-in doesn't model the permission ${level}`);
    return user.isGM || this._ownedBy(user);
  }

  _ownedBy(_user) {
    return false;
  }

  _mayUpdate(_changes) {
    return this.isOwner;
  }

  _change(changed, _options) {
    merge(this._source, changed);
  }

  /** Around an operation on its embedded documents. Gives what is to be done afterwards. */
  _aroundEmbedded(_options) {
    return () => {};
  }

  /** After the `update` hook, on every client. */
  _changed(_changed, _options, _userId) {}

  toObject() {
    const lists = Object.values(this.constructor.embedded).map((field) => [
      field,
      this[field].map((inner) => inner.toObject()),
    ]);
    return { ...structuredClone(this._source), ...Object.fromEntries(lists) };
  }

  getFlag(scope, key) {
    return getProperty(this.flags, `${flagScope(scope)}.${key}`);
  }

  setFlag(scope, key, value) {
    return this.update({ flags: { [flagScope(scope)]: { [key]: value } } });
  }

  unsetFlag(scope, key) {
    return this.update({ [`flags.${flagScope(scope)}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }

  async update(changes, options = {}) {
    return (await update(this.documentName, this.parent, [{ ...changes, _id: this.id }], options))[0];
  }

  async delete(options = {}) {
    return (await remove(this.documentName, this.parent, [this.id], options))[0];
  }

  createEmbeddedDocuments(type, data, options = {}) {
    return create(type, this, data, options);
  }

  updateEmbeddedDocuments(type, changes, options = {}) {
    return update(type, this, changes, options);
  }

  deleteEmbeddedDocuments(type, ids, options = {}) {
    return remove(type, this, ids, options);
  }
}

function flagScope(scope) {
  if (!["core", "world", "phasekeeper"].includes(scope))
    throw new Error(`Flag scope "${scope}" is not valid`);
  return scope;
}

function collectionOf(type, parent) {
  if (!parent) return world[type];
  // A token's own actor is changed through the token.
  if (type === "Actor") return { get: () => parent.actor };
  return parent[parent.constructor.embedded[type]];
}

export function fromUuid(uuid) {
  const parts = uuid.split(".");
  let found = null;
  while (parts.length) {
    found = collectionOf(parts.shift(), found).get(parts.shift());
    if (!found) return null;
  }
  return found;
}

function existing(type, parent, id) {
  const found = collectionOf(type, parent).get(id);
  if (!found) throw new Error(`${type} "${id}" does not exist!`);
  return found;
}

function permit(allowed, action, type) {
  if (!allowed) throw new Error(`User ${game.user.name} lacks permission to ${action} ${type}`);
}

const fieldsOf = (type) => ["_id", "flags", ...Object.keys(classes[type].schema)];

async function create(type, parent, data, options) {
  permit(game.user.isGM || type === "ChatMessage", "create", type);
  const items = data.map((item) => ({ ...expandObject(item), _id: options.keepId ? item._id : randomID() }));
  for (const item of items) {
    onlyKeys(type, item, [...fieldsOf(type), ...Object.values(classes[type].embedded)]);
    if (!/^[A-Za-z0-9]{16}$/.test(item._id)) throw new Error("An _id must be 16 letters and digits");
  }
  const wanted = items.filter((item) =>
    Hooks.call(`preCreate${type}`, new classes[type](item, parent), item, options, game.user.id),
  );
  return submit("create", type, parent, wanted, options);
}

async function update(type, parent, changes, options) {
  const items = [];
  for (const change of changes) {
    const document = existing(type, parent, change._id);
    const expanded = expandObject(change);
    onlyKeys(type, expanded, fieldsOf(type));
    permit(document._mayUpdate(expanded), "update", type);
    if (!Hooks.call(`preUpdate${type}`, document, expanded, options, game.user.id)) continue;
    const changed = difference(document._source, expanded);
    if (Object.keys(changed).length) items.push({ ...changed, _id: document.id });
  }
  return submit("update", type, parent, items, options);
}

async function remove(type, parent, ids, options) {
  permit(game.user.isGM, "delete", type);
  const wanted = ids.filter((id) =>
    Hooks.call(`preDelete${type}`, existing(type, parent, id), options, game.user.id),
  );
  return submit("delete", type, parent, wanted, options);
}

export function submit(action, type, parent, items, options) {
  if (!items.length) return [];
  return new Promise((resolve, reject) => {
    const id = randomID();
    pending.set(id, { resolve, reject });
    game.socket.emit("operation", { id, action, type, parent: parent?.uuid ?? null, items, options });
  });
}

const ACTIONS = {
  create(type, parent, item) {
    const collection = collectionOf(type, parent);
    if (collection.has(item._id)) throw new Error(`The _id [${item._id}] already exists`);
    collection._map.set(item._id, new classes[type](item, parent));
    return collection.get(item._id);
  },
  update(type, parent, item, options) {
    const document = existing(type, parent, item._id);
    document._change(item, options);
    return document;
  },
  delete(type, parent, id) {
    const document = existing(type, parent, id);
    collectionOf(type, parent)._map.delete(id);
    return document;
  },
};

export function settle(id) {
  pending.get(id)?.resolve();
  pending.delete(id);
}

/** One operation from the server. A client that is catching up fires no hooks. */
export function apply({ id, action, type, parent, items, options, userId }, live) {
  const caller = pending.get(id);
  pending.delete(id);
  let documents;
  try {
    const holder = parent && fromUuid(parent);
    if (parent && !holder) throw new Error(`${parent} does not exist!`);
    const afterwards = holder?._aroundEmbedded(options);
    if (live && userId === game.user.id) remember(action, type, holder, items, options);
    documents = items.map((item) => ACTIONS[action](type, holder, item, options));
    afterwards?.();
  } catch (error) {
    return caller?.reject(error);
  }
  if (live) {
    documents.forEach((document, place) => {
      const changed = action === "update" ? [items[place]] : [];
      Hooks.callAll(action + type, document, ...changed, options, userId);
      if (action === "update") document._changed(items[place], options, userId);
    });
    if (type.startsWith("Combat")) ui.combat.render();
  }
  caller?.resolve(documents);
}
