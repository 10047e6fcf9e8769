/** Tests, inside a real Foundry, what the module takes on trust, and writes a report to paste into a bug report. */

import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { MODULE } from "../settings.js";
import * as client from "./client-checks.js";
import { WindowFrame } from "./frame.js";
import { messageOf } from "./guard.js";
import * as scene from "./scene-checks.js";

/** @import { Bridge } from "../bridge.js" */

/** @typedef {{holds: boolean | null, detail: string}} Finding `holds` is null if it couldn't be tested. */
/** @typedef {Finding & {fact: string}} Result */

/** @param {boolean | null} holds */
function verdictOf(holds) {
  return holds === null ? t("Not tested") : holds ? t("OK") : t("DIFFERS");
}

/** It names no user and holds no key. @param {Result[]} results */
function reportOf(results) {
  const grid = canvas.ready && canvas.scene?.grid;
  return [
    `Phasekeeper ${game.modules.get(MODULE).version}, Foundry ${game.version}, ${game.system.id}`,
    `${location.protocol} ${navigator.userAgent}`,
    ...(grid ? [`grid type ${grid.type}, size ${grid.size}`] : []),
    "",
    ...results.map(({ holds, fact, detail }) => `[${verdictOf(holds)}] ${fact}${detail && `: ${detail}`}`),
  ].join("\n");
}

export class SelfCheck {
  /** @type {WindowFrame} */
  frame = new WindowFrame({
    name: "self-check",
    title: () => t("Phasekeeper self-check"),
    icon: "fa-solid fa-stethoscope",
    width: 600,
    draw: () => this.#draw(),
  });
  /** @type {Result[] | null} */
  #results = null;
  #copied = false;
  #witness = new client.Witness();
  #bridge;

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.#bridge = bridge;
  }

  /** @returns {[string, (bridge: Bridge) => Finding | Promise<Finding>][]} */
  get #checks() {
    const witness = this.#witness;
    return [
      [t("The service can be reached from this page"), client.checkLink],
      [t("Foundry's Socket.IO client opens a second connection"), client.checkSocket],
      [t("A message with recipients reaches nobody else"), () => witness.checkRecipients()],
      [t("The members that the module calls exist"), client.checkMembers],
      [t("No part of the display has failed"), client.checkFaults],
      [t("The padding is as the formula says"), scene.checkPadding],
      [t("Cells are where Foundry has them"), scene.checkCells],
      [t("Walls and doors block sight as Foundry says"), scene.checkPlainWalls],
      [t("One-way walls block from the same side"), scene.checkOneWayWalls],
      [t("A wall that names no level is on this one"), scene.checkLevels],
      [t("A region gives a cost for walking"), scene.checkMovementCosts],
      [t("Floors and ceilings come with a region and an elevation"), scene.checkSurfaces],
      [t("Tokens on hexes give their shape"), scene.checkShapes],
      [t("A move comes with its origin and waypoints"), () => witness.checkMovement()],
      [t("Ending an encounter fires no hook for each combatant"), () => witness.checkEnding()],
      [t("Flags merge, and nest on dots"), client.checkFlags],
      [t("The system has a status for the defeated"), client.checkDefeatedStatus],
      [t("A status can be added for a condition"), client.checkOwnStatuses],
      [t("Dice So Nice can be given dice to show"), client.checkDiceSoNice],
      [t("The system says what a new actor's sheet holds"), client.checkBlankActors],
      [t("The world has a setting for turning tokens"), client.checkRotationSetting],
      [t("A window's state is read-only"), client.checkWindowState],
    ];
  }

  async open() {
    this.#results = null;
    this.#copied = false;
    await this.frame.open();
    const running = this.#checks.map(async ([fact, check]) => {
      try {
        return { fact, ...(await check(this.#bridge)) };
      } catch (error) {
        return { fact, holds: null, detail: messageOf(error) };
      }
    });
    this.#results = await Promise.all(running);
    this.frame.redraw();
  }

  /** A plain-http page has no clipboard, so the text is left selected either way. */
  async #copy() {
    const box = /** @type {HTMLTextAreaElement} */ (this.frame.root.querySelector("textarea"));
    box.select();
    this.#copied = Boolean(
      await navigator.clipboard?.writeText(box.value).then(
        () => true,
        () => false,
      ),
    );
    this.frame.redraw();
  }

  #draw() {
    const results = this.#results;
    if (!results) return h("p", { role: "status" }, t("Checking…"));
    const [held, differ, untested] = [true, false, null].map(
      (kind) => results.filter(({ holds }) => holds === kind).length,
    );
    const rows = results.map(({ holds, fact, detail }) =>
      h(
        "tr",
        { class: `pk-holds-${holds}` },
        h("th", { scope: "row" }, verdictOf(holds)),
        h("td", {}, fact, detail && h("small", {}, detail)),
      ),
    );
    return [
      h(
        "p",
        { role: "status" },
        t("OK: {held}. Differing: {differ}. Not tested: {untested}. Nothing in the world was changed.", {
          held,
          differ,
          untested,
        }),
      ),
      h("table", { class: "pk-grid pk-checks" }, h("tbody", {}, rows)),
      h("textarea", {
        class: "pk-input",
        readonly: true,
        rows: 3,
        "aria-label": t("Report"),
        ".value": reportOf(results),
      }),
      h(
        "div",
        { class: "pk-actions" },
        button(t("Run again"), () => this.open()),
        button(this.#copied ? t("Copied") : t("Copy the report"), () => this.#copy(), {
          class: "pk-primary",
        }),
      ),
    ];
  }
}
