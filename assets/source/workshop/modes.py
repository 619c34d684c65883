"""The pictures on the mode buttons: six scenes staged with the game's sprites and tiles."""

import math
from collections.abc import Callable

from . import (arsenal, ball, bursts, caverns, crusher, desert, effects, enemies, fixtures, frost, fungus, gear, hatch,
               machines, pitch, players, tokens, yard)
from .canvas import Canvas
from .decals import light
from .enemies import Pose
from .noise import chance, dither
from .palette import BLUE_TEAM, FIRE, INK, IRON, PLASMA, RED_TEAM, STEEL, SUITS, Ramp, fade
from .parts import sprite
from .props import crate

WIDTH, HEIGHT = 160, 90
RUN, STRIDE, HURT, DEAD, ROLL = 4, 7, 10, 11, 12


def floor(tile: Callable[[int, int], Canvas]) -> Canvas:
    out = Canvas(WIDTH, HEIGHT, INK)
    for row in range(3):
        for column in range(5):
            out.paste(tile(column, row), column * 32, row * 32)
    for x, y in out.points():
        edge = math.hypot((x - 79.5) / 80, (y - 44.5) / 45)
        out.put(x, y, fade(INK, 22 * max(0, int((edge - 0.85) * 7 + dither(x, y)))))
    return out


