"""Old Crusher, the boss of the scrapyard: a tracked car-crusher with jaws and a magnet crane."""

import math

from .canvas import Canvas
from .enemies import Pose
from .noise import cloud
from .palette import FIRE, GLOW, HEX, INK, RUST, STEEL, TEAL, WHITE, Ramp, pick
from .parts import block, limb, stamp
from .shapes import CRIMSON, GOLD, METAL, globe, hazard, moved, path, plate, rod

MAGNET = """
    ....OOOOOR....
    ..OORRRRRRRR..
    .ORRRRRRRRRRQ.
    ORRRRQQQQRRRRQ
    ORRRQ....RRRRQ
    ORRQ......RRRQ
    ORRQ......RRRQ
    w665......w665
    6554......6554
    5443......5443
"""
CAR = """
    ....uuuuuu......
    ...uXxoXxxt.....
    uuutxxoxxxtuuut.
    tttttcttttttttZY
    ss22sssscs22sss.
    ..24......24....
"""
EYE = """
    mMo.......
    mMwwMo....
    NmMwwwMmo.
    .NmMMMMmmN
    ..NNmmmN..
"""


def tracks(out: Canvas, step: int) -> None:
    rod(out, [(20, 71, 9.5), (62, 71, 9.5)], STEEL[:4])
    for link in range(-1, 11):
        for x, y in ((20 + link * 4 + step, 62), (62 - link * 4 - step, 78)):
            out.rect(x, y, 2, 2, STEEL[4 if y < 70 else 3])
    for x, start in ((20, 0.25), (62, 0.75)):
        for link in range(6):
            (px, py), = moved([(8.4, 0)], x, 71, (start + (link + step / 4) / 12) * math.tau)
            out.rect(round(px) - 1, round(py) - 1, 2, 2, STEEL[3])
    rod(out, [(20, 71, 6), (62, 71, 6)], (INK, INK), None)
    for hub, radius in ((20, 5.5), (31.5, 4), (41, 4), (50.5, 4), (62, 5.5)):
        globe(out, hub, 76.5 - radius, radius, radius, RUST if radius > 5 else METAL)
        for bolt in range(4):
            (px, py), = moved([(radius * 0.6, 0)], hub, 76.5 - radius, (bolt + step / 4) * math.tau / 4)
            out.put(int(px), int(py), INK)
        out.disc(hub, 76.5 - radius, 1.3, GOLD[3])


def crane(out: Canvas, y: int, pose: Pose) -> None:
    tip = y + 9 - pose.charge
    rod(out, [(33, y + 38, 2), (28, y + 27, 2)], METAL[:4])
    rod(out, [(28, y + 27, 1.1), (25, y + 20, 1.1)], METAL[2:])
    for (ax, ay), (bx, by) in (((27, y + 38), (22, y + 15)), ((22, y + 15), (62, tip))):
        length, angle = math.hypot(bx - ax, by - ay), math.atan2(by - ay, bx - ax)
        plate(out, moved(path(0, -3.5, length, -2.5, length, 2.5, 0, 3.5), ax, ay, angle), GOLD[:4])
        for hole in range(5, int(length) - 4, 6):
            out.polygon(moved(path(hole, 1.5, hole + 2, -1.6, hole + 4, 1.5), ax, ay, angle), INK)
    for x, top, radius in ((22, y + 15, 4.2), (62, tip, 3)):
        globe(out, x, top, radius, radius, METAL)
        out.disc(x, top, 1.3, INK)
    swing = (0, 1, 0, -1)[pose.step] + pose.charge * 3 - pose.hurt * 3
    limb(out, [(62, tip + 4), (62 + swing, tip + 7)], 1, STEEL[4], STEEL[4])
    stamp(out, MAGNET, 56 + swing, tip + 7 - pose.charge * 2)
    if pose.legs:
        spark = moved(path(0, 0, 2, 2 - pose.step % 2 * 3, 4, pose.step % 2 * 3 - 1, 6, 0), 60 + swing,
                      tip + 15 - pose.charge * 2)
        for start, end in zip(spark, spark[1:]):
            out.line(start, end, WHITE if pose.charge else GLOW[3])


