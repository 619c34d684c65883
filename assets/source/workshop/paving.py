"""Floors of stone, brick, boards and earth, and the light and shade that fall on them."""

from collections.abc import Callable
from functools import cache

from . import decals
from .canvas import CELL, Canvas
from .noise import chance, cloud, dither, lerp, roll
from .palette import Color, Ramp
from .plan import Plan

# Ways to divide a cell into flagstones, each as (x, y, width, height).
SLABS = (
    ((0, 0, 20, 16), (20, 0, 12, 16), (0, 16, 12, 16), (12, 16, 20, 16)),
    ((0, 0, 32, 16), (0, 16, 16, 16), (16, 16, 16, 16)),
    ((0, 0, 16, 32), (16, 0, 16, 12), (16, 12, 16, 20)),
    ((0, 0, 12, 16), (12, 0, 20, 16), (0, 16, 32, 16)),
)


@cache
def flagstones(tones: Ramp, variant: int) -> Canvas:
    out = Canvas()
    for left, top, width, height in SLABS[variant % len(SLABS)]:
        level = 2 + (chance(variant, left, top) > 0.6)
        out.rect(left, top, width, height, tones[level])
        out.bevel(left, top, width, height, tones[level + 1], tones[1])
        out.put(left + width - 1, top + height - 1, tones[0])
        out.rect(left + 2 + roll(width - 6, variant, top), top + 3 + roll(height - 6, left, variant), 2, 1, tones[1])
    return out


@cache
def herringbone(tones: Ramp, variant: int) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        phase = (x // 8 - y // 8) % 4
        joint = (x % 8 == 7 and phase != 0) or (y % 8 == 7 and phase != 3)
        brick = (x // 8 - (phase == 1)) % 4, (y // 8 - (phase == 2)) % 4
        inner = variant if max(brick) < 3 else 0  # A brick that crosses an edge is alike in every variant.
        out.put(x, y, tones[1 if joint else 3 if chance(*brick, inner) > 0.7 else 2])
    return out


@cache
def diamonds(tones: Ramp) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        reach = abs(x - 15.5) + abs(y - 15.5)
        out.put(x, y, tones[1 if reach == 16 else 3 if reach < 16 else 2])
    return out


@cache
def boards(tones: Ramp, variant: int) -> Canvas:
    """Planks that run from north to south."""
    out = Canvas()
    for left in range(0, CELL, 8):
        level = 2 + roll(2, variant, left)
        out.rect(left, 0, 7, CELL, tones[level])
        out.rect(left + 7, 0, 1, CELL, tones[0])
        out.rect(left + 2 + roll(3, left, variant), roll(18, variant, left, 1), 1, 12, tones[level - 1])
        for x in (1, 5):
            out.put(left + x, 15, tones[1])
    return out


@cache
def soil(tones: Ramp, variant: int, blades: bool = False) -> Canvas:
    """Bare ground, or grass if it has `blades`."""
    out = Canvas(fill=tones[2])
    for bit in range(13):
        x, y, color = 1 + roll(28, variant, bit), 1 + roll(28, bit, variant, 7), tones[(1, 3, 3, 1, 3, 4)[bit % 6]]
        if blades:
            out.rect(x, y, 1, 3, color)
            out.rect(x + 2, y + 1, 1, 2, color)
        else:
            out.rect(x, y, 1 + bit % 3, 1, color)
    return out


@cache
def blend(under: Canvas, over: Canvas, corners: tuple[bool, ...], verge: Color) -> Canvas:
    """`over` spreading across `under` from the marked corners (NW, NE, SW, SE)."""
    out = Canvas()
    for x, y in out.points():
        cover = lerp(lerp(corners[0], corners[1], x / 31), lerp(corners[2], corners[3], x / 31), y / 31)
        cover += (cloud(x, y, 8, 6, CELL) - 0.5) * 0.6 + (chance(x, y // 2) - 0.5) * 0.18
        out.put(x, y, over.get(x, y) if cover > 0.5 else verge if cover > 0.43 else under.get(x, y))
    return out


def lay(plan: Plan, tile: Callable[[int, int], Canvas]) -> Canvas:
    """A floor layer. Hidden cells stay empty, since they would only add tiles to the tileset."""
    out = plan.layer()
    for x, y in plan.cells(".S"):
        out.paste(tile(x, y), x * CELL, y * CELL)
    return out


def shadows(out: Canvas, plan: Plan, low: str, reach: int) -> None:
    """Cast the shadow of every solid cell but those that hold any of `low`."""
    for x, y in plan.cells(".S"):
        west, north, corner = (plan.at(x - i, y - j) not in ".S" + low for i, j in ((1, 0), (0, 1), (1, 1)))
        if west or north or corner:
            out.paste(decals.shadow(west, north, corner, reach, reach), x * CELL, y * CELL)


@cache
def pool(radius: int, color: Color) -> Canvas:
    """Light in four bands, each adding the alpha of `color`."""
    out = Canvas(radius * 2, radius * 2)
    for x, y in out.points():
        level = (1 - abs(complex(x + 0.5 - radius, y + 0.5 - radius)) / radius) * 5 + dither(x, y) * 0.6 + 0.3
        out.put(x, y, (*color[:3], color[3] * max(0, min(4, int(level)))))
    return out


def glow(out: Canvas, x: int, y: int, radius: int, color: Color) -> None:
    """Light the floor round the centre of a cell."""
    out.paste(pool(radius, color), x * CELL + 16 - radius, y * CELL + 16 - radius)
