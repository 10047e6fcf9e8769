"""The rule for cover on squares, slow and literal, in exact fractions. It shares no code with the product."""

import math
from fractions import Fraction

LEVELS = ("none", "soft", "hard", "total")
_INSETS = (Fraction(1, 20), Fraction(19, 20))


def _cross(origin, a, b):
    return (a[0] - origin[0]) * (b[1] - origin[1]) - (a[1] - origin[1]) * (b[0] - origin[0])


def _share(start, end, point):
    dx, dy = end[0] - start[0], end[1] - start[1]
    return Fraction((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy)


def meeting(start, end, wall):
    """The first and last share of the line that touch the wall, or None."""
    a, b = wall["from"], wall["to"]
    if any(
        max(start[i], end[i]) < min(a[i], b[i]) or min(start[i], end[i]) > max(a[i], b[i]) for i in (0, 1)
    ):
        return None
    before, after = _cross(a, b, start), _cross(a, b, end)
    if before * after > 0 or _cross(start, end, a) * _cross(start, end, b) > 0:
        return None
    if before != after:
        return (Fraction(before) / (before - after),) * 2
    if start == end:
        return 0, 1
    low, high = sorted((_share(start, end, a), _share(start, end, b)))
    return max(low, 0), min(high, 1)


def _clipped(shares, start, end, low, high):
    if shares is None or start == end:
        return shares if low <= start <= high else None
    first, last = sorted(Fraction(bound - start) / (end - start) for bound in (low, high))
    first, last = max(first, shares[0]), min(last, shares[1])
    return (first, last) if first <= last else None


def _in_box(shares, start, end, cell, margin):
    for axis in (0, 1):
        shares = _clipped(shares, start[axis], end[axis], cell[axis] - margin, cell[axis] + 1 + margin)
    return shares is not None


def counts_from(wall, eye):
    side = _cross(wall["from"], wall["to"], eye)
    return (
        wall.get("door") != "open" and {None: True, "left": side < 0, "right": side > 0}[wall.get("one_way")]
    )


def stops(wall):
    return wall.get("stops_movement", wall.get("kind") != "curtain")


def _is_near(wall, eye):
    a, b = wall["from"], wall["to"]
    share = min(max(_share(a, b, eye), 0), 1)
    return sum((a[i] + (b[i] - a[i]) * share - eye[i]) ** 2 for i in (0, 1)) <= wall["threshold"] ** 2


def _band(obstacle):
    return [Fraction(str(bound)) for bound in obstacle.get("height", (-99, 99))]


def _height(body):
    return Fraction(str(body.height or max(body.span)))


def _feet(body):
    return Fraction(str(body.elevation))


def _head(body):
    return _feet(body) + _height(body) * Fraction(9, 10)


def bars(wall, body):
    """Its band overlaps the upper three quarters of the body."""
    bottom, top = _band(wall)
    return stops(wall) and max(bottom, _feet(body) + _height(body) / 4) < min(
        top, _feet(body) + _height(body)
    )


def _passed_over(walls, eye, end, heights, target):
    for wall in walls:
        shares = meeting(eye, end, wall)
        if not (shares and counts_from(wall, eye) and bars(wall, target)):
            continue
        if all(heights[0] + (heights[1] - heights[0]) * share > _band(wall)[1] for share in shares):
            yield wall, shares


def _meets_a_floor(floors, eye, end, attacker, target):
    """Each floor is a rectangle here."""
    for floor in floors:
        if min(_feet(attacker), _feet(target)) < floor["elevation"] <= max(_feet(attacker), _feet(target)):
            rise = _head(target) - _head(attacker)
            share = min(max((floor["elevation"] - _head(attacker)) / rise, 0), 1) if rise else Fraction(1, 2)
            low, _, high, _ = floor["outlines"][0]
            if all(low[i] <= eye[i] + (end[i] - eye[i]) * share <= high[i] for i in (0, 1)):
                return True
    return False


def _met(walls, eye, end, heights):
    for wall in walls:
        shares = _clipped(meeting(eye, end, wall), *heights, *_band(wall))
        if shares and counts_from(wall, eye):
            yield wall, shares


def _is_walled(met, eye):
    terrain = sorted(shares for wall, shares in met if wall.get("kind") == "terrain")
    if any(terrain[i][0] > max(last for _, last in terrain[:i]) for i in range(1, len(terrain))):
        return True
    return any(
        wall.get("kind", "solid") in ("solid", "curtain")
        or ("threshold" in wall and _is_near(wall, eye) != (wall["kind"] == "proximity"))
        for wall, _ in met
    )


def _corners(walls, cell, elevation):
    centre = (cell[0] + Fraction(1, 2), cell[1] + Fraction(1, 2))
    cutting = [wall for wall in walls if not meeting(centre, centre, wall)]
    return [
        centre if _is_walled(list(_met(cutting, centre, corner, (elevation, elevation))), centre) else corner
        for corner in ((cell[0] + dx, cell[1] + dy) for dx in _INSETS for dy in _INSETS)
    ]


def _verdict(walls, props, floors, eye, end, bodies, square):
    heights = tuple(map(_head, bodies))
    met = list(_met(walls, eye, end, heights))
    if _is_walled(met, eye) or _meets_a_floor(floors, eye, end, *bodies):
        return "walled"
    met += _passed_over(walls, eye, end, heights, bodies[1])
    crossed = {
        prop["cover"]
        for prop in props
        if _in_box(_clipped((0, 1), *heights, *_band(prop)), eye, end, prop["at"], 0)
    }
    if any(stops(wall) and _in_box(shares, eye, end, square, 1) for wall, shares in met):
        crossed.add("soft")
    return "hard" if "hard" in crossed else "soft" if crossed else "clear"


def _level(verdicts):
    if verdicts.count("walled") == 4:
        return "total"
    if verdicts.count("walled") + verdicts.count("hard") >= 3:
        return "hard"
    return "none" if verdicts.count("clear") == 4 else "soft"


def _squares(body):
    return [(body.at[0] + dx, body.at[1] + dy) for dx in range(body.span[0]) for dy in range(body.span[1])]


def _join(a, b):
    return max(a, b) + min(a, b) // 2


def exact_cover(walls, props, attacker, target, floors=()):
    mine, theirs = _squares(attacker), _squares(target)
    beside = [
        prop for prop in props if min(max(abs(prop["at"][i] - t[i]) for i in (0, 1)) for t in theirs) == 1
    ]
    eyes = [eye for cell in mine for eye in _corners(walls, cell, _head(attacker))]
    levels = []
    for square in theirs:
        ends = _corners(walls, square, _head(target))
        levels += [
            _level([_verdict(walls, beside, floors, eye, end, (attacker, target), square) for end in ends])
            for eye in eyes
        ]
    level = min(levels, key=LEVELS.index)
    flat = min(_join(abs(a[0] - t[0]), abs(a[1] - t[1])) for a in mine for t in theirs)
    tops = [_feet(body) + max(_height(body), 1) - 1 for body in (attacker, target)]
    rise = math.floor(max(_feet(target) - tops[0], _feet(attacker) - tops[1], 0) + Fraction(1, 2))
    return "none" if _join(flat, rise) <= 1 and level != "total" else level


def sees(walls, source, cell):
    """From a token's centre to a square's. A wall through either, with any that carries it on, is left out."""
    eye = tuple(source.at[i] + Fraction(source.span[i], 2) for i in (0, 1))
    end = tuple(axis + Fraction(1, 2) for axis in cell)
    for start, goal in ((eye, end), (end, eye)):
        met = sorted(
            ((shares, wall) for wall in walls if (shares := meeting(start, goal, wall))), key=lambda m: m[0]
        )
        reached, walls = 0, []
        for (first, last), wall in met:
            if wall.get("door") != "open" and (first == 0 or first <= reached < last):
                reached = max(reached, last)
            else:
                walls.append(wall)
    return not _is_walled(list(_met(walls, eye, end, (_head(source), Fraction(9, 10)))), eye)
