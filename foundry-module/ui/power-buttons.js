/** A caster's powers, as buttons that leave room for the rest of the panel. */

import { button, h } from "./dom.js";
import { offerButton } from "./offer-form.js";
import { isPower } from "./offers.js";
import { t, words } from "./text.js";

/** @import { Intent } from "./intent.js" */
/** @import { Offer } from "./protocol.js" */
/** @import { View } from "./seat.js" */

const MOST_SHOWN = 6;

/** @param {Intent} intent @param {Offer[]} powers @param {boolean} cramped by a preview */
export function powerButtons(intent, powers, cramped) {
  if (powers.length === 0) return null;
  const many = powers.length > MOST_SHOWN;
  const first = many ? powers.slice(0, MOST_SHOWN - 1) : powers;
  const shown = cramped && many ? powers.filter((power) => power === intent.open) : first;
  const folded = powers.filter((power) => !shown.includes(power));
  /** @param {Offer[]} some */
  const row = (some) =>
    h(
      "div",
      { class: "pk-row" },
      some.map((power) => offerButton(intent, power)),
    );
  return h(
    "div",
    { class: "pk-powers", role: "group", "aria-label": t("Powers"), "data-key": "powers" },
    shown.length > 0 && row(shown),
    folded.length > 0 &&
      h(
        "details",
        // Under another key it is a new fold, and so is shut when a form opens.
        { class: "pk-fold", "data-key": cramped ? intent.open?.command.do : "all" },
        h("summary", {}, t("More powers ({count})", { count: folded.length })),
        row(folded),
      ),
  );
}

/** Why each of the other powers has no button, and the GM's way past that. @param {Intent} intent @param {View} view */
export function unusablePowers(intent, { unusable = [], offers }) {
  const rows = unusable.map(({ power, label, reason }) => {
    const overrule = offers.find((offer) => isPower(offer) && offer.command.do === power);
    return h(
      "div",
      { class: "pk-points-row", "data-key": power },
      h("small", { class: "pk-grow" }, h("b", {}, label), " ", words(reason)),
      overrule &&
        button(t("Use anyway"), () => intent.choose(overrule), {
          "aria-label": t("Use anyway: {power}", { power: label }),
        }),
    );
  });
  const summary = h("summary", {}, t("Can't be used now ({count})", { count: rows.length }));
  return rows.length > 0 && h("details", { class: "pk-fold", "data-key": "unusable" }, summary, rows);
}
