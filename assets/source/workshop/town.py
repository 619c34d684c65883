"""The houses, water and boats of the canal town."""

import math
from functools import cache

from . import masonry, props, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, dither, roll
from .palette import FIRE, INK, TEAL, WOOD, Color, Ramp, fade, ramp
from .parts import ball, block

MARBLE = ramp("4c4454 786c74 a89c98 d0c4b4 f0e8d4")
WATER = ramp("0f2c44 14405c 18566e 1c627a 3890a0 88d0cc")
TERRACOTTA = ramp("4a2428 7c3830 a85038 cc7048 e89c68")
PLASTER = (ramp("6c4c38 a07c48 c8a060"), ramp("5c4448 94706c b89488"))


def water(x: int, y: int, drop: int) -> Color:
    """The wall of the quay, its shadow, and ripples that repeat every two cells."""
    if drop < 9:
        return MARBLE[0] if drop % 4 == 3 or (x + drop // 4 * 4) % 8 == 0 else MARBLE[1] if drop < 6 else TEAL[1]
    x, y = x % 64, y % 64
    if drop == 9:
        return WATER[4 if x % 16 < 11 else 2]
    swell = cloud(x, y * 4, 16, 3, 64) * 0.4 + cloud(x, y * 2, 32, 9, 64) * 0.2
    crest = (y + round(1.4 * math.sin(x * math.tau / 16 + y // 8 * 2))) % 8 == 0
    if drop < 16 + dither(x, y) * 6:
        return WATER[2 if crest else 1]
    if crest and cloud(x, y // 4 * 16, 8, 5, 64) > 0.56:
        return WATER[5 if chance(x // 2, y) > 0.88 else 4]
    return WATER[3 if swell > 0.31 else 2]


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    """A clipped hedge in a marble trough."""
    if depth < 5:
        return MARBLE[4 if depth == 2 else 3]
    if depth == 5:
        return masonry.LEAF[0]
    leaf = chance((x + y // 2 % 2) // 3, y // 2, variant)
    return FIRE[4] if chance(x, y, variant) > 0.992 else masonry.LEAF[1 + int(leaf * 2.4) + (y % 2 == 0 and leaf > 0.5)]


THEME = walls.Theme(wall_top, lambda variant: masonry.courses(CELL, walls.FACE, TERRACOTTA, variant), 3)


def house(columns: int, rows: int, team: Ramp, seed: int) -> Canvas:
    """A hipped roof of pantiles over a plastered front, with shutters in a team's colour."""
    width, height = columns * CELL, rows * CELL
    out, eaves, plaster = Canvas(width, height, INK), height - 26, PLASTER[seed % 2]
    for y in range(1, eaves):
        for x in range(1, width - 1):
            across, down = min(x, width - 1 - x), min(y, eaves - y)
            along, up = (y, across) if across < down else (x, down)
            level = (3 if x < width / 2 else 1) if across < down else (3 if y < eaves / 2 else 2)
            if abs(across - down) < 2 or (abs(y - eaves / 2) < 1.5 < across - down) or (
                    abs(x + 0.5 - width / 2) < 1.5 < down - across):
                out.put(x, y, TERRACOTTA[4])
            else:
                out.put(x, y, TERRACOTTA[level - (along % 4 == 3)])
                odd = chance(along // 4 % 8, up // 8 % 4, 2)
                out.put(x, y, fade(INK, 70 if up % 8 == 1 else 28 * (odd > 0.75)))
    left = width - 42 if seed % 2 else 26
    out.rect(left + 4, 18, 14, 16, fade(INK, 80))
    block(out, left, 13, 12, 16, plaster)
    block(out, left - 1, 11, 14, 9, MARBLE[2:])
    out.rect(left + 2, 13, 8, 4, INK)
    out.rect(1, eaves + 1, width - 2, 24, plaster[2])
    out.rect(1, eaves + 1, width - 2, 3, plaster[0])
    out.rect(1, height - 5, width - 2, 4, MARBLE[1])
    for column in range(columns):
        x, door = column * CELL + 16, column == columns // 2
        out.disc(x, eaves + 11, 6, MARBLE[3])
        out.disc(x, eaves + 11, 4.5, INK)
        out.rect(x - 5, eaves + 11, 10, 14 if door else 8, INK)
        out.rect(x - 3, eaves + 9, 6, 15 if door else 9, WOOD[1] if door else FIRE[3 + roll(2, column, seed)])
        out.rect(x, eaves + 9, 1, 15 if door else 9, WOOD[0])
        for side in () if door else (x - 10, x + 6):
            out.rect(side, eaves + 8, 4, 11, team[0])
            out.rect(side, eaves + 8, 3, 10, team[1])
    return out


def gondola(team: Ramp) -> Canvas:
    """Three cells long, lying from west to east."""
    out, hull = Canvas(96, CELL), Canvas(96, CELL)
    for x in range(6, 90):
        half = max(1, round(9 * (1 - ((x - 47.5) / 42) ** 2)))
        out.rect(x + 2, 20 - half, 1, half * 2, WATER[1])
        hull.rect(x, 15 - half, 1, half * 2 + 2, WOOD[0])
        hull.rect(x, 15 - half, 1, half * 2, WOOD[3])
        hull.rect(x, 16 - half, 1, half * 2 - 2, WOOD[0] if 24 < x < 72 else WOOD[1])
    for x, width in ((31, 5), (43, 13), (63, 4)):
        block(hull, x, 10, width, 10, team if width > 5 else WOOD[1:])
    hull.rect(87, 10, 3, 6, MARBLE[4])
    out.paste(hull.outlined())
    return out


@cache
def planter() -> Canvas:
    out = props.box(CELL, CELL, MARBLE)
    out.rect(4, 4, 24, 13, WOOD[0])
    out.bevel(6, 22, 20, 6, MARBLE[0], MARBLE[2])
    out.paste(masonry.bush(10, 2), 2, -2)
    for x, y in ((11, 8), (19, 6), (16, 13), (21, 14), (10, 15)):
        out.rect(x, y, 2, 2, FIRE[3])
    return out


def fountain() -> Canvas:
    out = props.box(64, 64, MARBLE)
    out.paste(masonry.courses(62, 11, MARBLE, 2), 1, 52)
    for y, rx, ry, color in ((26, 28, 23, MARBLE[1]), (26, 27, 22, MARBLE[4]), (26, 24, 19, WATER[0]),
                             (28, 23, 17, WATER[3]), (29, 17, 12, WATER[4]), (29, 16, 11, WATER[3]),
                             (29, 11, 8, WATER[5]), (29, 9.5, 6.5, WATER[4])):
        out.oval(32, y, rx, ry, color)
    ball(out, 32, 25, 6, 5, MARBLE)
    for dx in (-7, -3, 3, 7):
        out.line((32, 17), (32 + dx * 0.6, 15), WATER[5])
        out.line((32 + dx * 0.6, 15), (32 + dx * 1.3, 26), WATER[5])
    return out


def lantern() -> Canvas:
    """Stands on a parapet, centred in 12x12 pixels."""
    out = Canvas(12, 12)
    block(out, 1, 1, 10, 10, MARBLE[2:])
    block(out, 4, 3, 4, 5, FIRE[3:])
    return out
