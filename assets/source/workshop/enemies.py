"""The five small enemies, and the treatment that turns poses into a row of frames."""

import math
from collections.abc import Callable
from typing import NamedTuple

from .canvas import Canvas, pack
from .noise import roll
from .palette import BILE, FIRE, HEX, INK, NAVY, RUST, STEEL, STONE, TEAL, WHITE, WOOD, fade
from .parts import ball, block, limb, stamp


class Pose(NamedTuple):
    step: int = 0
    charge: int = 0  # 1 and 2 are the wind-up.
    hurt: bool = False
    legs: bool = True

    @property
    def bob(self) -> int:
        return -(self.step % 2)

    def foot(self, side: int) -> tuple[int, int]:
        """(forward, lift) of the foot on side 0 or 1."""
        return ((2, 0), (0, 0), (-2, 0), (0, 2))[(self.step + side * 2) % 4]


RUSHER_BACK = """
    6...6...6..
    56..56..56.
    .45.445.445
    .eeeeeeeeee
    eeddddddddd
    edcddcddcdc
    dcbccbccbcc
    .bbbbbbbbbb
    ..aaaaaaaa.
"""
RUSHER_SKULL = """
    .jjjjjj.......
    jjiiiiijjjj...
    jioooiiiiiijj.
    iiomwMoiiiiiij
    hihomMmohhhhhh
    ghhhooogw6gw6w
    .gggg...6..6.6
"""
RUSHER_JAW = """
    ......6..6..
    43...w6.w6.5
    345555555554
    .2333333332.
"""
GUNNER_HULL = """
    .54.54.............
    .32.32.............
    EEEEEEEEEEEEEEEEEEE
    EDDDDDDDDDDDDDDDDDC
    EooDDooDDooooooooo.
    DDooDDooDomMwwwMo..
    DDDooDDoDoNmmmmo...
    .CCCCCCCCCooooo....
    ...BBBBBBBBBBB.....
    ......3443.........
    ......2332.........
"""
GUNNER_GUN = """
    .eed............
    eeddc56666665.66
    edocb44o4o444554
    dccbb33333333o33
    .bbb.DC.......22
    .....CB.........
"""
SNIPER_BARREL = """
    .....m..m....66
    556666666666655
    33333N33N333333
"""
SPREADER_FACE = """
    Mw..Mw..Mw
    mm..mm..mm
"""
EXPLODER_EYES = """
    M.......M
    wMm...mMw
    mMMm.mMMm
    .mm...mm.
"""


def rusher(pose: Pose) -> Canvas:
    out, back, y = Canvas(), min(pose.charge, 1), 11 + pose.bob
    for side, x, near in ((1, 9, 0), (0, 18, 0), (0, 6, 1), (1, 14, 1)) if pose.legs else ():
        forward, lift = pose.foot(side)
        limb(out, [(x, 19), (x - 2 + forward, 22 - lift), (x + forward * 1.5, 24 - lift)], 2,
             STEEL[3 + near], STEEL[2 + near])
    stamp(out, RUSHER_BACK, 4 - back, y - pose.charge, pose.charge * 0.15)
    if pose.charge:
        out.polygon([(14, 19), (26, 13 - pose.charge * 2), (24, 19), (26, 24)], HEX[2])
        out.disc(21, 18, 1 + pose.charge, WHITE)
    stamp(out, RUSHER_JAW, 15 - back, y + 7 + (pose.step in (1, 2)), pose.charge * 0.2)
    stamp(out, RUSHER_SKULL, 14 - back * 2, y + 1 + back, -pose.charge * 0.32 - pose.hurt * 0.2)
    return out


def muzzle_glow(out: Canvas, x: float, y: float, charge: int) -> None:
    if charge:
        for shrink, color in ((0, HEX[2]), (1, HEX[3]), (1.7, WHITE)):
            out.disc(x, y, 1.8 + charge * 1.2 - shrink, color)


