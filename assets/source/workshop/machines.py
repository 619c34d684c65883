"""Solid props and deck plates for the research station and the reactor."""

import math
from functools import cache

from .canvas import CELL, Canvas
from .noise import chance, cloud, dither, roll
from .palette import FIRE, GLOW, ICE, INK, NAVY, PLASMA, RUST, STEEL, TEAL, VIOLET, WOOD, Ramp, fade, pick
from .parts import ball, block, limb
from .props import box, warning_band


@cache
def deck(tones: Ramp, variant: int) -> Canvas:
    """A floor plate; variant 3 is a grille."""
    out = Canvas(fill=tones[3 if variant == 1 else 2])
    for x, y in out.points():
        if chance(x // 2, y, variant) < 0.02:
            out.put(x, y, tones[2 if variant == 1 else 3])
    if variant == 3:
        for y in range(6, 27, 4):
            out.rect(6, y, 20, 2, tones[0])
            out.rect(6, y + 2, 20, 1, tones[4])
    for x in (3, 28):
        for y in (3, 28):
            out.put(x, y, tones[1])
    out.bevel(0, 0, CELL, CELL, tones[4], tones[1])
    return out


def snowed(out: Canvas, seed: int) -> Canvas:
    """Settle snow on a prop's top surface."""
    for x, y in out.points():
        cover = cloud(x, y * 1.6, 12, seed) + 0.3 - min(x, y * 1.4, out.width - x) / 34
        if 0 < x < out.width - 1 and 0 < y < out.height - 13 and cover > 0.62:
            out.put(x, y, ICE[4] if cover > 0.7 else ICE[2])
    return out


def tanks() -> Canvas:
    out = box(96, 64, NAVY)
    for top in (4, 27):
        out.rect(5, top - 1, 86, 23, INK)
        for row, level in enumerate("344555444433333222211"):
            inset = max(0, abs(row - 10) - 7)
            out.rect(4 + inset, top + row, 88 - inset * 2, 1, STEEL[int(level)])
        for x in (16, 76):
            out.rect(x, top, 4, 21, RUST[3])
            out.rect(x, top + 14, 4, 7, RUST[1])
        ball(out, 48, top + 8, 5, 4, RUST)
    warning_band(out, 2, 54, 92, 5)
    return snowed(out, 3)


def dish() -> Canvas:
    out = snowed(box(64, 64, NAVY), 5)
    out.oval(35, 31, 25, 19, fade(INK, 110))
    for cx, cy, rx, ry, color in ((32, 25, 26, 22, INK), (32, 25, 25, 21, STEEL[3]), (32, 24, 25, 20, ICE[4]),
                                  (32, 24, 22, 17, STEEL[3]), (34, 26, 20, 15, STEEL[4]),
                                  (37, 29, 14, 10, STEEL[5]), (32, 26, 5, 4, STEEL[2])):
        out.oval(cx, cy, rx, ry, color)
    for foot in ((12, 27), (51, 29), (29, 41)):
        limb(out, [foot, (35, 15)], 1, STEEL[2], STEEL[2])
    ball(out, 35.5, 14.5, 3.5, 3.5, FIRE[:5])
    for x in range(6, 40, 4):
        out.rect(x, 54, 2, 6, NAVY[0])
    block(out, 47, 55, 10, 4, GLOW[1:])
    return out


def tractor() -> Canvas:
    out = Canvas(96, 64, INK)
    for x in range(1, 95, 4):
        out.rect(x, 1, 3, 51, STEEL[2])
        out.rect(x, 1, 1, 51, STEEL[3])
    out.rect(1, 52, 94, 11, STEEL[0])
    for x in range(18, 92, 14):
        ball(out, x, 57.5, 5, 4.5, STEEL[:5])
    block(out, 1, 1, 8, 51, STEEL[3:])
    block(out, 1, 52, 8, 11, STEEL[1:4])
    block(out, 14, 9, 77, 33, RUST[1:4])
    block(out, 14, 8, 77, 27, RUST[2:])
    block(out, 27, 7, 36, 31, GLOW)
    for x in (30, 41, 52):
        out.line((x, 35), (x + 4, 31), GLOW[3])
    block(out, 34, 5, 29, 23, (ICE[2], ICE[3], ICE[4]))
    ball(out, 48, 15, 3.5, 3, FIRE[2:6])
    for x in range(68, 87, 4):
        out.rect(x, 13, 2, 17, RUST[1])
    for y in (11, 27):
        block(out, 15, y, 3, 5, FIRE[3:6])
    return out


def ice(seed: int) -> Canvas:
    out = box(CELL, CELL, ICE)
    for x, length in ((5 + seed * 2, 9), (15 + seed, 12), (18 + seed, 7)):
        out.line((x, 16), (min(29, x + length), 16 - min(length, 29 - x)), ICE[4])
    for x in range(3, 29, 5):
        out.rect(x + roll(3, x, seed), 20, 1, 3 + roll(6, seed, x), ICE[2])
    return out


def console(tones: Ramp, seed: int) -> Canvas:
    out = box(CELL, CELL, tones)
    block(out, 5, 4, 22, 9, (TEAL[0], TEAL[0], TEAL[1]))
    for x in range(7, 25, 2):
        height = 1 + roll(6, x, seed)
        out.rect(x, 12 - height, 2 - seed % 2, height if seed % 2 else 1, PLASMA[3])
    for i, x in enumerate(range(5, 27, 4)):
        out.rect(x, 15, 2, 2, (WOOD[4], tones[1], GLOW[2], tones[1])[(i + seed) % 4])
    for y in (22, 25):
        out.rect(6, y, 20, 1, tones[0])
    return out


def coolant() -> Canvas:
    """A pillar holding a well of coolant."""
    out = box(CELL, CELL, VIOLET)
    for cy, rx, ry, color in ((10, 12, 8, INK), (10, 11, 7, STEEL[4]), (10, 9.5, 5.6, PLASMA[0]),
                              (11, 9, 4.6, PLASMA[1]), (11, 6, 3, PLASMA[2])):
        out.oval(16, cy, rx, ry, color)
    out.rect(12, 9, 3, 1, PLASMA[4])
    for x in (7, 14, 21):
        block(out, x, 22, 4, 6, PLASMA[:3])
    return out


def core() -> Canvas:
    """Four cells by four."""
    out = box(128, 128, VIOLET)
    for x in (5, 107):
        for y in (5, 95):
            block(out, x, y, 16, 15, STEEL[2:5])
            ball(out, x + 8, y + 7.5, 4.5, 4.5, PLASMA)
    ball(out, 64, 58, 55, 53, STEEL[1:5])
    for x, y in out.points():
        dx, dy = x - 63.5, (y - 57.5) * 1.04
        reach, turn = math.hypot(dx, dy), math.atan2(dy, dx) / math.tau
        if reach < 40:
            swirl = math.sin(turn * 3 * math.tau + reach / 4.5) * min(0.55, reach / 30)
            out.put(x, y, pick(PLASMA, 5.7 - reach / 8 + swirl + (dither(x, y) - 0.5) * 0.4))
        elif reach < 42:
            out.put(x, y, INK)
        elif 45 < reach < 50:
            out.put(x, y, WOOD[4] if turn * 24 % 1 < 0.5 else STEEL[0])
    for left, top, width, height in ((57, 3, 14, 22), (57, 91, 14, 21), (5, 51, 25, 14), (98, 51, 25, 14)):
        block(out, left, top, width, height, STEEL[2:5])
        block(out, left + 5, top + 5, width - 10, height - 10, PLASMA[2:])
    for x in range(8, 120, 15):
        block(out, x, 119, 8, 4, PLASMA[1:4])
    return out
