/** Copies out of Foundry's documents what the service needs to know. Nothing is judged here. */

import { conditionOf, hasStatus, readIcons } from "./icons.js";
import { profileOf } from "./profiles.js";
import { MODULE, textFlag } from "./settings.js";
import { flaggedValues, maxPathOf, readSheet, sheetOf } from "./sheets.js";

/** @import { Json } from "../ui/seat.js" */
/** @import { Edits } from "./edits.js" */

/** @typedef {{encounter: string, rules: string, seq: number} & Json} Mark */
/** @typedef {{rules: string, paths: Record<string, string>, edits: Edits, packs: Json[]}} Reader */

const LONGEST_DRAG = 500;
const WALL_FIELDS = ["_id", "c", "move", "sight", "door", "ds", "dir", "threshold", "levels"];
const TOKEN_FIELDS = ["name", "x", "y", "width", "height", "elevation", "level", "hidden", "disposition", "shape", "depth"];
const REGION_FIELDS = ["_id", "name", "shapes", "elevation", "levels"];
const TOKEN_HEIGHT = "flags.wall-height.tokenHeight";

/** @param {Data | undefined} source @param {string[]} keys */
function pick(source, keys) {
  return Object.fromEntries(keys.flatMap((key) => (source?.[key] == null ? [] : [[key, source[key]]])));
}

/** The flag that ties a combat to its encounter. @param {Combat} combat @returns {Mark | null} */
export function markOf(combat) {
  const mark = combat.getFlag(MODULE, "fight");
  return mark?.encounter ? mark : null;
}

/** The fight's scene, which it keeps while any of its tokens is there. @param {Combat} combat */
export function sceneOf(combat) {
  const kept = combat.scene ?? game.scenes.get(combat.getFlag(MODULE, "scene"));
  if (kept && combat.combatants.some(({ token }) => token?.parent === kept)) return kept;
  return combat.combatants.find(({ token }) => token)?.token?.parent ?? kept ?? null;
}

/** @param {Combat} combat @param {string | null | undefined} uuid a token's */
export function combatantOf(combat, uuid) {
  return combat.combatants.find(({ token }) => token && token.uuid === uuid) ?? null;
}

/** Null where the system has no such status. */
export function defeatedStatus() {
  const id = CONFIG.specialStatusEffects.DEFEATED;
  return hasStatus(id) ? id : null;
}

/** Those that may slow a move, and from v14 those that are floors or ceilings. @param {Scene} scene */
function readRegions(scene) {
  const found = game.release.generation >= 14 ? [...scene.getSurfaces({ type: "sight" })] : [];
  const surfaces = found.map(({ region, elevation, sight }) => ({ region: region.id, elevation, sight }));
  const floors = new Set(surfaces.map(({ region }) => region));
  const regions = scene.regions
    .map(({ _source, behaviors }) => ({
      ...pick(_source, REGION_FIELDS),
      behaviors: behaviors
        .filter(({ _source: { type } }) => type === "modifyMovementCost")
        .map((behavior) => pick(behavior._source, ["type", "disabled", "system"])),
    }))
    .filter((/** @type {Data} */ { _id, behaviors }) => behaviors.length > 0 || floors.has(_id));
  return { regions, surfaces };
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
    flags: { core: pick(scene.flags.core, ["legacyHex"]), [MODULE]: pick(scene.flags[MODULE], ["props", "rough"]) },
    ...readRegions(scene),
    walls: scene.walls.map(({ _source, flags }) => ({
      ...pick(_source, WALL_FIELDS),
      flags: pick(flags, ["wall-height", "wallHeight", MODULE]),
    })),
  };
}

/** The first release kept a door's stamp on the door. @param {Combat} combat */
export function readDoors(combat) {
  return (sceneOf(combat)?.walls.filter((wall) => wall.door) ?? []).map((wall) => ({
    id: wall.id,
    ds: wall.ds,
    stamp: textFlag(combat, `doors.${wall.id}`) ?? textFlag(wall, "stamp"),
  }));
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
  const sheet = sheetOf(token, markOf(combat)?.encounter);
  const status = defeatedStatus();
  const { points, moving } = reader.edits.drag(token);
  return {
    uuid: token.uuid,
    source: { ...pick(token._source, TOKEN_FIELDS), flags: pick(token.flags, ["wall-height"]) },
    on_scene: token.parent === sceneOf(combat),
    portrait: token._source.texture?.src ?? null,
    character: token.actorLink && sheet !== token ? sheet.uuid : null,
    player_owned: token.actor?.hasPlayerOwner ?? false,
    profile: profileOf(token, reader.rules),
    // The first release kept it on the token.
    stamp: textFlag(combatant, "tokenStamp") ?? textFlag(token, "stamp"),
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
    icons: readIcons(token, markOf(combat)?.encounter),
    by: readEditors(combatant, token, sheet, reader),
  };
}

/**
 * By field, who last changed it. One that nobody was seen to change is left out.
 * @param {Combatant} combatant @param {TokenDocument} token @param {Actor | TokenDocument} sheet @param {Reader} reader
 */
function readEditors(combatant, token, sheet, { rules, paths, edits }) {
  const sheets = [sheet, game.actors.get(token.actorId ?? "")];
  const values = Object.keys({ ...flaggedValues(sheet), ...paths });
  const editors = {
    at: edits.editor([token], "x", "y", "width", "height", "shape"),
    shape: edits.editor([token], "shape", "width", "height"),
    height: edits.editor([token], "depth", TOKEN_HEIGHT, "width", "height"),
    span: edits.editor([token], "width", "height"),
    ...Object.fromEntries(
      ["name", "elevation", "level"].map((field) => [field, edits.editor([token], field)]),
    ),
    hidden: edits.editor([token, combatant], "hidden"),
    defeated: edits.editor([combatant, sheet], "defeated", `statuses.${defeatedStatus()}`),
    ...Object.fromEntries(
      edits.statuses.map((id) => [`icons.${conditionOf(id)}`, edits.editor([token.actor], `statuses.${id}`)]),
    ),
    profile: edits.editor([token, ...sheets], `flags.${MODULE}.profiles.${rules}`, "disposition"),
    ...Object.fromEntries(
      values.map((name) => [name, edits.editor(sheets, paths[name], `flags.${MODULE}.values.${name}`)]),
    ),
    ...Object.fromEntries(
      Object.entries(paths).map(([name, path]) => [`${name}/max`, edits.editor(sheets, maxPathOf(path))]),
    ),
  };
  return Object.entries(editors).flatMap(([field, user]) =>
    user ? [{ field, gm: user.isGM, user: user.id }] : [],
  );
}
