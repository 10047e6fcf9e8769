/** Scenes, walls and tokens. */

import { Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { Actor } from "./people.js";
import { onlyKeys, strict } from "./strict.js";
import { merge, randomID } from "./utils.js";
import { view, viewedScene } from "./viewing.js";

const ANIMATION_MS = 150;

/** A class instance: neither spreading it nor JSON gets at its fields. */
class Grid {
  constructor(source) {
    for (const field of ["type", "size", "distance", "units"]) {
      Object.defineProperty(this, field, { get: () => source[field] });
    }
    return strict("Grid", this);
  }
}

export class Scene extends Document {
  static schema = { name: "", active: false, width: 0, height: 0, padding: 0.25, grid: {}, tokenVision: true };
  static embedded = { Token: "tokens", Wall: "walls", Region: "regions" };

  get grid() {
    const { grid } = this._source;
    // A hex that is stored corner to corner is given flat side to flat side.
    const legacy = grid.type > 1 && this.flags.core?.legacyHex;
    return new Grid(legacy ? { ...grid, size: (grid.size * Math.sqrt(3)) / 2 } : grid);
  }

  async view() {
    view(this);
  }

  get dimensions() {
    const { type, size } = this.grid;
    const pitch = (size * Math.sqrt(3)) / 2;
    const [stepX, stepY] = [type >= 4 ? pitch : size, type === 2 || type === 3 ? pitch : size];
    const [across, down] = [
      Math.ceil(this.padding * this.width * (1 / stepX)),
      Math.ceil(this.padding * this.height * (1 / stepY)),
    ];
    const sceneX = across * stepX + (stepY !== size && down % 2 ? size / 2 : 0);
    const sceneY = down * stepY + (stepX !== size && across % 2 ? size / 2 : 0);
    const whole = { width: this.width + 2 * sceneX, height: this.height + 2 * sceneY };
    return strict("dimensions", {
      sceneX,
      sceneY,
      sceneWidth: this.width,
      sceneHeight: this.height,
      size,
      ...whole,
    });
  }
}
Scene.register("Scene");

/** From v14. */
function getSurfaces(filter) {
  onlyKeys("getSurfaces", filter, ["type", "level"]);
  const ends = { bottom: ["bottom"], top: ["top"], both: ["bottom", "top"] };
  return this.regions.contents.flatMap((region) =>
    region.behaviors
      .filter(({ type, disabled, system }) => type === "defineSurface" && !disabled && system[filter.type])
      .flatMap(({ system: { placement, move, sight } }) =>
        ends[placement].map((end) =>
          strict("surface", { region, elevation: region.elevation[end], move, sight }),
        ),
      ),
  );
}

export class Region extends Document {
  static schema = { name: "", shapes: [], elevation: { bottom: null, top: null } };
  static embedded = { RegionBehavior: "behaviors" };
}
Region.register("Region");

export class RegionBehavior extends Document {
  static schema = { type: "", disabled: false, system: {} };
}
RegionBehavior.register("RegionBehavior");

export class Wall extends Document {
  static schema = { c: [], move: 20, sight: 20, light: 20, door: 0, ds: 0, dir: 0, threshold: { sight: null } };

  _mayUpdate(changes) {
    const opens = Object.keys(changes).every((key) => ["_id", "ds"].includes(key));
    return game.user.isGM || (opens && this.door === 1 && this.ds !== 2 && changes.ds !== 2);
  }

  _stops([ax, ay], [bx, by]) {
    if (!this.move || (this.door && this.ds === 1)) return false;
    const [x0, y0, x1, y1] = this.c;
    const side = (px, py, qx, qy, x, y) => Math.sign((qx - px) * (y - py) - (qy - py) * (x - px));
    return (
      side(x0, y0, x1, y1, ax, ay) * side(x0, y0, x1, y1, bx, by) < 0 &&
      side(ax, ay, bx, by, x0, y0) * side(ax, ay, bx, by, x1, y1) <= 0
    );
  }
}
Wall.register("Wall");

export class Token extends Document {
  static schema = {
    ...{ name: "", x: 0, y: 0, width: 1, height: 1, elevation: 0, hidden: false, disposition: -1 },
    ...{ actorId: null, actorLink: false, delta: {}, texture: { src: "" }, bar1: { attribute: null } },
    ...{ rotation: 0, shape: 0, _movementHistory: [] },
  };

  constructor(data, parent) {
    super(data, parent);
    this._shown = { x: this._source.x, y: this._source.y };
    this._ownActor = null;
    /** The placeable. Set `_inSight` to false for a token that this user's vision doesn't reach. */
    this._inSight = true;
    const document = this;
    this._placeable = strict("Token placeable", {
      document,
      id: this.id,
      get isVisible() {
        return game.user.isGM || (!document.hidden && document._inSight);
      },
    });
  }

  get object() {
    return this.parent === viewedScene() ? this._placeable : null;
  }

  /** Still the old value while the token animates. */
  get x() {
    return this._shown.x;
  }

  get y() {
    return this._shown.y;
  }

  get _position() {
    const { x, y, elevation } = this._source;
    return { x, y, elevation };
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  /** An unlinked token's actor has its base actor's id. */
  get actor() {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    const { system, flags, _statuses } = this.delta ?? {};
    this._ownActor ??= new Actor({}, this);
    this._ownActor._source = merge(base.toObject(), {
      system: system ?? {},
      flags: flags ?? {},
      ...(_statuses && { _statuses }),
    });
    return this._ownActor;
  }

  _ownedBy(user) {
    return this.baseActor?._ownedBy(user) ?? false;
  }

  _change(changed, options) {
    super._change(changed);
    // The trail stays until Foundry sees this token's turn start.
    const fighting = (combat) =>
      combat.started && combat.combatants.some(({ token }) => token?.uuid === this.uuid);
    if (options._movement && game.combats.some(fighting))
      this._source._movementHistory.push(options._movement.destination);
    setTimeout(() => (this._shown = { x: this._source.x, y: this._source.y }), ANIMATION_MS);
  }

  _changed(_changed, options, userId) {
    const movement = options._movement;
    if (!movement) return;
    Hooks.callAll("moveToken", this, strict("movement", movement), options, game.users.get(userId));
    if (movement.constrained) Hooks.callAll("stopToken", this);
  }

  async update(changes, options = {}) {
    const from = this._position;
    const { x = from.x, y = from.y, elevation = from.elevation, ...rest } = changes;
    if (x === from.x && y === from.y && elevation === from.elevation) return super.update(changes, options);
    await this._travel([{ x, y, elevation }], options, rest);
    return super.update(rest, options);
  }

  /** Before v14 it resolves at the first checkpoint, and here every waypoint is one. */
  move(waypoints, options = {}) {
    return new Promise((resolve, reject) => {
      const passed = () => game.release.generation < 14 && resolve(true);
      this._travel([waypoints].flat(), options, {}, passed).then(resolve, reject);
    });
  }

  /** One update for each waypoint, up to the first wall. */
  async _travel(
    waypoints,
    { constrainOptions = {}, method = "api", autoRotate, ...options },
    alongside,
    passed,
  ) {
    if (game.paused && !game.user.isGM) return false;
    onlyKeys("constrainOptions", constrainOptions, ["ignoreWalls", "ignoreCost"]);
    const { size } = this.parent.grid;
    const centre = ({ x, y }) => [x + (this.width * size) / 2, y + (this.height * size) / 2];
    const blocked = (from, to) =>
      !constrainOptions.ignoreWalls &&
      to.action !== "displace" &&
      this.parent.walls.some((wall) => wall._stops(centre(from), centre(to)));
    const chain = [];
    const route = waypoints.map((waypoint) => {
      onlyKeys("waypoint", waypoint, ["x", "y", "elevation", "action"]);
      return {
        action: "walk",
        ...waypoint,
        x: Math.round(waypoint.x),
        y: Math.round(waypoint.y),
        intermediate: false,
      };
    });
    for (const [place, step] of route.entries()) {
      const origin = this._position;
      if (blocked(origin, step)) return false;
      const destination = { x: step.x, y: step.y, elevation: step.elevation ?? origin.elevation };
      const pending = route.slice(place + 1);
      const movement = {
        ...{ id: randomID(), chain: [...chain], method, origin, destination },
        ...{ passed: { waypoints: [step] }, pending: { waypoints: pending } },
        constrained: pending.length > 0 && blocked(step, pending[0]),
      };
      chain.push(movement.id);
      if (!Hooks.call("preMoveToken", this, strict("movement", movement), options)) {
        if (place > 0) Hooks.callAll("stopToken", this);
        return false;
      }
      const bearing = (Math.atan2(step.y - origin.y, step.x - origin.x) * 180) / Math.PI;
      const changes = {
        ...alongside,
        ...destination,
        ...(autoRotate && { rotation: (bearing + 270) % 360 }),
      };
      const moved = await super.update(changes, { ...options, _movement: movement });
      if (!moved && (origin.x !== step.x || origin.y !== step.y)) return false;
      passed?.();
    }
    return true;
  }

  /** Its combatants go too, in an operation of their own. */
  async delete(options = {}) {
    await super.delete(options);
    for (const combat of game.combats) {
      await combat.combatants.find((combatant) => this._isIn(combatant))?.delete();
    }
    return this;
  }

  _isIn({ tokenId, sceneId }) {
    return tokenId === this.id && sceneId === this.parent.id;
  }

  /** As a region does it: a new token on the other scene takes over the row, and the combat leaves its scene. */
  async _teleport(scene, { x, y }) {
    const [made] = await scene.createEmbeddedDocuments("Token", [{ ...this.toObject(), x, y }]);
    for (const combat of game.combats) {
      const row = combat.combatants.find((combatant) => this._isIn(combatant));
      if (!row) continue;
      await combat.update({ scene: null });
      await row.update({ tokenId: made.id, sceneId: scene.id });
    }
    await this.delete();
    return made.id;
  }
}

export function registerToken(generation) {
  if (generation >= 14) {
    Object.assign(Token.schema, { level: "defaultLevel0000", depth: 1 });
    Scene.prototype.getSurfaces = getSurfaces;
  }
  Token.register("Token");
}
