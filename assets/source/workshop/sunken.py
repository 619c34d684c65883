"""Solid cells that lie below the floor, behind a parapet: water, and the streets between roofs."""

from collections.abc import Callable
from functools import cache

from . import biome, walls
from .canvas import CELL, Canvas
from .palette import INK, Color, Ramp
from .plan import Plan

RIM = 8  # The parapet's width in pixels.


@cache
def parapet(near: biome.Near, tones: Ramp) -> Canvas:
    """The parapet along each open side, with a low face where the floor lies to the south.

    A sixth tone, if there is one, runs along it as a strip of light.
    """
    out = Canvas()
    for x, y in out.points():
        depth = biome.inset(near, x + 0.5, y + 0.5, 5)
        if biome.inset(near, x + 0.5, y + 0.5, 0) < 1 or RIM - 1 < depth < RIM:
            out.put(x, y, INK)
        elif depth < 0.1:
            out.put(x, y, tones[0 if x % 8 in (3, 4) else 1])
        elif len(tones) > 5 and 3 < depth < 5:
            out.put(x, y, tones[5])
        elif depth < RIM:
            out.put(x, y, tones[4 if depth < 2 else 2 if depth > RIM - 2 or 12 in (x % 16, y % 32) else 3])
    return out


def paint(out: Canvas, plan: Plan, kind: str, flush: str, below: Callable[[int, int, int], Color]) -> None:
    """`below` gives a pixel's colour from its position and how far south it is of the nearest other cell.

    Cells that hold any of `flush` rise straight from the depths, with no parapet before them.
    """
    for col, row in plan.cells(kind):
        above = next((i for i in range(3) if plan.at(col, row - i - 1) not in kind + " "), 9)
        start = above * CELL - (0 if plan.at(col, row - above - 1) in flush else RIM)
        for x, y in Canvas().points():
            out.put(col * CELL + x, row * CELL + y, below(col * CELL + x, row * CELL + y, start + y))


def fence(out: Canvas, plan: Plan, kind: str, flush: str, tones: Ramp) -> None:
    for x, y in plan.cells(kind):
        near = walls.shape({(dx, dy) for dx, dy in walls.AROUND if plan.at(x + dx, y + dy) in kind + flush + " "})
        out.paste(parapet(near, tones), x * CELL, y * CELL)
