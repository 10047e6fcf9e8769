/** Who last changed what, and along which path. Every client keeps this, since any GM's may become the writer. */

import { MODULE } from "./settings.js";

/** Added to the options of the module's own writes. */
export const ownWrite = () => ({ [MODULE]: true });

/** @param {Data} options @param {string} userId */
export function isOwnWrite(options, userId) {
  return Boolean(options[MODULE] && game.users.get(userId)?.isGM);
}

/** A move whose next step never comes, as when its user disconnects, is over after this long. */
export const STALLED_MS = 5000;

/** @typedef {{points: [number, number][], moving: boolean, timer?: number}} Drag */

export class Edits {
  /** @type {Map<string, {userId: string, order: number}>} by a document's UUID and a path in it */
  #editors = new Map();
  #count = 0;
  /** @type {Set<string>} */
  #statuses = new Set();
  /** @type {Map<string, Drag>} by a token's UUID */
  #drags = new Map();

  /** The ids of those that anybody has toggled. */
  get statuses() {
    return [...this.#statuses];
  }

  /** @param {(scene?: Scene) => void} changed is given the scene whose map was redrawn, if one was */
  listen(changed) {
    /** @type {Changed<FoundryDocument>} */
    const edited = (document, changes, options, userId) => {
      if (isOwnWrite(options, userId)) return;
      for (const path of Object.keys(foundry.utils.flattenObject(changes)))
        this.#note(document, path, userId);
      changed();
    };
    for (const hook of /** @type {const} */ ([
      "updateActor",
      "updateToken",
      "updateCombatant",
      "updateCombat",
    ])) {
      Hooks.on(hook, edited);
    }
    for (const hook of /** @type {const} */ (["createCombatant", "deleteCombatant", "deleteToken"])) {
      Hooks.on(hook, () => changed());
    }
    for (const hook of /** @type {const} */ (["createActiveEffect", "deleteActiveEffect"])) {
      Hooks.on(hook, ({ parent, statuses }, _options, userId) => {
        for (const id of statuses) {
          this.#statuses.add(id);
          if (parent) this.#note(parent, `statuses.${id}`, userId);
        }
        changed();
      });
    }
    Hooks.on("updateScene", (scene) => changed(scene));
    for (const change of /** @type {const} */ (["create", "update", "delete"])) {
      Hooks.on(`${change}Region`, (/** @type {RegionDocument} */ region) => changed(region.parent));
      Hooks.on(`${change}RegionBehavior`, (/** @type {RegionBehavior} */ { parent }) => changed(parent.parent));
    }
    Hooks.on("createWall", (wall) => changed(wall.parent));
    Hooks.on("deleteWall", (wall) => changed(wall.parent));
    Hooks.on("updateWall", (wall, changes, options, userId) => {
      const swung = Object.keys(changes).every((key) => key === "ds" || key.startsWith("_"));
      if (!isOwnWrite(options, userId)) changed(swung ? undefined : wall.parent);
    });
    Hooks.on("moveToken", (token, movement, options, user) => {
      if (!isOwnWrite(options, user.id)) this.#step(token, movement, changed);
    });
    Hooks.on("stopToken", (token) => this.#stop(token, changed));
  }

  /**
   * Whoever last changed any of these paths in any of these documents, if this page saw it.
   * @param {({uuid: string} | null | undefined)[]} documents @param {...string} paths
   */
  editor(documents, ...paths) {
    const seen = documents.flatMap((each) =>
      paths.flatMap((path) => this.#editors.get(`${each?.uuid} ${path}`) ?? []),
    );
    return game.users.get(seen.sort((a, b) => b.order - a.order)[0]?.userId) ?? null;
  }

  /** A player who moved while the link was down may have done so on their turn, so the GM is to be asked. */
  forgetPlayersMoves() {
    for (const [key, { userId }] of this.#editors)
      if (/ (x|y|elevation)$/.test(key) && !game.users.get(userId)?.isGM) this.#editors.delete(key);
  }

  /** @param {TokenDocument} token @returns {Drag} its latest, from where it began */
  drag(token) {
    return this.#drags.get(token.uuid) ?? { points: [], moving: false };
  }

  /** @param {{uuid: string}} document @param {string} path @param {string} userId */
  #note(document, path, userId) {
    this.#editors.set(`${document.uuid} ${path.replace("-=", "")}`, { userId, order: this.#count++ });
  }

  /** @param {TokenDocument} token @param {Movement} movement @param {() => void} changed */
  #step(token, { origin, passed, pending }, changed) {
    const earlier = this.drag(token);
    clearTimeout(earlier.timer);
    const steps = [
      ...(earlier.moving ? [] : [origin]),
      ...passed.waypoints.filter((step) => !step.intermediate),
    ];
    const points = steps.map(({ x, y }) => /** @type {[number, number]} */ ([x, y]));
    const moving = pending.waypoints.length > 0;
    const timer = moving ? setTimeout(() => this.#stop(token, changed), STALLED_MS) : undefined;
    this.#drags.set(token.uuid, {
      points: earlier.moving ? [...earlier.points, ...points] : points,
      moving,
      timer,
    });
    changed();
  }

  /** @param {TokenDocument} token @param {() => void} changed */
  #stop(token, changed) {
    this.drag(token).moving = false;
    changed();
  }
}
