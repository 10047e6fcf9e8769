/** The profile form, for an actor or for any number of tokens. */

import { CONTROLS } from "../../ui/controls.js";
import { agrees, askFirst } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { same } from "../../ui/draft.js";
import { t } from "../../ui/text.js";
import { ownProfile, profileOf, saveProfile } from "../profiles.js";
import { WindowFrame } from "./frame.js";
import { messageOf } from "./guard.js";
import { ownEntries } from "./pack-window.js";

/** @import { Problem } from "../../ui/mistakes.js" */
/** @import { Json } from "../../ui/seat.js" */
/** @import { Games } from "./games.js" */
/** @import { ViewedFight } from "./table.js" */

/** @typedef {TokenDocument | Actor} Holder */
/** @typedef {"actor" | "token"} Home */

const MOST_NAMES = 6;

/** The actor in the sidebar, which an unlinked token only copies. @param {Holder} holder */
function actorOf(holder) {
  return "actorId" in holder ? game.actors.get(holder.actorId ?? "") : holder;
}

/** A token with no actor keeps its own. @param {Holder} holder @param {Home} home */
function keeperOf(holder, home) {
  return (home === "actor" && actorOf(holder)) || holder;
}

/**
 * A first profile goes on the actor, for all of its tokens. A change to one of a crowd stays with that one.
 * @param {Holder[]} holders @param {string} rules @returns {Home}
 */
function usualHome(holders, rules) {
  const apart = (/** @type {Holder} */ each) =>
    "actorLink" in each && (each.actorLink ? ownProfile : profileOf)(each, rules);
  return holders.some(apart) ? "token" : "actor";
}

/** @param {Holder[]} holders @param {string} rules @param {Json | null} fields null removes it */
export async function giveProfile(holders, rules, fields, home = usualHome(holders, rules)) {
  const homes = new Set(holders.map((holder) => keeperOf(holder, home)));
  await Promise.all([...homes].map((holder) => saveProfile(holder, rules, fields)));
  // A token's own would hide its actor's.
  const hiding = holders.filter((holder) => !homes.has(holder) && ownProfile(holder, rules));
  await Promise.all(hiding.map((holder) => saveProfile(holder, rules, null)));
}

export class ProfileWindow {
  /** @type {WindowFrame} */
  frame = new WindowFrame({
    name: "profile",
    title: () => t("Phasekeeper profile"),
    icon: "fa-solid fa-id-card",
    width: 520,
    draw: () => this.#draw(),
    footer: () => this.#footer(),
  });
  /** @type {Holder[]} */
  #holders = [];
  /** What the form began with. It is kept, so that a redraw doesn't lose what has been typed. */
  /** @type {{rules: string, value: Json, home: Home} | null} */
  #form = null;
  /** @type {Problem} */
  #error = null;
  #table;
  #games;
  #openFields;

  /** @param {ViewedFight} table @param {Games} games @param {() => unknown} openFields */
  constructor(table, games, openFields) {
    this.#table = table;
    this.#games = games;
    this.#openFields = openFields;
    table.watch("profile", () => this.frame.redraw());
  }

  /** @param {Holder[]} holders */
  async open(holders) {
    if (this.frame.unsaved) {
      // It may be behind another window, and the question is about what is in it.
      await this.frame.open();
      if (!(await this.frame.mayDiscard())) return;
    }
    const { running, view } = this.#table;
    if (running && view) this.#games.choose(view.rules);
    this.#holders = holders;
    this.#form = this.#error = null;
    // Another GM may have saved a weapon since.
    if (this.#games.current) this.#games.load();
    await this.frame.open();
  }

  /** Another window may choose another rule set, which mustn't wipe what has been typed here. */
  get #rules() {
    const begun = this.frame.unsaved && this.#games.all.find(({ name }) => name === this.#form?.rules);
    return begun || this.#games.current;
  }

