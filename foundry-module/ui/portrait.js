import { h } from "./dom.js";

/** @import { Combatant, View } from "./seat.js" */

const SIDE_COLORS = 6;
/** @type {Set<string>} */
const broken = new Set();

/**
 * `Bandit 2` as `B2`, and `Smiley` as `Sm`.
 * @param {string} name
 */
export function initials(name) {
  const parts = name.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [name || "?"];
  const [first, last] = [[...parts[0]], [...parts[parts.length - 1]]];
  if (parts.length === 1) return first.slice(0, 2).join("");
  return first[0] + (/\p{N}/u.test(last[0]) ? last.slice(-2).join("") : last[0]);
}

/**
 * The class that gives a side its colour, `--pk-side`. Sides with PCs come first.
 * @param {{combatants: Record<string, {kind?: string, side: string}>}} view @param {string} side
 */
export function sideClass(view, side) {
  const everyone = Object.values(view.combatants);
  const sides = new Set(
    [...everyone.filter(({ kind }) => kind === "pc"), ...everyone].map((one) => one.side),
  );
  return `pk-side-${[...sides].indexOf(side) % SIDE_COLORS}`;
}

/** @param {View} view @param {string} id */
export function nameOf(view, id) {
  return view.combatants[id]?.name ?? id;
}

/**
 * The address of a combatant's picture, and what to do if it doesn't load. One that has failed isn't asked
 * for again, and the initials stand in for it.
 * @param {Combatant} combatant
 */
export function pictureOf({ portrait: source }) {
  if (!source || broken.has(source)) return null;
  /** @param {Event} event */
  const onerror = (event) => {
    broken.add(source);
    /** @type {Element} */ (event.currentTarget).remove();
  };
  return { source, onerror };
}

/**
 * A combatant's picture, over its initials. It is decoration: put the name beside it, or in a label.
 * @param {View} view @param {string} id
 */
export function portrait(view, id) {
  const { name, side, hidden, defeated } = view.combatants[id];
  const picture = pictureOf(view.combatants[id]);
  return h(
    "span",
    {
      class: ["pk-portrait", sideClass(view, side), hidden && "pk-unseen", defeated && "pk-defeated"],
      "aria-hidden": true,
    },
    initials(name),
    picture &&
      h("img", {
        src: picture.source,
        onerror: picture.onerror,
        alt: "",
        draggable: "false",
        referrerpolicy: "no-referrer",
      }),
  );
}
