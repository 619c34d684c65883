"""The campaign's weapons and their projectiles, for the gear sheet."""

import math

from .canvas import Canvas
from .noise import chance
from .palette import FIRE, HEX, INK, STEEL, WHITE, fade
from .parts import sprite
from .shapes import AZURE, METAL, globe, moved, path, plate, star

# Each weapon as (art, left, top), placed so that its grip lies where the pistol's does.
WEAPONS = (("""
    ........5666x.........
    .........3.3.......5..
    uut..uuuuuuuuuuu566666
    ttttttt444tttsts333o34
    ssr.rsss333srrr.......
    sr.....43.DC..........
    ......432.DC..........
    ......32...CB.........
""", 9, 12), ("""
    ...55555..............
    ...4...4..............
    .YYYYYYYO5666Y66666Y65
    YOOOOOOOO3222O22222O2o
    YOo3o3oOO5555O55555O54
    OOOOOOOOQ3222O22222O2o
    .QQQQQQQQ4444Q44444Q43
    ...43.EDED............
    ...32.DCDC............
    .......CBCB...........
""", 9, 12), ("""
    ..........j566.......
    .........j..4556.....
    ........j.....455....
    .......j.......45....
    EED...j........45.6..
    DDDDDRRwwwwwwwwwww66w
    CCCCCCjCCCCCCCC44.5..
    BB...CBj.......44....
    ....CB..j.....443....
    .........j..4443.....
    ..........j433.......
""", 10, 11), ("""
    ......55555.......66..
    ..566666666655555544o.
    .54444444444o4o4o444ox
    .43333333333333333333X
    ...DB.ORRRRRRQ....22..
    ..DBB.RZYRRRRQ44......
    ..BB..RRRRRRRQ........
    .......QQQQQQ.........
""", 9, 13), ("""
    .............6..6....
    ............66666..6.
    ...........66555666..
    ..........6655455556.
    .xXXXXXXXXXXXx44555..
    xxxxxooxooxxxYO455566
    VVVVVVVVVVVVVV44555..
    ...43..33.665545555..
    ..432......5555555.5.
    ..32......5..5..5....
""", 10, 11), ("""
    .........5x.............
    65.......44......65.....
    54JJJJJYYJJJJJJJJ54OR...
    43IIIIIOOIIIIIIII43RRRR.
    43HHHHHOOHHHHHHHH43RRRQw
    32GGGGGQQGGGGGGGG32QQQ..
    22......43...43..22.....
    .......432...32.........
    .......32...............
""", 7, 12), ("""
    ..............6666665
    ..............5555543
    ...............44432.
    ...............YYOOQ.
    ...............54443.
    5RRRRRREEEEEEE654o434
    4QRQRQQCCCCCCC5444432
    ...............54443.
    ...............YYOOQ.
    ...............54432.
    ..............6555543
    ..............3333322
""", 10, 10), ("""
    .....................666
    ........RR.........66554
    .......zzzz666666z65544o
    ......zyyyy444444p44433o
    EEED..yyYYyooooooloooooo
    DDDDDDyyOOy666666z65544o
    CCCCCCppppp444444p44433o
    CBB..CB....EDEDED..33332
    BB..CBB....CBCBCB....222
""", 7, 11))
BOLT = """
    OYY...........6...
    .OYYEEEEEEEEEEww6.
    .ROODDDDDDDDDD665w
    ROO...........5...
"""
ROCKET = """
    RR...........
    QRR666666OR..
    .3w66666wRRR.
    .3555555QRRQQ
    QQQ444444QQ..
    QQ...........
"""
SHARD = """
    ....Zw6....
    OYZww666ww6
    .OY55544...
    ...O4......
"""
PLUS = """
    ...999...
    ...998...
    ...998...
    999999998
    999999988
    888898887
    ...988...
    ...987...
    ...877...
"""


def weapons() -> list[Canvas]:
    return [sprite(*weapon) for weapon in WEAPONS]


