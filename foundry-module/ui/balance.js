/** The GM's question: how many bandits make this an even fight? */

import { failureOf } from "./catalog.js";
import { input, select } from "./controls.js";
import { busyLine, errorLine, form, openDialog, submitButton } from "./dialog.js";
import { button, h } from "./dom.js";
import { download } from "./files.js";
import { chanceRow, table } from "./simulation.js";
import { singly } from "./singly.js";
import { t, titled, words } from "./text.js";

/** @import { Balanced, Option } from "./protocol.js" */
/** @import { AckOf, Seat } from "./seat.js" */

/** @typedef {{label: string, act: (found: Balanced, sort: string) => Promise<string | null>}} Adoption Makes the fight so. */

const COUNT = "count";

/** @param {Balanced} found @param {Element} uses */
function renderCurve({ curve, value: best, present, label, side, fights, near, verdict }, uses) {
  const rows = curve.map(({ value, chance: share, low, high, fights: played }) => {
    const marks = [value === best && t("nearest"), value === present && t("as it is")].filter(Boolean).join(", ");
    const name = marks ? `${value} (${marks})` : String(value);
    return chanceRow(name, { share, low, high }, value === best ? "pk-side-0" : "pk-side-5", [played]);
  });
  return [
    h("p", { class: near ? "pk-box" : "pk-warning", role: "status" }, h("b", {}, words(verdict))),
    uses,
    table([label, t("{side} win", { side: titled(side) }), t("Fights")], rows),
    h("small", {}, t("From {fights} fights, with 95% intervals. Everyone follows their behavior, PCs too.", { fights })),
  ];
}

/** @param {Element} opener @param {Seat["request"]} request about the set-up @param {Adoption} [adoption] */
export async function openBalance(opener, request, adoption) {
  const title = t("Balance this fight");
  const setUp = await request("set-up");
  if (!setUp.ok || setUp.sorts.length === 0)
    return void openDialog(opener, title, () => errorLine(failureOf(setUp) ?? t("This fight has no NPCs to vary.")));
  const asked = { sort: setUp.sorts[0].id, what: COUNT, side: setUp.sides[0], percent: "50" };
  /** @type {AckOf<"balance"> | null} */
  let ack = null;
  /** @type {string | null} */
  let error = null;
  let busy = false;

  async function run() {
    if (busy) return;
    const percent = Number(asked.percent);
    [ack, error] = [null, percent >= 1 && percent <= 99 ? null : t("Give a chance from 1 to 99%.")];
    if (!error) {
      busy = true;
      dialog.redraw();
      ack = await request("balance", { vary: `${asked.sort}.${asked.what}`, side: asked.side, win: percent / 100 });
      [busy, error] = [false, failureOf(ack)];
    }
    dialog.redraw();
  }

  const adopt = singly(async (/** @type {Balanced} */ found) => {
    const sort = setUp.sorts.find(({ id }) => found.vary.startsWith(`${id}.`));
    error = (await adoption?.act(found, sort?.name ?? "")) ?? null;
    if (error) dialog.redraw();
    else dialog.close();
  });

  /** @param {keyof asked} key @param {string} label @param {Option[]} [options] */
  function field(key, label, options) {
    /** @param {string} value */
    const set = (value) => {
      asked[key] = value;
      dialog.redraw();
    };
    const named = { "aria-label": label };
    const control = options ? select(options, asked[key], set, named) : input(asked[key], set, { type: "number", min: 1, max: 99 });
    return h("label", { class: "pk-field" }, h("span", { class: "pk-label" }, label), control);
  }

  /** @param {Balanced} found */
  const uses = (found) =>
    h(
      "div",
      { class: "pk-actions" },
      button(t("Save as a scenario"), () => download(opener, found.filename, found.text)),
      adoption && found.value !== found.present && button(adoption.label, () => adopt(found), { class: "pk-primary" }),
    );

  const sorts = setUp.sorts.map(({ id, name, count }) => ({ value: id, label: `${name} (${count})` }));
  const sides = setUp.sides.map((side) => ({ value: side, label: titled(side) }));
  const dialog = openDialog(opener, title, () => [
    h("p", {}, t("How many make this an even fight, or how strong should they be? It plays the set-up, as it is before the start.")),
    form(
      run,
      {},
      h(
        "div",
        { class: "pk-balance-asked" },
        field("sort", t("Which NPC"), sorts),
        field("what", t("What to vary"), [{ value: COUNT, label: t("How many") }, ...setUp.stats]),
        field("side", t("Whose chance"), sides),
        field("percent", t("Chance to win, in %")),
      ),
      h("div", { class: "pk-actions" }, submitButton(t("Find out"), { disabled: busy })),
    ),
    busy && busyLine(t("Playing it out…")),
    errorLine(error),
    ack?.ok && renderCurve(ack, uses(ack)),
  ]);
}
