/** The ways to begin a fight: an example, a file, an empty table, or the last fight's survivors. */

import { failureOf, openForm } from "../ui/catalog.js";
import { errorLine, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { keepBook } from "./book.js";
import { Casting } from "./casting.js";
import { ownPacks } from "./library.js";
import { randomId } from "./service.js";

/** @import { CatalogGame, Field, FileOpened } from "../ui/protocol.js" */
/** @import { Ack, Command, Json, View } from "../ui/seat.js" */
/** @import { Service } from "./service.js" */

/** @typedef {{campaign: string, rules: string, party: Json}} Sequel What the next fight takes from the last. */

/**
 * @param {Service} service @param {Json} scenario @param {Command[]} [steps]
 * @returns {Promise<string | null>} the reason, if it failed
 */
export async function begin(service, scenario, steps = []) {
  // A scenario's own packs have the last word.
  const packs = [...ownPacks(scenario.rules), ...(scenario.packs ?? [])];
  const ack = await service.request("create", {
    id: randomId(),
    scenario: { campaign: randomId(), ...scenario, packs },
  });
  if (ack.ok) {
    keepBook(ack.encounter, scenario, steps);
    location.hash = `fight=${ack.encounter}`;
  }
  return failureOf(ack);
}

/** @param {Service} service @param {string} example */
export async function beginExample(service, example) {
  const ack = await service.request("open", { example });
  return ack.ok ? begin(service, ack.scenario, ack.steps) : failureOf(ack);
}

/** @param {CatalogGame[]} games @returns {Field[]} */
function gameFields(games) {
  const options = games.map(({ name, title }) => ({ value: name, label: title }));
  return [
    { name: "title", kind: "text", label: t("Title"), required: true, default: t("A new fight") },
    { name: "rules", kind: "choice", label: t("Game"), options, required: true, default: options[0].value },
  ];
}

/** @param {Element} opener @param {Service} service @param {CatalogGame[]} games */
export function beginEmpty(opener, service, games) {
  const grids = {
    none: t("No map"),
    square: t("Squares"),
    "hex-odd-rows": t("Hexes"),
    gridless: t("Gridless"),
  };
  const options = Object.entries(grids).map(([value, label]) => ({ value, label }));
  /** @type {Field[]} */
  const fields = [
    ...gameFields(games),
    { name: "grid", kind: "choice", label: t("Map"), options, default: "square" },
    { name: "width", kind: "number", label: t("Width"), min: 1, max: 1000, default: 24, required: true },
    { name: "height", kind: "number", label: t("Height"), min: 1, max: 1000, default: 16, required: true },
  ];
  /** @param {Json} values */
  const create = ({ title, rules, grid, width, height }) =>
    begin(service, { title, rules, ...(grid !== "none" && { map: { grid, size: [width, height] } }) });
  openForm(opener, t("New fight"), fields, {}, create, t("Create"));
}

/** @param {Element} opener @param {Service} service @param {CatalogGame[]} games @param {FileOpened} opened @param {Sequel} [sequel] */
function beginOnMap(opener, service, games, { scenario, tokens = [], warnings }, sequel) {
  const casting = new Casting(tokens, scenario.map.size, sequel?.party ?? {});
  /** @param {string} rules */
  const profilesOf = (rules) => ({
    ...games.find(({ name }) => name === rules)?.pack.profiles,
    ...ownPacks(rules)[0]?.profiles,
  });
  /** @param {Json} values */
  const create = ({ title, rules }) =>
    begin(service, {
      ...scenario,
      title,
      rules,
      combatants: casting.combatants(profilesOf(rules)),
      ...(sequel && { campaign: sequel.campaign }),
    });
  const [title, rules] = gameFields(games.filter(({ name }) => !sequel || name === sequel.rules));
  openForm(
    opener,
    t("A fight on this map"),
    [title, { ...rules, hint: warnings.join(" ") }],
    { title: scenario.title },
    create,
    t("Create"),
    (draft, redraw) => casting.draw(profilesOf(draft.rules ?? rules.default), redraw),
  );
}

/** A Universal VTT file is mostly its picture, which the service has no use for. @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  let text;
  try {
    text = new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  const picture = /"image"\s*:\s*"/.exec(text);
  if (!picture || !text.includes('"line_of_sight"')) return text;
  const start = picture.index + picture[0].length;
  const end = text.indexOf('"', start);
  return end < 0 ? text.slice(0, start) : text.slice(0, start) + text.slice(end);
}

/**
 * A button that asks for a file, and shows why if it couldn't be used.
 * @param {unknown} label @param {(text: string, name: string, opener: Element) => Promise<string | null>} use
 * @param {string} [look]
 */
export function fileButton(label, use, look) {
  /** @param {MouseEvent} event */
  const ask = (event) => {
    const opener = /** @type {Element} */ (event.currentTarget);
    const picker = /** @type {HTMLInputElement} */ (h("input", { type: "file" }));
    picker.addEventListener("change", async () => {
      const file = picker.files?.[0];
      if (!file) return;
      const error = await textOf(file).then(
        (text) => use(text, file.name, opener),
        () => t("The browser could not read that file."),
      );
      if (error) openDialog(opener, t("{file} can't be used", { file: file.name }), () => errorLine(error));
    });
    picker.click();
  };
  return button(label, ask, { class: look });
}

/** @param {Service} service @param {Sequel} [sequel] @returns {Parameters<typeof fileButton>[1]} */
export function fromFile(service, sequel) {
  return async (text, name, opener) => {
    const [opened, catalog] = await Promise.all([
      service.request("open", { text, name }),
      service.request("catalog"),
    ]);
    if (!opened.ok || !catalog.ok) return failureOf(opened) ?? failureOf(catalog);
    if (opened.scenario.rules) {
      return begin(
        service,
        { ...opened.scenario, ...(sequel && { campaign: sequel.campaign }) },
        opened.steps,
      );
    }
    beginOnMap(opener, service, catalog.games, opened, sequel);
    return null;
  };
}

/**
 * The fight's set-up again, with whoever was added since, each as last edited, and with fresh decks.
 * @param {Service} service @param {string} encounter @param {View} view @param {Json | null | undefined} map
 * @returns {Promise<Ack<{scenario: Json}>>}
 */
async function setupOf(service, encounter, view, map) {
  const [exported, listed] = await Promise.all([
    service.request("export", { encounter, format: "scenario" }),
    service.request("list"),
  ]);
  if (!exported.ok) return exported;
  if (!listed.ok) return listed;
  const opened = await service.request("open", { text: exported.text, name: exported.filename });
  if (!opened.ok) return opened;
  const { decks: _decks, seed: _seed, carried: _carried, ...scenario } = opened.scenario;
  const cast = { ...scenario.combatants };
  let placing = true;
  for (const { do: action, actor, shuffles: _shuffles, flips: _flips, ...fields } of opened.steps) {
    placing &&= ["add", "set", "remove", "options", "edit-map", "door"].includes(action);
    if (action === "add") cast[actor] = fields;
    else if (action === "set" && placing && fields.at) cast[actor] = { ...cast[actor], at: fields.at };
  }
  const combatants = Object.entries(view.combatants).map(([id, { name, profile }]) => [
    id,
    { ...cast[id], name, ...profile },
  ]);
  const { campaign } = listed.encounters.find((one) => one.encounter === encounter) ?? {};
  const again = { ...scenario, options: view.options, combatants: Object.fromEntries(combatants) };
  return { ok: true, scenario: { ...again, ...(map && { map }), campaign: campaign ?? randomId() } };
}

/** @param {Element} opener @param {Service} service @param {string} encounter @param {View} view @param {Json | null | undefined} map */
export async function beginNext(opener, service, encounter, view, map) {
  const ack = await setupOf(service, encounter, view, map);
  let error = failureOf(ack);
  openDialog(opener, t("Next fight"), ({ redraw }) => {
    if (!ack.ok) return errorLine(error);
    const { campaign, rules, combatants } = ack.scenario;
    const pcs = Object.entries(combatants).filter(([id]) => view.combatants[id].kind === "pc");
    const party = Object.fromEntries(pcs.map(([id, { at: _at, level: _level, ...pc }]) => [id, pc]));
    const again = async () => {
      error = await begin(service, ack.scenario);
      redraw();
    };
    /** @param {string} name @param {string} about */
    const way = (name, about) => [h("span", {}, name), " ", h("small", {}, about)];
    return [
      h("p", {}, t("In a game that keeps wounds between fights, Start offers to carry them over.")),
      h(
        "div",
        { class: "pk-options" },
        button(way(t("Same place"), t("The same map and combatants.")), again, { class: "pk-option" }),
        fileButton(
          way(t("Somewhere else…"), t("Open a scenario or a map file.")),
          fromFile(service, { campaign, rules, party }),
          "pk-option",
        ),
      ),
      errorLine(error),
    ];
  });
}
