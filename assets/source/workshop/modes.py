"""The pictures on the mode buttons: six scenes staged with the game's sprites and tiles."""

import math
from collections.abc import Callable

from . import (arsenal, ball, big, bursts, caverns, crusher, desert, effects, enemies, fungus, gear, hatch,
               machines, pitch, players, tokens, yard)
from .canvas import Canvas
from .decals import light
from .enemies import Pose
from .noise import chance, dither
from .palette import BLUE_TEAM, FIRE, INK, IRON, PLASMA, RED_TEAM, STEEL, SUITS, Ramp, fade
from .parts import sprite
from .shapes import GOLD, METAL, globe, lay, rod, star

WIDTH, HEIGHT = 160, 90
RUN, STRIDE, HURT = 4, 7, 10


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
            place(out, bursts.muzzle(0), x + ahead * 19, y + 5, left)


def shots(out: Canvas, *spots: tuple[int, int], left: bool = False) -> None:
    for x, y in spots:
        place(out, effects.placed(effects.OWN_BULLET, 8, 12), x, y, left)


def fireball() -> Canvas:
    out = Canvas(96, 96)
    for count, spread, size, tones in ((11, 20, 10, FIRE[:4]), (8, 12, 10, FIRE[2:5]), (5, 5, 9, FIRE[4:])):
        big.billows(out, count, spread, size, tones, count)
    return out


def deathmatch() -> Canvas:
    out, guns = floor(lambda x, y: yard.slab(x + y * 5)), gear.weapons() + arsenal.weapons()
    light(out, 82, 44, 56, fade(FIRE[3], 22))
    place(out, effects.scorch(13.5, 4), 82, 52)
    place(out, fireball(), 82, 38)
    trooper(out, SUITS[3], RUN, 20, 22, gun=guns[0])
    trooper(out, SUITS[8], STRIDE, 140, 18, True, guns[1])
    trooper(out, SUITS[2], STRIDE, 24, 66, gun=guns[6])
    place(out, sprite(tokens.CROWN), 24, 49)
    trooper(out, SUITS[5], RUN, 138, 64, True, guns[10], False)
    place(out, arsenal.rocket(1), 106, 69, True)
    trooper(out, SUITS[9], HURT, 77, 73, True)
    place(out, bursts.body_hit(0), 67, 74)
    place(out, sprite(tokens.SKULL), 82, 37)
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
    shots(out, (76, 22))
    shots(out, (82, 74), left=True)
    place(out, bursts.explosion(2), 80, 47)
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
    shots(out, (124, 34))
    place(out, bursts.body_hit(0), 27, 56)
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
    out.polygon(star(52.5, 68.5, 6, 7, 3), FIRE[5])
    out.oval(96, 68, 12, 4, fade(INK, 90))
    place(out, ball.rolling(1, 13.5), 96, 45)
    for bit in range(16):
        place(out, ball.confetti((RED_TEAM, BLUE_TEAM, SUITS[2])[bit % 3], bit % 2),
              int(72 + chance(bit) * 86), int(chance(bit, 1) * 14 + bit % 2 * 73) + 2)
    return out


def campaign() -> Canvas:
    out = floor(lambda x, y: desert.ground(tuple((x + i % 2 + (y + i // 2) * 2) // 3 % 3 for i in range(4)), x + y))
    light(out, 10, 14, 60, fade(PLASMA[2], 14))
    place(out, hatch.hatch(3), 12, 8)
    out.oval(120, 77, 40, 8, fade(INK, 90))
    place(out, crusher.draw(Pose(2)), 117, 44, True)
    trooper(out, SUITS[6], RUN, 44, 40, gun=arsenal.weapons()[7])
    trooper(out, SUITS[3], STRIDE, 42, 69, gun=arsenal.weapons()[1])
    light(out, 15, 72, 18, fade(FIRE[4], 30))
    place(out, tokens.chest(2), 15, 72)
    return out


def capture() -> Canvas:
    out, guns = floor(lambda x, y: yard.ground((True,) * 4, x + y * 5)), gear.weapons()
    for team, x, y in ((RED_TEAM, 140, 65), (BLUE_TEAM, 20, 73)):
        light(out, x, y, 34, fade(team[1], 34))
        place(out, tokens.stand(team), x, y)
    trooper(out, RED_TEAM, 0, 138, 17, True, guns[1])
    place(out, tokens.flag(RED_TEAM, 1), 140, 53)
    trooper(out, BLUE_TEAM, STRIDE, 16, 40, gun=guns[0])
    for step in range(3):
        out.polygon([(x + step * 9, y) for x, y in ((98, 66), (102, 66), (107, 71), (102, 76), (98, 76), (103, 71))],
                    fade(RED_TEAM[2], 130 + step * 60))
    cloth = tokens.banner(BLUE_TEAM, 0, 2.4)
    lay(out, {(82 - x + y // 6, 10 + y): color for (x, y), color in cloth.items()})
    rod(out, [(82.5, 8, 1.3), (92.5, 69, 1.3)], METAL[1:])
    globe(out, 82.5, 6.5, 3, 3, GOLD[1:])
    place(out, bursts.footstep(1), 66, 72)
    trooper(out, RED_TEAM, RUN, 82, 60)
    shots(out, (58, 53))
    return out


def sheet() -> Canvas:
    out = Canvas(WIDTH * 3, HEIGHT * 2)
    for i, scene in enumerate((deathmatch, teams, waves, football, campaign, capture)):
        out.paste(scene(), i % 3 * WIDTH, i // 3 * HEIGHT)
    return out