def jaws(out: Canvas, y: int, pose: Pose) -> None:
    gape = (0.02, 0.08, 0.14, 0.08)[pose.step] + pose.charge * 0.2 + pose.hurt * 0.15
    top, bottom = (52, y + 52, -gape), (52, y + 55, gape * 0.45)
    out.polygon([*moved(path(0, -6, 29, -6), *top), *moved(path(27, 8, 0, 8), *bottom)], INK)
    for x, row in ((x, row) for x in range(52, 84) for row in range(28, 72)):
        heat = 4.6 - math.hypot(x - 58, (row - y - 53) * 1.3) / 5 + cloud(x, row, 2, pose.step)
        if out.get(x, row) == INK and heat > 0 and x < 79 and abs(row - y - 52) < 6 + (x - 52) * gape * 0.6:
            out.put(x, row, pick(HEX, heat + pose.charge - 1) if pose.charge else pick(FIRE[:6], heat))
    if not pose.charge:
        stamp(out, CAR, 72, y + 52, -0.12)
    for tooth in (11, 18, 25):
        plate(out, moved(path(tooth, 7, tooth + 3, 0.5, tooth + 6, 7), *bottom), METAL)
    plate(out, moved(path(-2, 2, 7, 2, 10, 6, 32, 6, 35, 2, 36, 8, 30, 14, 4, 14, -2, 9), *bottom), RUST,
          lambda px, py: hazard(px, py - y) if px > 60 and py - y > 62 + (px - 52) * gape * 0.45 else None)
    for tooth in (8, 15, 22, 29):
        plate(out, moved(path(tooth, -7, tooth + 3.5, 1 + (tooth == 29) * 2, tooth + 6, -7), *top), METAL)
    plate(out, moved(path(-4, -15, 2, -20, 18, -20, 23, -16, 33, -14, 36, -10, 36, -5, 8, -5, 4, 0, -4, 0), *top),
          CRIMSON[:4], lambda px, py: RUST[:4] if cloud(px, py - y, 4, 8) > 0.68 else CRIMSON[:1] + CRIMSON[:3]
          if py - y > 41 - (px - 52) * gape else None)
    for px, py in moved(path(11, -8, 16, -8, 21, -8, 26, -8, 31, -8), *top):
        out.put(int(px), int(py), GOLD[4])
    (px, py), (nx, ny) = moved(path(7, -16, 30, -12), *top)
    stamp(out, EYE, int(px), int(py), -gape)
    out.rect(int(nx), int(ny), 3, 2, INK)
    plate(out, moved(path(4, -21, 8, -22, 21, -16, 20, -13, 5, -18), *top), METAL)
    globe(out, 52, y + 53, 6, 6, METAL)
    globe(out, 52, y + 53, 2.6, 2.6, HEX[1:] if pose.charge else GOLD)


def draw(pose: Pose) -> Canvas:
    out, y = Canvas(96, 96), pose.bob

    def rusty(px: int, py: int) -> Ramp | None:
        return RUST if cloud(px, (py - y) / 2, 3, 5) + (py - y - 48) / 60 > 0.74 else None

    for x, top in ((9, 31), (15, 27)):
        for puff in range(2 if pose.legs else 0):
            rise = puff * 8 + pose.step * 2
            size = 2 + rise / 6 if rise < 11 else 1.8
            globe(out, x + 3 + rise / 8, y + top - 3 - rise, size, size, HEX[1:] if pose.charge else STEEL[2:5],
                  edge=None)
        rod(out, [(x + 2, y + top + 2, 2), (x + 2, y + 49, 2), (x + 6, y + 52, 2)], METAL)
        block(out, x - 1, y + top, 6, 2, STEEL[2:5])
    crane(out, y, pose)
    tracks(out, pose.step)
    plate(out, moved(path(20, 41, 23, 35, 50, 35, 50, 41), 0, y), TEAL)
    block(out, 39, y + 31, 4, 3, FIRE[3:6] if pose.step % 2 else FIRE[1:4])
    plate(out, moved(path(13, 47, 18, 41, 56, 41, 56, 61, 13, 61), 0, y), GOLD[:1] + GOLD[:4], rusty)
    block(out, 18, y + 46, 13, 9, STEEL[:3])
    for slat in range(19, 30, 3):
        out.rect(slat, y + 47, 2, 7, HEX[2] if pose.charge else FIRE[2])
        out.rect(slat, y + 50 + (slat + pose.step) % 2, 2, 3, HEX[3] if pose.charge else FIRE[4])
    plate(out, moved(path(35, 45, 43, 44, 44, 54, 35, 55), 0, y), TEAL)
    for px, py in ((36, 46), (41, 46), (36, 52), (42, 52), (20, 43), (26, 43), (32, 43), (15, 50), (15, 55)):
        out.put(px, y + py, STEEL[5])
    plate(out, moved(path(9, 63, 12, 58, 54, 58, 54, 63), 0, y), GOLD, lambda px, py: hazard(px, py - y))
    jaws(out, y, pose)
    return out
