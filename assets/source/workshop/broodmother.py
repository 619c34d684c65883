"""The Broodmother, the boss of the fungus hollow: a spider queen under a mushroom cap."""

import math

from .canvas import Canvas
from .enemies import Pose
from .fungus import GLOWING, mushroom
from .noise import cloud
from .palette import HEX, INK, PLASMA, WHITE, Ramp
from .parts import stamp
from .shapes import BONE, FLESH, GOLD, GRAPE, globe, moved, path, plate, rod, spots

EYES = """
    .......M.......
    ...M...m...M...
    ...............
    ...............
    ...............
    Mm...........mM
    mwwm.......mwwm
    mMwwMm...mMwwMm
    .mMMm.....mMMm.
"""
# The x of the hip, then the knee and the foot, of each leg.
FAR_LEGS = ((40, 11, 54, 7, 76), (56, 83, 36, 90, 62), (58, 74, 66, 78, 85), (58, 84, 54, 88, 78))
NEAR_LEGS = ((44, 26, 70, 17, 86), (50, 41, 70, 38, 88), (56, 55, 69, 58, 88))
SPOTS = ((-0.62, -0.2, 0.15), (-0.25, -0.62, 0.16), (0.3, -0.66, 0.12), (0.02, -0.16, 0.19), (0.58, -0.22, 0.15),
         (-0.36, 0.14, 0.08), (0.36, 0.16, 0.08), (-0.84, 0.1, 0.07), (0.8, 0.08, 0.06))


def leg(out: Canvas, index: int, y: int, pose: Pose, near: bool) -> None:
    hip, kx, ky, fx, fy = (NEAR_LEGS if near else FAR_LEGS)[index]
    forward, lift = pose.foot((index + near) % 2)
    rear = pose.charge * 9 if fx > 80 else 0
    knee = (kx + forward / 2, ky + y - lift - rear / 2)
    foot = (fx + forward * (1.5 if fx < 88 else 0.5), fy - lift * 2 - rear)
    shin = (knee[0] * 0.35 + foot[0] * 0.65 + (2 if fx > 45 else -2), (knee[1] + foot[1]) / 2)
    rod(out, [(hip + 4, y + 60, 2.4), (*knee, 1.8)], GRAPE if near else GRAPE[:4])
    rod(out, [(*knee, 2.8), (*shin, 2.5), (*foot, 0.7)], BONE if near else BONE[:4])
    rod(out, [(*shin, 2.4), (*foot, 0.7)], GRAPE[1:] if near else GRAPE, None)
    globe(out, *knee, 2.8, 2.8, GRAPE[1:] if near else GRAPE)


def cap(out: Canvas, y: int, pose: Pose) -> None:
    swell = pose.charge + (0, 0.5, 1, 0.5)[pose.step]
    glow = HEX[1:] if pose.charge else GLOWING
    globe(out, 35, y + 51, 21, 15, FLESH, lambda u, v: FLESH[:3] if (u * 3 + v * v) % 1 < 0.13 else None)
    for x, top, radius in ((19, 54, 3.6), (26, 52, 3.2), (23, 60, 4), (32, 57, 4.4), (39, 52, 3.4), (39, 62, 3.6)):
        globe(out, x, y + top, radius, radius, glow, edge=FLESH[0])
        out.rect(x, y + top, 2, 2, HEX[0] if pose.charge else PLASMA[0])
    globe(out, 36, y + 41, 25 + swell, 7, glow[:3],
          lambda u, v: PLASMA[:1] * 2 if math.atan2(v + 0.9, u * 2.5) * 8 % 1 < 0.4 else None)
    dots = spots(SPOTS, glow, GRAPE[:3])

    def skin(u: float, v: float) -> Ramp | None:
        hem = 0.36 - u * u * 0.16 + math.sin(u * 17) * 0.03
        mottled = GRAPE[:4] if cloud(u * 28 + 40, v * 22 + 40, 3, 2) > 0.72 else None
        return () if v > hem else BONE[1:] if v > hem - 0.08 else dots(u, v) or mottled

    globe(out, 36, y + 36, 28 + swell, 21 + swell, GRAPE, skin)
    for x, top, length in ((10, 41, 5), (15, 43, 3), (50, 43, 2)):
        drip = length + (pose.step + x) % 4
        rod(out, [(x, y + top, 0.8), (x, y + top + drip, 1.4)], glow)
    for x, top, size, lean, tones in ((17, 24, 4.5, -3, FLESH[1:]), (27, 17, 3.2, -1, GLOWING),
                                      (43, 17, 6, 2, FLESH[1:]), (53, 22, 3.4, 3, GLOWING)):
        mushroom(out, x, y + top - swell, size, lean, tones)


def head(out: Canvas, y: int, pose: Pose) -> None:
    x, gape = 68 - pose.hurt * 2, pose.charge * 2.5 + pose.step % 2
    globe(out, 55, y + 54, 11, 10, GRAPE, lambda u, v: GRAPE[:2] if (u * 2.5 + v * v) % 1 < 0.2 else None)
    y -= pose.charge * 2
    for dx, height in ((-13, 12), (13, 12), (-7, 19), (7, 19), (0, 23)):
        rod(out, [(x + dx * 0.5, y + 46, 3), (x + dx, y + 50 - height, 0.7)], GOLD)
        globe(out, x + dx, y + 50 - height, 1.7, 1.7, HEX[2:] if pose.charge else GLOWING)
    out.oval(x, y + 62, 7, 5 + gape, INK)
    for shrink, color in enumerate(HEX[1:2 + pose.charge * 2]):
        out.disc(x, y + 62 + gape / 2, 2.5 + gape * 0.7 - shrink, color)
    for side in (-1, 1):
        rod(out, [(x + side * 7, y + 59, 3.4), (x + side * (8 + gape), y + 66, 2.6),
                  (x + side * (2.5 + gape * 1.4), y + 73, 0.6)], BONE)
        globe(out, x + side * 8, y + 60, 3.6, 3.6, FLESH)
    mask = path(-11, -4, -7, -9, 0, -11, 7, -9, 12, -4, 12, 3, 7, 8, 3, 10, -2, 10, -6, 8, -11, 3)
    plate(out, moved(mask, x, y + 52), BONE, lambda px, py: BONE[:4] if px - x + (py - y - 52) * 0.8 > 7 else None)
    for side in (-1, 1):
        socket = [(side * px, py) for px, py in path(1, 1, 9.5, -4, 9.5, 2, 6, 5, 2, 4)]
        out.polygon(moved(socket, x + 0.5, y + 52), INK)
    stamp(out, EYES, x - 7, y + 45)
    for dx in (-2, 0, 2):
        out.rect(x + dx, y + 58, 1, 4, INK)
        out.put(x + dx + 1, y + 62, WHITE)


def draw(pose: Pose) -> Canvas:
    out, y = Canvas(96, 96), pose.bob
    for index in range(4 if pose.legs else 0):
        leg(out, index, y, pose, False)
    cap(out, y, pose)
    for index in range(3 if pose.legs else 0):
        leg(out, index, y, pose, True)
    head(out, y, pose)
    return out
