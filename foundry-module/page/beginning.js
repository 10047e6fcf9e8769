/** The ways to begin a fight: an example, a file, a map or an empty table. */

import { failureOf, openForm, problemOf } from "../ui/catalog.js";
import { errorLine, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { tickedPacks } from "../ui/optional-packs.js";
import { singly } from "../ui/singly.js";
import { t } from "../ui/text.js";
import { keepBook } from "./book.js";
import { Casting } from "./casting.js";
import { chosenPacks, ownPacks, packChoice } from "./packs.js";
import { randomId } from "./service.js";

/** @import { CatalogGame, Field, FileOpened } from "../ui/protocol.js" */
/** @import { Ack, Command, Json } from "../ui/seat.js" */
/** @import { Service } from "./service.js" */

/**
 * What the next fight takes from the last.
 * @typedef {object} Sequel
 * @property {string} encounter The last fight.
 * @property {Json} kept A scenario with only the game, its packs and options, and what the PCs carry.
 * @property {Json[]} packs The GM's own, and the optional ones to add.
 * @property {Json} party The PCs, unplaced.
 */

/** Every new fight is made through this, one at a time. */
const enter = singly(async (/** @type {() => Promise<Ack<{encounter: string}>>} */ make) => {
  const ack = await make();
  if (ack.ok) {
    // This screen stays until the fight's has loaded, and must take no second click meanwhile.
    for (const part of document.body.children) part.toggleAttribute("inert", true);
    location.hash = `fight=${encodeURIComponent(ack.encounter)}`;
  }
  return ack;
});

/** @param {Service} service @param {Json} scenario @param {Command[]} steps @param {boolean} [chosen] whether the GM chose its packs */
async function create(service, scenario, steps, chosen = false) {
  const own = ownPacks(scenario.rules);
  /** A scenario's own packs have the last word. @param {Json[]} optional */
  const attempt = (optional) =>
    service.request("create", {
      id: randomId(),
      scenario: { campaign: randomId(), ...scenario, packs: [...own, ...(scenario.packs ?? []), ...optional] },
    });
  let ack = await attempt([]);
  if (!ack.ok && own.length > 0 && !chosen) {
    // A file plays as it is written, but the library may need packs that nobody was asked about.
    const catalog = await service.request("catalog", { rules: scenario.rules });
    const offered = catalog.ok ? catalog.games[0].optional_packs : [];
    if (offered.length > 0 && ack.error.code === "invalid") ack = await attempt(tickedPacks(offered));
  }
  if (ack.ok) keepBook(ack.encounter, scenario, steps);
  return ack;
}

/** @param {Service} service @param {Json} scenario @param {Command[]} [steps] */
export function begin(service, scenario, steps = []) {
  return enter(() => create(service, scenario, steps));
}

/** With just the optional packs that are ticked. @param {Service} service @param {CatalogGame} game @param {Json} scenario */
function beginTicked(service, { name, optional_packs: offered }, scenario) {
  return enter(() => create(service, { ...scenario, packs: chosenPacks(name, offered) }, [], true));
}

/** @param {Service} service @param {string} example */
export function beginExample(service, example) {
  return enter(async () => {
    const ack = await service.request("open", { example });
    return ack.ok ? create(service, ack.scenario, ack.steps) : ack;
  });
}

/** @param {Service} service @param {string} text of an archive */
export function restore(service, text) {
  return enter(() => service.request("import", { text }));
}

/** @param {CatalogGame[]} games @returns {Field[]} */
function gameFields(games) {
  const options = games.map(({ name, title }) => ({ value: name, label: title }));
  return [
    { name: "title", kind: "text", label: t("Title"), required: true, default: t("A new fight") },
    { name: "rules", kind: "choice", label: t("Game"), options, required: true, default: options[0].value },
  ];
}

/** The first, until another is chosen. @param {CatalogGame[]} games @param {string} [rules] */
function gameNamed(games, rules) {
  return games.find(({ name }) => name === rules) ?? games[0];
}

/** @param {CatalogGame} game @param {() => void} redraw */
function ticksFor({ name, optional_packs: offered }, redraw) {
  return packChoice(name, offered, redraw);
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
  const save = async ({ title, rules, grid, width, height }) => {
    const map = grid !== "none" && { map: { grid, size: [width, height] } };
    return problemOf(await beginTicked(service, gameNamed(games, rules), { title, rules, ...map }));
  };
  openForm(opener, t("New fight"), fields, {}, save, t("Create"), (draft, redraw) =>
    ticksFor(gameNamed(games, draft.rules), redraw),
  );
}

/** @param {Element} opener @param {Service} service @param {CatalogGame[]} games @param {FileOpened} opened @param {Sequel} [sequel] */
function beginOnMap(opener, service, games, { scenario, tokens = [], warnings }, sequel) {
  const casting = new Casting(tokens, scenario.map.size, sequel?.party ?? {});
  /** @param {string} rules */
  const profilesOf = (rules) =>
    sequel?.kept.packs[0].profiles ?? {
      ...games.find(({ name }) => name === rules)?.pack.profiles,
      ...ownPacks(rules)[0]?.profiles,
    };
  /** @param {Json} values */
  const save = async ({ title, rules }) => {
    const combatants = casting.combatants(profilesOf(rules));
    const whole = { ...scenario, title, rules, combatants, ...sequel?.kept };
    return problemOf(await (sequel ? begin(service, whole) : beginTicked(service, gameNamed(games, rules), whole)));
  };
  const [title, rules] = gameFields(games.filter(({ name }) => !sequel || name === sequel.kept.rules));
  openForm(
    opener,
    t("A fight on this map"),
    [title, { ...rules, hint: warnings.join(" ") }],
    { title: scenario.title },
    save,
    t("Create"),
    (draft, redraw) => [
      !sequel && ticksFor(gameNamed(games, draft.rules), redraw),
      casting.draw(profilesOf(draft.rules ?? rules.default), redraw),
    ],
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
    if (event.detail > 1) return;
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
    const { scenario, steps } = opened;
    if (scenario.rules && !sequel) return failureOf(await begin(service, scenario, steps));
    if (scenario.rules && sequel) {
      const { encounter, packs } = sequel;
      const ack = await service.request("sequel", { encounter, scenario, packs });
      return failureOf(ack.ok ? await begin(service, ack.scenario, steps) : ack);
    }
    beginOnMap(opener, service, catalog.games, opened, sequel);
    return null;
  };
}
