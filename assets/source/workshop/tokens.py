"""The gear sheet: its chests, markers, flags and prizes, and the order of all its cells."""

import math

from . import arsenal
from .canvas import Canvas, pack
from .noise import chance
from .palette import BLUE_TEAM, HEX, INK, RED_TEAM, STEEL, WHITE, WOOD, Ramp, fade
from .parts import block, sprite, stamp
from .shapes import AZURE, CRIMSON, GOLD, Pixels, globe, lay, path, plate, star

CHEST_LID = """
    ..ZYEEEEEEEEEEEEEEZY..
    .ZYYDDDDDDDDDDDDDDYYO.
    ZYYODCCDDDDDDDCCDDYYOO
    YY6ODDDDDDDDDDDDDDY6OO
    YYYOCCCCCCCCCCCCCCYYOO
    YYYOCCCBBCCCCCCBBCYYOO
    ZZZYYYYYYYYYYYYYYYYYYO
"""
CHEST_OPEN = """
    .ZYYYYYYYYYYYYYYYYYYO.
    .YOBBBBBBBBBBBBBBBBOO.
    .YOBAABBBBBBBBBAABBOO.
    .YOBBBBBBBBBBBBBBBBOO.
    .YOAAAAAAAAAAAAAAAAOO.
    ..OOOOOOOOOOOOOOOOOO..
    .YooooooooooooooooooO.
    YYooooooooooooooooooOO
    YYoAAAAAAAAAAAAAAAAoOO
    ZZZYYYYYYYYYYYYYYYYYYO
"""
CHEST_BOX = """
    YYYOBBBBBBBBBBBBBBYYOO
    YYYOCCCCCCCCCCCCCCYYOO
    YY6OCCBBCCCCCCCCCCY6OO
    YYYOBBBBBBBBBBBBBBYYOO
    YYYOCCCCCCCCCCBBCCYYOO
    YYYOCCCCCCCCCCCCCCYYOO
    OOOOOOOOOOOOOOOOOOOOOC
"""
LOCK = """
    ww65
    6oo5
    65o4
    .44.
"""
SKULL = """
    ...wwwwwwww...
    .wwwwwwwwwww6.
    wwwwwwwwwwww66
    wwwwwwwwwwww65
    wwoooowwoooo65
    w6oooowwoooo65
    66ooowwwwooo55
    .66wwwoowww55.
    ..556woow655..
    ...wwwwwww6...
    ...wo6oo6o6...
    ...55555555...
"""
CROWN = """
    ........ww........
    w.......ZY.......w
    ZY.....ZYYO.....YO
    ZYY....ZYYO....YYO
    ZYYY..ZYYYYO..YYYO
    ZYYYYZYYYYYYYYYYYO
    .ZYYYYYYwRYYYYYYO.
    .ZYXxYYYRRYYYXxYO.
    .YYxVYYYQQYYYxVYO.
    .OOOOOOOOOOOOOOOO.
    .ZZZYYYYYYYYYYYYO.
    .CCCCCCCCCCCCCCCC.
"""


def chest(frame: int) -> Canvas:
    """Frames 1-3 carry the glint, and frame 4 is open."""
    out = Canvas()
    stamp(out, CHEST_BOX, 5, 17)
    stamp(out, CHEST_OPEN if frame == 4 else CHEST_LID, 5, 6 if frame == 4 else 9)
    if frame < 4:
        stamp(out, LOCK, 14, 15)
    if 0 < frame < 4:
        for x, y in out.points():
            if out.filled(x, y) and out.get(x, y) != INK and x + y - frame * 10 - 10 in (0, 1, 2, 4):
                out.put(x, y, fade(WHITE, 170))
        out.polygon(star(frame * 9 - 1.5, 9.5, 4, 3 + (frame == 2), 1.4), WHITE)
    return out.recolored({WOOD[4]: CRIMSON[3], WOOD[3]: CRIMSON[2], WOOD[2]: CRIMSON[1], WOOD[1]: CRIMSON[0]})


def markers() -> list[Canvas]:
    arrow, pin, white = Canvas(), Canvas(), (STEEL[4], STEEL[5], WHITE, WHITE)
    plate(arrow, path(8, 8, 26, 16, 8, 24, 12, 16), white)
    pin.disc(16, 13, 7, WHITE)
    pin.polygon(path(10, 16, 22, 16, 16, 27), WHITE)
    for x, y in pin.points():
        if pin.filled(x, y) and not pin.filled(x + 2, y + 1):
            pin.put(x, y, STEEL[4])
    pin.disc(16, 13, 2.8, INK)
    return [arrow, pin.outlined(), sprite(SKULL)]


