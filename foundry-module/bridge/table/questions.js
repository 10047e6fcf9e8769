/** What the bridge needs the GM to know or decide: Resume, disagreements, and latecomers with no profile. */

import { button, h } from "../../ui/dom.js";
import { reasonOf, t, words } from "../../ui/text.js";
import { notify } from "../notices.js";
import { combatantOf } from "../snapshot.js";

/** @import { FightSeat } from "../seat.js" */

/** @param {FightSeat} seat @param {string[]} keys @param {"foundry" | "service"} keep */
async function answer(seat, keys, keep) {
  const ack = await seat.answer(keys, keep);
  if (!ack.ok) notify(reasonOf(ack.error));
}

/** @param {FightSeat} seat */
function questionList(seat) {
  /** @param {string[]} keys @param {string} text @param {string} foundry @param {string} service */
  const item = (keys, text, foundry, service) =>
    h(
      "li",
      { "data-key": keys.join() },
      h("p", {}, text),
      h(
        "div",
        { class: "pk-row" },
        button(foundry, () => answer(seat, keys, "foundry")),
        button(service, () => answer(seat, keys, "service")),
      ),
    );
  const { questions } = seat;
  const keys = questions.map(({ key }) => key);
  return (
    keys.length > 0 &&
    h(
      "ul",
      { class: "pk-questions" },
      keys.length > 1 &&
        item(
          keys,
          t("{count} things differ.", { count: keys.length }),
          t("Use all of Foundry's"),
          t("Keep all the fight's"),
        ),
      questions.map(({ key, text, foundry, service }) =>
        item([key], words(text), words(foundry), words(service)),
      ),
    )
  );
}

/** @param {string} title @param {...unknown} children */
function box(title, ...children) {
  const attributes = { class: "pk-box pk-stack pk-attention", "aria-label": title, "data-key": title };
  return h("section", attributes, h("h2", { class: "pk-title" }, title), children);
}

/** @param {FightSeat} seat @param {() => void} resume */
export function drawResume(seat, resume) {
  const { differences, questions, state } = seat;
  const same = differences.length + questions.length === 0;
  return box(
    t("A fight is under way"),
    h("p", {}, h("b", {}, state?.title), " ", same && t("Foundry and the fight agree.")),
    differences.length > 0 && [
      h("h3", { class: "pk-heading" }, t("Brought up to date")),
      h(
        "ul",
        { class: "pk-differences" },
        differences.map((text) => h("li", {}, words(text))),
      ),
    ],
    questionList(seat),
    h(
      "div",
      { class: "pk-actions" },
      button(t("Resume"), resume, { class: questions.length === 0 && "pk-primary" }),
    ),
  );
}

/** @param {FightSeat} seat */
export function drawQuestions(seat) {
  return seat.questions.length > 0 && box(t("Which is right?"), questionList(seat));
}

/** @param {FightSeat} seat @param {(tokens: TokenDocument[]) => unknown} mend opens their profile */
export function drawLatecomers(seat, mend) {
  const rows = seat.problems.map(({ token: uuid, name, reason }) => {
    const token = combatantOf(seat.combat, uuid)?.token;
    return h(
      "li",
      { "data-key": uuid },
      h("span", { class: "pk-grow" }, words(reason)),
      token && button(t("Profile…"), () => mend([token]), { "aria-label": t("Profile of {name}", { name }) }),
    );
  });
  return rows.length > 0 && box(t("Not in the fight yet"), h("ul", { class: "pk-tokens" }, rows));
}
