/** Questions about the actions on offer, whatever the game. */

import { offersValue } from "./draft.js";

/** @import { Offer } from "./protocol.js" */
/** @import { Role, View } from "./seat.js" */

/**
 * What tells an offer from the others, and finds it again in the next view.
 * @param {Offer} offer
 */
export function keyOf({ command, label }) {
  return JSON.stringify([command, typeof label === "string" ? label : label.template]);
}

/** @param {View | null} view @param {Role} role @param {string} [actor] */
export function findOffer(view, role, actor) {
  return view?.offers.find((offer) => offer.role === role && (!actor || offer.command.actor === actor));
}

/** @param {Offer} offer @param {string} kind */
export function fieldOfKind(offer, kind) {
  return offer.fields.find((field) => field.kind === kind && !field.advanced);
}

/** @param {Offer} offer @param {string} id */
export function aimsAt(offer, id) {
  const field = fieldOfKind(offer, "target");
  return field ? offersValue(field, id) : offer.command.target === id;
}

/**
 * The field that holds the target which the map marks. A sealed choice's target is never marked.
 * @param {Offer} offer
 */
export function markedField(offer) {
  return offer.preview && !offer.sealed ? fieldOfKind(offer, "target") : undefined;
}

/** The field that takes any number of combatants, as the GM's damage does. @param {Offer} offer */
export function targetsField(offer) {
  return offer.fields.find(({ name, kind }) => name === "targets" && kind === "choices");
}

/** @param {Offer | null} offer */
export function isPower(offer) {
  return offer?.role === "power";
}

/** The square that an area is centred on or aimed at. @param {Offer | null} offer */
export function areaField(offer) {
  return offer && isPower(offer) ? fieldOfKind(offer, "square") : undefined;
}

/** A square that must be one of those listed, as for a reaction's step. @param {Offer | null} offer */
export function stepField(offer) {
  const field = offer ? fieldOfKind(offer, "square") : undefined;
  return field?.options ? field : undefined;
}

/**
 * The plain attack: what a click on a target opens.
 * @param {View | null} view
 */
export function attackOffer(view) {
  return findOffer(view, "attack");
}

/** The action that opens or closes this door, if it is in reach. @param {View | null} view @param {string} wall */
export function doorOffer(view, wall) {
  const offer = findOffer(view, "door");
  return offer?.fields.some((field) => field.name === "wall" && offersValue(field, wall)) ? offer : undefined;
}

/**
 * Whether there is something to fill in or to read first. Otherwise one click sends it.
 * @param {Offer} offer
 */
export function needsForm(offer) {
  return (
    Boolean(offer.preview || offer.sealed) ||
    offer.group === "correction" ||
    offer.fields.some((field) => !field.advanced)
  );
}

/**
 * Whether the table is waiting for it.
 * @param {Offer} offer
 */
export function isOwed({ group, sealed }) {
  return group === "prompt" || (group === "turn" && Boolean(sealed));
}
