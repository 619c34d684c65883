"""The barrel, crate and doors that the game draws over a map."""

from .canvas import CELL, Canvas, Point
from .noise import roll
from .palette import FIRE, GLOW, INK, STEEL, WOOD, fade
from .parts import KEY, limb
from .props import box, crate

FLAME = """
    ...Y....
    ...YY...
    .Y.YYY..
    .YYYZYY.
    YYYZZZYY
    YYZZwZYY
    .YZwwZY.
"""


def barrel() -> Canvas:
    out = Canvas()
    for y in range(23, 8, -1):
        out.oval(16, y, 15, 8, STEEL[1] if y == 23 else FIRE[0] if y in (22, 11) else FIRE[1])
    for x, y in out.points():
        if out.get(x, y) == FIRE[1] and (3 <= x < 8 or x == 9 or x > 26):
            out.put(x, y, FIRE[0] if x > 26 else FIRE[3] if x == 5 else FIRE[2])
    for cy, rx, ry, color in ((9, 15, 8, STEEL[4]), (9, 13.6, 6.8, FIRE[1]), (9.7, 13, 6, FIRE[2])):
        out.oval(16, cy, rx, ry, color)
    out.oval(16, 9.5, 8, 3.8, FIRE[1])
    out.oval(16, 9, 7.4, 3.2, FIRE[2])
    out.oval(23, 8, 3, 2.3, INK)
    out.oval(23, 7.6, 2, 1.4, STEEL[4])
    out.line((6, 9), (9, 6), FIRE[3])
    out.paste(Canvas.from_text(FLAME, KEY).crop(-1, -1, 10, 9).outlined(FIRE[0]), 11, 19)
    return out.outlined()


def cracked() -> Canvas:
    out = crate(1)
    splits: tuple[list[Point], ...] = ([(20, 1), (17, 5), (19, 8), (14, 12), (16, 17), (12, 22), (15, 29)],
                                       [(14, 11), (9, 9), (6, 13), (1, 12)], [(18, 9), (24, 14), (30, 12)])
    for shift, color in ((1, WOOD[4]), (0, INK)):
        for split in splits:
            for (ax, ay), (bx, by) in zip(split, split[1:]):
                out.line((ax + shift, ay), (bx + shift, by), color)
    out.polygon([(11, 8), (16, 9), (21, 6), (20, 12), (16, 15), (12, 13)], INK)
    out.polygon([(19, 23), (26, 22), (24, 27), (21, 26)], INK)
    return out


def wreckage() -> Canvas:
    out = Canvas()
    planks: tuple[list[Point], ...] = ([(3, 9), (13, 4)], [(20, 5), (26, 13)], [(5, 24), (17, 26)],
                                       [(8, 14), (21, 19)], [(21, 26), (26, 21)])
    for i, plank in enumerate(planks):
        limb(out, plank, 3, WOOD[1 + i % 2], WOOD[1])
    for bit in range(12):
        out.rect(2 + roll(26, bit, 1), 2 + roll(27, bit, 2), 2, 1, WOOD[1 + bit % 2])
    return out.recolored({INK: fade(INK, 90)})


def stripes(out: Canvas, left: int, top: int, width: int, height: int) -> None:
    out.rect(left - 1, top - 1, width + 2, height + 2, INK)
    for y in range(top, top + height):
        for x in range(left, left + width):
            out.put(x, y, FIRE[4] if (x + y) % 8 < 4 else STEEL[0])


def door_across() -> Canvas:
    out = box(CELL, CELL, STEEL)
    stripes(out, 1, 7, 30, 7)
    for x in (3, 17):
        out.rect(x, 21, 12, 8, STEEL[2])
        out.bevel(x, 21, 12, 8, STEEL[3], STEEL[0])
        out.rect(x + 3, 24, 6, 2, GLOW[3])
    return out


def door_along() -> Canvas:
    """Its face is low, so that a pair reads as one door."""
    out = Canvas(fill=INK)
    out.rect(1, 1, 30, 25, STEEL[3])
    out.bevel(1, 1, 30, 25, STEEL[4], STEEL[2])
    out.rect(1, 26, 30, 5, STEEL[1])
    stripes(out, 12, 1, 8, 25)
    out.rect(12, 27, 8, 3, WOOD[2])
    for x in (4, 24):
        out.rect(x, 8, 4, 11, STEEL[1])
        out.rect(x + 1, 10, 2, 7, GLOW[3])
    return out


def track() -> Canvas:
    out = Canvas()
    out.rect(0, 9, CELL, 14, fade(INK, 90))
    for y in (13, 18):
        out.rect(0, y, CELL, 1, STEEL[2])
    out.rect(0, 14, CELL, 4, STEEL[0])
    for x in range(2, CELL, 8):
        for y in (10, 20):
            out.rect(x, y, 4, 2, fade(FIRE[4], 110))
    return out


def row() -> list[Canvas]:
    return [barrel(), crate(1), cracked(), wreckage(), door_across(), door_along(), track(), track().turned()]
