/** The scene controls, the token HUD and the keyboard. */

import { Hooks } from "../client/hooks.js";
import { onlyKeys, strict } from "../client/strict.js";
import { undoHistory } from "../client/viewing.js";
import { ActorSheet, windows } from "./applications.js";
import { targetHovered } from "./canvas.js";
import { make, press } from "./markup.js";
import { addToCombat } from "./sidebar.js";

export const toolbar = make("menu", { id: "scene-controls" });
export const hud = make("form", { id: "token-hud", hidden: true });

export const controls = strict("ui.controls", {
  async render({ reset }) {
    if (!reset) return;
    const tools = { select: { name: "select", title: "Select Tokens", order: 0, onChange() {} } };
    Hooks.callAll("getSceneControlButtons", strict("controls", { tokens: { name: "tokens", tools } }));
    const buttons = Object.entries(tools).map(([key, tool]) => {
      onlyKeys("tool", tool, ["name", "title", "icon", "order", "button", "visible", "onChange"]);
      if (key !== tool.name) throw new Error(`The tool ${tool.name} is kept under ${key}`);
      return (
        tool.visible !== false &&
        press(tool.title.slice(0, 2), (event) => tool.onChange(event, true), { ariaLabel: tool.title })
      );
    });
    toolbar.replaceChildren(...buttons.filter(Boolean));
  },
});

export function showHud(token) {
  hud.hidden = !token;
  if (!token) return;
  const { x, y } = canvas.clientCoordinatesFromCanvas(token.document._source);
  Object.assign(hud.style, { left: `${x - 34}px`, top: `${y}px` });
  const own = [
    press("⚔", () => addToCombat(canvas.tokens.controlled), { ariaLabel: "Toggle Combat State" }),
    // Its row in the tracker is hidden or shown apart from this.
    press("◐", () => token.document.update({ hidden: !token.document.hidden }), {
      ariaLabel: "Toggle Visibility State",
    }),
    press("☠", () => token.document.actor.toggleStatusEffect("dead"), { ariaLabel: "Toggle Dead" }),
    press("▤", () => new ActorSheet(token.document.actor, token.document.name).render({ force: true }), {
      ariaLabel: "Open Sheet",
    }),
  ];
  const statuses = Object.values(CONFIG.statusEffects)
    .filter(({ id }) => id !== "dead" && token.document.actor)
    .map(({ id, name = id }) =>
      press(name.slice(0, 2), () => token.document.actor.toggleStatusEffect(id), { ariaLabel: `Status: ${name}` }),
    );
  const palette = make("div", { className: "status-effects", hidden: true }, statuses);
  const assign = press("✚", () => (palette.hidden = !palette.hidden), { ariaLabel: "Assign Status Effects" });
  hud.replaceChildren(
    make("div", { className: "col left" }),
    make("div", { className: "col right" }, game.user.isGM && own, assign),
    palette,
  );
  // Twice, as for a HUD that is drawn again in part.
  for (let time = 0; time < 2; time++)
    Hooks.callAll("renderTokenHUD", strict("TokenHUD", { object: token }), hud, {}, {});
}

export const PRECEDENCE = { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 };
const core = (key, act, modifiers = []) => ({
  editable: [{ key, modifiers }],
  precedence: PRECEDENCE.NORMAL,
  onDown: () => (act(), true),
});
const bindings = [
  core("KeyT", targetHovered),
  core("Escape", () => windows.forEach((window) => window.close())),
  core("KeyZ", () => undoHistory(), ["Control"]),
  core(
    "Delete",
    () => game.user.isGM && canvas.tokens.controlled.forEach(({ document }) => document.delete()),
  ),
  // A window never gets these unless it keeps them. Tab cycles through tokens.
  core("Tab", () => {}),
  core("Space", () => game.user.isGM && game.togglePause()),
];

export const keybindings = strict("game.keybindings", {
  register(_scope, _action, binding) {
    if (game.ready) throw new Error("Register keybindings in init");
    onlyKeys("keybinding", binding, ["name", "hint", "editable", "onDown", "restricted", "precedence"]);
    bindings.push({ precedence: PRECEDENCE.NORMAL, ...binding });
  },
});

addEventListener("keydown", (event) => {
  if (document.activeElement.matches("input, select, textarea, form button")) return;
  const held = Object.entries({ Alt: event.altKey, Control: event.ctrlKey, Shift: event.shiftKey }).filter(
    ([, down]) => down,
  );
  const matches = ({ key, modifiers = [] }) =>
    key === event.code && String(modifiers.toSorted()) === String(held.map(([name]) => name));
  const candidates = bindings
    .filter(({ editable }) => editable.some(matches))
    .sort((a, b) => a.precedence - b.precedence);
  if (candidates.some(({ onDown }) => onDown({ event }))) event.preventDefault();
});
