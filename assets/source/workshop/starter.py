"""A small arena to copy and edit in Tiled, with few tiles and none that must match its neighbours."""

import math

from . import decals, machines, props, tiled
from .canvas import CELL, Canvas
from .noise import chance, cloud, roll
from .palette import BLUE_TEAM, BRINE, INK, IRON, PLASMA, RED_TEAM, RUST, STEEL, STONE, TEAL, TURF, WOOD, Ramp, fade
from .plan import Plan, half_turn

# The north half. Walls are stone #, brick B, steel T, striped H, planters P, cargo cases C and coolant wells O.
NORTH = (
    "T######T########T######T",
    "#.........C%...........#",
    "#.S...........+........#",
    "#.....BBB........PP..S.#",
    "#.....B!...............#",
    "#...........1..........#",
    "T#H..=...O....O...%..H#T",
    "#......................#",
)
SOUTH = half_turn(NORTH)
# The floor of the north half: deck ., paving p, grass g, grilles = and hazard stripes h.
GROUND = (
    "........................",
    "........................",
    "................gggg....",
    "....=......==...gggg....",
    "................gggg....",
    "........pppppppp........",
    "...hh...pppppppp...hh...",
    "pppppppppppppppppppppppp",
)
COLUMNS = 6
FRAME_MS = 140


def over(ground: Canvas, *marks: Canvas) -> Canvas:
    out = ground.crop(0, 0)
    for mark in marks:
        out.paste(mark)
    return out


def paving(variant: int) -> Canvas:
    out = Canvas()
    for left in (0, 16):
        for top in (0, 16):
            out.rect(left, top, 16, 16, IRON[3 + (left == top and variant == 0)])
            out.bevel(left, top, 16, 16, fade(STEEL[4], 26), IRON[1])
    for x, y in out.points():
        if chance(x, y, variant) < 0.03:
            out.put(x, y, fade(INK, 45))
    return out


def lawn() -> Canvas:
    out = Canvas()
    for x, y in out.points():
        out.put(x, y, TURF[2 + (cloud(x, y, 8, 2, CELL) + chance(x, y // 2) * 0.5 > 0.75)])
        if chance(x, y // 2, 5) < 0.04:
            out.put(x, y, TURF[4])
    out.bevel(0, 0, CELL, CELL, fade(INK, 30), fade(INK, 30))
    return out


def stripes() -> Canvas:
    out = Canvas()
    decals.hazard(out, 0, 10, CELL, 12, fade(WOOD[4], 110))
    return out


def pad(tones: Ramp) -> Canvas:
    out = Canvas()
    out.disc(16, 16, 13, fade(INK, 70))
    decals.ring(out, 16, 16, 13, 2, fade(tones[1], 170))
    decals.ring(out, 16, 16, 8, 3, fade(tones[1], 110), 4)
    return out


def block(tones: Ramp) -> Canvas:
    """Its face is low, so that a column of them reads as one wall."""
    out = Canvas(fill=INK)
    out.rect(1, 1, 30, 24, tones[3])
    out.bevel(1, 1, 30, 24, tones[4], tones[2])
    out.rect(1, 25, 30, 6, tones[1])
    out.rect(1, 29, 30, 2, tones[0])
    return out


def stone() -> Canvas:
    out = block(STONE)
    for x, y in out.points():
        if 2 < x < 29 and 2 < y < 23 and chance(x // 2, y, 8) < 0.05:
            out.put(x, y, STONE[2])
    out.bevel(5, 5, 22, 16, STONE[2], STONE[4])
    return out


def brick() -> Canvas:
    out = block(RUST)
    for course, y in enumerate(range(1, 25, 6)):
        out.rect(1, y + 5, 30, 1, RUST[1])
        out.rect(1, y, 30, 1, RUST[4])
        for x in range(10 - course % 2 * 5, 30, 10):
            out.rect(x, y, 1, 5, RUST[1])
    return out


def steel() -> Canvas:
    out = block(STEEL)
    out.rect(7, 6, 18, 14, STEEL[2])
    out.bevel(7, 6, 18, 14, STEEL[1], STEEL[4])
    for x in (3, 27):
        for y in (3, 21):
            out.rect(x, y, 2, 2, STEEL[1])
            out.put(x, y, STEEL[5])
    return out


def striped() -> Canvas:
    out = block(STEEL)
    out.rect(3, 3, 26, 20, INK)
    props.warning_band(out, 4, 4, 24, 18)
    return out


def planter() -> Canvas:
    out = block(STONE)
    out.rect(4, 4, 24, 18, TEAL[0])
    for leaf in range(22):
        x, y = 8 + roll(17, leaf, 1), 7 + leaf // 2
        for shift, radius, color in ((1, 3.6, TEAL[1]), (0, 3, TEAL[2]), (-1, 1.5, TEAL[3 + leaf % 2])):
            out.disc(x + shift, y + shift, radius, color)
    return out


def well(frame: int) -> Canvas:
    """Ripples spread over it and start again after a row of frames."""
    out = block(STEEL)
    out.oval(16, 13, 13, 10.5, INK)
    for x, y in out.points():
        reach = math.hypot((x - 15.5) / 12, (y - 12.5) / 9.5)
        if reach < 1:
            crest = (reach * 1.5 - frame / COLUMNS) % 1 < 0.3
            out.put(x, y, PLASMA[(0 if reach > 0.85 else 1 if reach > 0.45 else 2) + crest])
    return out


def build() -> tiled.Kit:
    deck = machines.deck(BRINE, 0)
    # A row each of floors, floors with a mark, walls, and the frames of the animated wall.
    tiles = {
        "deck": deck, "light": machines.deck(BRINE, 1), "=": machines.deck(BRINE, 3),
        "p": paving(0), "plain paving": paving(1), "g": lawn(),
        "red": over(deck, pad(RED_TEAM)), "blue": over(deck, pad(BLUE_TEAM)), "h": over(deck, stripes()),
        "crack": over(deck, decals.crack(1)), "stain": over(deck, decals.stain(2, fade(INK, 60)), decals.litter(1)),
        "tufts": over(lawn(), decals.grass(1)),
        "#": stone(), "B": brick(), "T": steel(), "H": striped(), "P": planter(), "C": props.locker(0),
        "O": well(0),
    } | {f"frame {frame}": well(frame) for frame in range(1, COLUMNS)}
    ids = {name: index for index, name in enumerate(tiles)}
    plan, ground = Plan(NORTH + SOUTH), GROUND + half_turn(GROUND)

    def floor(x: int, y: int) -> str:
        if plan.at(x, y) == "S":
            return tiled.team_at(plan, (x, y))
        choices = {".": ["deck"] * 14 + ["light"] * 6 + ["crack", "stain"], "g": ["g", "g", "tufts"]}
        names = choices.get(ground[y][x], [ground[y][x]])
        return names[roll(len(names), x, y, 3)]

    return tiled.Kit("starter", plan, "#16111d", list(tiles.values()), COLUMNS,
                     floor={cell: ids[floor(*cell)] for cell in plan.cells()},
                     walls={cell: ids[plan.at(*cell)] for cell in plan.cells() if plan.solid(*cell)},
                     solid=range(ids["#"], len(tiles)), animation=range(ids["O"], len(tiles)), frame_ms=FRAME_MS)
