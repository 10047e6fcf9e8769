/** Shows the GM all that placing a scenario would do to the scene and the world, and then does it. */

import { failureOf } from "../../ui/catalog.js";
import { errorLine, openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { same } from "../../ui/draft.js";
import { renderFields } from "../../ui/fields.js";
import { sentFiles, whyUnusable } from "../../ui/files.js";
import { changeTable, noticeList, refuseFiles } from "../../ui/pack-files.js";
import { cellsIn } from "../../ui/rough.js";
import { singly } from "../../ui/singly.js";
import { t, titled, words } from "../../ui/text.js";
import { cast, enlist, hasOtherProfile, othersIn, placeTokens, ruleOnWalls, withActors } from "../placing.js";
import { setSetting, setting, untickedPacks, worldPack } from "../settings.js";
import { readScene } from "../snapshot.js";
import { messageOf } from "./guard.js";
import { LAYERS, paintOf, savePaint } from "./paint.js";

/** @import { CatalogGame, Field, Placing } from "../../ui/protocol.js" */
/** @import { Json } from "../../ui/seat.js" */
/** @import { Bridge } from "../bridge.js" */
/** @import { Part } from "../placing.js" */
/** @import { Games } from "./games.js" */

/** @typedef {{walls: boolean, profiles: boolean, entries: boolean, actors: boolean, others: boolean} & Json} Choices */

/** @param {Placing} plan */
function ownReplaced({ content }) {
  return content.changes.filter(({ was_own: wasOwn }) => wasOwn);
}

/** A scenario may be older than the world's own entries. @param {Placing} plan @param {Choices} chosen */
function packFor(plan, chosen) {
  const [pack, now] = [structuredClone(plan.content.pack), worldPack(plan.rules)];
  for (const { section, key } of chosen.entries ? [] : ownReplaced(plan))
    pack[section] = { ...pack[section], [key]: now[section][key] };
  return pack;
}

/** @param {Part} part @param {string} [varied] the only sort whose profiles may be replaced */
function mayReplace({ sort }, varied) {
  return varied === undefined || sort === varied;
}

/** @param {Part} part @param {boolean} differs from its own profile @param {boolean} replaces that */
function partRow({ token, there, actor, pc }, differs, replaces) {
  const stays = there && there._source.x === token.x && there._source.y === token.y;
  const lone = pc ? t("New token, which no player owns yet") : t("New token");
  const made = actor ? t("New token of {name}", { name: actor.name }) : lone;
  const profile = replaces ? t("Its profile is replaced") : t("Keeps its own profile");
  const said = [there ? (stays ? t("Its token stays") : t("Its token is moved")) : made, differs && profile];
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, token.name, " ", token.hidden && h("small", {}, t("Hidden"))),
    h("td", { class: pc && !there && !actor && "pk-warn" }, said.filter(Boolean).join(". ")),
  );
}

/** @param {CatalogGame} rules @param {Json} now @param {Json} stated */
function optionChanges({ forms }, now, stated) {
  return Object.entries(stated)
    .filter(([key, value]) => !same(value, now[key]))
    .map(([key, value]) => {
      const field = forms.options.find(({ name }) => name === key);
      /** @param {unknown} each */
      const shown = (each) =>
        words(field?.options?.find((option) => option.value === each)?.label) ||
        (typeof each === "boolean" ? (each ? t("On") : t("Off")) : String(each));
      return `${words(field?.label) || titled(key)}: ${shown(now[key])} → ${shown(value)}`;
    });
}

/** On a square that has both, the scenario's wins. @param {Scene} scene @param {Placing} plan */
function paint(scene, plan) {
  const layers = LAYERS.filter((layer) => plan[layer].length > 0);
  if (layers.length === 0) return null;
  return savePaint(scene, layers, (layer) => {
    const fresh = /** @type {any[]} */ (plan[layer]);
    const taken = new Set(fresh.flatMap(cellsIn).map(String));
    return [...paintOf(scene, layer).filter(({ at }) => !taken.has(String(at))), ...fresh];
  });
}

/** @param {Games} games @param {Scene} scene @param {Placing} plan @param {Choices} chosen @param {string} [varied] */
async function place(games, scene, plan, chosen, varied) {
  const { rules, content, optional_packs: needed } = plan;
  if (content.changes.length > 0) await games.keepPack(rules, packFor(plan, chosen));
  const unticked = untickedPacks(rules).filter((name) => !needed.includes(name));
  await setSetting("unticked", { ...setting("unticked"), [rules]: unticked });
  games.choose(rules);
  await games.keepOptions({ ...games.options, ...plan.options });
  if (chosen.walls && scene.walls.size === 0) await scene.createEmbeddedDocuments("Wall", plan.walls);
  await ruleOnWalls(scene, plan.rulings);
  await paint(scene, plan);
  // Afresh, so that a second try after a failure makes nothing twice.
  const parts = cast(scene, plan.tokens);
  const leaving = chosen.others ? othersIn(game.combat, parts) : [];
  const whole = chosen.actors ? await withActors(parts) : parts;
  const tokens = await placeTokens(scene, whole, rules, (part) => chosen.profiles && mayReplace(part, varied));
  await enlist(scene, game.combat, tokens, leaving);
}

