"""Draws a map as SVG. Each kind of wall and line has its own dashes, so none is told by colour alone."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import product

from phasekeeper.engine.values import Json
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.grids import HEX_PITCH, Grid, Hexes
from phasekeeper.geometry.obstacles import Obstacle, Wall
from phasekeeper.geometry.records import USUAL_SHAPE, Cell, Point
from phasekeeper.geometry.rough import Patch

#: Pixels.
_CELL = 32
_MARGIN = 30
_TEXT_LINE = 20
_KEY_WIDTH = 150
_NARROWEST = 4 * _KEY_WIDTH

#: By the words of the key: colour, width and dashes.
_STROKES = {
    "wall": ("#22262b", 4, "none"),
    "door": ("#b45309", 8, "none"),
    "locked door": ("#7f1d1d", 8, "8 2"),
    "open door": ("#b45309", 8, "2 4"),
    "secret door": ("#86198f", 6, "10 3 2 3"),
    "window": ("#0284c7", 5, "6 3"),
    "curtain": ("#7c3aed", 3, "2 3"),
    "terrain": ("#15803d", 3, "12 2"),
    "floor's edge": ("#0f766e", 2, "12 3 2 3 2 3"),
    "rough ground": ("#c9b38c", 10, "3 3"),
    "clear line": ("#2563eb", 1.5, "none"),
    "screened line": ("#c2410c", 1.5, "7 4"),
    "walled line": ("#dc2626", 2, "2 4"),
}
_STYLE = (
    "text{font:13px sans-serif;fill:#22262b}.small{font-size:10px;text-anchor:middle}"
    ".name{paint-order:stroke;stroke:#fff;stroke-width:3px}"
    ".soft{fill:#fde68a}.hard,.total{fill:#a8a29e}.none{fill:#eee}.prop{stroke:#57534e}"
    ".rough{fill:url(#rough)}"
    ".token{fill:#bfdbfe;stroke:#1d4ed8}.hidden{fill:#fff;stroke-dasharray:3 2}"
    ".end{fill:#fef08a;fill-opacity:.6;stroke:#22262b}"
)
_HATCHING = (
    '<pattern id="rough" patternUnits="userSpaceOnUse" width="6" height="6" patternTransform="rotate(45)">'
    '<rect width="3" height="6" fill="#c9b38c" fill-opacity=".7"/></pattern>'
)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def _safe(text: str) -> str:
    return escape(_NOT_XML.sub("?", text))


def _points(points: Sequence[Sequence[float]]) -> str:
    return " ".join(f"{x * _CELL:.1f},{y * _CELL:.1f}" for x, y in points)


def _stroke(style: str, points: str, tip: str = "") -> str:
    colour, width, dashes = _STROKES[style]
    look = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<polyline points="{points}" {look}><title>{_safe(tip or style)}</title></polyline>'


def _label(point: Point, text: str, style: str = "small") -> str:
    return f'<text class="{style}" x="{point[0] * _CELL:.1f}" y="{point[1] * _CELL + 4:.1f}">{_safe(text)}</text>'


def _cell(grid: Grid, cell: Cell, style: str, tip: str) -> str:
    return f'<polygon class="{style}" points="{_points(grid.outline(cell))}"><title>{_safe(tip)}</title></polygon>'


def _style_of(wall: Wall) -> str:
    if wall.door:
        if wall.door == "open":
            return "open door"
        return "secret door" if wall.secret else "locked door" if wall.door == "locked" else "door"
    return wall.seems if wall.seems in _STROKES else "wall"


def _wall(wall: Wall) -> str:
    x0, y0, x1, y1 = wall.ends
    drawn = _stroke(_style_of(wall), _points([(x0, y0), (x1, y1)]), f"{wall.name}: {_style_of(wall)}")
    if not wall.side:
        return drawn
    # A tooth on the side that it blocks from.
    x, y, ux, uy = (x0 + x1) / 2, (y0 + y1) / 2, wall.ray[2] / 8, wall.ray[3] / 8
    tooth = [(x - ux, y - uy), (x - 2 * wall.side * uy, y + 2 * wall.side * ux), (x + ux, y + uy)]
    return f'{drawn}<polygon points="{_points(tooth)}" fill="{_STROKES[_style_of(wall)][0]}"/>'


def _patch(grid: Grid, patch: Patch) -> str:
    """Only its rim is drawn cell by cell, so that a large one makes a small file."""
    columns, rows = patch.columns, patch.rows
    left, top, right, bottom = columns[0], rows[0], columns[-1], rows[-1]
    rim = {*product((left, right), rows), *product(columns, (top, bottom))}
    ring = [(x, top) for x in columns] + [(right, y) for y in rows]
    ring += [(x, bottom) for x in columns[::-1]] + [(left, y) for y in rows[::-1]]
    shapes = [*map(grid.outline, sorted(rim)), [grid.centre(cell) for cell in ring]]
    path = "".join(f"M{_points(shape)}Z" for shape in shapes)
    tip = f"{patch.name}: costs ×{patch.cost:g}"
    return f'<path class="rough" d="{path}"><title>{_safe(tip)}</title></path>'


def _floor(floor: Json) -> Iterator[str]:
    tip = f"{floor.get('name', 'floor')}: at elevation {floor['elevation']:g}"
    for outline in floor.get("outlines", ()):
        yield _stroke("floor's edge", _points([*outline, outline[0]]), tip)


def _ruling(grid: Grid) -> str:
    """The grid as one repeating tile, so that a large map makes a small file."""
    tile: Point = (1, 1)
    if isinstance(grid, Hexes):
        tile = (2 * HEX_PITCH, 1) if grid.columns else (1, 2 * HEX_PITCH)
    cells = [(x, y) for x in range(-1, 3) for y in range(-1, 3) if grid.family != "gridless"]
    outlines = "".join(f'<polygon points="{_points(grid.outline(cell))}"/>' for cell in cells)
    return (
        f'<pattern id="cells" patternUnits="userSpaceOnUse" width="{tile[0] * _CELL}" height="{tile[1] * _CELL}">'
        f'<g fill="none" stroke="#d6d3d1">{outlines}</g></pattern>'
    )


def _numbers(grid: Grid, size: Sequence[int]) -> Iterator[str]:
    for x in range(size[0]):
        yield _label((grid.centre((x, 1))[0], -0.4), str(x))
    for y in range(size[1]):
        yield _label((-0.45, grid.centre((1, y))[1]), str(y))


def _tokens(grid: Grid, tokens: Sequence[Json]) -> Iterator[str]:
    for token in tokens:
        cells = grid.cells(tuple(token["at"]), tuple(token["span"]), token.get("shape", USUAL_SHAPE))
        style = "token hidden" if token["hidden"] else "token"
        # Without a grid, a token can stand between squares.
        yield f'<g transform="translate({_points([token.get("offset", (0, 0))])})">'
        yield from (_cell(grid, cell, style, token["name"]) for cell in cells)
        initials = "".join(word[0] for word in token["name"].split() if word[0].isalnum())[:3]
        yield _label(grid.centre(cells[0]), initials) + "</g>"


def _shot(grid: Grid, measure: Json) -> Iterator[str]:
    for key, letter, tip in (("from", "A", "attacker"), ("to", "T", "target")):
        cell = (measure[key][0], measure[key][1])
        yield _cell(grid, cell, "end", tip)
        yield _label(grid.centre(cell), letter, "small name")
    for line in measure["lines"]:
        yield _stroke(f"{line['verdict']} line", _points([line["from"], line["to"]]))


def _key(styles: Sequence[str], columns: int) -> Iterator[str]:
    for place, style in enumerate(styles):
        x, y = place % columns * _KEY_WIDTH, place // columns * _TEXT_LINE
        yield _stroke(style, f"{x},{y} {x + 36},{y}")
        yield f'<text x="{x + 44}" y="{y + 4}">{style}</text>'


def picture(
    ground: BattleMap,
    tokens: Sequence[Json],
    measure: Json | None,
    captions: Sequence[str],
    elevation: float | None,
    level: str | None,
) -> str:
    """With an `elevation` or a `level`, only what stands there is drawn."""
    grid, size = ground.grid, ground.layout.size or (1, 1)

    def shown(obstacle: Obstacle) -> bool:
        return obstacle.is_on(level) if elevation is None else obstacle.stands_at(elevation, level)

    last = [(x, y) for x in range(size[0])[-2:] for y in range(size[1])[-2:]]
    corners = [corner for cell in last for corner in grid.outline(cell)]
    right, bottom = (max(corner[axis] for corner in corners) for axis in (0, 1))
    walls = sorted(filter(shown, ground.layout.walls.in_box(0, 0, right, bottom)), key=lambda wall: wall.name)
    inside = [
        f'<rect width="{right * _CELL:.1f}" height="{bottom * _CELL:.1f}" fill="url(#cells)" stroke="#999"/>'
    ]
    patches = [
        patch
        for patch in ground.layout.rough.patches
        if (patch.is_on(level) if elevation is None else patch.slows(elevation, level))
    ]
    edges = [edge for slab in ground.layout.slabs for edge in _floor(dict(slab.data))]
    inside += [*(_patch(grid, patch) for patch in patches), *edges]
    for prop in filter(shown, ground.layout.all_props()):
        inside += [
            _cell(grid, prop.at, f"prop {prop.cover}", prop.name),
            _label(grid.centre(prop.at), str(prop.cover)),
        ]
    inside += [*_tokens(grid, tokens), *map(_wall, walls), *(_shot(grid, measure) if measure else ())]

    used = {*map(_style_of, walls), *(f"{line['verdict']} line" for line in (measure or {}).get("lines", ()))}
    used |= {style for style, drawn in (("rough ground", patches), ("floor's edge", edges)) if drawn}
    styles = [style for style in _STROKES if style in used]
    inner_width = max(round(right * _CELL), _NARROWEST)
    columns = inner_width // _KEY_WIDTH
    top = _TEXT_LINE * (len(captions) - (-len(styles) // columns)) + _MARGIN + 12
    width, height = inner_width + 2 * _MARGIN, top + round(bottom * _CELL) + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        f"<title>{_safe(captions[0])}</title><style>{_STYLE}</style>",
        f'<defs>{_ruling(grid)}{_HATCHING}<clipPath id="edge">',
        f'<rect x="-4" y="-4" width="{right * _CELL + 8:.1f}" height="{bottom * _CELL + 8:.1f}"/></clipPath></defs>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        *(
            f'<text x="{_MARGIN}" y="{_TEXT_LINE * (row + 1)}">{_safe(caption)}</text>'
            for row, caption in enumerate(captions)
        ),
        f'<g transform="translate({_MARGIN} {_TEXT_LINE * (len(captions) + 1)})">',
        *_key(styles, columns),
        f'</g><g transform="translate({_MARGIN} {top})">',
        *_numbers(grid, size),
        '<g clip-path="url(#edge)">',
        *inside,
        "</g></g></svg>\n",
    ]
    return "\n".join(parts)
