"""Stonework, cloth and plants that the castle, the canal town and the temple share."""

import math
from functools import cache

from .canvas import CELL, Canvas
from .noise import chance, roll
from .palette import FIRE, INK, STEEL, WOOD, Color, Ramp, fade, ramp
from .props import box

LEAF = ramp("0e2420 17402c 246034 3c8a3c 70b848 b4dc70")
LINEN = ramp("5a4c50 8c7c74 c4b49c e4d8bc f8f0dc")


def courses(width: int, height: int, tones: Ramp, seed: int) -> Canvas:
    """The face of a wall of coursed blocks."""
    out = Canvas(width, height, tones[0])
    for top in range(0, height, 4):
        for left in range(-(top // 4 % 2) * 4, width, 8):
            inner = seed if 0 <= left < width - 7 else 0
            out.rect(left, top + 1, 7, 3, tones[1 + (chance(left % CELL, top, inner) > 0.62 + top * 0.02)])
    return out


def flame(out: Canvas, x: int, y: int) -> None:
    """A fire whose foot is at (x, y)."""
    for size, color in ((5, FIRE[2]), (3.8, FIRE[3]), (2.4, FIRE[4]), (1.2, FIRE[5])):
        out.disc(x, y - size * 0.8, size, color)
        out.polygon(((x - size, y - size), (x + 1, y - size * 2.5), (x + size, y - size)), color)


@cache
def brazier(tones: Ramp) -> Canvas:
    out = box(CELL, CELL, tones)
    out.paste(courses(30, 10, tones, 1), 1, 20)
    for rx, ry, color in ((11, 7, INK), (10, 6, STEEL[2]), (8, 4.4, FIRE[0]), (6, 3, FIRE[1])):
        out.oval(16, 11, rx, ry, color)
    flame(out, 16, 14)
    return out


@cache
def bush(radius: int, seed: int, shade: int = 0) -> Canvas:
    """A round mass of leaves, lit from the upper left."""
    middle = radius + 4
    out = Canvas(middle * 2, middle * 2)
    out.disc(middle, middle, radius - 1, LEAF[1 - shade])
    count = radius * radius // 3
    for leaf in reversed(range(count)):
        angle, reach = leaf * 2.4 + seed, math.sqrt(leaf / count) * (radius - 1)
        dx, dy = math.cos(angle) * reach, math.sin(angle) * reach
        level = max(1, min(4, int(3.2 - (dx * 0.6 + dy) / radius * 1.7 + chance(leaf, seed) * 0.7) - shade))
        x, y = int(middle + dx), int(middle + dy)
        out.oval(x, y + 1, 2.6, 2, LEAF[level - 1])
        out.oval(x, y, 2.6, 1.6, LEAF[level])
        out.rect(x - 1, y - 1, 1 + leaf % 2, 1, LEAF[level + 1])
    return out.outlined(LEAF[0])


def fern(seed: int, tones: Ramp) -> Canvas:
    out = Canvas()
    for frond in range(7):
        angle = frond * 0.9 + seed
        for step in range(2, 9 + roll(4, frond, seed)):
            x, y = 16 + math.cos(angle + step * 0.04) * step, 16 + math.sin(angle + step * 0.04) * step * 0.8
            if step % 2:
                dx, dy = (part * (13 - step) / 4 for part in (math.sin(angle), -math.cos(angle)))
                out.line((x - dx, y - dy), (x + dx, y + dy), tones[0])
            out.put(int(x), int(y), tones[1])
    return out


def leaves(seed: int, color: Color) -> Canvas:
    """A few fallen leaves or small flowers."""
    out = Canvas()
    for leaf in range(5):
        x, y = 3 + roll(24, leaf, seed), 3 + roll(24, seed, leaf, 6)
        out.rect(x, y + 2, 3, 1, fade(INK, 60))
        out.rect(x + leaf % 2, y, 2, 1, fade(color, 150))
        out.rect(x, y + 1, 3, 1, fade(color, 105))
    return out


@cache
def awning(tones: Ramp, wares: bool) -> Canvas:
    """A striped tent of three cells by two, with a flap in front or else a counter of wares."""
    out = Canvas(96, 64, INK)
    out.rect(1, 44, 94, 19, WOOD[0] if wares else LINEN[1])
    if wares:
        out.rect(1, 57, 94, 6, WOOD[1])
        out.rect(1, 57, 94, 1, WOOD[3])
        for x in range(6, 90, 3):
            if x % 18:
                out.disc(x, 55 - x % 2, 2, (FIRE[3], LEAF[4], FIRE[4], FIRE[2], LEAF[3])[x // 18])
    else:
        for x in range(8, 96, 16):
            out.rect(x, 44, 1, 19, LINEN[0])
        out.polygon(((48, 38), (61, 63), (35, 63)), LINEN[2])
        out.polygon(((48, 42), (56, 63), (40, 63)), INK)
    for x in range(1, 95):
        cloth = tones if (x + 4) // 8 % 2 == 0 else LINEN[1:]
        hem = 49 - ((x + 4) % 8 in (0, 7)) * 2 - ((x + 4) % 8 in (1, 6))
        for y in range(1, hem):
            hip = min(x, 95 - x) < min(y, 43 - y) * 0.9
            level = 0 if y > 42 or (hip and x > 48) else 2 if y < 20 and not hip else 1
            out.put(x, y, cloth[level])
        out.put(x, hem, fade(INK, 170))
    out.rect(18, 19, 60, 2, WOOD[1])
    for x in (18, 78):
        out.disc(x, 19, 3, INK)
        out.disc(x, 19, 2, WOOD[4])
    return out
