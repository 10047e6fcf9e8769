/** The PIXI 7 calls that overlays may use, drawn on a 2D canvas. Whatever has been destroyed throws when used. */

import { onlyKeys, strict } from "../client/strict.js";

const ruler = document.createElement("canvas").getContext("2d");
/** Fires `change` whenever the picture is out of date. */
export const display = new EventTarget();
export const invalidate = () => display.dispatchEvent(new Event("change"));

function numbers(...values) {
  if (!values.every(Number.isFinite)) throw new Error(`PIXI wants numbers, not ${values}`);
  return values;
}

const css = (color, alpha) => `rgb(${color >> 16} ${(color >> 8) & 255} ${color & 255} / ${alpha})`;

export class Container {
  children = [];
  parent = null;
  destroyed = false;
  zIndex = 0;
  eventMode = "auto";
  _at = [0, 0];

  constructor() {
    return strict(`PIXI.${new.target.name}`, this);
  }

  _touch() {
    if (this.destroyed) throw new Error("This display object has been destroyed");
    invalidate();
    return this;
  }

  get position() {
    return { set: (x, y) => void (this._touch()._at = numbers(x, y)) };
  }

  addChild(child) {
    this._touch().children.push(child);
    child.parent = this;
    return child;
  }

  destroy({ children = false } = {}) {
    this._touch();
    if (children) for (const child of [...this.children]) child.destroy({ children });
    if (this.parent) this.parent.children = this.parent.children.filter((other) => other !== this);
    this.parent = null;
    this.destroyed = true;
  }

  _paint(pen) {
    pen.save();
    pen.translate(...this._at);
    this._draw(pen);
    for (const child of this.children.toSorted((a, b) => a.zIndex - b.zIndex)) child._paint(pen);
    pen.restore();
  }

  _draw(_pen) {}

  /** Itself and all that is in it, for tests. */
  _all() {
    return [this, ...this.children.flatMap((child) => child._all())];
  }
}

export class Graphics extends Container {
  _shapes = [];
  _fill = null;
  _line = null;

  beginFill(color, alpha) {
    this._fill = css(...numbers(color, alpha));
    return this._touch();
  }

  endFill() {
    this._fill = null;
    return this._touch();
  }

  lineStyle(width, color, alpha) {
    this._line = { width: numbers(width)[0], color: css(...numbers(color, alpha)) };
    return this._touch();
  }

  _add(shape, trace) {
    const path = new Path2D();
    this._shapes.push({ shape, path, fill: this._fill, line: this._line });
    trace(path);
    return this._touch();
  }

  moveTo(x, y) {
    return this._add("line", (path) => path.moveTo(...numbers(x, y)));
  }

  lineTo(x, y) {
    this._shapes.at(-1).path.lineTo(...numbers(x, y));
    return this._touch();
  }

  drawPolygon(points) {
    return this._add("polygon", (path) => {
      for (let place = 0; place < points.length; place += 2)
        path.lineTo(...numbers(points[place], points[place + 1]));
      path.closePath();
    });
  }

  drawRoundedRect(...box) {
    return this._add("box", (path) => path.roundRect(...numbers(...box)));
  }

  _draw(pen) {
    for (const { path, fill, line } of this._shapes) {
      if (fill) Object.assign(pen, { fillStyle: fill }).fill(path);
      if (line) Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width }).stroke(path);
    }
  }
}

export class Text extends Container {
  _share = 0;
  anchor = { set: (share) => void (this._share = share) };

  constructor(text, style) {
    super();
    onlyKeys("TextStyle", style, [
      "fontFamily",
      "fontSize",
      "fontWeight",
      "fill",
      "stroke",
      "strokeThickness",
      "lineJoin",
    ]);
    Object.assign(this, {
      text,
      _style: style,
      _font: `${style.fontWeight} ${style.fontSize}px ${style.fontFamily}`,
    });
  }

  get width() {
    ruler.font = this._font;
    return ruler.measureText(this.text).width + this._style.strokeThickness;
  }

  _draw(pen) {
    const { fill, stroke, strokeThickness, lineJoin } = this._style;
    const centred =
      this._share === 0.5 ? { textAlign: "center", textBaseline: "middle" } : { textBaseline: "top" };
    Object.assign(
      pen,
      { font: this._font, fillStyle: fill, strokeStyle: stroke, lineWidth: strokeThickness, lineJoin },
      centred,
    );
    pen.strokeText(this.text, 0, 0);
    pen.fillText(this.text, 0, 0);
  }
}
