/** Starting a fight: the rule set, and each token in the combat with what it still needs. */

import { openForm } from "../../ui/catalog.js";
import { select } from "../../ui/controls.js";
import { errorLine } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { intentOf } from "../../ui/intent.js";
import { findOffer } from "../../ui/offers.js";
import { packTicks } from "../../ui/optional-packs.js";
import { reasonOf, t, titled, words } from "../../ui/text.js";
import { tokenless } from "../notices.js";
import { profileOf } from "../profiles.js";
import { setSetting, setting, untickedPacks } from "../settings.js";
import { guarded } from "./guard.js";
import { preparingButtons } from "./preparing.js";
import { giveProfile } from "./profile-window.js";

/** @import { CatalogGame, Problem } from "../../ui/protocol.js" */
/** @import { Games } from "./games.js" */
/** @import { ProfileWindow } from "./profile-window.js" */
/** @import { ViewedFight } from "./table.js" */

/** @param {Combat | null} combat @returns {TokenDocument[]} */
export function tokensIn(combat) {
  return [...new Set(combat?.combatants.contents.flatMap(({ token }) => token ?? []))];
}

/** A ready-made profile may be a PC's, whose numbers every player sees. @param {TokenDocument} token */
function isEnemy({ actor, _source }) {
  return _source.disposition < 0 && !actor?.hasPlayerOwner;
}

/** On the clock, nobody can attack or move without a square. @param {CatalogGame | undefined} rules */
function needsMap(rules) {
  return rules?.board === "phasekeeper-clock";
}

export class StartForm {
  #onMap = true;
  #busy = false;
  /** Why the last try failed, and what it was tried with. @type {{error: string | null, tried: string} | null} */
  #failure = null;
  /** @type {Map<string, {problem: Problem, tried: string}>} by token */
  #problems = new Map();
  #table;
  #games;
  #profiles;

  /** @param {ViewedFight} table @param {Games} games @param {ProfileWindow} profiles */
  constructor(table, games, profiles) {
    this.#table = table;
    this.#games = games;
    this.#profiles = profiles;
  }

