"""The walls and props of the bastion."""

from functools import cache

from . import masonry, props, walls
from .canvas import CELL, Canvas
from .noise import chance, roll
from .palette import FIRE, INK, STEEL, WOOD, Color, Ramp, fade, pick, ramp, rgb
from .parts import ball, block

GRANITE = ramp("38344a 57526a 7c768a a49eaa d0cacc")
MORTAR = rgb("686279")
STRAW = ramp("5a3c24 8a6430 b88c3c d8b050 f0d880")


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    """Merlons along each edge of a paved walk."""
    if depth < 7:
        if x % 16 in (14, 15, 0, 1) and 6 < x < 25 or y in (12, 13, 14, 15, 28, 29, 30, 31) and not 6 < x < 25:
            return GRANITE[1]
        if x in (30, 31, 0, 1):
            return GRANITE[1]
        return GRANITE[4 if depth < 4 else 3]
    if depth == 7:
        return GRANITE[1]
    joint = y % 8 == 7 or (x + y // 8 * 8) % 16 == 7
    return MORTAR if joint or chance(x // 2, y, variant) > 0.97 else GRANITE[2]


def wall_face(variant: int) -> Canvas:
    out = masonry.courses(CELL, walls.FACE, GRANITE, variant)
    if variant == 1:
        out.rect(15, 2, 2, 8, INK)
        out.rect(13, 5, 6, 1, INK)
    elif variant == 2:
        for leaf in range(22):
            out.rect(5 + roll(9, leaf) + roll(9, leaf, 1), 10 - roll(3 + leaf // 3, leaf, 2), 2, 1,
                     masonry.LEAF[2 + leaf % 2])
    return out


THEME = walls.Theme(wall_top, wall_face, 5)


@cache
def tower(roof: Ramp | None) -> Canvas:
    """Three cells square, with a pointed roof in a team's colours or else a beacon."""
    out = Canvas(96, 96, INK)
    out.paste(masonry.courses(94, 23, GRANITE, 3), 1, 72)
    for x in (18, 46, 74):
        out.rect(x - 1, 77, 6, 13, GRANITE[2])
        out.rect(x, 78, 4, 11, INK)
        out.rect(x + 1, 81, 2, 7, FIRE[3])
    out.rect(1, 1, 94, 71, GRANITE[2])
    out.rect(10, 10, 76, 53, GRANITE[0])
    for x in range(11, 85, 5):
        out.rect(x, 14, 4, 48, WOOD[1] if x % 3 else WOOD[0])
    for left in range(2, 95, 16):
        for top in (2, 22, 42, 62) if left in (2, 82) else (2, 62):
            block(out, left, top, 12, 9, GRANITE[2:])
    if roof is None:
        for rx, ry, color in ((17, 13, INK), (16, 12, GRANITE[3]), (12, 8.5, FIRE[0]), (9, 6, FIRE[1])):
            out.oval(48, 38, rx, ry, color)
        for x, y in ((48, 37), (43, 42), (53, 42)):
            masonry.flame(out, x, y)
        return out
    out.rect(15, 9, 66, 55, INK)
    for y in range(10, 63):
        for x in range(16, 80):
            across, down = abs(x - 47.5) / 32, (27 - y) / 17 if y < 27 else (y - 27) / 36
            side = across > down
            up, along = (int(abs(x - 47.5)), y) if side else (y, x)
            out.put(x, y, roof[(2 if x < 48 else 0) if side else (2 if y < 27 else 1)])
            joint = up % 5 == 0 or (along + up // 5 * 3) % 6 == 0
            out.put(x, y, STRAW[3] if abs(across - down) < 0.045 else fade(INK, 95 if joint else 30))
    ball(out, 48, 26, 4, 4, STRAW)
    return out


@cache
def cannon() -> Canvas:
    """Two cells square, aimed east."""
    out = props.box(64, 64, GRANITE[:3] + GRANITE[2:4])
    out.paste(masonry.courses(62, 11, GRANITE, 2), 1, 52)
    out.rect(10, 14, 48, 24, fade(INK, 60))
    block(out, 8, 13, 30, 20, WOOD[1:])
    for x in (10, 26):
        for y in (8, 33):
            block(out, x, y, 11, 5, WOOD)
    barrel = Canvas(64, 64)
    barrel.disc(9, 23, 3, STEEL[1])
    for x in range(11, 59):
        half = 7 - (x - 11) // 16 + (x in (18, 19, 34, 35) or x > 55) - (x < 13)
        for y in range(-half, half):
            barrel.put(x, 23 + y, pick(STEEL, 3.6 - abs(y + half / 2) / half * 2.6))
    out.paste(barrel.outlined())
    for x, y in ((46, 44), (54, 44), (50, 39)):
        ball(out, x, y, 3.5, 3.5, STEEL[:4])
    return out


def hay(seed: int) -> Canvas:
    out = props.box(CELL, CELL, STRAW)
    for straw in range(46):
        y = 2 + roll(27, straw, seed)
        out.rect(2 + roll(24, seed, straw, 1), y, 4, 1, STRAW[(2 if y < 19 else 0) + straw % 2 * 2])
    for x in (8, 22):
        out.rect(x, 1, 2, 19, WOOD[1])
        out.rect(x, 20, 2, 10, WOOD[0])
    return out


def banner(tones: Ramp) -> Canvas:
    """Hangs over a wall's front face."""
    out = Canvas()
    out.polygon(((10, 15), (22, 15), (22, 27), (16, 31), (10, 27)), tones[1])
    out.rect(20, 15, 2, 12, tones[0])
    out.rect(8, 14, 16, 2, STRAW[3])
    out.polygon(((16, 18), (19, 22), (16, 26), (13, 22)), STRAW[4])
    return out.outlined()
