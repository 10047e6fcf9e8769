import { h } from "./dom.js";

/** @import { View } from "./seat.js" */

const SIDE_COLORS = 6;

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
 * @param {View} view @param {string} side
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
 * A combatant's picture, over its initials. It is decoration: put the name beside it, or in a label.
 * @param {View} view @param {string} id
 */
export function portrait(view, id) {
  const { name, side, portrait: source, hidden, defeated } = view.combatants[id];
  return h(
    "span",
    {
      class: ["pk-portrait", sideClass(view, side), hidden && "pk-unseen", defeated && "pk-defeated"],
      "aria-hidden": true,
    },
    initials(name),
    source &&
      h("img", {
        src: source,
        alt: "",
        draggable: "false",
        referrerpolicy: "no-referrer",
        onerror: (/** @type {Event} */ event) => /** @type {Element} */ (event.currentTarget).remove(),
      }),
  );
}