  draw() {
    const rules = this.#games.current;
    if (!rules) return this.#games.waiting();
    const tokens = tokensIn(game.combat);
    const lacking = tokens.filter((token) => !profileOf(token, rules.name));
    const ready =
      tokens.length > 0 && lacking.length === 0 && this.#table.bridge.status.state === "connected";
    const wanting = (/** @type {TokenDocument} */ token) =>
      Number(lacking.includes(token) || Boolean(this.#problem(token)));
    const onMap = h("input", {
      type: "checkbox",
      ".checked": this.#onMap,
      onchange: () => {
        this.#onMap = !this.#onMap;
        this.#table.touch();
      },
    });
    return [
      h("phasekeeper-status", { ".seat": this.#table.bridge }),
      h("h2", { class: "pk-title" }, t("Start a fight")),
      this.#games.picker(),
      !needsMap(rules) &&
        h(
          "label",
          { class: "pk-field pk-field-toggle" },
          onMap,
          h("span", {}, t("Take distance and cover from the scene")),
        ),
      packTicks(
        rules.optional_packs,
        untickedPacks(rules.name),
        guarded("packs", (/** @type {string[]} */ names) =>
          setSetting("unticked", { ...setting("unticked"), [rules.name]: names }),
        ),
      ),
      tokens.length === 0
        ? h(
            "p",
            { class: "pk-box" },
            t("Add tokens to combat: select them, right-click one, and toggle its combat state."),
          )
        : h(
            "ul",
            { class: "pk-tokens", "aria-label": t("Tokens") },
            tokens.toSorted((a, b) => wanting(b) - wanting(a)).map((token) => this.#row(token, rules)),
          ),
      game.combat?.combatants
        .filter(({ token }) => !token)
        .map((row) => h("p", { class: "pk-warn", "data-key": row.id }, tokenless(row))),
      lacking.length > 1 &&
        h(
          "div",
          { class: "pk-row", "data-key": "all" },
          h(
            "span",
            { class: "pk-grow pk-warn" },
            t("{count} tokens have no profile.", { count: lacking.length }),
          ),
          button(t("One for them all…"), () => this.#profiles.open(lacking)),
        ),
      this.#failure?.tried === this.#trial(tokens) && errorLine(this.#failure.error),
      preparingButtons(this.#table.bridge, this.#games, ready ? { ...this.#scenario(rules.name), combat: game.combat?.id } : null),
      h(
        "div",
        { class: "pk-actions pk-start", "data-key": "start" },
        button(t("Options"), (event) =>
          this.#editOptions(/** @type {Element} */ (event.currentTarget), rules),
        ),
        button(
          t("Start"),
          guarded("start", () => this.#start(rules.name)),
          {
            class: "pk-primary",
            disabled: !ready || this.#busy,
          },
        ),
      ),
    ];
  }

  /** A complaint stands only while these are as they were. @param {TokenDocument[]} tokens */
  #trial(tokens) {
    const rules = this.#games.current?.name ?? "";
    const each = tokens.map((token) => [
      token.uuid,
      token._source.x,
      token._source.y,
      profileOf(token, rules),
    ]);
    return JSON.stringify([rules, this.#onMap, untickedPacks(rules), each]);
  }

  /** @param {TokenDocument} token */
  #problem(token) {
    const found = this.#problems.get(token.uuid);
    return found?.tried === this.#trial([token]) ? found.problem : null;
  }

  /** @param {TokenDocument} token @param {CatalogGame} rules */
  #row(token, rules) {
    const { name } = token;
    const [profile, problem] = [profileOf(token, rules.name), this.#problem(token)];
    const readyMade = Object.entries(rules.pack.profiles ?? {}).map(([value, entry]) => ({
      value,
      label: entry.name || titled(value),
    }));
    const give = guarded("profile", (/** @type {string} */ chosen) =>
      giveProfile([token], rules.name, { profile: chosen, ...(isEnemy(token) && { kind: "npc" }) }),
    );
    const about = readyMade.find(({ value }) => value === profile?.profile)?.label ?? t("Ready");
    return h(
      "li",
      { "data-key": token.uuid },
      token._source.texture?.src && h("img", { src: token._source.texture.src, alt: "" }),
      h(
        "span",
        { class: "pk-grow" },
        h("b", {}, name),
        h(
          "small",
          { class: (!profile || problem) && "pk-warn" },
          profile ? words(problem?.reason ?? about) : t("No profile"),
        ),
      ),
      !profile &&
        readyMade.length > 0 &&
        select(
          readyMade,
          undefined,
          give,
          { "aria-label": t("Ready-made profile for {name}", { name }) },
          t("Ready-made…"),
        ),
      button(t("Profile…"), () => this.#profiles.open([token]), {
        "aria-label": t("Profile of {name}", { name }),
      }),
    );
  }

  /** @param {Element} opener @param {CatalogGame} rules */
  #editOptions(opener, { forms }) {
    openForm(opener, t("Options for new fights"), forms.options, this.#games.options, async (options) => {
      await this.#games.keepOptions(options);
      return null;
    });
  }

  /** @param {string} rules */
  #scenario(rules) {
    return { rules, options: this.#games.options, map: this.#onMap || needsMap(this.#games.current) };
  }

  /** @param {string} rules */
  async #start(rules) {
    const { combat } = game;
    if (!combat || this.#busy) return;
    this.#busy = true;
    this.#table.touch();
    try {
      const ack = await this.#table.bridge.begin(combat, this.#scenario(rules));
      const tokens = tokensIn(combat);
      /** @type {Problem[]} */
      const problems = (!ack.ok && ack.error.details?.problems) || [];
      this.#problems = new Map(
        problems.map((problem) => [
          problem.token,
          { problem, tried: this.#trial(tokens.filter(({ uuid }) => uuid === problem.token)) },
        ]),
      );
      const named = t("The fight can't start yet. See the marked tokens.");
      const error = ack.ok ? null : problems.length > 0 ? named : reasonOf(ack.error);
      this.#failure = { error, tried: this.#trial(tokens) };
      if (!ack.ok) return;
      // A start that is still on offer has something to choose first, such as what to carry over.
      const seat = this.#table.bridge.seatOf(combat);
      const choice = seat && findOffer(seat.state, "start");
      if (choice) intentOf(seat).choose(choice);
      await this.#games.keepChoice();
    } finally {
      this.#busy = false;
      this.#table.touch();
    }
  }
}
