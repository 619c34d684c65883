"""Weapons, markers, projectiles and pickups for the effects sheet."""

import math

from .canvas import Canvas
from .palette import FIRE, GLOW, HEX, INK, STEEL, WHITE, fade
from .parts import sprite

# Each weapon as (art, left, top), placed so that its grip lies where the pistol's does.
WEAPONS = (("""
    .....5......5...
    4..566666666655.
    44454OOO44444o56
    3..3333333333o33
    ....DB.o43......
    ...DBB..43......
    ...BB...43......
    ........32......
""", 12, 14), ("""
    ....................6.
    .......566666666666665
    EEDD..5444o33333333333
    DDDDDD4433o55555555554
    CCCCCCB33oEDEDEDD.....
    BBB..CB...CBCBCBB.....
""", 9, 13), ("""
    ......5xX5............
    ....56666655x5x5x66666
    56665444444oXoXoX44443
    4443xXXx33oxXXwXXwXXx.
    33.33333333oXoXoX55554
    ......43..33V3V3V33333
    .....43...............
    .....32...............
""", 9, 13), ("""
    ......55..........
    ..IJJJJJJJ4YJJJ566
    4IIIIIIIII3OIII45o
    4HHH45554H3OHHH44o
    3HH4o4o4o4GOHHH33o
    ..G3434343GQGGG233
    ...DB2332.........
    ..DBB.............
    ..BB..............
""", 12, 12), ("""
    ..............56666..
    ............566555566
    ...........5655444443
    ...........554433....
    5RRRRRR56665443......
    4QRQRQQ44444443......
    3QQQQQQ33333443......
    ...........344455....
    ...........3344455556
    ............233444443
    ..............22333..
""", 10, 11))
CHEVRON = """
    ww......ww
    www....www
    5www..www5
    .5wwwwww5.
    ..5wwww5..
    ...5ww5...
    ....55....
"""
OWN_PELLET = """
    ...OYYO.
    OOYZwwZY
    OOYZwwZY
    ...OYYO.
"""
GRENADE = """
    ...55...
    ..4334..
    .JJIIIH.
    JJI??IHG
    II????HG
    OO????QQ
    HHH??HGF
    .HGGGGF.
    ..GFFF..
"""
SPLINTER = """
    ...EEED
    EDDDCC.
    .CBB...
"""
HEALTH = """
    .....4555554....
    .....4.....4....
    .wwwwwwwwwwwwww.
    w66666ssss666665
    w66666ssss666665
    w666ssssssss6665
    w666ssssssss6665
    w666sssssssr6665
    w66666sssr666665
    w66666srrr666665
    5555555555555554
    4334444444444334
    .33333333333333.
"""
AMMO = """
    ..Z....Z....Z..
    .ZYO..ZYO..ZYO.
    .ZYO..ZYO..ZYO.
    .ooo..ooo..ooo.
    .EDC..EDC..EDC.
    .EDC..EDC..EDC.
    JJJJJJJJJJJJJJI
    IHHHHHHHHHHHHHG
    IHYYHHYYHHYYHHG
    IHHYYHHYYHHYYHG
    IHYYHHYYHHYYHHG
    IHHHHHHHHHHHHHG
    GGGGGGGGGGGGGGF
"""


def weapons() -> list[Canvas]:
    return [sprite(*weapon) for weapon in WEAPONS]


def markers() -> list[Canvas]:
    arc, cross = Canvas(), Canvas()
    for x, y in arc.points():
        side = abs(y - 15.5)
        front = 18 - side * side / 16 + max(0, 3 - side * 0.8)
        if side < 10 and 17.5 - side * side / 14 - 3.6 * (1 - side / 14) < x + 0.5 <= front:
            arc.put(x, y, WHITE if front - x < 2.3 and side < 8 else FIRE[2])
    cross.disc(16, 16, 8, WHITE)
    cross.disc(16, 16, 7, GLOW[1])
    cross.rect(14, 11, 4, 10, WHITE)
    cross.rect(11, 14, 10, 4, WHITE)
    return [sprite(CHEVRON), arc.outlined(), cross.outlined()]


def orb(frame: int) -> Canvas:
    """A bright ring round a dark hole: the reverse of the players' bullets, even without colour."""
    out = Canvas()
    for radius, color in zip(((6, 5, 4.2, 3.2, 2.3), (6.6, 5.7, 5, 3.7, 2.9))[frame],
                             (HEX[2], HEX[3], HEX[3 + frame], HEX[1], INK)):
        out.disc(16, 16, radius, color)
    return out.outlined()


def bolt() -> Canvas:
    out = Canvas()
    out.polygon([(2, 16), (20, 11.6), (30, 16), (20, 20.4)], HEX[2])
    out.polygon([(8, 16), (20, 12.6), (28, 16), (20, 19.4)], HEX[3])
    out.rect(15, 15, 8, 2, INK)
    out.rect(24, 15, 3, 2, WHITE)
    return out.outlined()


def projectiles() -> list[Canvas]:
    own, hostile = sprite(OWN_PELLET).recolored({INK: fade(FIRE[3], 70)}), Canvas()
    for radius, color in ((3.3, FIRE[2]), (2.3, FIRE[3]), (1.5, WHITE)):
        hostile.disc(16, 16, radius, color)
    grenades = [sprite(GRENADE.replace("?", lamp)) for lamp in "Qw"]
    lit = grenades[1].outlined(FIRE[2])
    return [own, hostile.outlined(), grenades[0], lit, orb(0), orb(1), bolt(), sprite(SPLINTER)]


def pickups() -> list[Canvas]:
    return [sprite(HEALTH), sprite(AMMO)]


def pad() -> Canvas:
    out = Canvas()
    for cy, rx, ry, color in ((16.5, 14, 11, INK), (16.5, 13, 10, STEEL[1]), (15.5, 13, 9, STEEL[2]),
                              (16, 11, 7.6, STEEL[0])):
        out.oval(16, cy, rx, ry, color)
    for x, y in out.points():
        u, v = (x - 15.5) / 10, (y - 15.5) / 6.8
        if 0.8 < math.hypot(u, v) < 1:
            out.put(x, y, GLOW[2] if min(abs(u), abs(v)) > 0.3 else GLOW[0])
    out.oval(16, 16, 6, 3.8, GLOW[0])
    return out