def banner(team: Ramp, frame: int, scale: float = 1) -> Pixels:
    """The emblem is a chevron for red and a diamond for blue, so that they differ without colour."""
    cloth, height = Pixels(), round(12 * scale) | 1
    for x in range(round(14 * scale)):
        phase = x / scale / 2.6 - frame * math.tau / 4
        drop, slope = round(math.sin(phase) * scale * min(1.4, x / scale / 7)), math.cos(phase)
        for y in range(height):
            u, v = abs(x / scale - 5), abs(y - height // 2) / scale
            emblem = abs(x / scale - 6.5 + v) < 1.6 and v < 3.6 if team == RED_TEAM else u + v < 3.4
            if x / scale < 11 + v * 0.6:
                tone = 0 if slope > 0.8 or y == height - 1 else 2 if slope < -0.9 or y == 0 else 1
                cloth[x, y + drop] = (WHITE if tone else STEEL[5]) if emblem else team[tone]
    return cloth


def flag(team: Ramp, frame: int) -> Canvas:
    out = Canvas()
    lay(out, {(17 + x, 5 + y): color for (x, y), color in banner(team, frame).items()})
    block(out, 15, 4, 2, 24, STEEL[3:])
    globe(out, 16, 3, 2, 2, GOLD[1:])
    return out


def stand(team: Ramp) -> Canvas:
    out = Canvas()
    for cy, rx, ry, color in ((17, 15, 11.5, STEEL[1]), (15.5, 15, 10.5, STEEL[4]), (16, 14.5, 10.2, STEEL[3]),
                              (16, 12.4, 8.6, INK), (16, 11.6, 7.8, team[1]), (16, 9, 5.8, team[0]),
                              (16, 5, 3.4, STEEL[4]), (16, 2.6, 1.8, INK)):
        out.oval(16, cy, rx, ry, color)
    for x, y in out.points():
        if out.get(x, y) == team[1] and min(abs(x - 15.5), abs(y - 15.5)) < 2:
            out.put(x, y, WHITE)
        elif out.get(x, y) == team[1] and y < 14:
            out.put(x, y, team[2])
    return out.outlined()


def shimmer(frame: int) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        if abs(math.hypot(x - 15.5, (y - 24.5) * 2.6) - 7 - frame * 2.4) < 1.4 - frame * 0.15:
            out.put(x, y, fade(AZURE[2], 255 - frame * 45))
    for ray in range(-4, 5):
        height = int((20, 24, 12, 4)[frame] * (1 - abs(ray) / 6) * (0.7 + chance(ray + 4) * 0.3))
        top = 26 - height - int((0, 1, 8, 18)[frame] * (0.4 + chance(ray + 4, 1) * 0.6))
        if frame or abs(ray) < 2:
            x = 15 + round(ray * (2, 2.4, 3, 3.2)[frame])
            out.rect(x, top, 2 if frame < 2 else 1, height, HEX[3] if ray % 2 else AZURE[2])
            out.rect(x, top + height // 4, 1, height // 2, WHITE)
    out.polygon(star(16, (16, 15, 10, 5)[frame], 4, (7, 12, 6, 3.5)[frame], (2, 3, 1.5, 1)[frame]), WHITE)
    return out


def medal() -> Canvas:
    out = Canvas()
    plate(out, path(19, 5, 24, 5, 19, 15, 14, 15), AZURE[:4])
    plate(out, path(8, 5, 13, 5, 18, 15, 13, 15), CRIMSON[:4])
    globe(out, 16, 20, 7, 7, GOLD[1:])
    out.disc(16, 20, 5.2, GOLD[1])
    out.polygon(star(16, 20.3, 5, 5.2, 2.3), GOLD[4])
    return out


def sheet() -> Canvas:
    return pack([
        arsenal.weapons(),
        arsenal.projectiles(),
        [*(arsenal.flame(i) for i in range(6)), arsenal.spit(0), arsenal.spit(1)],
        [chest(i) for i in range(5)] + markers(),
        [flag(team, i) for team in (RED_TEAM, BLUE_TEAM) for i in range(4)],
        [stand(RED_TEAM), stand(BLUE_TEAM), *(shimmer(i) for i in range(4)), sprite(CROWN), medal()],
    ])
