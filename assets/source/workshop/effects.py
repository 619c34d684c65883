"""The effects sheet: the still objects of its first row, and the order of all its cells."""

import math

from . import ball, bursts, fixtures, gear
from .canvas import Canvas, pack
from .noise import cloud, dither
from .palette import BLACK, BLUE_TEAM, FIRE, INK, RED_TEAM, STEEL, WHITE, WOOD, fade

KEY = {
    "o": INK, "k": STEEL[1], "s": STEEL[3], "S": STEEL[5], "b": WOOD[1], "B": WOOD[3], "w": WHITE,
    "a": FIRE[3], "y": FIRE[4], "c": FIRE[5], "t": fade(FIRE[3], 150),
}
PISTOL = """
    ..oo........oo..
    .oSSooooooooSSo.
    oSsSSSSSSSSoSSSo
    oksksaaasssossko
    .okkkkkkkkkokkko
    .oBbokooooooooo.
    oBBbooo.........
    oBbbo...........
    .ooo............
"""
OWN_BULLET = """
    .........aaaaa..
    .....taayyyyyya.
    ..ttaayycccwwcya
    ttaayyccwwwwwwcy
    ttaayyccwwwwwwcy
    ..ttaayycccwwcya
    .....taayyyyyya.
    .........aaaaa..
"""
CASING = """
    yyca
    BBBb
"""


def placed(art: str, left: int, top: int) -> Canvas:
    out = Canvas()
    out.paste(Canvas.from_text(art, KEY), left, top)
    return out


def other_bullet() -> Canvas:
    out = Canvas()
    out.oval(14.5, 16, 6, 4, FIRE[1])
    for radius, color in ((5.2, FIRE[2]), (3.7, FIRE[3]), (2.5, WHITE)):
        out.disc(16, 16, radius, color)
    return out.outlined()


def shadow() -> Canvas:
    out = Canvas()
    for x, y in out.points():
        reach = math.hypot((x - 15.5) / 10.4, (y - 15.5) / 4.3)
        if reach < 0.78 or (reach < 1 and (x + y) % 2):
            out.put(x, y, fade(BLACK, 105))
    return out


def crosshair() -> Canvas:
    out = Canvas()
    out.put(16, 16, WHITE)
    for start in (10, 20):
        out.rect(start, 16, 3, 1, WHITE)
        out.rect(16, start, 1, 3, WHITE)
    for edge in (10, 22):
        out.rect(15, edge, 3, 1, WHITE)
        out.rect(edge, 15, 1, 3, WHITE)
    return out.outlined()


def hit_marker() -> Canvas:
    out = Canvas()
    for sx in (-1, 1):
        for sy in (-1, 1):
            for step in range(5, 9):
                out.put(16 + sx * step, 16 + sy * step, WHITE)
                out.put(16 + sx * (step + 1), 16 + sy * step, FIRE[4])
                out.put(16 + sx * step, 16 + sy * (step + 1), FIRE[4])
            out.put(16 + sx * 9, 16 + sy * 9, WHITE)
    return out.outlined()


def scorch(core: float = 8, rays: float = 8) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        rim = core + rays * cloud(math.degrees(math.atan2(y - 15.5, x - 15.5)), 0, 15, 4, 360)
        depth = 1 - math.hypot(x - 15.5, (y - 15.5) * 1.2) / rim
        if depth * 3.5 > dither(x, y):
            out.put(x, y, fade(INK, 175 if depth > 0.5 else 115))
    return out


def sheet() -> Canvas:
    return pack([
        [placed(PISTOL, 14, 13), placed(OWN_BULLET, 8, 12), other_bullet(), shadow(), crosshair(),
         hit_marker(), placed(CASING, 14, 15), scorch()],
        [bursts.muzzle(i) for i in range(3)],
        [bursts.wall_impact(i) for i in range(5)],
        [bursts.body_hit(i) for i in range(5)],
        [bursts.explosion(i) for i in range(8)],
        [bursts.shield(i) for i in range(4)] + [bursts.footstep(i) for i in range(4)],
        gear.weapons() + gear.markers(),
        gear.projectiles(),
        [*gear.pickups(), gear.pad(), scorch(13.5, 4), *(bursts.sparkle(i) for i in range(4))],
        fixtures.row(),
        [*(ball.rolling(i) for i in range(ball.FRAMES)), ball.shadow(), ball.post()],
        [ball.kick(i) for i in range(4)] + [ball.confetti(team, i) for team in (RED_TEAM, BLUE_TEAM) for i in range(2)],
    ])
