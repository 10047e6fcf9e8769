/** The canvas: the active scene, with tokens that can be selected, dragged, targeted and right-clicked. */

import { Hooks } from "../client/hooks.js";
import { onlyKeys, strict } from "../client/strict.js";
import { layers, viewedScene } from "../client/viewing.js";
import { centreOfCell } from "./geometry.js";
import { make } from "./markup.js";
import { Container, display, invalidate } from "./pixi.js";

/** The room that the controls and the dock take, and on the right the sidebar and one window. */
const MARGINS = { left: 64, right: 764, top: 150, bottom: 20 };
const REPAINT_MS = 200;
const DISPOSITIONS = { 1: "#2f6fb3", 0: "#94690e", "-1": "#b4452f", "-2": "#7753ad" };

const view = make("canvas", { id: "board" });
let camera = { x: 0, y: 0, scale: 1 };
let hovered = null;
let controlled = [];

/** All that has floated in this browser, as `[text, x, y]`. */
export const floated = [];
const FLOAT_MS = 2000;

class Interface extends Container {
  async createScrollingText({ x, y }, text, look) {
    onlyKeys("scrolling text", look, ["fill", "fontSize", "stroke", "strokeThickness", "duration", "distance"]);
    floated.push([text, x, y]);
    const drawn = this.addChild(new Container());
    drawn.zIndex = 1000;
    drawn._draw = (pen) => {
      Object.assign(pen, { font: `bold ${look.fontSize}px sans-serif`, textAlign: "center", fillStyle: look.fill });
      Object.assign(pen, { strokeStyle: "#000", lineWidth: look.strokeThickness }).strokeText(text, x, y - 120);
      pen.fillText(text, x, y - 120);
    };
    await new Promise((resolve) => setTimeout(resolve, FLOAT_MS));
    if (!drawn.destroyed) drawn.destroy({ children: true });
  }
}

/** The layer of tokens, among the interface's other children. */
class Tokens extends Container {
  zIndex = 200;

  _draw(pen) {
    for (const token of canvas.tokens.placeables.filter((each) => each.isVisible)) paintToken(pen, token);
  }
}

export const canvas = strict("canvas", {
  ready: false,
  scene: null,
  interface: null,
  app: strict("canvas.app", { view }),
  _draw: () => drawScene(),
  /** Brings a place to the middle of the room that the map has. */
  async animatePan({ x, y }) {
    const { left, right, top, bottom } = MARGINS;
    const middle = { x: (innerWidth + left - right) / 2, y: (innerHeight + top - bottom) / 2 };
    camera = { ...camera, x: middle.x - x * camera.scale, y: middle.y - y * camera.scale };
    invalidate();
  },
  walls: strict("canvas.walls", layers.walls),
  canvasCoordinatesFromClient: ({ x, y }) => ({
    x: (x - camera.x) / camera.scale,
    y: (y - camera.y) / camera.scale,
  }),
  clientCoordinatesFromCanvas: ({ x, y }) => ({
    x: x * camera.scale + camera.x,
    y: y * camera.scale + camera.y,
  }),
  tokens: strict("canvas.tokens", {
    history: layers.tokens.history,
    get placeables() {
      return canvas.scene.tokens.map(placeableOf);
    },
    get controlled() {
      return controlled.filter(({ id }) => canvas.scene.tokens.has(id));
    },
    /** One hook for each token that changes, those released first. */
    setTargets(ids) {
      const { targets } = game.user;
      for (const token of [...targets].filter(({ id }) => !ids.includes(id))) {
        targets.delete(token);
        Hooks.callAll("targetToken", game.user, token, false);
      }
      for (const token of this.placeables.filter((each) => ids.includes(each.id) && !targets.has(each))) {
        targets.add(token);
        Hooks.callAll("targetToken", game.user, token, true);
      }
      invalidate();
    },
  }),
});

