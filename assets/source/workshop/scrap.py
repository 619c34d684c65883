"""The junk robots of the scrapyard."""

from .canvas import Canvas
from .enemies import Pose, muzzle_glow
from .palette import FIRE, RUST, STEEL, TEAL, WHITE
from .parts import block, limb, stamp
from .shapes import GOLD, METAL, globe, hazard, moved, path, plate, rod, spots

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
MORTAR_TUBE = """
    .........6666....
    ........66ooo6...
    ........65oooo6..
    .......6565oooo5.
    ......O65555ooo5.
    .....OOR5444555..
    ....6ORRR44333...
    ...665RRRQ322....
    ..66554RQQQ2.....
    .6655443QQQ......
    6655443322.......
    555443322........
    .4443322.........
    ..33322..........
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
    stamp(out, BRUTE_CANNON, 11 - pose.charge, y + 16, -0.15 * pose.hurt)
    muzzle_glow(out, 27, y + 20, pose.charge)
    return out


def mortar(pose: Pose) -> Canvas:
    out, y = Canvas(), pose.bob + pose.charge
    for side, x, reach in ((1, 12, -2), (0, 19, 2), (0, 8, -5), (1, 23, 4)) if pose.legs else ():
        forward, lift = pose.foot(side)
        limb(out, [(x, 23), (x + reach, 23 - lift), (x + reach + forward / 2, 27 - lift)], 2, STEEL[4], STEEL[2])
    stamp(out, MORTAR_TUBE, 6 - pose.charge, y + 3 + pose.charge + pose.hurt)
    muzzle_glow(out, 18.5 - pose.charge, y + 6 + pose.charge, pose.charge)
    patches = spots(((-0.6, -0.1, 0.2), (-0.35, 0.1, 0.14)), RUST[1:])
    globe(out, 16, y + 22, 11, 6.5, GOLD, lambda u, v: () if v > 0.25 else patches(u, v))
    block(out, 5, y + 23, 22, 2, RUST[1:4])
    for rivet in range(7, 26, 4):
        out.put(rivet, y + 23, WHITE)
    globe(out, 10.5, y + 17.5, 2.6, 2.6, METAL)
    stamp(out, MORTAR_FACE, 17, y + 18)
    return out
