"""Solid props. Each fills its cells exactly and has a front face along the bottom."""

from .canvas import CELL, Canvas
from .noise import cloud, roll
from .palette import FIRE, GLOW, INK, NAVY, RUST, STEEL, STONE, TEAL, WOOD, Ramp, fade
from .walls import FACE


def box(width: int, height: int, tones: Ramp) -> Canvas:
    out = Canvas(width, height, INK)
    out.rect(1, 1, width - 2, height - FACE - 1, tones[3])
    out.bevel(1, 1, width - 2, height - FACE - 1, tones[4], tones[2])
    out.rect(1, height - FACE - 1, width - 2, 1, tones[4])
    out.rect(1, height - FACE, width - 2, FACE - 1, tones[1])
    out.rect(1, height - 3, width - 2, 2, tones[0])
    return out


def warning_band(out: Canvas, left: int, top: int, width: int, height: int) -> None:
    for y in range(top, top + height):
        for x in range(left, left + width):
            out.put(x, y, WOOD[3] if (x + y) % 8 < 4 else STEEL[0])


def container(columns: int, rows: int, tones: Ramp, seed: int) -> Canvas:
    width, height = columns * CELL, rows * CELL
    out, edge = box(width, height, tones), height - FACE
    if columns > rows:
        for x in range(6, width - 8, 6):
            out.rect(x, 5, 3, edge - 10, tones[2])
            out.rect(x, 5, 3, 1, tones[1])
            out.rect(x + 3, 5, 1, edge - 10, tones[4])
            out.rect(x, edge + 2, 2, 7, tones[0])
            out.rect(x + 2, edge + 2, 1, 7, tones[2])
    else:
        for y in range(6, edge - 7, 6):
            out.rect(5, y, width - 10, 3, tones[2])
            out.rect(5, y, 1, 3, tones[1])
            out.rect(5, y + 3, width - 10, 1, tones[4])
        out.rect(width // 2 - 1, edge, 2, 10, tones[0])
        for x in (10, 24, width - 25, width - 11):
            out.rect(x, edge + 1, 1, 9, STEEL[3])
            out.rect(x, edge + 5, 3, 1, STEEL[3])
    for x, y in out.points():
        if 1 < x < width - 2 and 1 < y < height - 3:
            if cloud(x, y, 13, seed) * 0.75 + cloud(x, y, 3, seed) * 0.25 > 0.7:
                out.put(x, y, fade(RUST[1], 150))
    # The shipping line's plate: three chevrons.
    left, top = width // 2 - 15, edge // 2 - 8
    out.rect(left, top, 30, 15, tones[1])
    out.bevel(left, top, 30, 15, tones[4], tones[0])
    for x in range(left + 4, left + 22, 7):
        for step in range(9):
            out.rect(x + 4 - abs(step - 4), top + 3 + step, 4, 1, STONE[4])
    for x in (1, width - 6):
        for y in (1, edge - 5):
            out.rect(x, y, 5, 5, STEEL[3])
            out.bevel(x, y, 5, 5, STEEL[4], STEEL[1])
            out.put(x + 2, y + 2, INK)
    return out


def crate(seed: int) -> Canvas:
    out = box(CELL, CELL, WOOD)
    out.rect(4, 4, 24, 13, WOOD[2])
    for x in range(8, 28, 5):
        out.rect(x, 4, 1, 13, WOOD[1])
    start, end = (4, 27) if seed % 2 else (27, 4)
    for shift, color in enumerate((WOOD[4], WOOD[3], WOOD[3], WOOD[1])):
        out.line((start, 4 + shift), (end, 13 + shift), color)
    out.bevel(4, 4, 24, 13, WOOD[1], WOOD[4])
    out.rect(4, 24, 24, 1, WOOD[0])
    out.rect(4, 20, 24, 1, WOOD[0])
    for x in (1, 27):
        out.rect(x, 20, 4, 10, WOOD[2])
        for y in (2, 17, 22, 27):
            out.put(x + 1 + (x > 1), y, WOOD[0])
    return out


def strongbox(seed: int) -> Canvas:
    """A riveted steel block."""
    out = box(CELL, CELL, STEEL)
    out.rect(5, 4, 22, 13, STEEL[2])
    for x in range(7, 26, 4):
        for y in range(6, 15, 4):
            out.line((x, y + (x // 4 + y // 4 + seed) % 2), (x + 1, y + 1 - (x // 4 + y // 4 + seed) % 2),
                     STEEL[4])
    out.bevel(5, 4, 22, 13, STEEL[1], STEEL[4])
    out.bevel(10, 22, 12, 5, STEEL[0], STEEL[2])
    for x in (1, 26):
        out.rect(x, 20, 5, 10, STEEL[2])
        for y in (3, 16, 22, 27):
            out.put(x + 2, y, STEEL[5] if y < 20 else STEEL[4])
    return out


def bale(seed: int) -> Canvas:
    """A strapped cube of crushed scrap."""
    out = box(CELL, CELL, STEEL)
    for bit in range(44):
        tones = (STEEL, STEEL, STEEL, RUST, RUST, TEAL, STONE)[roll(7, seed, bit)]
        width, height = 4 + roll(6, bit, seed, 1), 3 + roll(2, bit, seed, 2)
        x, front = 2 + roll(29 - width, bit, seed, 3), bit % 3 == 0
        y = 20 + roll(10 - height, bit, seed, 4) if front else 2 + roll(18 - height, bit, seed, 4)
        level = 1 if front else 3
        out.rect(x, y, width, height, tones[level])
        out.bevel(x, y, width, height, tones[level + (not front)], tones[level - 1 - (not front)])
    for x in (8, 22):
        out.rect(x, 1, 2, 19, STEEL[4])
        out.rect(x, 20, 2, 10, STEEL[2])
        out.rect(x + 2, 1, 1, 29, fade(INK, 130))
    return out


def locker(seed: int) -> Canvas:
    """A steel cargo case."""
    tones = (NAVY, TEAL)[seed % 2]
    out = box(CELL, CELL, tones)
    out.bevel(5, 4, 22, 12, tones[1], tones[4])
    for y in (7, 10, 13):
        out.rect(9, y, 14, 1, tones[2])
    warning_band(out, 2, 22, 28, 4)
    out.rect(14, 17, 4, 6, STEEL[4])
    out.rect(15, 20, 2, 2, INK)
    return out


def generator(tones: Ramp) -> Canvas:
    """Two cells by two, with a cooling fan on top."""
    out = box(64, 64, tones)
    for radius, shift, color in ((19, 1, tones[4]), (19, 0, tones[1]), (17, 0, STEEL[3]), (15.5, 0, INK)):
        out.disc(24, 25 + shift, radius, color)
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        for blade, color in ((((0, 0), (14, -4), (13, 6), (9, 11)), STEEL[2]),
                             (((0, 0), (14, -4), (14, 1)), STEEL[3])):
            out.polygon([(24 + x * dx - y * dy, 25 + x * dy + y * dx) for x, y in blade], color)
    for radius, color in ((5, INK), (4, STEEL[4]), (1.5, STEEL[1])):
        out.disc(24, 25, radius, color)
    for y in range(7, 30, 4):
        out.rect(47, y, 12, 2, tones[0])
        out.rect(47, y + 2, 12, 1, tones[4])
    out.rect(47, 34, 12, 12, INK)
    out.rect(48, 35, 10, 5, GLOW[1])
    out.line((49, 38), (55, 36), GLOW[3])
    for x, color in ((49, FIRE[2]), (52, FIRE[4]), (55, TEAL[4])):
        out.rect(x, 42, 2, 2, color)
    for x in (4, 42):
        for y in (4, 46):
            out.rect(x, y, 2, 2, tones[1])
    warning_band(out, 2, 54, 60, 5)
    return out


def roof_vent() -> Canvas:
    """A fitting drawn over a wall's top surface."""
    out = Canvas()
    out.rect(8, 8, 22, 20, fade(INK, 70))
    out.rect(5, 5, 22, 20, INK)
    out.rect(6, 6, 20, 14, STEEL[3])
    out.bevel(6, 6, 20, 14, STEEL[4], STEEL[4])
    out.rect(6, 20, 20, 4, STEEL[1])
    for y in (9, 12, 15):
        out.rect(9, y, 14, 2, STEEL[1])
        out.rect(9, y, 14, 1, STEEL[0])
    return out


def roof_patch() -> Canvas:
    """Corrugated sheets drawn over a wall's top surface."""
    out = Canvas()
    for left, top, tones in ((2, 3, RUST), (13, 11, TEAL)):
        out.rect(left + 1, top + 1, 17, 18, fade(INK, 90))
        out.rect(left, top, 17, 18, tones[2])
        for x in range(left + 1, left + 16, 3):
            out.rect(x, top, 1, 18, tones[3])
        out.bevel(left, top, 17, 18, tones[3], tones[1])
    return out


def furnace() -> Canvas:
    """A pillar holding a crucible of melt."""
    out = box(CELL, CELL, STEEL)
    for rx, ry, color in ((12, 8, INK), (11, 7, STEEL[4]), (9.5, 5.6, FIRE[0])):
        out.oval(16, 10, rx, ry, color)
    for rx, ry, color in ((9, 4.6, FIRE[2]), (7, 3.6, FIRE[3]), (4, 2, FIRE[4])):
        out.oval(16, 11, rx, ry, color)
    for x in (3, 28):
        for y in (3, 17, 22, 27):
            out.put(x, y, STEEL[1] if y < 20 else STEEL[3])
    out.rect(7, 22, 18, 7, INK)
    for x in range(8, 24, 3):
        out.rect(x + 1, 23, 2, 5, FIRE[1])
        out.rect(x + 1, 25, 2, 3, FIRE[3])
    return out


def lamp() -> Canvas:
    """A fitting drawn over a wall's front face."""
    out = Canvas()
    out.rect(10, 21, 12, 7, INK)
    out.rect(11, 23, 10, 4, FIRE[3])
    out.rect(12, 23, 8, 3, FIRE[5])
    return out
