/** The ways to begin a fight: an example, a file, a map or an empty table. */

import { failureOf, openForm, problemOf } from "../ui/catalog.js";
import { agrees, busyLine, openDialog } from "../ui/dialog.js";
import { tickedPacks } from "../ui/optional-packs.js";
import { singly } from "../ui/singly.js";
import { t } from "../ui/text.js";
import { keepBook } from "./book.js";
import { Casting } from "./casting.js";
import { openSource } from "./opening.js";
import { chosenPacks, ownPacks, packChoice } from "./packs.js";
import { withPicture } from "./picture-files.js";
import { randomId } from "./service.js";

/** @import { CatalogGame, Field, FileOpened } from "../ui/protocol.js" */
/** @import { Ack, Command, Json } from "../ui/seat.js" */
/** @import { Chosen } from "./opening.js" */
/** @import { PictureSource } from "./picture-files.js" */
/** @import { Service } from "./service.js" */

/**
 * What the next fight takes from the last.
 * @typedef {object} Sequel
 * @property {string} encounter The last fight.
 * @property {Json} kept A scenario with only the game, its packs and options, and what the PCs carry.
 * @property {Json[]} packs The GM's own, and the optional ones to add.
 * @property {Json} party The PCs, unplaced.
 */

/** Quoted for sending, a longer one would be more than the longest string that a browser can hold. */
const ARCHIVE_MB = 400;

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

/**
 * @param {Service} service @param {Json} scenario @param {Command[]} [steps]
 * @param {PictureSource} [picture]
 */
export function begin(service, scenario, steps = [], picture = undefined) {
  return enter(async () => withPicture(service, await create(service, scenario, steps), picture));
}

/**
 * With just the optional packs that are ticked.
 * @param {Service} service @param {CatalogGame} game @param {Json} scenario @param {PictureSource} [picture]
 */
function beginTicked(service, { name, optional_packs: offered }, scenario, picture) {
  const whole = { ...scenario, packs: chosenPacks(name, offered) };
  return enter(async () => withPicture(service, await create(service, whole, [], true), picture));
}

/** @param {Service} service @param {string} example */
export function beginExample(service, example) {
  return enter(async () => {
    const ack = await service.request("open", { example });
    return ack.ok ? create(service, ack.scenario, ack.steps) : ack;
  });
}

/** @param {Element} opener @param {Service} service @param {string} text of an archive @returns {ReturnType<typeof enter>} */
export async function restore(opener, service, text) {
  if (text.length > ARCHIVE_MB * 2 ** 20) {
    const message = t("This archive is past the limit of {limit} MB. Stop the service, and use: phasekeeper encounters import", {
      limit: ARCHIVE_MB,
    });
    return { ok: false, error: { code: "too-large", message } };
  }
  const { close } = openDialog(opener, t("Import an archive"), () => busyLine(t("A long fight can take a minute…")));
  return enter(() => service.request("import", { text })).finally(close);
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

/**
 * @param {Element} opener @param {Service} service @param {CatalogGame[]} games
 * @param {Chosen} file @param {FileOpened} opened @param {Sequel} [sequel]
 */
function beginOnMap(opener, service, games, file, { scenario, tokens = [], warnings, usual_box }, sequel) {
  const picture = { text: file.text, picture: file.picture, usual_box };
  const casting = new Casting(tokens, sequel?.party ?? {});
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
    const game = gameNamed(games, rules);
    return problemOf(await (sequel ? begin(service, whole, [], picture) : beginTicked(service, game, whole, picture)));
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

/** @param {Service} service @param {Sequel} [sequel] */
export function fromFile(service, sequel) {
  return async (/** @type {Chosen} */ file, /** @type {Element} */ opener) => {
    const [opened, catalog] = await Promise.all([
      openSource(opener, service, file.source),
      service.request("catalog"),
    ]);
    if (!opened) return null;
    if (!opened.ok || !catalog.ok) return failureOf(opened) ?? failureOf(catalog);
    const { scenario, steps, warnings } = opened;
    if (scenario.rules && warnings.length > 0 && !(await agrees(opener, t("Open it"), warnings.join("\n")))) return null;
    const picture = file.picture ? { text: file.text, picture: file.picture } : undefined;
    if (scenario.rules && !sequel) return failureOf(await begin(service, scenario, steps, picture));
    if (scenario.rules && sequel) {
      const { encounter, packs } = sequel;
      const ack = await service.request("sequel", { encounter, scenario, packs });
      return failureOf(ack.ok ? await begin(service, ack.scenario, steps, picture) : ack);
    }
    beginOnMap(opener, service, catalog.games, file, opened, sequel);
    return null;
  };
}
