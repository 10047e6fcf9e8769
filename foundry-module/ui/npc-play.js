/** The GM's quick ways to say who plays an NPC, and how. */

import { isNpc } from "./autopilot.js";
import { openForm, problemOf } from "./catalog.js";
import { button } from "./dom.js";
import { findOffer } from "./offers.js";
import { t, words } from "./text.js";

/** @import { IntentElement } from "./intent-element.js" */
/** @import { View } from "./seat.js" */

/** What hands an NPC over, to the GM or back to the autopilot. @param {View | null} view @param {string} actor */
export function byHandSwitch(view, actor) {
  const profile = view?.combatants[actor]?.profile;
  if (!view || view.ended || !profile || !isNpc(view, actor)) return null;
  const byHand = Boolean(profile.by_hand);
  const label = byHand ? t("Leave to the autopilot") : t("Play by hand");
  return { byHand, label, command: { do: "set", actor, by_hand: !byHand } };
}

/** The offer that springs this one's whole group. @param {View | null} view @param {string} id */
export function groupAmbush(view, id) {
  /** @param {string} each */
  const groupOf = (each) => {
    const { side, profile } = view?.combatants[each] ?? {};
    return `${side} ${profile && "group" in profile && profile.group}`;
  };
  const waiting = findOffer(view, "ambush", id);
  return waiting && view?.offers.find(({ command }) => command.with_group && groupOf(command.actor) === groupOf(id));
}

/** @param {IntentElement} opener @param {View} view @param {string} actor @param {string} [look] */
export function npcButtons(opener, view, actor, look) {
  const [hand, offer] = [byHandSwitch(view, actor), findOffer(view, "behavior")];
  if (!hand) return null;
  const { profile } = view.combatants[actor];
  const now = { targets: [actor], ...(profile && "behavior" in profile && { behavior: profile.behavior }) };
  const choose = () =>
    offer &&
    openForm(opener, words(offer.label), offer.fields, now, async (values) =>
      problemOf(await opener.seat.send({ ...values, ...offer.command })),
    );
  return [
    button(hand.label, () => opener.intent.send(hand.command), { class: look, "data-key": "by hand" }),
    offer && button(t("Behavior…"), choose, { class: look, "data-key": "behavior" }),
  ];
}
