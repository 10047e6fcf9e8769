/** Foundry's own answers about cells and walls, worked out apart from the module and the service. */

import { onlyKeys } from "../client/strict.js";

/** The grid starts at the corner of the padding. Even lines of types 2 and 4 start half a cell early. */
export function centreOfCell({ type, size }, { x, y }) {
  if (type === 0) return { x, y };
  if (type === 1) return { x: (Math.floor(x / size) + 0.5) * size, y: (Math.floor(y / size) + 0.5) * size };
  const [along, across] = type < 4 ? [x, y] : [y, x];
  const [pitch, radius] = [(size * Math.sqrt(3)) / 2, size / Math.sqrt(3)];
  const above = Math.floor((across - radius) / pitch);
  const [nearest] = [above, above + 1]
    .map((line) => {
      const start = (line % 2 === 0) === (type % 2 === 0) ? 0 : size / 2;
      return [start + Math.round((along - start) / size) * size, line * pitch + radius];
    })
    .sort((a, b) => Math.hypot(a[0] - along, a[1] - across) - Math.hypot(b[0] - along, b[1] - across));
  return type < 4 ? { x: nearest[0], y: nearest[1] } : { x: nearest[1], y: nearest[0] };
}

const side = (a, b, point) => Math.sign((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x));

export function testCollision(from, to, options) {
  onlyKeys("testCollision", options, ["type", "mode"]);
  return canvas.scene.walls.some(({ c, sight, door, ds, dir }) => {
    const [a, b] = [0, 2].map((place) => ({ x: c[place], y: c[place + 1] }));
    const crosses = side(a, b, from) * side(a, b, to) < 0 && side(from, to, a) * side(from, to, b) <= 0;
    return (
      crosses &&
      sight === 20 &&
      !(door && ds === 1) &&
      [true, side(a, b, from) < 0, side(a, b, from) > 0][dir]
    );
  });
}
