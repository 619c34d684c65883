"""The junk robots of the scrapyard."""

from .canvas import Canvas
from .enemies import Pose, muzzle_glow
from .palette import FIRE, HEX, INK, RUST, STEEL, TEAL, WHITE
from .parts import block, limb, stamp
from .shapes import CRIMSON, GOLD, METAL, globe, hazard, moved, path, plate, rod, spots

BRUTE_HEAD = """
    .6666665..
    655555554.
    54ooooooo4
    54oMwoowMo
    44ommoomm.
    3444444443
    3o6o6o6o6.
    .33333332.
"""
BRUTE_CANNON = """
    ...............665.
    .............66554o
    .566EE66666665544om
    5544DD44444444444oo
    4433CC3o3o3333333om
    .332BB22222223333oo
    .............2233om
    ...............222.
"""
MORTAR_FACE = """
    ooooooooo
    oMwmooMwm
    .mmo..mm.
"""


def brute(pose: Pose) -> Canvas:
    out, y = Canvas(), pose.bob + (pose.charge > 0)
    for side, x in ((1, 16), (0, 6)) if pose.legs else ():
        forward, lift = pose.foot(side)
        block(out, x + 1 + forward // 2, 22 - lift, 5, 5, STEEL[1:4])
        block(out, x + forward, 27 - lift, 8, 3, RUST[2 - side:])
    for x, top in ((4, 3), (8, 2)):
        block(out, x, y + top, 2, 7, STEEL[2:5])
        out.rect(x, y + top, 2, 1, FIRE[3 + (pose.step + x // 4) % 2])
    globe(out, 24, y + 13, 4.5, 4.5, TEAL)
    globe(out, 14.5, y + 14.5, 11.5, 10.5, (*TEAL[1:], STEEL[5]),
          spots(((-0.05, -0.85, 0.25), (-0.5, 0.7, 0.3), (0.3, 0.85, 0.2)), RUST))
    stamp(out, BRUTE_HEAD, 15 - pose.charge, y + 5 - pose.hurt)
    rod(out, [(6, y + 14, 3), (6, y + 20, 2.6), (11, y + 20, 2.4)], RUST)
    plate(out, moved(path(0, 3, 3, 0, 8, 0, 11, 3, 11, 8, 0, 8), 2, y + 8), GOLD,
          lambda px, py: hazard(px, py - y) if py - y > 11 else None)
    stamp(out, BRUTE_CANNON, 12 - pose.charge, y + 16, -0.15 * pose.hurt)
    muzzle_glow(out, 27, y + 20, pose.charge)
    return out


def mortar(pose: Pose) -> Canvas:
    out, y = Canvas(), pose.bob + pose.charge
    for side, x, reach in ((1, 12, -2), (0, 19, 2), (0, 8, -5), (1, 23, 4)) if pose.legs else ():
        forward, lift = pose.foot(side)
        limb(out, [(x, 21), (x + reach, 22 - lift), (x + reach + forward / 2, 26 - lift)], 2, STEEL[4], STEEL[2])
    angle, sink = 0.42 - 0.2 * pose.hurt, pose.charge
    plate(out, moved(path(-4, 0, -4, sink - 12, 4, sink - 12, 4, 0), 10, y + 18, angle), METAL[:4])
    plate(out, moved(path(-4.4, -5, -4.4, -8, 4.4, -8, 4.4, -5), 10, y + 18 + sink, angle), CRIMSON[:4])
    (x, top), = moved([(0, sink - 13)], 10, y + 18, angle)
    globe(out, x, top, 5.2, 3.4, METAL)
    out.oval(x + 0.3, top - 0.3, 3.4, 1.9, HEX[2] if pose.charge else INK)
    muzzle_glow(out, x, top - 1, pose.charge)
    patches = spots(((-0.6, -0.1, 0.2), (-0.35, 0.1, 0.14)), RUST[1:])
    globe(out, 16, y + 21, 11, 7.5, GOLD, lambda u, v: () if v > 0.25 else patches(u, v))
    block(out, 5, y + 22, 22, 2, RUST[1:4])
    for rivet in range(7, 26, 4):
        out.put(rivet, y + 22, WHITE)
    stamp(out, MORTAR_FACE, 17, y + 17)
    return out
