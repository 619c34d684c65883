"""Tight rooms round the courtyard of a temple that the jungle has taken."""

import math

from . import decals, masonry, paving, ruins, sunken, walls
from .canvas import CELL, SIDES, Canvas
from .masonry import LEAF
from .noise import chance, cloud, roll
from .palette import FIRE, PLASMA, fade, ramp
from .plan import Plan, half_turn
from .tiled import Level

# The north half. Jungle is ^, walls #, ponds ~, idols I, columns o and braziers u.
NORTH = (
    "^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",
    "^^^.....%#u.....###^^^^^^^###u.....#......^^^",
    "^^.......#..S...###..^^^..###...S..........^^",
    "^...~~~..#......D...........#.........~~~...^",
    "^...~~~.........D...........#......#..~~~...^",
    "^...~~~.......+.#..o..3..o..D......#..~~~...^",
    "^.S......#......#...........D..=...#......S.^",
    "^.......u#.....u#%.........!#.....u#u.......^",
    "^##..######DD########...########..######..##^",
    "^u.....#u.....#!.............%#.....!#.....u^",
    "^......#......#.......=.......#......#......^",
    "^..S...D...1..#..II.......II..#..........S..^",
    "^......D......#..II.......II..#..+..........^",
    "^^.....#.............................#.....^^",
)
MIDDLE = "^^##..#####...........5...........#####..##^^"
ROOMS = ramp("242c2c 2e3836 39443f 3d4943 455249")
COURT = ramp("38382c 484736 55533e 5a5842 646148")
MOSS = ramp("1e3828 24422c 294b2f 2f5533 3a6438")


def overgrown(plan: Plan, x: int, y: int) -> bool:
    """Whether moss covers a corner of a cell. It is thickest near the jungle."""
    edge = min(x, y, plan.width - x, plan.height - y)
    return math.hypot(x - 22.5, y - 14.5) > 4.5 and cloud(x, y, 2, 12) + max(0, 4 - edge) * 0.13 > 0.68


def paint_floor(plan: Plan) -> Canvas:
    def tile(x: int, y: int) -> Canvas:
        corners = tuple(overgrown(plan, x + i, y + j) for j in (0, 1) for i in (0, 1))
        tones, mixed = COURT if abs(x - 22) < 9 and abs(y - 14) < 7 else ROOMS, len(set(corners)) > 1
        variant = roll(2 if mixed else 8, x, y)
        return paving.blend(paving.flagstones(tones, variant), paving.soil(MOSS, variant, True), corners, MOSS[0])

    return paving.lay(plan, tile)


def sun(out: Canvas) -> None:
    """The mosaic in the middle of the courtyard."""
    cx, cy, gold = out.width // 2, out.height // 2, fade(ruins.SANDSTONE[4], 60)
    for radius, color in ((94, COURT[0]), (92, COURT[4]), (82, COURT[0]), (80, COURT[1])):
        out.disc(cx, cy, radius, color)
    decals.ring(out, cx, cy, 90, 6, fade(PLASMA[1], 110), 24)
    for ray in range(12):
        angle = ray * math.tau / 12
        corners = ((-0.22, 38), (0, 62 if ray % 2 else 77), (0.22, 38))
        out.polygon([(cx + math.cos(angle + turn) * far, cy + math.sin(angle + turn) * far) for turn, far in corners],
                    gold)
    decals.ring(out, cx, cy, 33, 4, gold)


def seal() -> Canvas:
    """A carved slab of two cells by two, on which a weapon lies."""
    out = Canvas(64, 64)
    for reach, color in ((31, ROOMS[0]), (29, COURT[3]), (25, PLASMA[0]), (22, COURT[1]), (14, COURT[2])):
        out.polygon(((32 - reach, 32), (32, 32 - reach), (32 + reach, 32), (32, 32 + reach)), color)
    return out


def paint_detail(plan: Plan) -> Canvas:
    out = plan.layer()
    decals.scatter(out, plan, [decals.crack(1), decals.crack(3), decals.stain(3, fade(PLASMA[0], 60))], 0.08, 2)
    decals.scatter(out, plan, [masonry.leaves(1, ruins.SANDSTONE[2]), masonry.leaves(2, LEAF[3])], 0.07, 7)
    sun(out)
    for (x, y), char in plan.things.items():
        if char in "1234":
            out.paste(seal(), x * CELL - 16, y * CELL - 16)
    ferns = [masonry.fern(seed, (LEAF[2], fade(LEAF[3], 200))) for seed in range(2)]
    for x, y in plan.cells(".S"):
        beside = [plan.at(x + dx, y + dy) for dx, dy in SIDES]
        if chance(x, y, 5) < (0.4 if "^" in beside else 0.14 * beside.count("#")):
            out.paste(ferns[roll(2, x, y)], x * CELL, y * CELL)
    paving.shadows(out, plan, "~", 8)
    for x, y in plan.cells("u"):
        paving.glow(out, x, y, 62, fade(FIRE[3], 9))
    decals.trim(out, plan)
    return out


def paint_jungle(out: Canvas, plan: Plan) -> None:
    """Deep canopy, with a row of bright bushes wherever it meets the floor."""
    canopy, layer = ruins.canopy(), plan.layer()
    for x, y in plan.cells("^"):
        layer.paste(canopy.crop(x % 4 * CELL, y % 4 * CELL), x * CELL, y * CELL)
    for x, y in plan.cells("^"):
        for dx, dy in SIDES:
            if not plan.solid(x + dx, y + dy):
                for along in (-8, 8):
                    bush = masonry.bush(9, (x + y) % 2 + along)
                    layer.paste(bush, x * CELL + 3 + dx * 6 + dy * along, y * CELL + 3 + dy * 6 + dx * along)
    for x, y in plan.cells("^"):
        out.paste(layer.crop(x * CELL, y * CELL), x * CELL, y * CELL)


def paint_walls(plan: Plan) -> Canvas:
    out = walls.paint(plan, ruins.THEME)
    paint_jungle(out, plan)
    sunken.paint(out, plan, "~", "#", ruins.pond)
    sunken.fence(out, plan, "~", "#", ruins.SANDSTONE)
    for x, y in plan.cells("#"):
        if chance(x, y, 8) < 0.16:
            out.paste(masonry.bush(10, x % 2).crop(-2, 2), x * CELL, y * CELL)
    for x, y, _, _ in plan.blocks("I"):
        out.paste(ruins.idol(), x * CELL, y * CELL)
    for x, y in plan.cells("ou"):
        prop = ruins.column(roll(2, x, y)) if plan.at(x, y) == "o" else masonry.brazier(ruins.SANDSTONE)
        out.paste(prop, x * CELL, y * CELL)
    return out


def build() -> Level:
    plan = Plan((*NORTH, MIDDLE, *half_turn(NORTH)))
    return Level("temple", plan, "#0e2420", paint_floor(plan), paint_detail(plan), paint_walls(plan),
                 walls.kit(ruins.THEME), palette=True)
