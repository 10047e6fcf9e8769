/** The first screen: the key if it is needed, then the fights to resume and to begin. */

import { failureOf } from "../ui/catalog.js";
import { input } from "../ui/controls.js";
import { askFirst, errorLine, form, submitButton } from "../ui/dialog.js";
import { button, h, patch } from "../ui/dom.js";
import { t, words } from "../ui/text.js";
import { beginEmpty, beginExample, fromFile, restore } from "./beginning.js";
import { emblem, themeButton } from "./chrome.js";
import { openLibrary } from "./library.js";
import { fileButton } from "./opening.js";
import { askForTitle } from "./renaming.js";
import { randomId } from "./service.js";

/** @import { CatalogGame, Example, Listing } from "../ui/protocol.js" */
/** @import { Service } from "./service.js" */

/** @param {...unknown} children */
function sheet(...children) {
  return h(
    "main",
    { class: "pk-home pk-stack" },
    h("header", {}, emblem(), h("h1", { class: "pk-grow" }, "Phasekeeper"), themeButton()),
    children,
  );
}

/** @param {string} title @param {...unknown} children */
function section(title, ...children) {
  return h("section", { "aria-label": title }, h("h2", { class: "pk-heading" }, title), children);
}

/** @param {HTMLElement} root @param {string | null} error @param {(pasted: string) => void} use */
export function showKeyForm(root, error, use) {
  let pasted = "";
  const field = input(pasted, (typed) => (pasted = typed), { type: "password" });
  patch(
    root,
    sheet(
      form(
        () => use(pasted.trim()),
        { class: "pk-box pk-stack" },
        h(
          "label",
          { class: "pk-field" },
          h("span", { class: "pk-label" }, t("Pairing string or key")),
          field,
        ),
        h(
          "small",
          {},
          t("To see it, run this where the service runs:"),
          " ",
          h("code", {}, "phasekeeper key"),
        ),
        errorLine(error),
        h("div", { class: "pk-actions" }, submitButton(t("Connect"))),
      ),
    ),
  );
  field.focus();
}

export class Home {
  /** @type {CatalogGame[]} */
  #games = [];
  /** @type {Example[]} */
  #examples = [];
  /** @type {Listing[]} */
  #fights = [];
  /** @type {string | null} */
  #error = null;
  #root;
  #service;

  /** @param {HTMLElement} root @param {Service} service */
  constructor(root, service) {
    this.#root = root;
    this.#service = service;
    document.title = "Phasekeeper";
    this.#load();
  }

  /** @param {string | null} [error] */
  async #load(error = null) {
    const [catalog, list] = await Promise.all([
      this.#service.request("catalog"),
      this.#service.request("list"),
    ]);
    if (catalog.ok) [this.#games, this.#examples] = [catalog.games, catalog.examples];
    if (list.ok) this.#fights = list.encounters;
    this.#error = error ?? failureOf(catalog) ?? failureOf(list);
    patch(this.#root, this.#draw());
  }

  /** @param {string} rules */
  #gameTitle(rules) {
    return words(this.#games.find(({ name }) => name === rules)?.title ?? rules);
  }

  #draw() {
    const [service, root] = [this.#service, this.#root];
    const examples = this.#examples.toSorted(
      (a, b) =>
        this.#games.findIndex(({ name }) => name === a.rules) -
        this.#games.findIndex(({ name }) => name === b.rules),
    );
    /** @param {string} name */
    const play = async (name) => {
      const error = failureOf(await beginExample(service, name));
      if (error) this.#load(error);
    };
    return sheet(
      errorLine(this.#error),
      this.#games.length > 0 &&
        h(
          "div",
          { class: "pk-row" },
          button(t("New fight…"), () => beginEmpty(root, service, this.#games), { class: "pk-primary" }),
          fileButton(t("Open a scenario or map…"), fromFile(service), { multiple: true }),
          fileButton(t("Open a compendium's folder…"), fromFile(service), { folder: true }),
          fileButton(t("Import an archive…"), ({ text = "" }, opener) => restore(opener, service, text).then(failureOf)),
        ),
      this.#fights.length > 0 &&
        section(
          t("Your fights"),
          h(
            "ul",
            { class: "pk-fights" },
            this.#fights.map((fight) => this.#fight(fight)),
          ),
        ),
      section(
        t("Examples"),
        h(
          "div",
          { class: "pk-options" },
          examples.map(({ name, title, rules }) =>
            button([h("span", {}, title), " ", h("small", {}, this.#gameTitle(rules))], () => play(name), {
              class: "pk-option",
            }),
          ),
        ),
      ),
      section(
        t("Your weapons, powers and profiles"),
        h(
          "div",
          { class: "pk-row" },
          this.#games.map((game) => button(words(game.title), () => openLibrary(root, service, game))),
        ),
      ),
    );
  }

  /** @param {Listing} fight */
  #fight({ encounter, title, rules, ended, updated }) {
    const when = new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = () =>
      askFirst(
        this.#root,
        t("Delete"),
        t("“{title}” and its log will be gone for good.", { title }),
        async () => this.#load(failureOf(await this.#service.request("delete", { encounter }))),
      );
    const rename = () =>
      askForTitle(this.#root, title, async (command) => {
        const ack = await this.#service.request("command", { encounter, id: randomId(), command });
        if (ack.ok) await this.#load();
        return ack;
      });
    return h(
      "li",
      { "data-key": encounter },
      h(
        "a",
        { class: "pk-grow", href: `#fight=${encodeURIComponent(encounter)}` },
        h("b", {}, title),
        " ",
        h("small", {}, [this.#gameTitle(rules), when, ended && t("ended")].filter(Boolean).join(" · ")),
      ),
      button(t("Rename"), rename, { class: "pk-quiet", "aria-label": t("Rename {name}", { name: title }) }),
      button(t("Delete"), remove, {
        class: "pk-quiet pk-danger",
        "aria-label": t("Delete {name}", { name: title }),
      }),
    );
  }
}