def place(out: Canvas, cell: Canvas, x: int, y: int, left: bool = False) -> None:
    out.paste(cell.mirrored() if left else cell, x - cell.width // 2, y - cell.height // 2)


def stand(out: Canvas, cell: Canvas, x: int, y: int, left: bool = False) -> None:
    place(out, effects.shadow(), x, y + 11)
    place(out, cell, x, y, left)


def trooper(out: Canvas, suit: Ramp, frame: int, x: int, y: int, left: bool = False, gun: Canvas | None = None,
            firing: bool = True) -> None:
    ahead = -1 if left else 1
    stand(out, players.frames(suit)[frame], x, y, left)
    if gun:
        place(out, gun, x + ahead * 5, y + 5, left)
        if firing:
            place(out, bursts.muzzle(1), x + ahead * 20, y + 5, left)


def shots(out: Canvas, *spots: tuple[int, int], left: bool = False) -> None:
    for x, y in spots:
        place(out, effects.placed(effects.OWN_BULLET, 8, 12), x, y, left)


def deathmatch() -> Canvas:
    out, guns = floor(lambda x, y: yard.slab(x + y * 5)), gear.weapons() + arsenal.weapons()
    light(out, 82, 44, 56, fade(FIRE[3], 22))
    place(out, effects.scorch(13.5, 4), 82, 52)
    place(out, bursts.explosion(2).scaled(2), 82, 42)
    trooper(out, SUITS[3], RUN, 20, 22, gun=guns[0])
    trooper(out, SUITS[8], STRIDE, 140, 18, True, guns[1])
    trooper(out, SUITS[2], STRIDE, 24, 66, gun=guns[6])
    place(out, sprite(tokens.CROWN), 24, 49)
    trooper(out, SUITS[5], RUN, 138, 64, True, guns[10], False)
    place(out, arsenal.rocket(1), 106, 69, True)
    trooper(out, SUITS[9], HURT, 73, 70, True)
    place(out, bursts.body_hit(1), 65, 71)
    shots(out, (56, 27))
    place(out, sprite(tokens.SKULL), 82, 41)
    return out


def teams() -> Canvas:
    out, guns = floor(lambda x, y: machines.deck(IRON, x + y)), gear.weapons() + arsenal.weapons()
    for x, y in out.points():
        split = x - 80 + (y - 45) * 0.3 + abs(y % 30 - 15) * 0.5 - 4
        team = RED_TEAM if split < 0 else BLUE_TEAM
        out.put(x, y, fade(team[2], 230) if abs(split) < 1.5 else fade(team[0], 150 - min(4, int(abs(split) / 9)) * 18))
    for team, left in ((RED_TEAM, False), (BLUE_TEAM, True)):
        for (x, y), frame, gun in zip(((30, 17), (16, 43), (34, 69)), (RUN, 0, STRIDE), (0, 6, 5)):
            trooper(out, team, frame, WIDTH - x if left else x, y, left, guns[gun])
    shots(out, (68, 22), (56, 48))
    shots(out, (104, 48), (90, 74), left=True)
    place(out, bursts.explosion(1), 80, 47)
    return out


def waves() -> Canvas:
    out, guns = floor(lambda x, y: caverns.floor((x + y * 3) % 8)), gear.weapons() + arsenal.weapons()
    light(out, 80, 46, 52, fade(FIRE[5], 14))
    for draw, x, y in ((enemies.rusher, 38, 11), (enemies.gunner, 13, 25), (enemies.exploder, 120, 13),
                       (enemies.spreader, 146, 27), (enemies.rusher, 15, 55), (enemies.rusher, 144, 57),
                       (enemies.exploder, 34, 75), (enemies.gunner, 124, 76), (fungus.mite, 60, 82),
                       (fungus.mite, 99, 83), (fungus.mite, 97, 8)):
        place(out, draw(Pose(x % 4)), x, y, x > 80)
    trooper(out, SUITS[2], 0, 80, 29, gun=guns[0])
    trooper(out, SUITS[0], 1, 68, 51, True, guns[5])
    trooper(out, SUITS[6], 0, 92, 53, gun=guns[6])
    shots(out, (118, 34), (126, 58))
    place(out, bursts.body_hit(1), 30, 56)
    for x, y in ((36, 32), (50, 36)):
        place(out, gear.orb(0), x, y)
    return out


def football() -> Canvas:
    out, chalk = floor(lambda x, y: pitch.turf(x % 2 == 0, x + y)), fade(STEEL[5], 140)
    light(out, 90, 45, 70, fade(SUITS[3][1], 14))
    for left, top, width, height in ((133, 0, 2, 90), (92, 5, 41, 2), (92, 83, 41, 2), (90, 5, 2, 80)):
        out.rect(left, top, width, height, chalk)
    out.paste(pitch.net(BLUE_TEAM).crop(0, 0, 25, 56), 135, 17)
    for y in (16, 72):
        out.rect(134, y, 26, 2, STEEL[5])
        place(out, ball.post(), 134, y + 1)
    trooper(out, BLUE_TEAM, RUN, 56, 18)
    trooper(out, RED_TEAM, STRIDE, 18, 28)
    trooper(out, BLUE_TEAM, HURT, 130, 50, True)
    place(out, bursts.footstep(1), 24, 72)
    trooper(out, RED_TEAM, RUN, 38, 62)
    for step, alpha in enumerate((60, 90, 130)):
        out.polygon([(50 + step * 10, 66 - step * 4), (92, 34 + step * 2), (97, 58 - step * 2)], fade(FIRE[5], alpha))
    place(out, ball.kick(0), 54, 67)
    place(out, ball.shadow().scaled(2), 96, 68)
    place(out, ball.rolling(1).scaled(2), 96, 45)
    for bit in range(16):
        place(out, ball.confetti((RED_TEAM, BLUE_TEAM, SUITS[2])[bit % 3], bit % 2),
              int(72 + chance(bit) * 86), int(chance(bit, 1) * 14 + bit % 2 * 73) + 2)
    return out


def campaign() -> Canvas:
    out = floor(lambda x, y: desert.ground(tuple((x + i % 2 + (y + i // 2) * 2) // 3 % 3 for i in range(4)), x + y))
    light(out, 10, 14, 60, fade(PLASMA[2], 14))
    place(out, hatch.hatch(3), 8, 4)
    out.oval(120, 77, 40, 8, fade(INK, 90))
    place(out, crusher.draw(Pose(2)), 117, 44, True)
    trooper(out, SUITS[6], RUN, 44, 38, gun=arsenal.weapons()[5], firing=False)
    trooper(out, SUITS[3], STRIDE, 42, 69, gun=arsenal.weapons()[1])
    place(out, arsenal.rocket(1), 72, 31)
    light(out, 15, 72, 18, fade(FIRE[4], 30))
    place(out, tokens.chest(2), 15, 72)
    return out


def capture() -> Canvas:
    out, guns = floor(lambda x, y: frost.ground((1.0, 1.0, 1.0, 1.0), x + y * 5)), gear.weapons()
    for team, x, y in ((RED_TEAM, 140, 60), (BLUE_TEAM, 16, 70)):
        light(out, x, y, 34, fade(team[1], 34))
        place(out, tokens.stand(team), x, y)
    place(out, crate(1), 146, 8)
    place(out, fixtures.barrel(), 112, 4)
    place(out, tokens.flag(RED_TEAM, 1), 140, 48)
    trooper(out, BLUE_TEAM, STRIDE, 16, 34, gun=guns[0])
    for step in range(3):
        out.polygon([(x + step * 9, y) for x, y in ((98, 66), (102, 66), (107, 71), (102, 76), (98, 76), (103, 71))],
                    fade(RED_TEAM[2], 130 + step * 60))
    place(out, tokens.flag(BLUE_TEAM, 0).scaled(2), 78, 36, True)
    place(out, bursts.footstep(1), 66, 72)
    trooper(out, RED_TEAM, RUN, 82, 62)
    shots(out, (52, 54))
    return out


def sheet() -> Canvas:
    out = Canvas(WIDTH * 3, HEIGHT * 2)
    for i, scene in enumerate((deathmatch, teams, waves, football, campaign, capture)):
        out.paste(scene(), i % 3 * WIDTH, i // 3 * HEIGHT)
    return out
