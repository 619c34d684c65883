"""The streets, signs and roof fittings of the neon city. No sign is magenta, which belongs to the enemies."""

from functools import cache

from . import props, walls
from .canvas import CELL, Canvas
from .noise import chance, dither, roll
from .palette import FIRE, INK, NAVY, STEEL, WOOD, Color, Ramp, fade, ramp
from .parts import block

CONCRETE = ramp("1e2038 343858 50567c 747ca4 a4b0d0")
NIGHT = ramp("080814 0e0e20 16162e 20203e")
CYAN, AMBER, LIME, CORAL = NEONS = tuple(ramp(codes) for codes in (
    "0c3850 1484a8 30dcf8 e0ffff", "4c2c14 b06c14 ffb830 fff4c8", "18401c 3c982c 88f048 f0ffd8",
    "501820 b03028 ff6848 ffe0c8"))
INDIGO = ramp("241c60 4038b8 7878ff e0e0ff")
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
    for car, x in enumerate((28, 66, 118, 170, 214)):
        y, way = (20, 1) if car % 2 else (7, -1)
        for step in range(10):
            out.rect(x + 7 + way * (8 + step), y - step // 5, 1, 6 + step // 5 * 2, fade(AMBER[3], 40 - step * 4))
        out.rect(x, y, 15, 6, (CONCRETE[2], AMBER[1], CORAL[0], CYAN[0], CONCRETE[1])[car])
        for pane in (3, 10):
            out.rect(x + pane, y + 1, 2, 4, NIGHT[0])
        for lamp in (0, 5):
            out.put(x + 7 - way * 7, y + lamp, CORAL[1])
    for x in range(0, 256, 32):
        block(out, x + 2, 33, 27, 28, (NIGHT[1], NIGHT[3], CONCRETE[1]))
        out.rect(x + 6 + roll(14, x), 38 + roll(12, x, 1), 5, 2, NEONS[roll(4, x, 3)][1])
    return out


def street(x: int, y: int, drop: int) -> Color:
    """Storeys of windows that fade as they fall to the traffic."""
    if drop > 200:
        return traffic().get(x % 256, y if y < 64 else 32 + y % 32)
    if drop >= 40:
        return traffic().get(x % 256, (drop - 40) % 64)
    if drop < 3:
        return NIGHT[0]
    storey, light = (drop - 3) // 9, chance(x % 256 // 8, (drop - 3) // 9, 5)
    if 1 < x % 8 < 7 and 1 < (drop - 3) % 9 < 7:
        return NIGHT[1] if light < 0.62 else (CYAN if light > 0.88 else AMBER)[storey < 2]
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


def fittings(seed: int) -> Canvas:
    """What stands on a stair head of four cells by three: solar panels, a dish, and a lit door in front."""
    out = Canvas(128, 96)
    for left in (14, 44):
        out.rect(left + 3, 18, 27, 54, fade(INK, 80))
        block(out, left, 14, 26, 54, (CONCRETE[2], CYAN[0], CONCRETE[4]))
        for y in range(16, 66, 10):
            for x in (2, 14):
                out.rect(left + x, y, 10, 9, NAVY[1 + ((x + y // 2 + seed * 5) % 19 < 6)])
    out.oval(98, 35, 17, 14, fade(INK, 80))
    for cx, cy, rx, ry, color in ((95, 29, 17, 15, INK), (95, 29, 16, 14, STEEL[4]), (95, 29, 14, 12, STEEL[2]),
                                  (97, 31, 12, 10, STEEL[3])):
        out.oval(cx, cy, rx, ry, color)
    out.line((96, 31), (89, 21), INK)
    out.disc(89, 21, 2.5, CORAL[2])
    out.paste(props.roof_vent(), 79, 43)
    out.rect(36, 86, 56, 8, CONCRETE[1])
    block(out, 52, 82, 24, 13, (CYAN[1], CYAN[2], CYAN[3]))
    out.rect(63, 82, 2, 13, CYAN[0])
    return out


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
