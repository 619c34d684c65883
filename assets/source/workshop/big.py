"""The sheet of 96x96 cells: the boss, the big explosion and the melee slash."""

import math

from .canvas import Canvas, Point, pack
from .enemies import Pose, frames
from .noise import chance, cloud
from .palette import FIRE, GLOW, HEX, INK, RUST, STEEL, STONE, TEAL, WHITE, Ramp, pick
from .parts import ball, block, limb, stamp
from .props import warning_band

SIZE = 96
SKULL = """
    6................6
    65..............56
    554..jjjjjjjj..455
    .44jjjiiiiiijjj44.
    ..jjiiiiigiiiiih..
    ..joooiiigiioooh..
    ..ioMwooiiooMwoh..
    ..iomMMmoomMMmog..
    ..hiommoiiommohg..
    ..hhioohhhhoohgg..
    ...ghhhhoohhhgg...
    ...4o6o6o6o6o63...
    ...4oNoNoNoNoN3...
    ....4444444433....
"""


def polar(turns: float, radius: float) -> Point:
    return 48 + math.cos(turns * math.tau) * radius, 48 + math.sin(turns * math.tau) * radius


def furnace_belly(out: Canvas, cx: int, cy: int, pose: Pose) -> None:
    ball(out, cx, cy, 13, 11.5, STEEL[1:])
    out.oval(cx, cy, 10.5, 9, INK)
    for x, y in out.points():
        if math.hypot((x + 0.5 - cx) / 9.5, (y + 0.5 - cy) / 8) < 1:
            heat = 1.4 + (y - cy + 5) / 4.5 - abs(x - cx) / 7 + cloud(x, y / 2, 2, pose.step) * 2.2
            color = pick(HEX, heat * 0.6 + pose.charge + 0.5) if pose.charge else pick(FIRE[:6], heat)
            out.put(x, y, INK if (x - cx) % 5 == 2 and pose.charge < 2 else color)
    for dx, dy in ((-12, 0), (11, 0), (0, 10), (-8, -8), (7, -8), (-8, 7), (7, 7)):
        out.put(cx + dx, cy + dy, STEEL[5] if dx < 0 else STEEL[4])


