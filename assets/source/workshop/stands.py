"""The walls of the stadium: boards of salvaged sheet metal, with terraces and a crowd behind them."""

from . import props, walls
from .canvas import CELL, Canvas
from .noise import chance, roll
from .palette import (BLUE_TEAM, FIRE, INK, NAVY, RED_TEAM, RUST, SLATE, STEEL, STONE, TEAL, WOOD, Color, Ramp,
                      fade)
from .plan import Plan

SCORE = range(192, 448)  # The x range of the north stand that stays empty behind the score.


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    if depth == 2:
        return STEEL[4] if lit else STEEL[3]
    if depth < 5:
        return STEEL[2]
    if depth == 5:
        return INK
    return (SLATE[2], SLATE[1], SLATE[1], SLATE[1], SLATE[1], SLATE[1], SLATE[0], SLATE[2])[y % 8]


def wall_face(variant: int) -> Canvas:
    tones = (STEEL, RUST, TEAL, NAVY, STEEL)[variant]
    out = Canvas(CELL, walls.FACE, tones[1])
    for x in range(3, CELL - 1, 4):
        out.rect(x, 1, 1, 9, tones[0])
        out.rect(x + 1, 1, 1, 9, tones[2])
    if variant == 4:
        props.warning_band(out, 1, 3, 31, 5)
    elif variant:
        out.rect(7, 2, 19, 7, tones[2])
        for x in range(9, 24, 4):
            out.rect(x, 4, 2 + roll(2, x, variant), 3, STONE[3])
    out.rect(0, 0, 1, 11, INK)
    out.rect(0, 0, CELL, 1, fade(INK, 110))
    out.rect(0, 10, CELL, 1, tones[0])
    return out


THEME = walls.Theme(wall_top, wall_face, 5)


def fan(team: Ramp, seed: int) -> Canvas:
    """Dimmer and far smaller than a trooper, so that nobody takes one for a player."""
    art = ("..hhh.. ..fff.. .Sfffs. .SSsss. .Sssss.", "f.hhh.f S.fff.s SSfffss .SSsss. .Sssss.")[roll(4, seed) == 0]
    shirt = (team, team, team, STEEL[1:], WOOD)[roll(5, seed, 1)]
    key = {"h": (WOOD[0], WOOD[2], STEEL[3], team[1])[roll(4, seed, 2)], "S": shirt[1], "s": shirt[0],
           "f": (STONE[4], WOOD[3], WOOD[2])[roll(3, seed, 3)]}
    out = Canvas(9, 7)
    out.paste(Canvas.from_text(art, key), 1, 1)
    out.paste(out.silhouette(fade(SLATE[1], 85)))
    return out.outlined()


def floodlight() -> Canvas:
    out = Canvas(24, 17)
    out.rect(1, 1, 22, 15, STEEL[1])
    out.bevel(1, 1, 22, 15, STEEL[3], STEEL[0])
    for x in (3, 9, 15):
        for y in (3, 9):
            out.disc(x + 3, y + 2.5, 2.7, FIRE[3])
            out.disc(x + 3, y + 2.5, 1.8, FIRE[5])
    return out.outlined()


def paint(plan: Plan) -> Canvas:
    out = plan.layer()
    for x, y in plan.cells("#"):
        out.paste(walls.fitted(plan, THEME, x, y, "# "), x * CELL, y * CELL)
        if not plan.solid(x, y + 1) and (y or x * CELL + CELL // 2 in SCORE):  # Plain by the goals and the score.
            out.paste(wall_face(0).crop(0, 0, CELL, walls.FACE - 1), x * CELL, (y + 1) * CELL - walls.FACE)
    terrace = {(x, y) for x, y in out.points() if out.get(x, y) in SLATE}
    for y in range(0, out.height, 8):
        for x in range(1 + y % 16 // 2, out.width, 8):
            seated = all((x + i, y + j) in terrace for i in (1, 7) for j in (0, 6))
            if seated and not (y < CELL and (x in SCORE or x + 8 in SCORE)) and chance(x, y, 2) < 0.7:
                out.paste(fan(RED_TEAM if x * 2 < out.width else BLUE_TEAM, x * 1000 + y), x, y)
    for x in (6, out.width - 30):
        for y in (5, out.height - 22):
            out.paste(floodlight(), x, y)
    return out
