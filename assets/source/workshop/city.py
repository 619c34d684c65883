"""The streets, signs and roof fittings of the neon city. No sign is magenta, which belongs to the enemies."""

from functools import cache

from . import props, walls
from .canvas import CELL, Canvas
from .noise import chance, dither, roll
from .palette import FIRE, INK, STEEL, WOOD, Color, Ramp, fade, ramp
from .parts import block

CONCRETE = ramp("1e2038 343858 50567c 747ca4 a4b0d0")
NIGHT = ramp("080814 0e0e20 16162e 20203e")
CYAN, AMBER, LIME, CORAL = NEONS = tuple(ramp(codes) for codes in (
    "0c3850 1484a8 30dcf8 e0ffff", "4c2c14 b06c14 ffb830 fff4c8", "18401c 3c982c 88f048 f0ffd8",
    "501820 b03028 ff6848 ffe0c8"))
LETTERS = {
    "A": ".XX. X..X XXXX X..X X..X", "B": "XXX. X..X XXX. X..X XXX.", "D": "XXX. X..X X..X X..X XXX.",
    "E": "XXXX X... XXX. X... XXXX", "H": "X..X X..X XXXX X..X X..X", "L": "X... X... X... X... XXXX",
    "N": "X..X XX.X X.XX X..X X..X", "O": ".XX. X..X X..X X..X .XX.", "R": "XXX. X..X XXX. X.X. X..X",
    "T": "XXXXX ..X.. ..X.. ..X.. ..X..", "C": ".XXX X... X... X... .XXX", "I": "XXX .X. .X. .X. XXX",
}


@cache
def traffic() -> Canvas:
    """A street far below, two cells deep and eight long."""
    out = Canvas(256, 64, NIGHT[1])
    out.rect(0, 0, 256, 4, NIGHT[3])
    out.rect(0, 29, 256, 35, NIGHT[2])
    for x in range(0, 256, 16):
        out.rect(x, 16, 7, 1, CONCRETE[1])
    for car in range(8):
        east, x = car % 2, car // 2 * 64 + 14 + roll(24, car)
        y, way = (20, 1) if east else (8, -1)
        for step in range(12):
            out.rect(x + 4 + way * (5 + step), y, 1, 4, fade(AMBER[3], 70 - step * 6))
            out.rect(x + 4 - way * (5 + step), y + 1, 1, 2, fade(CORAL[2], 110 - step * 9))
        out.rect(x, y, 9, 4, NEONS[roll(4, car, 2)][1])
        out.rect(x + 3, y, 3, 4, NIGHT[3])
    for x in range(0, 256, 32):
        block(out, x + 2, 33, 27, 28, (NIGHT[1], NIGHT[3], CONCRETE[1]))
        out.rect(x + 6 + roll(14, x), 38 + roll(12, x, 1), 5, 2, NEONS[roll(4, x, 3)][1])
    return out


def street(x: int, y: int, drop: int) -> Color:
    """Storeys of windows that fade as they fall to the traffic."""
    if drop > 200:
        return traffic().get(x % 256, y % 64)
    if drop >= 40:
        return traffic().get(x % 256, (drop - 40) % 64)
    if drop < 3:
        return NIGHT[0]
    storey, light = (drop - 3) // 9, chance(x % 256 // 8, (drop - 3) // 9, 5)
    if 1 < x % 8 < 7 and 1 < (drop - 3) % 9 < 7:
        return NIGHT[1] if light < 0.55 else (CYAN if light > 0.88 else AMBER)[storey < 2]
    return (CONCRETE[1], CONCRETE[0], NIGHT[2], NIGHT[2])[min(3, int(drop / 14 + dither(x, y) * 0.6))]


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    if depth < 5:
        return CONCRETE[4 if depth == 2 else 3]
    if depth < 8:
        return CYAN[(1, 2, 1)[depth - 5]]
    return CONCRETE[1 if depth == 8 or x % 8 == 0 else 2]


def wall_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE, CONCRETE[1])
    out.rect(0, 0, CELL, 2, CONCRETE[0])
    out.rect(7, 3, 18, 6, INK)
    for x in range(8, 24, 4):
        out.rect(x, 4, 3, 4, AMBER[2] if variant else CONCRETE[2])
    return out


THEME = walls.Theme(wall_top, wall_face, 2)


def tubes(shape: Canvas, neon: Ramp) -> Canvas:
    """Make a shape glow: a white-hot core in a halo."""
    return shape.silhouette(neon[3]).outlined(neon[2]).outlined(fade(neon[1], 170)).outlined(fade(neon[1], 60))


def sign(word: str, neon: Ramp) -> Canvas:
    """A hoarding of five cells by two."""
    out = props.box(160, 64, CONCRETE)
    out.rect(1, 52, 158, 11, CONCRETE[0])
    for x in range(2, 150, 13):
        out.line((x, 52), (x + 12, 62), CONCRETE[2])
        out.line((x + 12, 52), (x, 62), CONCRETE[2])
    block(out, 3, 7, 154, 44, (NIGHT[0], NIGHT[1], NIGHT[3]))
    shape, left = Canvas(160, 64), 80 - len(word) * 10 + 3
    shape.bevel(8, 12, 144, 34, INK, INK)
    for letter in word:
        dots = {(x, y) for y, row in enumerate(LETTERS[letter].split()) for x, char in enumerate(row) if char == "X"}
        step = 12 // max(x for x, _ in dots)
        for x, y in dots:
            for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
                if (x + dx, y + dy) in dots and not (dx and dy and {(x + dx, y), (x, y + dy)} & dots):
                    shape.line((left + x * step, 20 + y * 4), (left + (x + dx) * step, 20 + (y + dy) * 4), INK)
        left += 20
    out.paste(tubes(shape, neon))
    return out


@cache
def tank() -> Canvas:
    """A water tower of two cells by two."""
    out, drum = props.box(64, 64, CONCRETE), Canvas(64, 64)
    for x in range(5, 59):
        foot = 60 - (x - 32) ** 2 // 62
        drum.rect(x, 22, 1, foot - 22, WOOD[(2 if x < 26 else 1) - (x % 5 == 0 or x > 52)])
        for hoop in (5, 13):
            drum.rect(x, foot - hoop, 1, 2, STEEL[3 if x < 26 else 1])
    for y, rx, ry, level in ((22, 28, 19, 1), (21, 27, 18, 3), (19, 20, 13, 1), (18.5, 19, 12.5, 3), (16, 11, 7, 1),
                             (15.5, 10, 6.5, 4)):
        drum.oval(32, y, rx, ry, STEEL[level])
    drum.polygon(((32, 14), (60, 18), (55, 33), (40, 40)), fade(INK, 60))
    drum.disc(32, 13, 2.5, FIRE[2])
    out.paste(drum.outlined())
    return out


@cache
def cooler() -> Canvas:
    out = props.box(CELL, CELL, STEEL)
    for rx, ry, color in ((11, 8, STEEL[1]), (9.5, 6.8, INK)):
        out.oval(16, 10, rx, ry, color)
    for dx, dy in ((7, 3), (-7, -3), (4, -5), (-4, 5)):
        out.polygon(((16, 10), (16 + dx, 10 + dy), (16 + dx - dy * 0.9, 10 + dy + dx * 0.4)), STEEL[3])
    out.disc(16, 10, 2, STEEL[4])
    for y in (22, 24, 26):
        out.rect(4, y, 17, 1, INK)
    out.rect(25, 23, 3, 2, LIME[2])
    return out