def arm(out: Canvas, side: int, y: int, drop: int, pose: Pose) -> None:
    """The left arm ends in a hammer and the right in a saw."""
    x, hand = 48 + side * 22, y + 57 + drop
    limb(out, [(45 + side * 18, y + 37), (x - 2 + side * 2, y + 46 + drop // 2), (x - 2, hand - 2)], 5,
         STEEL[3], STEEL[1])
    ball(out, 48 + side * 18, y + 37, 8.5, 7.5, TEAL)
    for dx in (-4, 0, 4):
        out.rect(47 + side * 18 + dx, y + 40 - abs(dx) // 3, 2, 1, STEEL[4])
    limb(out, [(47 + side * 21, y + 31), (47 + side * 25, y + 26)], 2, STEEL[5], STEEL[3])
    if side < 0:
        block(out, x - 7, hand - 6, 13, 14, STEEL[2:5])
        warning_band(out, x - 6, hand - 3, 11, 4)
        for dx in (-4, -1, 2):
            out.rect(x + dx, hand + 3, 1, 5, STEEL[0])
        return
    saw = Canvas(SIZE, SIZE)
    teeth = [polar((i // 2 * 2 + i % 2 * 0.3) / 16 + pose.step / 32, 10 if i % 2 else 6) for i in range(16)]
    saw.polygon([(px - 48 + x, py - 48 + hand) for px, py in teeth], STEEL[5])
    saw.disc(x, hand, 6, STEEL[4])
    saw.disc(x, hand, 4.6, STEEL[3])
    out.paste(saw.outlined())
    ball(out, x, hand, 2.5, 2.5, HEX[1:] if pose.charge else RUST[1:])


def boss(pose: Pose) -> Canvas:
    out, y = Canvas(SIZE, SIZE), pose.bob * 2 - pose.charge
    for side, x in ((1, 53), (0, 34)) if pose.legs else ():
        forward, lift = pose.foot(side)
        limb(out, [(x + 1, 60), (x + 1 + forward, 67 - lift * 2)], 7, STEEL[3], STEEL[1])
        block(out, x - 2 + forward, 71 - lift * 2, 14, 6, RUST[1:4])
        for toe in (2, 6, 10):
            block(out, x + toe - 1 + forward, 74 - lift * 2, 3, 3, STEEL[3:])
    for i, (x, top) in enumerate(((33, 20), (40, 23), (58, 22))):
        if pose.legs:
            flame = HEX[2:] if pose.charge else FIRE[2:5]
            height = 2 + (pose.step + i) % 3 + pose.charge * 3
            for shrink, color in enumerate(flame):
                out.oval(x + 2.5, y + top - 1, 2.8 - shrink * 0.9, height + 1.5 - shrink * 1.3, color)
        block(out, x, y + top, 5, 14, STEEL[1:4])
        block(out, x - 1, y + top, 7, 2, STEEL[2:5])
    ball(out, 48, y + 48, 20, 19, RUST)
    for x in range(30, 67):
        seam = y + 39 + round(5 * math.sqrt(1 - ((x - 48) / 19) ** 2))
        out.put(x, seam, RUST[0])
        if x % 4 == 0:
            out.put(x, seam - 2, STONE[4])
    block(out, 32, y + 50, 5, 7, TEAL[1:4])
    furnace_belly(out, 50, y + 54, pose)
    for side in (-1, 1):
        swing = pose.foot(side > 0)[0] - 3 * pose.hurt
        arm(out, side, y, (swing, -14, -31)[pose.charge], pose)
    stamp(out, SKULL, 42, y + 26 - pose.charge)
    return out


def billows(out: Canvas, count: int, spread: float, size: float, tones: Ramp, seed: int) -> None:
    spots = [(polar((i + chance(i, seed) * 0.6) / count, spread * (0.82 + 0.18 * chance(i, seed, 1))), i)
             for i in range(count)]
    # Each tone is laid over the whole ring before the next, so the puffs merge into one ragged cloud.
    for step, color in enumerate(tones):
        for (x, y), i in spots:
            radius = size * (0.7 + 0.3 * chance(i, seed, 2))
            cx, cy = x - step * radius * 0.1, y - step * radius * 0.15
            radius *= 1 - 0.23 * step
            out.disc(cx, cy, radius * 0.8, color)
            for lobe in range(5):
                dx, dy = polar((lobe + chance(i, lobe)) / 5 + chance(i, seed), radius * 0.58)
                out.disc(cx + dx - 48, cy + dy - 48, radius * 0.42, color)


def explosion(frame: int) -> Canvas:
    out = Canvas(SIZE, SIZE)
    if frame == 0:
        for scale, color in ((1, FIRE[3]), (0.88, FIRE[4]), (0.7, WHITE)):
            out.polygon([polar(i / 24, scale * (18 if i % 2 else 30 + 15 * chance(i))) for i in range(24)],
                        color)
        return out
    if frame < 4:
        for x, y in out.points():
            if (42, 43.5, 45)[frame - 1] < math.hypot(x - 47.5, y - 47.5) < (44, 45.5, 46)[frame - 1]:
                out.put(x, y, FIRE[7 - frame])
    if frame == 1:
        billows(out, 13, 27, 14, FIRE[3:6], 1)
        out.disc(48, 48, 31, FIRE[5])
        out.disc(48, 48, 27, WHITE)
        return out
    smoke = (STEEL[0], FIRE[0], FIRE[1], FIRE[2])
    rings = (
        ((30, 14, FIRE[2:5]), (17, 14, FIRE[3:6]), (6, 12, FIRE[4:])),
        ((32, 14, FIRE[0:4]), (19, 13, FIRE[2:5]), (7, 11, FIRE[3:6])),
        ((33, 13, smoke), (21, 12, FIRE[0:4]), (9, 8, FIRE[2:5])),
        ((34, 12, STEEL[0:3]), (23, 10, smoke), (12, 5, FIRE[1:4])),
        ((37, 9, STEEL[1:4]), (27, 6, STEEL[0:3]), (15, 2.5, FIRE[0:3])),
        ((40, 5, STEEL[1:4]), (30, 3, STEEL[1:3]), (18, 1.5, STEEL[2:3])),
    )[frame - 2]
    for count, (spread, size, tones) in zip((14, 9, 5), rings):
        billows(out, count, spread, size, tones, count)
    for i in range(18 if frame < 7 else 0):
        turns, far = (i + chance(i, 3)) / 18, min(45.5, (24 + frame * 4.5) * (0.7 + 0.3 * chance(i, 4)))
        out.line(polar(turns, far - 7 + frame), polar(turns, far), FIRE[5 if frame < 5 else 3])
    return out


def slash(frame: int) -> Canvas:
    """Sweeps clockwise, then thins from its tail."""
    out = Canvas(SIZE, SIZE)
    start, end, width = ((-70, 25, 11), (-70, 70, 18), (-55, 70, 10), (-15, 70, 4))[frame]
    tones = ((WHITE, WHITE, GLOW[3], GLOW[2]), (WHITE, GLOW[3], GLOW[2]), (GLOW[3], GLOW[2]))[
        max(0, frame - 1)]
    for x, y in out.points():
        along = (math.degrees(math.atan2(y - 47.5, x - 47.5)) - start) / (end - start)
        depth = 44 - math.hypot(x - 47.5, y - 47.5)
        if 0 < along < 1 and depth >= 0:
            thick = 0.8 + width * math.sin(math.pi * along ** 1.35)
            if depth < thick:
                out.put(x, y, pick(tones, depth / thick * len(tones)))
            elif frame and 2 < depth - thick < 3.2 and 0.25 < along < 0.75:
                out.put(x, y, GLOW[2])
    return out


def sheet() -> Canvas:
    colossus = frames(boss, 72)
    return pack([colossus, [cell.silhouette(WHITE) for cell in colossus],
                 [explosion(i) for i in range(8)], [slash(i) for i in range(4)]])
