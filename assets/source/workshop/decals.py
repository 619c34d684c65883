"""Flat marks for the detail layer."""

import math
from functools import cache

from .canvas import CELL, Canvas
from .noise import chance, cloud, dither, roll
from .palette import CLEAR, INK, MOSS, RUST, STEEL, Color, fade
from .plan import Plan


def crack(seed: int) -> Canvas:
    out = Canvas()
    x, y = 3, 8 + roll(14, seed)
    for step in range(6):
        nx, ny = x + 2 + roll(4, seed, step), min(27, max(4, y - 4 + roll(9, step, seed, 1)))
        out.line((x, y), (nx, ny), INK)
        if step == 2:
            out.line((nx, ny), (nx + 3, ny + (6 if ny < 16 else -6)), INK)
        x, y = nx, ny
    return out.silhouette(fade(INK, 95))


def stain(seed: int, color: Color) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        if math.hypot(x - 16, (y - 16) * 1.5) < 2 + 14 * cloud(x, y, 6, seed):
            out.put(x, y, color)
    return out


def grass(seed: int) -> Canvas:
    out = Canvas()
    for tuft in range(4):
        x, y = 5 + roll(22, seed, tuft), 8 + roll(21, tuft, seed, 2)
        out.oval(x + 0.5, y + 0.5, 4, 1.5, MOSS[0])
        for lean in (-2, 0, 2):
            height = 2 + roll(3, seed, tuft, lean) + (lean == 0)
            out.line((x + lean // 2, y), (x + lean * 1.5, y - height), MOSS[1 + (lean <= 0)])
        out.put(x, y - 4, MOSS[3])
    return out


def litter(seed: int) -> Canvas:
    out = Canvas()
    for bit in range(4):
        x, y, length = 2 + roll(24, seed, bit, 3), 2 + roll(26, seed, bit, 4), 2 + roll(3, bit, seed)
        out.rect(x, y + 1, length, 1, fade(INK, 90))
        out.rect(x, y, length, 1, fade(RUST[2] if bit % 2 else STEEL[3], 130))
    return out


def scatter(out: Canvas, plan: Plan, marks: list[Canvas], density: float, seed: int) -> None:
    for x, y in plan.cells(".S"):
        if chance(x, y, seed) < density:
            out.paste(marks[roll(len(marks), seed, x, y)], x * CELL, y * CELL)


def worn(out: Canvas, x: int, y: int, color: Color) -> None:
    """One pixel of flaking paint."""
    if cloud(x, y, 4, 21, CELL) * 0.7 + chance(x % CELL, y % CELL) * 0.3 > 0.3:
        out.put(x, y, color)


def hazard(out: Canvas, left: int, top: int, width: int, height: int, color: Color) -> None:
    for y in range(top, top + height):
        for x in range(left, left + width):
            worn(out, x, y, color if (x + y) % 16 < 8 else fade(INK, 70))


def ring(out: Canvas, cx: int, cy: int, radius: int, width: int, color: Color, dashes: int = 0) -> None:
    for y in range(cy - radius, cy + radius):
        for x in range(cx - radius, cx + radius):
            dx, dy = x + 0.5 - cx, y + 0.5 - cy
            if radius - width < math.hypot(dx, dy) <= radius:
                if (math.atan2(dy, dx) / math.tau * dashes + 0.3) % 1 < 0.6:
                    worn(out, x, y, color)


def light(out: Canvas, cx: int, cy: int, radius: int, color: Color) -> None:
    """A pool of light in three dithered bands, each adding the alpha of `color`."""
    for y in range(cy - radius, cy + radius):
        for x in range(cx - radius, cx + radius):
            level = (1 - math.hypot(x + 0.5 - cx, y + 0.5 - cy) / radius) * 4 + dither(x, y) * 0.5 + 0.5
            out.put(x, y, fade(color, color[3] * max(0, min(3, int(level)))))


@cache
def shadow(west: bool, north: bool, corner: bool, dx: int, dy: int) -> Canvas:
    """The shadow on a cell from solid cells to its west, north and north-west."""
    out = Canvas()
    for x, y in out.points():
        below = x * dy < y * dx
        if (west and x < dx and below) or (north and y < dy and not below) or (corner and x < dx and y < dy):
            out.put(x, y, fade(INK, 105))
    return out


def shadows(out: Canvas, plan: Plan, dx: int, dy: int) -> None:
    """Cast every solid cell's shadow by (dx, dy) pixels, to the south-east."""
    for col, row in plan.cells(".S"):
        west, north, corner = (plan.solid(col - i, row - j) for i, j in ((1, 0), (0, 1), (1, 1)))
        out.paste(shadow(west, north, corner, dx, dy), col * CELL, row * CELL)


def trim(out: Canvas, plan: Plan) -> None:
    """Clear what the walls hide, which would only add tiles to the tileset."""
    for col, row in plan.cells():
        if plan.solid(col, row):
            for x, y in Canvas().points():
                out.replace(col * CELL + x, row * CELL + y, CLEAR)