def gunner(pose: Pose) -> Canvas:
    out, y = Canvas(), 4 + pose.bob + pose.charge
    for side, x in ((1, 19), (0, 10)) if pose.legs else ():
        forward, lift = pose.foot(side)
        toe = x + forward
        limb(out, [(x, 16), (x - 3 + forward / 2, 21 - lift), (toe - 1, 25 - lift), (toe + 3, 25 - lift)], 2,
             STEEL[4 - side], STEEL[3 - side])
    stamp(out, GUNNER_HULL, 6 - min(1, pose.charge), y + (pose.charge > 0), -0.12 * (pose.charge + pose.hurt))
    stamp(out, GUNNER_GUN, 12 - pose.charge * 2, 14 + pose.bob, -0.2 * pose.hurt)
    muzzle_glow(out, 26, 16.5, pose.charge)
    return out


def sniper(pose: Pose) -> Canvas:
    out, y = Canvas(), 8 + pose.bob + pose.charge * 2
    for side, reach in ((1, 0), (0, -1), (0, 1)) if pose.legs else ():
        forward, lift = pose.foot(side if reach < 1 else 1)
        spread = reach * (8 + pose.charge * 0.5)
        limb(out, [(13, y + 5), (13 + spread * 0.62 + forward / 2, y + 10 - lift),
                   (13 + spread + forward / 2, 27 - lift - (reach == 0))], 1, STEEL[4 - side], STEEL[2])
    block(out, 12, y + 4, 3, 3, RUST[2:])
    stamp(out, SNIPER_BARREL, 15 - pose.charge, y - 1, -0.2 * pose.hurt)
    block(out, 5, y - 1, 4, 3, RUST[2:])
    ball(out, 13, y, 5.4, 5, (*STONE[1:], STEEL[5]))
    for radius, color in ((3.6, INK), (2.6 + pose.charge * 0.6, HEX[2]), (1.4 + pose.charge * 0.6, HEX[3])):
        out.disc(14, y, radius, color)
    out.put(13, y - 1, WHITE)
    muzzle_glow(out, 27, y + 0.5, min(1, pose.charge))
    if pose.charge == 2:
        out.rect(17, y, 10, 1, WHITE)
        out.rect(27, y - 5, 1, 11, WHITE)
    return out


