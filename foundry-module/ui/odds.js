/** Chances and cover, in few words. */

import { h } from "./dom.js";
import { t } from "./text.js";

/** @import { Odds, TargetOutlook } from "./protocol.js" */

/** @param {string} fraction `n/d`, whose parts may be too long for a float to hold exactly */
export function ratio(fraction) {
  const [top, bottom = 1] = String(fraction).split("/").map(Number);
  return top / bottom;
}

/**
 * Only what is certain reads 0% or 100%.
 * @param {string | number} chance
 */
export function percent(chance) {
  const share = ratio(String(chance));
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** @param {string} cover */
export function coverName(cover) {
  return { soft: t("soft cover"), hard: t("hard cover"), total: t("no line of fire") }[cover] ?? "";
}

/** @param {TargetOutlook} seen */
export function standingOf({ distance, cover }) {
  return [t("{distance} away", { distance }), coverName(cover)].filter(Boolean).join(" · ");
}

/** @param {TargetOutlook | undefined} seen @returns {Odds | undefined} */
export function bestOdds(seen) {
  const all = Object.values(seen?.weapons ?? {}).flatMap(({ odds }) => odds ?? []);
  return all.sort((a, b) => ratio(b.hit) - ratio(a.hit))[0];
}

/** @param {Odds} odds */
export function renderOdds(odds) {
  /** @param {string} label @param {string | undefined} exact @param {(exact: string) => string} show */
  const figure = (label, exact, show) =>
    exact !== undefined && h("div", { title: exact }, h("b", {}, show(exact)), " ", h("small", {}, label));
  const mean = (/** @type {string} */ exact) => ratio(exact).toFixed(1);
  const { shots } = odds;
  return h(
    "div",
    { class: "pk-odds", role: "group", "aria-label": t("Odds") },
    figure(t("hit"), odds.hit, percent),
    figure(t("critical"), odds.critical, percent),
    figure(t("defeat"), odds.defeat, percent),
    figure(t("avg STUN"), odds.stun, mean),
    figure(t("avg LETHAL"), odds.lethal, mean),
    shots.length > 1 &&
      h(
        "small",
        { class: "pk-shots" },
        t("Each shot: {chances}", { chances: shots.map((shot) => percent(shot.hit)).join(", ") }),
      ),
  );
}