  /** @param {string} rules */
  async #changeRules(rules) {
    if (await this.frame.mayDiscard()) {
      this.#games.choose(rules);
      this.#form = this.#error = null;
    }
    this.frame.redraw();
  }

  /** @param {string} rules */
  #formFor(rules) {
    if (this.#form?.rules === rules) return this.#form;
    // A copy, since the editor starts afresh only when it is given another object.
    const value = { ...this.#holders.map((holder) => profileOf(holder, rules)).find(Boolean) };
    return (this.#form = { rules, value, home: usualHome(this.#holders, rules) });
  }

  /** @param {string} rules @param {Json | null} fields @param {Home} home */
  async #save(rules, fields, home) {
    try {
      await giveProfile(this.#holders, rules, fields, home);
      await this.frame.close();
    } catch (error) {
      this.#error = { code: "storage", message: messageOf(error), details: {} };
      this.frame.redraw();
    }
  }

  /**
   * The form shows one profile, so any other that it would overwrite is named first.
   * @param {{rules: string, value: Json, home: Home}} form @param {Json} fields
   */
  async #saveOver({ rules, value, home }, fields) {
    const others = this.#holders.filter((holder) => !same(profileOf(holder, rules) ?? value, value));
    const names = others.map(({ name }) => name).join(", ");
    const question = t("This takes the place of a different profile on: {names}.", { names });
    if (names && !(await agrees(this.frame.root, t("Replace"), question))) return;
    await this.#save(rules, fields, home);
  }

  #draw() {
    const rules = this.#rules;
    if (!rules) return this.#games.waiting();
    const holders = this.#holders;
    const form = this.#formFor(rules.name);
    const names = holders
      .slice(0, MOST_NAMES)
      .map(({ name }) => name)
      .join(", ");
    const more = holders.length - MOST_NAMES;
    const picker = this.#games.picker(rules.name, (name) => this.#changeRules(name));
    const own = ownEntries(this.frame.root, this.#games, rules);
    return [
      h("h2", { class: "pk-title" }, more > 0 ? t("{names} and {more} more", { names, more }) : names),
      h("div", { class: "pk-pair" }, picker, this.#homePicker(form)),
      h("small", {}, t("The name and picture are the token's. With no side given, its disposition decides.")),
      h("phasekeeper-profile", {
        ".onSavePack": this.#games.saver(rules.name),
        ".game": rules,
        ".value": form.value,
        ...(this.#error && { ".error": this.#error }),
        "onprofile-save": (/** @type {CustomEvent} */ { detail }) => this.#saveOver(form, detail),
      }),
      own && h("details", { class: "pk-fold" }, h("summary", {}, t("Made in this world")), own),
    ];
  }

  #footer() {
    if (!this.#form) return null;
    const { rules, home } = this.#form;
    const kept = this.#holders.some((holder) => ownProfile(keeperOf(holder, home), rules));
    const remove = () =>
      askFirst(
        this.frame.root,
        t("Remove profile"),
        t("A token with none of its own uses its actor's."),
        () => this.#save(rules, null, home),
      );
    return [
      button(t("Token bars…"), this.#openFields, { class: "pk-quiet" }),
      kept && button(t("Remove profile"), remove, { class: "pk-quiet pk-danger" }),
    ];
  }

  /** @param {{home: Home}} form */
  #homePicker(form) {
    const holders = this.#holders;
    if (!holders.some((holder) => "actorId" in holder && actorOf(holder))) return null;
    const several = holders.length > 1;
    const options = [
      { value: "actor", label: several ? t("Their actors") : t("Its actor") },
      { value: "token", label: several ? t("These tokens only") : t("This token only") },
    ];
    const label = t("Save on");
    /** @param {Home} home */
    const choose = (home) => {
      form.home = home;
      this.frame.redraw();
    };
    return h(
      "div",
      { class: "pk-field" },
      h("span", { class: "pk-label" }, label),
      CONTROLS.choice({ name: "home", kind: "choice", label, options, required: true }, form.home, choose),
    );
  }
}
