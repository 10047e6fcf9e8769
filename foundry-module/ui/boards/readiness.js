/** Who has chosen, for the boards of games with blind rounds. Never what they chose. */

import { h } from "../dom.js";
import { nameOf, portrait } from "../portrait.js";
import { t } from "../text.js";

/** @import { View } from "../seat.js" */

/** @param {View} view @param {string} id @param {unknown[]} facts a line each; the empty ones are left out */
export function statusChip(view, id, facts) {
  const lines = facts.filter(Boolean).map((fact) => h("small", {}, fact));
  const { ready, out } = view.combatants[id];
  return h(
    "li",
    { class: ["pk-chip", ready && "pk-chip-ready", out && "pk-chip-out"], "data-key": id },
    portrait(view, id),
    h("span", { class: "pk-chip-text" }, h("b", {}, nameOf(view, id)), lines),
  );
}

/** @param {View} view @param {string} id */
export function readiness(view, id) {
  const { ready, out } = view.combatants[id];
  if (out) return t("Out");
  return ready ? t("✓ Ready") : t("Choosing…");
}

/** @param {View} view @param {string[]} ids */
export function readyCount(view, ids) {
  const standing = ids.map((id) => view.combatants[id]).filter(({ out }) => !out);
  const ready = standing.filter((one) => one.ready).length;
  return t("{ready} of {count} ready", { ready, count: standing.length });
}

/** @param {unknown} title @param {unknown} status */
export function boardHeading(title, status) {
  return h(
    "div",
    { class: "pk-blind-head" },
    h("h3", {}, title),
    h("span", { class: "pk-muted", role: "status" }, status),
  );
}
