"""The walls, idols and jungle of the temple."""

from functools import cache

from . import masonry, props, walls
from .canvas import CELL, Canvas
from .masonry import LEAF
from .noise import chance, cloud, roll
from .palette import INK, PLASMA, TEAL, Color, fade, ramp
from .parts import block

SANDSTONE = ramp("40362c 6c5c40 998556 c0aa70 e4d498")
LICHEN = ramp("5c7038 4c8038 78a444")
FRET = ("1111111.", "1.....1.", "1.111.1.", "1.1...1.", "1.111111")


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    inside = min(1, max(0, 17 - abs(complex(x - 15.5, y - 13))) / 7)
    moss = cloud(x + variant * 5, y + 3, 9, variant + 40) * 0.7 + cloud(x, y, 3, variant) * 0.3
    moss = moss * inside + 0.3 * (1 - inside) + chance(x, y) * 0.1
    if moss > 0.62:
        return LICHEN[0 if moss < 0.65 else 2 if chance(x, y, 2) > 0.8 else 1]
    if x == 31 or y == 25 or (depth < 6 and (x == 15 or y == 9)):
        return SANDSTONE[1]
    if depth < 6:
        return SANDSTONE[4 if depth == 2 or x == 0 or y == 26 else 3]
    if depth == 6:
        return SANDSTONE[1 if lit else 4]
    return SANDSTONE[3 if chance(x // 2, y, variant) > 0.9 else 2]


def wall_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE, SANDSTONE[1])
    out.rect(0, 0, CELL, 1, SANDSTONE[0])
    out.rect(0, 2, CELL, 7, SANDSTONE[0])
    for x in range(CELL):
        for y, row in enumerate(FRET, 3):
            if row[x % 8] == "1":
                out.put(x, y, SANDSTONE[2])
    for vine in range(variant % 3 * 2):
        x, length = 3 + roll(25, vine, variant), 5 + roll(6, variant, vine)
        out.rect(x, 0, 1, length, LEAF[2])
        for y in range(0, length, 2):
            out.rect(x - y // 2 % 2 * 2, y, 3, 1, LEAF[3])
    return out


THEME = walls.Theme(wall_top, wall_face, 7)


def pond(x: int, y: int, drop: int) -> Color:
    """Still water with lily pads, repeating every cell."""
    if drop < 6:
        return SANDSTONE[0 if drop > 3 or x % 8 == 0 else 1]
    for cx, cy in ((12, 22), (27, 9)):
        dx, dy = x % CELL - cx, y % CELL - cy
        if dx * dx + dy * dy * 2 < 20 and not 0 <= dy * 2 < dx:
            return LEAF[4 if dy < -1 else 3]
    return TEAL[1 if drop < 11 else 3 if y % 6 == 0 and cloud(x, y, 4, 2, CELL) > 0.62 else 2]


def canopy() -> Canvas:
    """Treetops that repeat every four cells."""
    out = Canvas(128, 128, LEAF[0])
    crowns = [(col * 21 + roll(12, col, row), row * 21 + roll(12, row, col, 1), roll(9, col, row, 2))
              for row in range(6) for col in range(6)]
    for x, y, seed in sorted(crowns, key=lambda crown: crown[2]):
        crown = masonry.bush(17 - seed % 3 * 2, seed, int(seed < 5))
        for dx in (-128, 0):
            for dy in (-128, 0):
                out.paste(crown, x + dx, y + dy)
    return out


@cache
def idol() -> Canvas:
    """A stone head of two cells by two, with eyes of jade."""
    out = props.box(64, 64, SANDSTONE)
    out.rect(1, 20, 62, 43, SANDSTONE[1])
    out.bevel(5, 4, 54, 12, SANDSTONE[1], SANDSTONE[4])
    for x in range(3, 60, 10):
        block(out, x, 14 - (x in (23, 33)) * 4, 8, 11 + (x in (23, 33)) * 4, SANDSTONE[2:])
        out.rect(x + 3, 18, 2, 4, PLASMA[1])
    block(out, 11, 27, 42, 35, SANDSTONE[1:])
    for x in (2, 54):
        block(out, x, 31, 8, 18, SANDSTONE[1:])
        block(out, x + 2, 50, 4, 6, PLASMA)
    for x in (15, 37):
        out.rect(x - 1, 31, 14, 2, SANDSTONE[4])
        out.rect(x, 33, 12, 8, INK)
        out.rect(x + 2, 35, 8, 4, PLASMA[2])
        out.rect(x + 4, 35, 4, 3, PLASMA[4])
    block(out, 29, 35, 6, 11, SANDSTONE[2:])
    out.rect(19, 50, 26, 8, INK)
    for x in range(20, 44, 5):
        out.rect(x, 50, 4, 5 if x in (20, 40) else 3, SANDSTONE[4])
    out.paste(masonry.bush(7, 1), -2, -2)
    return out


def column(seed: int) -> Canvas:
    """The stump of a fluted column on its plinth."""
    out = props.box(CELL, CELL, SANDSTONE)
    out.oval(18, 19, 13, 7, fade(INK, 90))
    drum = Canvas()
    for x in range(5, 27):
        drum.rect(x, 9, 1, 17 - (x - 16) ** 2 // 24, SANDSTONE[(3 if x < 13 else 2) - (x % 3 == 0) - (x > 22)])
    drum.oval(16, 9, 11, 7, SANDSTONE[4])
    drum.oval(16, 9, 7, 4, SANDSTONE[3])
    drum.oval(11 + seed * 9, 8, 5, 3.5, LEAF[3])
    drum.rect(9 + seed * 12, 10, 2, 9, LEAF[2])
    out.paste(drum.outlined())
    return out