def saw(frame: int) -> Canvas:
    out, blade = Canvas(), Canvas()
    for tooth in range(8):
        blade.polygon(moved(path(0, 0, 5.5, -3, 9.2, 2, 4, 2), 16, 16, (tooth + frame / 2) / 8 * math.tau), WHITE)
    blade.disc(16, 16, 6.2, STEEL[5])
    blade.disc(16, 16, 5, STEEL[4])
    for side in (0, math.pi):
        blade.polygon(moved(path(0, 0, 5.5, -1.5, 5, 2), 16, 16, side + 0.8 + frame * 1.5), WHITE)
    out.paste(blade.outlined())
    globe(out, 16, 16, 2.2, 2.2, FIRE[2:6])
    return out


def rocket(frame: int) -> Canvas:
    out = Canvas()
    for shrink, color in enumerate((FIRE[2], FIRE[3], FIRE[4], WHITE)):
        out.oval(10 + shrink * 0.7, 16, 7 + frame * 2.5 - shrink * 1.8, 3.2 - shrink * 0.6, color)
    out.put(1 + frame, 13 + frame * 6, FIRE[4])
    out.paste(sprite(ROCKET, 12, 13))
    return out


def crystal() -> Canvas:
    out = Canvas()
    plate(out, path(16, 8, 21, 12, 21, 19, 16, 24, 11, 19, 11, 12), AZURE[1:2] * 2 + AZURE[2:4])
    out.polygon(path(16, 8, 16, 23, 11, 19, 11, 12), AZURE[3])
    out.polygon(path(16, 8, 19, 12, 16, 15, 12, 12), WHITE)
    out.polygon(path(16, 19, 21, 18, 16, 24), AZURE[1])
    for x, y in ((8.5, 21.5), (23.5, 9.5)):
        out.polygon(star(x, y, 4, 2.8, 0.9), WHITE)
    return out


def projectiles() -> list[Canvas]:
    return [sprite(BOLT), saw(0), saw(1), rocket(0), rocket(1), sprite(SHARD), crystal(), sprite(PLUS)]


def flame(frame: int) -> Canvas:
    out = Canvas()
    size, tones = ((4, FIRE[3:]), (6.5, FIRE[2:]), (9, FIRE[2:6]), (10.5, FIRE[1:5]),
                   (11, (METAL[0], FIRE[0], FIRE[1], FIRE[3])),
                   (11, (fade(METAL[0], 150), fade(METAL[1], 150), fade(METAL[2], 150))))[frame]
    for step, color in enumerate(tones):
        layer, scale = Canvas(), 1 - step / (len(tones) + 0.3)
        if frame < 4:
            layer.disc(16 + step * 0.5, 16, size * 0.72 * scale, color)
            for tongue in (-0.5, 0, 0.5):
                tail = -size * scale * (1.1 + 0.35 * chance(frame, int(tongue * 2) + 1))
                layer.polygon(moved(path(0, -size * scale / 2, tail, 0, 0, size * scale / 2), 16, 16, tongue), color)
        for puff, (px, py) in enumerate(star(0, 0, 3, size * 0.62, size * 0.4, frame * 0.13)):
            pull, drift = (scale, 0.0) if frame < 4 else (0.6 + frame / 10, step * 0.5)
            radius = size * scale * (0.3 + 0.22 * chance(puff, 5))
            layer.disc(16 + px * pull - drift, 16 + py * pull - drift, radius, color)
        out.paste(layer)
    return out


def spit(frame: int) -> Canvas:
    out = Canvas()
    out.polygon(path(15, 11, 6 + frame, 16, 15, 21), HEX[2])
    for x, y in ((4, 13 + frame * 6), (7, 21 - frame * 10)):
        out.disc(x, y, 1.3, HEX[3])
    out.oval(17, 16, 6.4 - frame, 5.4 + frame, HEX[2])
    for radius, color in ((4.4, HEX[3]), (3.2, HEX[1]), (2.5, INK)):
        out.disc(17, 16, radius, color)
    out.rect(18, 12, 2, 1, WHITE)
    return out.outlined()
