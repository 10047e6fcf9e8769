/** Each combatant's badge, such as its next phase, on its token and in Foundry's tracker. */

import { button, h, patch } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { MODULE } from "../settings.js";
import { combatantOf, markOf } from "../snapshot.js";
import { onHook } from "./guard.js";
import { lettering } from "./painter.js";

/** @import { ViewedFight } from "./table.js" */

/** @typedef {{text: string, up: boolean}} Badge */

const HEIGHT_CELLS = 0.36;
const FILL = { up: 0x1c6660, waiting: 0x14171c };

/** @param {ViewedFight} table @param {Combatant | null | undefined} combatant @returns {Badge | null} */
function badgeOf({ seat, view, running }, combatant) {
  const id = running && combatant?.token && seat?.idOf(combatant.token);
  if (!id) return null;
  // Flags reach every browser, so a hidden combatant has none. Its phase is in the view of those who may know.
  const text =
    combatant.getFlag(MODULE, "badge") ?? (view?.combatants[id].hidden ? view.combatants[id].next : null);
  return text == null ? null : { text: String(text), up: view?.up === id };
}

/** Whoever is up has an arrow as well as a colour. @param {Badge} badge */
function wordsOf({ text, up }) {
  return up ? `▸ ${text}` : text;
}

/** @param {ViewedFight} table */
export function registerTokenBadges(table) {
  /** @type {WeakMap<TokenPlaceable, {drawn: PixiContainer, look: string}>} */
  const badges = new WeakMap();

  /** As the token's own child, it moves, and is hidden, with the token. @param {TokenPlaceable} token */
  function draw(token) {
    const badge = table.seat && badgeOf(table, combatantOf(table.seat.combat, token.document.uuid));
    const old = badges.get(token);
    const alive = old && !old.drawn.destroyed;
    const look = JSON.stringify([badge, token.w]);
    if (alive && old.drawn.parent && old.look === look) return;
    if (alive) old.drawn.destroy({ children: true });
    if (!badge) return;
    const height = HEIGHT_CELLS * token.document.parent.grid.size;
    const letters = lettering(wordsOf(badge), height * 0.75);
    const width = Math.max(height, letters.width + height / 4);
    const drawn = token.addChild(Object.assign(new PIXI.Graphics(), { eventMode: "none" }));
    drawn.lineStyle(height / 14, 0xffffff, 0.9).beginFill(badge.up ? FILL.up : FILL.waiting, 0.95);
    drawn.drawRoundedRect(-width / 2, -height / 2, width, height, height / 2).endFill();
    drawn.addChild(letters);
    drawn.position.set(token.w - width / 2, height / 2);
    badges.set(token, { drawn, look });
  }

  table.watch("badges", () => canvas.ready && canvas.tokens.placeables.forEach(draw));
  onHook("refreshToken", (token, flags) => void (flags.refreshSize && draw(token)));
}

/** Systems replace the tracker, so nothing here counts on more than its rows. @param {ViewedFight} table @param {() => unknown} open */
export function registerTrackerBadges(table, open) {
  /** The sidebar's, and any that has been popped out. @type {Set<HTMLElement>} */
  const trackers = new Set();

  /** @param {HTMLElement} tracker */
  function drawHead(tracker) {
    const { view, seat } = table;
    // With the service down there may be no view, but the combat still says that it has a fight.
    const running = view ? table.running : Boolean(seat && !seat.stranded && !markOf(seat.combat)?.ended);
    const head =
      tracker.querySelector(".pk-tracker-head") ?? h("div", { class: "phasekeeper pk-tracker-head" });
    if (!head.isConnected) (tracker.querySelector(".combat-tracker-header") ?? tracker).append(head);
    const phase = view?.phase == null ? t("Open the fight") : t("Phase {phase}", { phase: view.phase });
    const label = running ? phase : t("Start with Phasekeeper");
    patch(
      head,
      (running || (game.user.isGM && game.combat)) &&
        button(label, open, { class: !running && "pk-primary" }),
    );
  }

  /** @param {Element} row */
  function drawRow(row) {
    const badge = badgeOf(
      table,
      table.seat?.combat.combatants.get(row.getAttribute("data-combatant-id") ?? ""),
    );
    row.querySelector(".pk-tracker-badge")?.remove();
    if (!badge) return;
    const looks = [badge.up && "pk-tracker-up", table.view?.order && "pk-tracker-numbered"];
    const drawn = h("span", { class: ["phasekeeper pk-tracker-badge", ...looks] }, wordsOf(badge));
    const rank = row.querySelector(".token-initiative");
    if (rank) rank.before(drawn);
    else row.append(drawn);
  }

  onHook("renderCombatTracker", (_app, element) => void trackers.add(element));
  table.watch("tracker", () => {
    for (const tracker of trackers) {
      if (!tracker.isConnected && trackers.size > 1) trackers.delete(tracker);
      drawHead(tracker);
      tracker.querySelectorAll(".combatant[data-combatant-id]").forEach(drawRow);
    }
  });
}
