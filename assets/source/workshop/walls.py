"""Wall tiles that join with their eight neighbours. A theme supplies the colours."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

from .canvas import CELL, Canvas
from .noise import roll
from .palette import INK, Color
from .plan import Cell, Plan

FACE = 12
AROUND = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)


class Theme(NamedTuple):
    top: Callable[[int, int, int, bool, int], Color]  # x, y, distance from the edge, lit edge, variant
    face: Callable[[int], Canvas]  # variant
    variants: int
    side_rim: int = 0  # Extra rim width on the west and east edges.


@cache
def tile(theme: Theme, joined: frozenset[Cell], variant: int) -> Canvas:
    """The tile for a cell whose wall neighbours are at the `joined` offsets."""
    # The top surface ends at each open cell and at the front face just north of that cell.
    gaps = [(dx * CELL, dy * CELL - FACE, dx * CELL + CELL - 1, dy * CELL + CELL - 1)
            for dx, dy in AROUND if (dx, dy) not in joined]
    out = Canvas()
    for x, y in out.points():
        depth, lit = FACE, False
        for left, top, right, bottom in gaps:
            across, down = max(left - x, x - right), max(top - y, y - bottom)
            if across > 3:
                across = max(3, across - theme.side_rim)
            if max(across, down) < depth:
                depth, lit = max(across, down), x > right if across > down else y > bottom
        out.put(x, y, INK if depth <= 1 else theme.top(x, y, depth, lit, variant))
    if (0, 1) not in joined:
        out.paste(theme.face(variant), 0, CELL - FACE)
        out.rect(0, CELL - 1, CELL, 1, INK)
        for x, side in ((0, -1), (CELL - 1, 1)):
            if (side, 0) not in joined:
                out.rect(x, CELL - FACE, 1, FACE, INK)
    return out


def shape(neighbours: set[Cell]) -> frozenset[Cell]:
    """Drop the diagonal neighbours that cannot change the tile, leaving one of 47 shapes."""
    return frozenset((dx, dy) for dx, dy in neighbours
                     if not (dx and dy) or {(dx, 0), (0, dy)} <= neighbours)


def kit(theme: Theme) -> list[Canvas]:
    shapes = {shape({cell for cell, used in zip(AROUND, mask) if used})
              for mask in product((False, True), repeat=8)}
    return [tile(theme, joined, 0) for joined in sorted(shapes, key=sorted)]


def fitted(plan: Plan, theme: Theme, x: int, y: int, joins: str) -> Canvas:
    """The tile for a cell, joined to the neighbours that hold any of `joins`; a space is the map's outside."""
    joined = shape({(dx, dy) for dx, dy in AROUND if plan.at(x + dx, y + dy) in joins})
    return tile(theme, joined, roll(theme.variants, x, y))


def paint(plan: Plan, theme: Theme, kind: str = "#") -> Canvas:
    out = plan.layer()
    for x, y in plan.cells(kind):
        out.paste(fitted(plan, theme, x, y, kind), x * CELL, y * CELL)
    return out
