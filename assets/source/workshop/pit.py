"""The foundry pit: one screen of iron plate inside a channel of molten metal."""

from functools import cache

from . import decals, props, walls
from .canvas import CELL, Canvas
from .noise import cloud, lerp, roll
from .palette import FIRE, INK, IRON, RUST, STEEL, WOOD, Color, fade, pick
from .plan import Plan
from .tiled import Level

# Walls are # and furnace pillars F.
ROWS = (
    "####################",
    "#S.S.S.S.SS.S.S.S.S#",
    "#.S.S.S.S..S.S.S.S.#",
    "#S.S.F.S.SS.S.F.S.S#",
    "#.S.S.S.S..S.S.S.S.#",
    "#S.S.S.S.SS.S.S.S.S#",
    "#.S.S.S.S..S.S.S.S.#",
    "#S.S.F.S.SS.S.F.S.S#",
    "#.S.S.S.S..S.S.S.S.#",
    "#S.S.S.S.SS.S.S.S.S#",
    "####################",
)
GRATES = {(x, 5) for x in (2, 3, 16, 17)} | {(x, y) for x in (9, 10) for y in (1, 9)}


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    if depth == 2:
        return STEEL[4] if lit else STEEL[3]
    if depth < 6:
        return STEEL[4] if depth == 4 and (x % 8 == 3 and y % 12 == 3 + y // 12) else STEEL[2]
    if depth == 6:
        return INK
    # Bright veins between plates of crust; the variants differ only away from the tile's edges.
    inside = min(1, min(x, y, 31 - x, 31 - y) / 6)
    crust = lerp(cloud(x, y, 4, 5, CELL), cloud(x, y, 5, variant), inside)
    return pick(FIRE[:4], 3.2 + min(depth - 7, 2) * 0.4 - abs(crust - 0.5) * 9)


def wall_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE, RUST[0])
    for course, y in enumerate((1, 5, 9)):
        for x in range(-4 * (course % 2), CELL, 8):
            out.rect(x, y, 7, 3, RUST[1])
            if roll(3, x % CELL, y, variant):
                out.rect(x, y, 7, 1, RUST[2])
    if variant == 1:
        out.rect(8, 2, 16, 8, INK)
        for x in range(9, 23, 3):
            out.rect(x, 3, 2, 6, FIRE[1])
            out.rect(x, 6, 2, 3, FIRE[3])
    elif variant == 2:
        out.rect(12, 0, 8, 12, STEEL[1])
        out.bevel(12, 0, 8, 12, STEEL[2], INK)
        for y in (3, 7):
            out.rect(15, y, 2, 1, STEEL[3])
    return out


THEME = walls.Theme(wall_top, wall_face, 4, side_rim=4)


@cache
def plate(variant: int) -> Canvas:
    out = Canvas(fill=IRON[3 if variant == 1 else 2])
    if variant > 2:
        for row, y in enumerate(range(4, 28, 5)):
            for column, x in enumerate(range(4, 28, 5)):
                flip = (row + column) % 2 * 2
                out.line((x, y + flip + 1), (x + 2, y + 3 - flip), IRON[1])
                out.line((x, y + flip), (x + 2, y + 2 - flip), IRON[4])
    else:
        for x in (3, 27):
            for y in (3, 27):
                out.rect(x, y, 2, 2, IRON[1])
                out.put(x, y, IRON[4])
        for scuff in range(3):
            x, y = 6 + roll(15, variant, scuff), 8 + roll(17, scuff, variant, 1)
            out.line((x, y), (x + 4, y - 1), IRON[2 if variant == 1 else 3])
    out.bevel(0, 0, CELL, CELL, IRON[4], IRON[1])
    return out


def grate() -> Canvas:
    out = Canvas(fill=IRON[2])
    out.bevel(0, 0, CELL, CELL, IRON[4], IRON[1])
    for y in (3, 17):
        for x in range(3, 29, 4):
            out.rect(x, y, 2, 12, IRON[0])
            out.rect(x, y + 3, 2, 9, RUST[0])
            out.rect(x, y + 7, 2, 5, FIRE[0])
    return out


def paint_detail(plan: Plan) -> Canvas:
    out = plan.layer()
    marks = [decals.stain(i, fade(INK, 50)) for i in range(3)] + [decals.stain(7, fade(RUST[1], 70))]
    decals.scatter(out, plan, marks + [decals.litter(i) for i in range(2)], 0.2, 4)
    paint = fade(WOOD[3], 80)
    decals.ring(out, 320, 176, 66, 3, paint)
    decals.ring(out, 320, 176, 58, 6, paint, 12)
    decals.ring(out, 320, 176, 16, 3, paint)
    for top in (32, 312):
        decals.hazard(out, 32, top, 576, 8, paint)
    decals.shadows(out, plan, 4, 7)
    for x, y in plan.cells("F"):
        decals.light(out, x * CELL + 16, y * CELL + 22, 56, fade(FIRE[3], 12))
    decals.trim(out, plan)
    return out


def build() -> Level:
    plan = Plan(ROWS)
    floor, solid = plan.layer(), walls.paint(plan, THEME)
    for x, y in plan.cells():
        walkway = x in (1, 18) or y in (1, 9)
        tile = grate() if (x, y) in GRATES else plate(3 if walkway else roll(3, x, y))
        floor.paste(tile, x * CELL, y * CELL)
    for x, y in plan.cells("F"):
        solid.paste(props.furnace(), x * CELL, y * CELL)
    return Level("pit", plan, "#16111d", floor, paint_detail(plan), solid, walls.kit(THEME))
