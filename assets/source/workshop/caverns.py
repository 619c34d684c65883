"""The tileset for generated maps: an overgrown, flooded crystal mine."""

import math
from functools import cache

from . import decals, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, cobble, dither, lerp, roll
from .palette import FERN, GLOW, INK, MOSS, SILT, SLATE, STONE, TEAL, WOOD, Color, fade, pick
from .parts import stamp

# The neighbour that each bit of a wall mask stands for, clockwise from north.
BITS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
CRYSTALS = """
    ....X.....
    ...XXx....
    ...XXV..X.
    X..XxV.XXV
    XX.XxVoXxV
    XxoXxVoxV.
    .xVoxVoxV.
    ..VoVVoV..
"""


@cache
def rock_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    """Pale mossy boulders along the edge that sink into dark bedrock."""
    joint, shine, stone = cobble(x, y, 4, 11)
    inward = depth + stone * 3.5
    if depth >= walls.FACE or inward > 12.5:
        return SLATE[0] if joint < 0.8 and cloud(x, y, 8, 4, CELL) > 0.55 else SLATE[1]
    moss = cloud(x, y, 8, 14, CELL) + cloud(x, y, 2, 3, CELL) * 0.25 - depth * 0.035
    if moss > 0.5:
        return pick(FERN, 1.3 + (moss - 0.5) * 5 + shine * 1.2 + lit * 0.5)
    if joint < 0.9 and depth > 2:
        return SLATE[1 + (inward < 7)]
    return pick(SLATE, 5.2 - inward * 0.25 + shine * 1.3 + lit * 0.3)


def rock_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE)
    for x, y in out.points():
        joint, shine, _ = cobble(x, y // 2, 5, 2)
        out.put(x, y, SLATE[0] if joint < 0.8 or y == 0 else pick(SLATE, 3.2 + shine - y * 0.17))
    for x in (3, 6, 17, 26, 28):
        length = 2 + roll(7, x, variant)
        out.rect(x, 0, 1, length, FERN[1])
        out.rect(x, length - 2, 2, 1, FERN[2])
    if variant:
        left = (3, 24)[variant - 1]
        out.rect(left - 1, 0, 7, 12, INK)
        out.rect(left, 0, 5, 11, WOOD[1])
        out.rect(left, 1, 2, 10, WOOD[2])
        out.rect(left, 3, 5, 2, SLATE[3])
    return out


THEME = walls.Theme(rock_top, rock_face, 3)


def wall(mask: int) -> Canvas:
    """Pit props hold up the ends of a face, and crystals grow on some corners."""
    near = {cell for bit, cell in enumerate(BITS) if mask >> bit & 1}
    north, east, south, west = (cell in near for cell in BITS[::2])
    out = walls.tile(THEME, walls.shape(near), 1 if not west else 2 if not east else 0).crop(0, 0)
    if not (north or east and west) or (not south and east and west and (1, 1) in near):
        stamp(out, CRYSTALS, 6 if east else 16, 6)
    elif south and east and (1, 1) not in near:
        stamp(out, CRYSTALS, 18, 13)
    return out


def floor(variant: int) -> Canvas:
    """The variants differ only away from the edges, so any two join."""
    out = Canvas()
    for x, y in out.points():
        inside = min(1, min(x, y, 31 - x, 31 - y) / 5)
        damp = lerp(0.5, cloud(x, y * 1.5, 9, variant), inside) + (dither(x, y) - 0.5) * 0.1
        speck = chance(x // 2, y, variant)
        out.put(x, y, SILT[1 if damp < 0.26 or speck < 0.025 else 3 if damp > 0.68 or speck > 0.96 else 2])
    return out


def puddle(seed: int) -> Canvas:
    water, out = Canvas(), Canvas()
    for x, y in water.points():
        if math.hypot(x - 15.5, (y - 15.5) * 1.45) < 8 + 7 * cloud(x, y, 7, seed):
            water.put(x, y, TEAL[1])
    out.paste(water.outlined(SILT[1]))
    for x, y in water.points():
        if water.filled(x, y) and not water.filled(x, y - 2):
            out.put(x, y, TEAL[0])
        elif water.filled(x, y) and not water.filled(x, y + 1):
            out.put(x, y, TEAL[2])
    out.rect(11, 15, 5, 1, TEAL[2])
    out.rect(17, 18, 3, 1, TEAL[2])
    return out


def moss(seed: int) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        growth = 4 + 11 * cloud(x, y, 5, seed) - math.hypot(x - 15.5, (y - 15.5) * 1.2)
        if growth > dither(x, y) * 3 - 1.5:
            out.put(x, y, fade(FERN[2] if chance(x, y, seed) > 0.88 else FERN[1], 150))
    return out


def pebbles(seed: int, light: Color, dark: Color) -> Canvas:
    out = Canvas()
    for bit in range(5):
        x, y, width = 3 + roll(24, seed, bit), 3 + roll(24, bit, seed, 1), 2 + bit % 2
        out.rect(x, y + 2, width + 1, 1, SILT[0])
        out.rect(x, y, width, 2, dark)
        out.rect(x, y, width - 1, 1, light)
    return out


def shadow(north: bool, west: bool) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        cover = max(9 - y if north else 0, 7 - x if west else 0)
        if cover > 2 or (cover > 0 and (x + y) % 2):
            out.put(x, y, fade(INK, 105))
    return out


def tiles() -> list[Canvas]:
    ferns = decals.grass(2).recolored(dict(zip(MOSS, (SILT[1], FERN[1], FERN[1], FERN[2]))))
    details = [moss(1), moss(6), puddle(2), puddle(9), pebbles(1, STONE[1], SLATE[3]),
               pebbles(4, GLOW[1], TEAL[1]), ferns, decals.crack(1)]
    return [*map(wall, range(256)), *map(floor, range(8)), *details,
            shadow(True, False), shadow(False, True), shadow(True, True)]
