/** Copies out of Foundry's documents what the service needs to know. Nothing is judged here. */

import { profileOf } from "./profiles.js";
import { MODULE } from "./settings.js";

/** @import { Json } from "../ui/seat.js" */
/** @import { Edits } from "./edits.js" */

/** @typedef {{encounter: string, rules: string, seq: number} & Json} Mark */
/** @typedef {{rules: string, paths: Record<string, string>, edits: Edits}} Reader */

// An owner can write anything into a flag, and one message past the service's limits would stop the table.
const LONGEST_FLAG = 100_000;
const MOST_VALUES = 200;
const LONGEST_DRAG = 500;
const WALL_FIELDS = ["_id", "c", "move", "sight", "door", "ds", "dir", "threshold", "levels"];
const TOKEN_FIELDS = ["name", "x", "y", "width", "height", "elevation", "level", "hidden", "disposition"];

/** @param {Data | undefined} source @param {string[]} keys */
function pick(source, keys) {
  return Object.fromEntries(keys.flatMap((key) => (source?.[key] == null ? [] : [[key, source[key]]])));
}

/** @param {FoundryDocument} document @param {string} key */
function textFlag(document, key) {
  const value = document.getFlag(MODULE, key);
  return typeof value === "string" && value.length <= LONGEST_FLAG ? value : null;
}

/** @param {FoundryDocument} sheet */
function flaggedValues(sheet) {
  const values = foundry.utils.flattenObject({ ...sheet.getFlag(MODULE, "values") });
  return Object.fromEntries(Object.entries(values).slice(0, MOST_VALUES));
}

/** The flag that ties a combat to its encounter. @param {Combat} combat @returns {Mark | null} */
export function markOf(combat) {
  const mark = combat.getFlag(MODULE, "fight");
  return mark?.encounter ? mark : null;
}

/** @param {Combat} combat */
export function sceneOf(combat) {
  return combat.scene ?? combat.combatants.find(({ token }) => token)?.token?.parent ?? null;
}

/** @param {Combat} combat @param {string | undefined} uuid a token's */
export function combatantOf(combat, uuid) {
  return combat.combatants.find(({ token }) => token && token.uuid === uuid) ?? null;
}

/** Null where the system has no such status. */
export function defeatedStatus() {
  const id = CONFIG.specialStatusEffects.DEFEATED;
  return Object.values(CONFIG.statusEffects).some((effect) => effect.id === id) ? id : null;
}

/** Where a token's values are kept: its actor, unless another token in the combat has that actor first.
 * @param {Combat} combat @param {TokenDocument} token @returns {Actor | TokenDocument} */
export function sheetOf(combat, token) {
  if (!token.actorLink) return token.actor ?? token;
  const first = combat.combatants.find(
    (other) => other.token?.actorLink && other.token.actorId === token.actorId,
  );
  return (first?.token === token && token.actor) || token;
}

/** In the shape of a scene export, with the padding that Foundry has worked out. @param {Scene} scene */
export function readScene(scene) {
  const source = scene._source;
  return {
    ...pick(source, ["name", "width", "height", "padding", "shiftX", "shiftY", "initialLevel"]),
    background: pick(source.background, ["offsetX", "offsetY"]),
    levels: (source.levels ?? []).map((/** @type {Data} */ level) => pick(level, ["_id"])),
    // `scene.grid` has a legacy hex's size converted already, and the service would convert it again.
    grid: { ...pick(scene.grid, ["type", "distance", "units"]), size: source.grid.size },
    dimensions: pick(scene.dimensions, ["sceneX", "sceneY", "sceneWidth", "sceneHeight"]),
    flags: { core: pick(scene.flags.core, ["legacyHex"]), [MODULE]: pick(scene.flags[MODULE], ["props"]) },
    walls: scene.walls.map(({ _source, flags }) => ({
      ...pick(_source, WALL_FIELDS),
      flags: pick(flags, ["wall-height", "wallHeight", MODULE]),
    })),
  };
}

/** @param {Scene} scene */
export function readDoors(scene) {
  return scene.walls
    .filter((wall) => wall.door)
    .map((wall) => ({ id: wall.id, ds: wall.ds, stamp: textFlag(wall, "stamp") }));
}

/** @param {Combat} combat @param {Reader} reader */
export function readTokens(combat, reader) {
  const uuids = new Set(combat.combatants.map(({ token }) => token?.uuid));
  return [...uuids].flatMap((uuid) => readToken(combat, uuid, reader) ?? []);
}

/** @param {Combat} combat @param {string | undefined} uuid @param {Reader} reader */
export function readToken(combat, uuid, reader) {
  const combatant = combatantOf(combat, uuid);
  const token = combatant?.token;
  if (!token) return null;
  const sheet = sheetOf(combat, token);
  const status = defeatedStatus();
  const { points, moving } = reader.edits.drag(token);
  return {
    uuid: token.uuid,
    source: pick(token._source, TOKEN_FIELDS),
    on_scene: token.parent === sceneOf(combat),
    portrait: token._source.texture?.src ?? null,
    character: token.actorLink && sheet !== token ? sheet.uuid : null,
    player_owned: token.actor?.hasPlayerOwner ?? false,
    profile: profileOf(token, reader.rules),
    stamp: textFlag(token, "stamp"),
    drag: points.length > LONGEST_DRAG ? [] : points,
    moving,
    combatant: {
      hidden: combatant.hidden,
      defeated: combatant.defeated,
      status: status && "statuses" in sheet ? sheet.statuses.has(status) : null,
      initiative: combatant.initiative,
      badge: textFlag(combatant, "badge"),
      stamp: textFlag(combatant, "stamp"),
    },
    sheet: readSheet(sheet, reader.paths),
    by: readEditors(combatant, token, sheet, reader),
  };
}

/** @param {Actor | TokenDocument} sheet @param {Record<string, string>} paths */
function readSheet(sheet, paths) {
  const read = (/** @type {string} */ path) => {
    const value = foundry.utils.getProperty(sheet._source, path);
    return Number.isFinite(value) ? value : null;
  };
  const mapped = Object.entries(paths).flatMap(([name, path]) => {
    const max = path.endsWith(".value") ? read(path.replace(/value$/, "max")) : null;
    return read(path) === null ? [] : [{ name, path, value: read(path), max }];
  });
  return { mapped, values: flaggedValues(sheet), stamp: textFlag(sheet, "valuesStamp") };
}

/**
 * By field, whether a GM or a player last changed it. One that nobody was seen to change is left out.
 * @param {Combatant} combatant @param {TokenDocument} token @param {Actor | TokenDocument} sheet @param {Reader} reader
 */
function readEditors(combatant, token, sheet, { rules, paths, edits }) {
  const sheets = [sheet, game.actors.get(token.actorId ?? "")];
  const values = Object.keys({ ...flaggedValues(sheet), ...paths });
  const editors = {
    at: edits.editor([token], "x", "y", "width", "height"),
    span: edits.editor([token], "width", "height"),
    ...Object.fromEntries(
      ["name", "elevation", "level"].map((field) => [field, edits.editor([token], field)]),
    ),
    hidden: edits.editor([token, combatant], "hidden"),
    defeated: edits.editor([combatant, sheet], "defeated", "statuses"),
    profile: edits.editor([token, ...sheets], `flags.${MODULE}.profiles.${rules}`, "disposition"),
    ...Object.fromEntries(
      values.map((name) => [name, edits.editor(sheets, paths[name], `flags.${MODULE}.values.${name}`)]),
    ),
  };
  return Object.entries(editors).flatMap(([field, user]) => (user ? [{ field, gm: user.isGM }] : []));
}
