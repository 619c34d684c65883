"""A campaign tileset: a cold facility of white panels and steel."""

import math

from . import biome, decals, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, dither
from .palette import GLOW, ICE, INK, Color, fade, ramp

PANEL = ramp("3a4660 5a6a88 8496b2 98aac4 a4b6ce b4c4d8 d4e0ec f2f8fc")
DECK = ramp("2c3850 3c4c68 445674 485b7a 526686")


def plate(x: int, y: int) -> Color:
    """The roof: one soft-edged panel to a cell."""
    if x == 31 or y == 31:
        return PANEL[3]
    return PANEL[5] if x == 0 or y == 0 else PANEL[4]


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    if depth < 7:
        return PANEL[5] if depth > 2 and (x == 31 or y == 31) else PANEL[7 if depth < 6 or not lit else 6]
    if depth < 10:
        return (PANEL[1], GLOW[2], GLOW[3])[depth - 7]
    return PANEL[2] if depth == 10 else plate(x, y)


def wall_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE, PANEL[2])
    out.rect(0, 0, CELL, 1, PANEL[1])
    out.rect(0, 8, CELL, 3, PANEL[0])
    out.rect(31, 0, 1, 8, PANEL[1])
    if variant:
        out.rect(7, 2, 18, 6, INK)
        out.rect(8, 3, 10, 4, GLOW[1])
        out.line((9, 5), (16, 4), GLOW[3])
        out.rect(20, 3, 4, 1, GLOW[2])
        out.rect(20, 5, 2, 2, PANEL[7])
    else:
        out.rect(8, 3, 16, 4, PANEL[1])
        out.rect(9, 4, 14, 2, GLOW[3])
        out.rect(11, 4, 10, 1, PANEL[7])
    for x, length in ((2, 4), (4, 2), (27, 3)):
        out.rect(x, 0, 1, length, PANEL[7])
    return out


THEME = walls.Theme(wall_top, wall_face, 2)


def wall(near: biome.Near) -> Canvas:
    _, east, _, west = biome.open_sides(near)
    return walls.tile(THEME, near, int(east or west))


def solid(variant: int) -> Canvas:
    out = wall(frozenset(walls.AROUND)).crop(0, 0)
    if variant in (1, 2):
        for x, y in out.points():
            if 1 < min(x, y) and max(x, y) < 30 and (x + y + variant * 9) % 40 in (0, 1, 2, 5):
                out.put(x, y, fade(PANEL[5], 150))
    elif variant == 3:
        for x in (4, 26):
            for y in (4, 26):
                out.rect(x, y, 2, 2, PANEL[3])
                out.put(x, y, PANEL[5])
    elif variant == 4:
        out.rect(15, 0, 1, 31, PANEL[3])
        out.rect(16, 0, 1, 31, PANEL[5])
    elif variant == 5:
        out.bevel(5, 5, 22, 22, PANEL[3], PANEL[5])
        out.rect(13, 21, 6, 2, PANEL[2])
    elif variant == 6:
        for y in range(8, 24, 4):
            out.rect(7, y, 18, 2, PANEL[3])
            out.rect(7, y + 2, 18, 1, PANEL[5])
    elif variant == 7:
        out.rect(6, 9, 20, 14, PANEL[3])
        out.bevel(5, 8, 22, 16, PANEL[3], PANEL[6])
        for x in (8, 14, 20):
            out.rect(x, 11, 4, 10, ICE[3])
            out.rect(x, 11, 1, 10, PANEL[6])
    return out


def floor(variant: int) -> Canvas:
    out = Canvas(fill=DECK[3 if variant in (1, 4) else 2])
    for x, y in out.points():
        if variant in (2, 3) and (x + y + variant * 7) % 38 in (0, 1, 2, 3, 6) or chance(x // 3, y, variant) < 0.012:
            out.put(x, y, DECK[3])
    if variant == 6:
        out.rect(15, 1, 1, 30, DECK[1])
        out.rect(1, 15, 30, 1, DECK[1])
    elif variant == 7:
        for x in range(6, 26, 6):
            for y in range(6, 26, 6):
                out.rect(x, y, 2, 1, DECK[4])
                out.rect(x, y + 1, 2, 1, DECK[1])
    out.bevel(0, 0, CELL, CELL, DECK[4], DECK[1])
    return out


def rime(seed: int, alpha: int) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        if 4 + 10 * cloud(x, y, 5, seed) - math.hypot(x - 15.5, (y - 15.5) * 1.2) > dither(x, y) * 5 - 2.5:
            out.put(x, y, fade(ICE[4], alpha * 2 if chance(x, y, seed) > 0.95 else alpha))
    return out


def details() -> list[Canvas]:
    grille, hatch, arrows, lamp = (Canvas() for _ in range(4))
    for y in range(8, 24, 4):
        grille.rect(7, y, 18, 2, DECK[0])
        grille.rect(7, y + 2, 18, 1, DECK[4])
    hatch.bevel(5, 5, 22, 22, DECK[0], DECK[4])
    hatch.rect(12, 20, 8, 2, DECK[0])
    for left in (8, 16):
        for step in range(13):
            arrows.rect(left + 6 - abs(step - 6), 9 + step, 3, 1, fade(ICE[3], 40))
    lamp.rect(7, 13, 18, 5, DECK[1])
    lamp.rect(8, 14, 16, 3, fade(GLOW[2], 70))
    return [rime(1, 24), rime(6, 24), rime(9, 18), grille, hatch, arrows, lamp,
            decals.crack(2).silhouette(fade(ICE[3], 50))]


BIOME = biome.Biome("vault", wall, floor, details, solid)
