"""The security machines of the vault."""

from .canvas import Canvas
from .enemies import Pose, muzzle_glow
from .palette import GLOW, HEX, INK, STEEL, WHITE
from .parts import block, limb, stamp
from .shapes import AZURE, ENAMEL, GRAPE, LEAF, METAL, globe, hazard, moved, path, plate

TURRET_HEAD = """
    ...wwwwwwwww....
    .ww666666666ww..
    w666666666666665
    w6VxV66ooooooo65
    66VxV66o???????5
    56VVV66ooooooo54
    5555555555555544
    .44444444444443.
"""
TURRET_BARREL = """
    44444444566
    22222222344
"""
PHANTOM_MASK = """
    .wwww6.
    wwwww66
    ooo6ooo
    MwmomwM
    6mo6om5
    .66665.
    ..655..
"""
CLAW = """
    w66.
    6556
    5.5.
"""
LANCER_HEAD = """
    xXx.....
    .Vxxww6.
    ..ww6666
    ..w6oooo
    ..66oMww
    ..556oo.
    ...455..
"""
LANCER_CHEST = """
    .www6.66.
    ww666o665
    66655o6x5
    .554o6654
    ..oo5554.
    ...333...
    ..56654..
"""


def turret(pose: Pose) -> Canvas:
    out, back = Canvas(), pose.charge
    plate(out, path(3, 23, 8, 18, 23, 18, 28, 23, 28, 27, 24, 30, 7, 30, 3, 27), METAL[:4],
          lambda x, y: hazard(x, y) if y > 25 else None)
    globe(out, 15.5, 21.5, 7, 3, ENAMEL)
    block(out, 13, 16, 5, 5, STEEL[1:4])
    limb(out, [(7, 8), (7, 4)], 1, STEEL[4], STEEL[4])
    block(out, 6, 3, 2, 2, HEX[2:] if pose.step % 4 < 2 else HEX[:3])
    for top in (10, 14):
        stamp(out, TURRET_BARREL, 19 - back, top - 1)
    eye = "MwwwwwM" if pose.charge else ("mwMmNNN", "NmMwMmN", "NNNmMwm", "NmMwMmN")[pose.step]
    stamp(out, TURRET_HEAD.replace("???????", eye), 6, 8, -0.15 * pose.hurt)
    muzzle_glow(out, 27, 12, pose.charge)
    return out


def phantom(pose: Pose) -> Canvas:
    out, y, flare = Canvas(), (0, -1, -2, -1)[pose.step], pose.charge * 1.5
    sway, fold = (0, 1, 0, -1)[pose.step], GRAPE[:1] * 4
    hem = path(22 + flare, 20, 20 + sway, 27, 17, 23, 13 - sway, 29, 12, 23, 6 + sway, 27, 8, 21, 2 - flare, 21 + sway)
    stamp(out, CLAW, 24, y + 15 - pose.charge * 2)
    plate(out, moved([(11, 11), (21, 11), *hem], 0, y), GRAPE[:4],
          lambda px, py: GLOW if py - y > 22 else fold if (px * 2 + py - y) % 11 < 2 and py - y > 16 else None)
    plate(out, moved(path(6, 4 + sway, 13, 4, 19, 4, 23, 7, 24, 12, 21, 17, 14, 17, 10, 13, 10, 8), 0, y), GRAPE)
    out.oval(19, y + 11, 4.6, 4.8, INK)
    stamp(out, PHANTOM_MASK, 16, y + 7)
    stamp(out, CLAW, 16 + pose.charge, y + 19 - pose.charge)
    muzzle_glow(out, 25, y + 18, pose.charge)
    return out


def mender(pose: Pose) -> Canvas:
    out, y = Canvas(), 16 + (0, -1, -1, 0)[pose.step]
    for side in (-1, 1):
        x = 16 + side * 10
        limb(out, [(15.5 + side * 5, y - 3), (x - 0.5, y - 4), (x - 0.5, y - 8)], 1, STEEL[4], STEEL[3])
        block(out, x - 2, y - 6, 4, 3, LEAF[1:4])
        span = (4, 2, 4, 3)[(pose.step + side) % 4]
        if pose.legs:
            block(out, x - span, y - 9, span * 2, 1, GLOW[3:] * 3)
            tip = 15.5 + side * (4 + pose.charge * 2)
            limb(out, [(15.5 + side * 4, y + 5), (15.5 + side * 7, y + 8), (tip, y + 11 - pose.charge)], 1,
                 STEEL[4], STEEL[4])
            out.rect(int(tip), y + 11 - pose.charge, 1, 1, LEAF[3])
    globe(out, 16, y, 8, 7.5, ENAMEL)
    reach = 4 + (pose.charge > 1)
    for color, drop in ((LEAF[1], 1), (LEAF[2 + (pose.charge > 0)], 0)):
        out.rect(13, y - reach + drop, 3, reach * 2 + 1, color)
        out.rect(14 - reach, y - 1 + drop, reach * 2 + 1, 3, color)
    out.rect(13, y - reach, 2, 1, LEAF[3])
    block(out, 22, y - 1, 3, 3, HEX[2:])
    return out


def lancer(pose: Pose) -> Canvas:
    out, y = Canvas(), pose.bob + pose.charge
    for side, x in ((1, 15), (0, 11)) if pose.legs else ():
        forward, lift = pose.foot(side)
        spread = pose.charge * (side * 2 - 1)
        limb(out, [(x, 17 + y), (x + 2 + forward / 2 + spread, 22 - lift), (x - 1 + forward + spread, 28 - lift),
                   (x + 1 + forward + spread, 28 - lift)], 2, ENAMEL[3 - side], ENAMEL[1])
    plate(out, moved(path(9, 9, 13, 10, 11, 23, 7, 21, 3 + pose.step % 2, 24, 5, 15), 0, y), AZURE[:1] + AZURE[:3])
    stamp(out, LANCER_CHEST, 9, y + 10)
    stamp(out, LANCER_HEAD, 9, y + 2)
    tilt = -0.25 * pose.hurt
    plate(out, moved(path(-7, -1, 0, -1, 0, 1, -7, 1), 16, y + 16, tilt), METAL)
    plate(out, moved(path(0, -3, 3, -2, 15, -0.6, 15, 0.6, 3, 2, 0, 3), 16, y + 16, tilt), ENAMEL)
    if not pose.hurt:
        out.rect(18, y + 15, 5 + pose.charge * 4, 1 + (pose.charge > 0), WHITE if pose.charge == 2 else HEX[2])
    block(out, 12, y + 15, 2, 2, ENAMEL[2:])
    muzzle_glow(out, 28, y + 16, pose.charge)
    return out
