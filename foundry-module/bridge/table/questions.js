/** What the bridge needs the GM to know or decide: Resume, disagreements, and latecomers with no profile. */

import { button, h } from "../../ui/dom.js";
import { reasonOf, t, words } from "../../ui/text.js";
import { notify } from "../notices.js";
import { combatantOf } from "../snapshot.js";
import { panTo } from "./disputes.js";

/** @import { FightSeat } from "../seat.js" */
/** @import { ViewedFight } from "./table.js" */

/** @param {FightSeat} seat @param {string[]} keys @param {"foundry" | "service"} keep */
async function answer(seat, keys, keep) {
  const ack = await seat.answer(keys, keep);
  if (!ack.ok) notify(reasonOf(ack.error));
}

/** @param {ViewedFight} table @param {FightSeat} seat */
function questionList(table, seat) {
  /** @param {string[]} keys @param {string} text @param {string} foundry @param {string} service @param {unknown} [more] */
  const item = (keys, text, foundry, service, more) =>
    h(
      "li",
      { "data-key": keys.join() },
      h("p", {}, text),
      h(
        "div",
        { class: "pk-row" },
        button(foundry, () => answer(seat, keys, "foundry")),
        button(service, () => answer(seat, keys, "service")),
        more,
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
      questions.map(({ key, text, foundry, service, squares }) => {
        const onMap = squares && seat === table.seat && table.layout;
        const show =
          onMap && button(t("Show me"), () => panTo(table, squares.service), { class: "pk-quiet" });
        return item([key], words(text), words(foundry), words(service), show);
      }),
    )
  );
}

/** @param {string} title @param {...unknown} children */
function box(title, ...children) {
  const attributes = { class: "pk-box pk-stack pk-attention", "aria-label": title, "data-key": title };
  return h("section", attributes, h("h2", { class: "pk-title" }, title), children);
}

/** @param {ViewedFight} table @param {FightSeat} seat @param {() => void} resume */
export function drawResume(table, seat, resume) {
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
    questionList(table, seat),
    h(
      "div",
      { class: "pk-actions" },
      button(t("Resume"), resume, { class: questions.length === 0 && "pk-primary" }),
    ),
  );
}

/** @param {ViewedFight} table @param {FightSeat} seat which needn't be the fight on show */
export function drawQuestions(table, seat) {
  const title =
    seat === table.seat
      ? t("Which is right?")
      : t("Which is right, in {fight}?", { fight: seat.state?.title ?? "" });
  return seat.questions.length > 0 && box(title, questionList(table, seat));
}

/** @param {FightSeat} seat @param {(tokens: TokenDocument[]) => unknown} mend opens their profile */
export function drawLatecomers(seat, mend) {
  const rows = seat.problems.map(({ token: uuid, name, reason, spare }) => {
    const token = !spare && combatantOf(seat.combat, uuid)?.token;
    return h(
      "li",
      { "data-key": uuid },
      h("span", { class: "pk-grow" }, words(reason)),
      token && button(t("Profile…"), () => mend([token]), { "aria-label": t("Profile of {name}", { name }) }),
    );
  });
  return rows.length > 0 && box(t("Not in the fight yet"), h("ul", { class: "pk-tokens" }, rows));
}
