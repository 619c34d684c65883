"""The creatures of the fungus hollow."""

import math

from .canvas import Canvas
from .enemies import Pose, muzzle_glow
from .noise import chance
from .palette import HEX, INK, PLASMA, WHITE, Ramp, fade
from .parts import limb, stamp
from .shapes import BONE, FLESH, GRAPE, globe, rod, spots

MITE_BACK = """
    ..U..U...
    U.TTTTT..
    .TUUTTTS.
    TTUTTLSSS
    STLSSSLSL
    LSSLSSLL.
    .KLLLLK..
"""
MITE_HEAD = """
    .zzzy..
    zoooyyw
    yMwMo.j
    yommp..
    .ppl.ww
"""
SPLITTER_EYES = """
    Mo....M
    wMm.mMw
    mmm.mm.
"""
GLOWING = PLASMA[1:]


def mushroom(out: Canvas, x: float, y: float, size: float, lean: float, tones: Ramp) -> None:
    """Its foot is at (x, y)."""
    top = y - size * 1.2
    rod(out, [(x, y, size * 0.2 + 0.4), (x + lean, top, size * 0.15 + 0.4)], BONE[1:])
    dots = spots(((-0.4, -0.35, 0.2), (0.35, -0.45, 0.17)), (tones[-1], WHITE))
    globe(out, x + lean, top, size, size * 0.8, tones, lambda u, v: () if v > 0.25 else dots(u, v))


def mite(pose: Pose) -> Canvas:
    out, y = Canvas(), 16 + pose.bob + (pose.charge > 0)
    for side, x, reach in ((0, 12, -4), (1, 14, -1), (0, 18, 2)) if pose.legs else ():
        forward, lift = pose.foot(side)
        limb(out, [(x, 17), (x + reach + forward / 2, 20 - lift / 2)], 1, GRAPE[4], GRAPE[4])
    stamp(out, MITE_BACK, 9, y - 5 - pose.charge, 0.15 * pose.charge)
    stamp(out, MITE_HEAD, 17 - (pose.charge > 0), y - 2, -0.15 * pose.charge)
    return out


def splitter(pose: Pose) -> Canvas:
    out, y = Canvas(), 16 + pose.bob
    wobble, swell = (0, -0.6, 0.4, -0.6)[pose.step], pose.charge * 0.8
    for side, x in ((1, 11), (0, 20), (0, 7), (1, 16)) if pose.legs else ():
        forward, lift = pose.foot(side)
        rod(out, [(x + 1, 23, 1.8), (x + forward, 27.5 - lift, 1.2)], GRAPE[1:])
    globe(out, 14.5, y - swell / 2, 11 + wobble + swell, 9.5 - wobble + swell, FLESH)
    for dx, dy, radius in ((-6.5, 0, 3.4), (-0.5, -3, 2.4), (0, 4, 2.7)):
        globe(out, 14.5 + dx, y + dy, radius + swell / 3, radius + swell / 3, HEX[1:] if pose.charge else PLASMA,
              edge=FLESH[0])
        if radius > 2:
            out.rect(int(14.5 + dx), int(y + dy), 2, 1, PLASMA[0])
    mushroom(out, 12, y - 7, 4, -1, GRAPE[1:])
    rod(out, [(22, y + 3, 3), (26, y + 2.5, 2.6)], FLESH)
    globe(out, 27, y + 2.5, 2.6, 4 + swell / 2, GRAPE[1:])
    out.oval(27.5, y + 2.5, 1.2, 2.4, INK)
    stamp(out, SPLITTER_EYES, 18, y - 5)
    muzzle_glow(out, 27, y + 2.5, pose.charge)
    return out


def nest(pose: Pose) -> Canvas:
    out, pulse = Canvas(), (0, 0.6, 1.2, 0.6)[pose.step] + pose.charge * 0.7
    globe(out, 16, 25.5, 14, 5, GRAPE[:4], lambda u, v: PLASMA[:3] if math.atan2(v, u) * 2.2 % 1 < 0.2 else None)
    globe(out, 16, 25, 10.5 + pulse / 2, 15, FLESH, lambda u, v: () if v > 0.24 - u * u * 0.16 else None)
    out.oval(17, 22, 4.4 + pulse / 2, 4.4 + pulse / 3, INK)
    out.oval(17, 23, 3 + pulse / 2, 2.5 + pulse / 3, HEX[1 + pose.charge] if pose.charge else HEX[0])
    for x in (15, 18):
        out.rect(x, 22, 2, 1, WHITE if pose.charge else HEX[2 + pose.step // 2])
    for x in (14, 17, 20):
        out.rect(x, 18, 1, 2, WHITE)
    globe(out, 16, 14 - pulse / 2, 11.5 + pulse, 2.6, PLASMA[:4], lambda u, v: PLASMA[:2] if u * 4 % 1 < 0.35 else None)
    dots = spots(((-0.55, -0.25, 0.17), (-0.05, -0.6, 0.2), (0.5, -0.3, 0.19), (0, -0.05, 0.12)),
                 HEX[2:] if pose.charge else PLASMA[1 + (pulse > 1):])
    for x, top in ((8, 4), (15, 2.5), (23, 4.5)):
        rod(out, [(x + (16 - x) / 4, 10, 3), (x, top + 1.5 - pulse / 2, 1.7)], GRAPE)
    globe(out, 16, 13 - pulse / 2, 12.5 + pulse, 7, GRAPE[:4],
          lambda u, v: () if v > 0.2 + math.cos(u * 15) * 0.16 else dots(u, v))
    for x, top in ((8, 4), (15, 2.5), (23, 4.5)):
        globe(out, x, top + 1 - pulse / 2, 2.2, 1.4, HEX[2:] if pose.charge else GLOWING, edge=GRAPE[0])
    for left, top, radius in ((5, 23, 2.2), (9, 26, 2), (26.5, 24.5, 2)):
        globe(out, left, top, radius, radius + 0.5, GLOWING)
    return out


def splat(body: Canvas, ground: int) -> Canvas:
    """The body, dimmed and deflated, in a puddle of its juice."""
    dim = {tones[i]: tones[i - 1] for tones in (FLESH, BONE, GRAPE) for i in range(1, 5)}
    body = body.recolored(dim | dict.fromkeys(HEX, GRAPE[0]) | dict.fromkeys(PLASMA, PLASMA[0]))
    filled = [(x, y) for x, y in body.points() if body.filled(x, y)]
    top, bottom = filled[0][1], filled[-1][1]
    size, reach = body.width, (max(x for x, _ in filled) - min(x for x, _ in filled)) / 2
    out, heap = Canvas(size, size), Canvas(size, size)
    out.oval(size / 2, ground - reach / 6, reach, reach * 0.4, fade(PLASMA[0], 190))
    for drop in range(7):
        out.oval(size / 2 + reach * (drop - 3) / 3.4, ground + reach * (chance(drop) * 0.45 - 0.1),
                 1 + reach / 12, 0.8 + reach / 24, fade(PLASMA[1], 200))
    for x, y in heap.points():
        squash = 0.5 - 0.16 * max(0, 1 - abs(x - size * 0.45) / reach * 2.5)
        row = int(bottom - (ground - y) / squash)
        if top <= row <= bottom:
            heap.put(x, y, body.get(x, row))
    out.paste(heap.outlined())
    return out