function placeableOf(document) {
  const token = document._placeable;
  if ("_inside" in token) return token;
  token._inside = new Container();
  token.addChild = (child) => token._inside.addChild(child);
  const middle = (axis) => document._source[axis] + token.w / 2;
  Object.defineProperty(token, "center", { get: () => ({ x: middle("x"), y: middle("y") }) });
  return Object.defineProperty(token, "w", { get: () => document.width * document.parent.grid.size });
}

const icons = new Map();

function iconOf(id) {
  if (!id.startsWith("phasekeeper-")) return null;
  // In Foundry the effect itself carries its picture to every browser.
  const src = Object.values(CONFIG.statusEffects).find((effect) => effect.id === id)?.img;
  if (src && !icons.has(id)) icons.set(id, make("img", { src, onload: invalidate }));
  return icons.get(id);
}

function paintToken(pen, token) {
  const { x, y, name, hidden, disposition } = token.document._source;
  const radius = token.w / 2;
  const down = token.document.actor?.statuses.has("dead");
  const ring = (share, strokeStyle) => {
    Object.assign(pen, { strokeStyle, lineWidth: radius / 8 }).beginPath();
    pen.arc(radius, radius, radius * share, 0, 2 * Math.PI);
    pen.stroke();
  };
  pen.save();
  pen.translate(x, y);
  Object.assign(pen, { globalAlpha: hidden ? 0.5 : 1, fillStyle: down ? "#555" : DISPOSITIONS[disposition] });
  ring(0.85, controlled.includes(token) ? "#ff9829" : "#111");
  pen.fill();
  Object.assign(pen, {
    fillStyle: "#fff",
    font: `${radius * 0.7}px sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  pen.fillText(name[0] + (/\d*$/.exec(name)[0] || name[1]), radius, radius * 1.1);
  if (game.user.targets.has(token)) ring(1.1, "#ff4040");
  const bar = token.document.isOwner && token.document.actor?.system[token.document.bar1.attribute];
  if (bar) {
    Object.assign(pen, { fillStyle: "#111" }).fillRect(0, token.w * 0.9, token.w, token.w / 10);
    Object.assign(pen, { fillStyle: "#5c5" }).fillRect(
      0,
      token.w * 0.9,
      (token.w * bar.value) / bar.max,
      token.w / 10,
    );
  }
  for (const [place, id] of [...(token.document.actor?.statuses ?? [])].entries()) {
    const [side, icon] = [token.w / 3, iconOf(id)];
    if (icon?.complete) pen.drawImage(icon, 0, place * side, side, side);
    else if (id !== "dead") pen.fillText(id[0], side / 2, (place + 0.5) * side);
  }
  token._inside._paint(pen);
  pen.restore();
}

export function paint() {
  if (!canvas.ready) return;
  const pen = Object.assign(view, { width: innerWidth, height: innerHeight }).getContext("2d");
  const { sceneX, sceneY, sceneWidth, sceneHeight, size } = canvas.scene.dimensions;
  pen.setTransform(camera.scale, 0, 0, camera.scale, camera.x, camera.y);
  Object.assign(pen, { fillStyle: "#8a7d66", strokeStyle: "#0002", lineWidth: 2 });
  pen.fillRect(sceneX, sceneY, sceneWidth, sceneHeight);
  if (canvas.scene.grid.type === 1) {
    for (let x = 0; x < sceneWidth; x += size) pen.strokeRect(sceneX + x, sceneY, size, sceneHeight);
    for (let y = 0; y < sceneHeight; y += size) pen.strokeRect(sceneX, sceneY + y, sceneWidth, size);
  }
  for (const { c, door, ds } of canvas.scene.walls) {
    Object.assign(pen, { lineWidth: size / 8, strokeStyle: door ? (ds === 1 ? "#6c6" : "#66e") : "#2b2118" });
    pen.stroke(new Path2D(`M${c.join(" ")}`));
  }
  canvas.interface._paint(pen);
}

/** As when a scene is viewed: whatever was on the canvas is destroyed. */
export function drawScene() {
  const scene = viewedScene();
  if (!scene) return;
  canvas.interface?.destroy({ children: true });
  for (const token of scene.tokens.map(placeableOf)) {
    token._inside.destroy({ children: true });
    token._inside = new Container();
  }
  Object.getPrototypeOf(scene.grid).getCenterPoint ??= function (point) {
    return centreOfCell(this, point);
  };
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const { left, right, top, bottom } = MARGINS;
  const scale = Math.min(
    (innerWidth - left - right) / sceneWidth,
    (innerHeight - top - bottom) / sceneHeight,
  );
  camera = { scale, x: left - sceneX * scale, y: top - sceneY * scale };
  controlled = [];
  game.user.targets.clear();
  Object.assign(canvas, { ready: true, scene, interface: new Interface() });
  if (game.release.generation >= 14)
    canvas.level = scene._source.levels?.[0] && { id: scene._source.levels[0]._id };
  canvas.interface.addChild(new Tokens());
  Hooks.callAll("canvasReady", canvas);
}

function pointOf(event) {
  return canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY });
}

function tokenAt(event) {
  const { x, y } = pointOf(event);
  return canvas.tokens.placeables.findLast(({ document: { _source: at }, w, isVisible }) => {
    return isVisible && x >= at.x && x < at.x + w && y >= at.y && y < at.y + w;
  });
}

/** Walls stop a drag, as they do in Foundry. */
function drop(token, from, to) {
  const { size } = canvas.scene.grid;
  const [x, y] = ["x", "y"].map(
    (axis) => token.document._source[axis] + Math.round((to[axis] - from[axis]) / size) * size,
  );
  if (x !== token.document._source.x || y !== token.document._source.y)
    token.document.move([{ x, y }], { method: "dragging" });
}

/** @param {(token: object | null) => void} showHud */
export function listenToMouse(showHud) {
  view.addEventListener("pointermove", (event) => (hovered = tokenAt(event)));
  view.addEventListener("pointerleave", () => (hovered = null));
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  view.addEventListener("pointerdown", (event) => {
    // The focus stays where it was, which is the worse case for keybindings.
    event.preventDefault();
    const token = tokenAt(event);
    const own = token?.document.isOwner ? token : null;
    if (!controlled.includes(own))
      controlled = [...(event.shiftKey ? controlled : []), ...(own ? [own] : [])];
    showHud(event.button === 2 ? own : null);
    invalidate();
    if (own && event.button === 0)
      addEventListener("pointerup", (up) => drop(own, pointOf(event), pointOf(up)), { once: true });
  });
  let timer = null;
  display.addEventListener("change", () => {
    // Painting is slow with no graphics card, so a test asks for it when it wants a picture.
    if (navigator.webdriver) return;
    timer ??= setTimeout(() => {
      timer = null;
      paint();
    }, REPAINT_MS);
  });
  for (const hook of ["updateWall", "updateActor", "createToken", "deleteToken"]) Hooks.on(hook, invalidate);
  Hooks.on("updateToken", (token, changed) => {
    Hooks.callAll("refreshToken", placeableOf(token), { refreshSize: "width" in changed });
    invalidate();
  });
  Hooks.on("updateScene", (scene, changed) => {
    if (changed.active) scene.view();
    else if (["grid", "padding", "width", "height"].some((key) => key in changed)) drawScene();
  });
  return view;
}

/** As when an actor is dragged onto the map. It lands on the first free square of the second row. */
export function placeToken(actor) {
  const { sceneX, sceneY, size } = canvas.scene.dimensions;
  const at = { x: sceneX + size, y: sceneY + size };
  while (canvas.scene.tokens.some(({ _source: { x, y } }) => x === at.x && y === at.y)) at.x += size;
  const linked = actor.hasPlayerOwner;
  const token = {
    ...at,
    name: actor.name,
    actorId: actor.id,
    actorLink: linked,
    disposition: linked ? 1 : -1,
  };
  return canvas.scene.createEmbeddedDocuments("Token", [
    { ...token, texture: { src: actor.img }, bar1: { attribute: "health" } },
  ]);
}

export function targetHovered() {
  canvas.tokens.setTargets(hovered && !game.user.targets.has(hovered) ? [hovered.id] : []);
}