def spreader(pose: Pose) -> Canvas:
    out, y, swell = Canvas(), 16 + pose.bob, pose.charge * 0.6
    for side, x in ((1, 19), (0, 9)) if pose.legs else ():
        forward, lift = pose.foot(side)
        block(out, x + forward // 2, 24 - lift, 5, 3, BILE[1:4])

    def barrels(turns: tuple[float, ...]) -> None:
        for turn in turns:
            dx, dy = math.cos(turn * math.tau), math.sin(turn * math.tau)
            x, top = 15 + dx * (11 + swell), y + dy * (8.5 + swell * 2) - 2
            limb(out, [(15 + dx * 8, y - 1 + dy * 5), (x, top)], 3, STEEL[4], STEEL[2])
            block(out, int(x), int(top), 3, 3, HEX[2:] if pose.charge else STEEL[3:])
            out.put(int(x) + 1, int(top) + 1, WHITE if pose.charge else INK)

    barrels((0.61, 0.75, 0.89))
    ball(out, 16.5, y + 0.5, 10 + swell, 8.5 + swell, BILE)
    for x in range(7, 26):
        top = y + 1 + round(3.5 * math.sqrt(1 - ((x - 16) / 9.5) ** 2))
        for row, color in enumerate((INK, RUST[3], RUST[2], RUST[0])):
            out.put(x, top + row, color)
    barrels((0, 0.5, 0.14, 0.36))
    stamp(out, SPREADER_FACE, 13, y - 4)
    out.rect(14, y, 8, 2, HEX[3] if pose.charge else INK)
    for x in (15, 17, 20):
        out.put(x, y, WHITE)
    block(out, 15, y + 5, 3, 3, HEX[2:] if pose.charge else STEEL[3:])
    out.put(16, y + 6, WHITE if pose.charge else INK)
    return out


def exploder(pose: Pose) -> Canvas:
    out, y, radius = Canvas(), 16 + pose.bob, 8 + pose.charge * 1.5
    for side, reach in ((1, -5), (0, 5), (0, -10), (1, 10)) if pose.legs else ():
        forward, lift = pose.foot(side)
        limb(out, [(15.5 + reach / 2, 21), (15.5 + reach, 22 - lift),
                   (15.5 + reach * 1.1 + forward / 2, 27 - lift)], 1, STEEL[4], STEEL[4])
    top = int(y - radius)
    limb(out, [(13, top - 1), (11, top - 3 + pose.charge), (8 + pose.charge, top - 3 + pose.charge)], 1,
         STONE[4], STONE[4])
    block(out, 12, top - 1, 4, 3, WOOD[2:])
    ball(out, 16, y, radius, radius, ((*NAVY[1:], STEEL[5]), HEX[:4], HEX[1:])[pose.charge])
    for x, row in out.points():
        band = row - y - 4.5 + (x - 15.5) ** 2 / 30
        if 0 <= band < 2.6 and math.hypot(x - 15.5, row + 0.5 - y) < radius:
            out.put(x, row, FIRE[4] if (x + row) % 4 < 2 else INK)
    stamp(out, EXPLODER_EYES, 13, y - 3)
    if pose.legs:
        x, top, arm = 7 + pose.charge, top - 3 + pose.charge, 1 + pose.step % 2
        out.rect(x - arm, top, arm * 2 + 1, 1, FIRE[4])
        out.rect(x, top - arm, 1, arm * 2 + 1, FIRE[4])
        out.put(x, top, WHITE)
    return out


def wreck(body: Canvas, ground: int) -> Canvas:
    """The legless body, dimmed, flattened, split in two and lying in its oil."""
    dim = {tones[i]: tones[i - 1] for tones in (STEEL, RUST, STONE, TEAL, BILE, WOOD, NAVY)
           for i in range(1, len(tones))}
    body = body.recolored(dim | dict.fromkeys(HEX, STEEL[0]) | dict.fromkeys(FIRE[:6], RUST[1]))
    rows = [y for x, y in body.points() if body.filled(x, y)]
    size, height = body.width, int((rows[-1] - rows[0]) * 0.62)
    out, heap = Canvas(size, size), Canvas(size, size)
    out.oval(size / 2, ground - size / 12, size * 0.4, size / 7, fade(INK, 120))
    for x, y in heap.points():
        right = x > size / 2 + y // 2 % 2
        if abs(x - size / 2 - y // 2 % 2) > 0.6:
            heap.put(x, y, body.get(x - right, int(rows[0] + (y - ground + height + right) / 0.62)))
    out.paste(heap.outlined())
    for bit in range(3 + size // 16):
        x = size // 8 + roll(size * 2 // 3, bit, height)
        limb(out, [(x, ground + bit % 2), (x + 2, ground + roll(3, bit, 7) - 1)], 1, STEEL[2 + bit % 2], INK)
    return out


def frames(draw: Callable[[Pose], Canvas], ground: int) -> list[Canvas]:
    tells = [draw(Pose(charge=1)).outlined(HEX[2]), draw(Pose(charge=2)).outlined(WHITE).outlined(HEX[2])]
    pale = {tones[i]: tones[i + 1] for tones in (STEEL, RUST, STONE, TEAL, BILE, HEX, NAVY, WOOD)
            for i in range(len(tones) - 1)}
    hit, hurt = draw(Pose(hurt=True)).recolored(pale), Canvas(tells[0].width, tells[0].height)
    for x, y in hurt.points():
        hurt.put(x, y, hit.get(x + max(0, ground - y) // 9, y))
    return [*(draw(Pose(step)) for step in range(4)), *tells, hurt, wreck(draw(Pose(legs=False)), ground)]


def sheet() -> Canvas:
    rows = [frames(draw, 25) for draw in (rusher, gunner, sniper, spreader, exploder)]
    return pack(rows + [[cell.silhouette(WHITE) for cell in row] for row in rows])