/** @param {Placing} plan @param {Part[]} parts @param {string} [varied] @returns {Field[]} */
function questions(plan, parts, varied) {
  const [{ walls, rules }, entries] = [plan, ownReplaced(plan).map(({ name }) => name)];
  const others = othersIn(game.combat, parts).map(({ name }) => name);
  const owning = parts.filter((part) => mayReplace(part, varied) && hasOtherProfile(part, rules)).map(({ token }) => token.name);
  const lacking = parts.filter(({ there, actor }) => !there && !actor).map(({ pc, sort, token }) => (pc ? token.name : sort));
  const asked = [
    lacking.length > 0 && { name: "actors", label: t("Make actors for those who have none"), hint: [...new Set(lacking)].join(", ") },
    walls.length > 0 && { name: "walls", label: t("Draw its {count} walls", { count: walls.length }), hint: t("This scene has none.") },
    owning.length > 0 && { name: "profiles", label: t("Replace the profiles that they have"), hint: owning.join(", ") },
    entries.length > 0 && { name: "entries", label: t("Replace your own entries with the scenario's"), hint: entries.join(", ") },
    others.length > 0 && { name: "others", label: t("Take the others out of the combat"), hint: others.join(", ") },
  ];
  return asked.flatMap((each) => (each ? [{ ...each, kind: /** @type {const} */ ("toggle") }] : []));
}

/** @param {Element} opener @param {Games} games @param {Scene} scene @param {Placing} plan @param {string} [varied] */
function ask(opener, games, scene, plan, varied) {
  const [parts, rules] = [cast(scene, plan.tokens), games.all.find(({ name }) => name === plan.rules)];
  const packsBefore = JSON.stringify(setting("packs"));
  /** @type {Choices} */
  const chosen = { walls: true, profiles: varied !== undefined, entries: false, actors: true, others: true };
  const fields = questions(plan, parts, varied);
  const further = [
    LAYERS.some((layer) => paintOf(scene, layer).length > 0) && t("What is painted on the scene already stays"),
    plan.props.length > 0 && t("Squares of cover: {count}", { count: plan.props.length }),
    plan.rough.length > 0 && t("Squares of rough ground: {count}", { count: /** @type {any[]} */ (plan.rough).flatMap(cellsIn).length }),
    plan.rulings.length > 0 && t("Walls whose cover changes: {count}", { count: plan.rulings.length }),
    ...(rules ? optionChanges(rules, games.optionsOf(rules), plan.options) : []).map((change) =>
      t("For new fights in this world, {change}", { change }),
    ),
    ...(rules?.optional_packs ?? [])
      .filter(({ name }) => plan.optional_packs.includes(name) && untickedPacks(plan.rules).includes(name))
      .map(({ title }) => t("The pack {title} is ticked", { title })),
  ].filter(Boolean);
  /** @type {string | null} */
  let error = null;
  let placed = false;
  const go = singly(async () => {
    try {
      if (!placed && packsBefore !== JSON.stringify(setting("packs")))
        throw new Error(t("This world's pack has changed meanwhile. Choose the file again."));
      placed = true;
      await place(games, scene, plan, chosen, varied);
      dialog.close();
    } catch (failure) {
      error = messageOf(failure);
      dialog.redraw();
    }
  });
  const names = { title: plan.title, scene: scene.name };
  const title = names.title === names.scene ? t("Place the fight on {scene}", names) : t("Place {title} on {scene}", names);
  const dialog = openDialog(opener, title, ({ close, redraw }) => [
    noticeList(plan.notices),
    h(
      "table",
      { class: "pk-grid pk-changes", "aria-label": t("Tokens") },
      h("tbody", {}, parts.map((part) => partRow(part, hasOtherProfile(part, plan.rules), chosen.profiles && mayReplace(part, varied)))),
    ),
    further.length > 0 && h("ul", { class: "pk-notices" }, further.map((line) => h("li", {}, line))),
    plan.content.changes.length > 0 && [
      h("h3", { class: "pk-heading" }, t("This world's pack")),
      changeTable({ changes: plan.content.changes.filter(({ was_own: wasOwn }) => chosen.entries || !wasOwn), unchanged: 0 }),
    ],
    renderFields(fields, {
      draft: chosen,
      enter: (name, ticked) => {
        chosen[name] = ticked;
        redraw();
      },
    }),
    h(
      "div",
      { class: "pk-confirm" },
      errorLine(error),
      h("div", { class: "pk-actions" }, button(t("Cancel"), close), button(t("Place"), go, { class: "pk-primary" })),
    ),
  ]);
}

/**
 * @param {Element} opener @param {Bridge} bridge @param {Games} games
 * @param {File[]} files a scenario, and those that it names
 * @param {string} [varied] the sort of NPC whose stat has been balanced, and whose profiles are to be replaced
 */
export async function offerPlacing(opener, bridge, games, files, varied) {
  const { scene } = canvas;
  if (!scene) return refuseFiles(opener, files, t("View the scene that it is for first."));
  try {
    const sent = await sentFiles(files, t("These are too large. Leave the map's file out: the scene stands in for it."));
    const ack = await bridge.request("foundry-place", { files: sent, scene: readScene(scene), packs: setting("packs") });
    if (ack.ok) ask(opener, games, scene, ack, varied);
    else refuseFiles(opener, files, failureOf(ack) ?? "");
  } catch (error) {
    refuseFiles(opener, files, whyUnusable(error));
  }
}
