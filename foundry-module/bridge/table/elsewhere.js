/** What the window says when the fight isn't on the scene being viewed. */

import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { MODULE } from "../settings.js";
import { sceneOf } from "../snapshot.js";
import { guarded } from "./guard.js";

/** @import { FightSeat } from "../seat.js" */

/** @param {Combat} combat @param {Scene} scene */
function moveFight(combat, { id }) {
  return combat.update({ ...(combat.scene && { scene: id }), flags: { [MODULE]: { scene: id } } });
}

/** @param {FightSeat} seat */
export function drawElsewhere({ combat, frame, isGM }) {
  const [scene, viewed] = [sceneOf(combat), canvas.ready ? canvas.scene : null];
  if (!frame || !scene || !viewed || scene === viewed) return null;
  if (!isGM) return h("p", { class: "pk-box" }, t("The fight is on another scene."));
  const anyHere = combat.combatants.some(({ token }) => token?.parent === viewed);
  return h(
    "div",
    { class: "pk-box pk-stack", "data-key": "elsewhere" },
    h(
      "p",
      {},
      t("This fight is on the scene {name}. Tokens on any other are off its map.", { name: scene.name }),
    ),
    h(
      "div",
      { class: "pk-row" },
      button(
        t("View that scene"),
        guarded("scene", () => scene.view()),
      ),
      anyHere &&
        button(
          t("Move the fight to this scene"),
          guarded("scene", () => moveFight(combat, viewed)),
        ),
    ),
  );
}
