"""A snowed-in research station at night."""

from functools import cache

from . import decals, machines, props, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, cobble, dither, lerp, roll
from .palette import FIRE, GLOW, ICE, IRON, NAVY, RUST, SNOW, STEEL, WOOD, Color, fade, pick, rgb
from .plan import Plan, half_turn
from .tiled import Level

# The south half is the north turned half a circle about the middle row, where the rail gun lies.
# Snow banks are ^, station walls #, fuel tanks T, dishes A, snow tractors V, ice i and consoles c.
NORTH = (
    "^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",
    "^^^^...........^^^.......^^^^^^.......^^^",
    "^^...S.......S......3.....^^^^......S..^^",
    "^.......................................^",
    "^...#####DD##....%TTT...........AA......^",
    "^...#cc.....#....!TTT.....S.....AA!.....^",
    "^...#.......D...............ii......=...^",
    "^...D...1...D.........+................^^",
    "^...D.......#.........................^^^",
    "^.+.#%.....!#..##DD#######....VVV.....^^^",
    "^...####DD###..#.....ccc%#....VVV..S...^^",
    "^..............#.........D..............^",
    "^^..S........=.#..c......D..............^",
)
MIDDLE = "^^^.....!ii%%..#..c.5.c..#..%%ii!.....^^^"
ROOMS = ((4, 4, 9, 7), (28, 16, 9, 7), (15, 9, 11, 9))  # x, y, width, height, walls included
LAMPS = ((6, 10), (11, 10), (17, 17), (20, 17), (24, 17), (29, 22), (34, 22))
ROOM_LAMPS = ((7, 4), (20, 9), (34, 16))
POND = rgb("42648c")
PONDS = ((34, 13, 2.6), (24, 4, 2.4), (37, 4, 1.9), (22, 3, 1.6))  # x, y, radius; turned like the plan


def bank_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    edge = depth - cloud(x, y, 4, 2, CELL) * 3.5
    if edge < 1.5:
        return ICE[2] if lit else ICE[1]
    if edge < 4.5:
        return ICE[4] if lit else ICE[2]
    crest = (y - 5 - variant * 5 - (x - 16) ** 2 // 45) if abs(x - 12 - variant * 2) < 9 else -1
    return ICE[4] if crest == 0 or chance(x, y, variant) > 0.992 else ICE[3]


def bank_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE)
    for x, y in out.points():
        joint, lit, _ = cobble(x, y, 4, 3)
        out.put(x, y, NAVY[0] if joint < 1 or y > 9 else ICE[0] if lit > 0.1 else NAVY[1])
    out.rect(0, 0, CELL, 1, ICE[2])
    for x in range(0, CELL, 4):
        length = 2 + roll(7, x, variant)
        out.rect(x, 1, 3, length // 2, ICE[1])
        out.rect(x + 1, 0, 1, length, ICE[2])
    return out


def station_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    drift = depth + cloud(x, y, 8, 6, CELL) * 6
    if depth > 2 and drift > 7.4:
        return ICE[4] if drift > 9 else ICE[3] if lit else ICE[2]
    return RUST[4] if depth == 2 else RUST[2] if drift > 6.4 else RUST[3]


def station_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE, RUST[2])
    for y in (0, 4, 8):
        out.rect(0, y, CELL, 1, RUST[1])
    out.rect(0, 9, CELL, 2, STEEL[1])
    out.rect(0, 0, 1, 9, RUST[1])
    if variant % 2:
        out.rect(8, 2, 16, 6, RUST[0])
        out.rect(9, 3, 14, 4, GLOW[1])
        out.line((12, 6), (15, 3), GLOW[3])
    for x in (2, 5, 27):
        out.rect(x, 0, 1, 1 + roll(5, x, variant), ICE[3])
    return out


BANKS = walls.Theme(bank_top, bank_face, 4)
STATION = walls.Theme(station_top, station_face, 4)


def indoors(x: int, y: int) -> bool:
    return any(0 <= x - left < width and 0 <= y - top < height for left, top, width, height in ROOMS)


@cache
def ground(corners: tuple[float, ...], variant: int) -> Canvas:
    """Snow whose depth at the corners (NW, NE, SW, SE) runs from bare ice at 0 to a drift at 2."""
    out = Canvas()
    for x, y in out.points():
        depth = lerp(lerp(corners[0], corners[1], x / 31), lerp(corners[2], corners[3], x / 31), y / 31)
        depth += (cloud(x, y * 2, 16, 3, CELL) - 0.5) * 0.4 + (dither(x, y) - 0.5) * 0.1
        if depth < 0.45:
            glint = (x + y) % 32 in (8, 9, 13) and cloud(x, y, 8, variant) > 0.55
            out.put(x, y, ICE[1] if glint else ICE[0] if depth > 0.36 else POND)
        else:
            level = 3 if depth < 0.54 else 1 + (depth > 1.3) + (depth > 1.75)
            out.put(x, y, pick(SNOW, level + (chance(x // 3, y, variant) > 0.975)))
    return out


def snow_depth(plan: Plan, x: int, y: int) -> float:
    if any((px - cx) ** 2 + (py - cy) ** 2 < radius ** 2 for cx, cy, radius in PONDS
           for px, py in ((x, y), (plan.width - x, plan.height - y))):
        return 0
    return 2 if any(plan.solid(x - i, y - j) for i in (0, 1) for j in (0, 1)) else 1


def paint_floor(plan: Plan) -> Canvas:
    out = plan.layer()
    for x, y in plan.cells():
        corners = tuple(snow_depth(plan, x + i, y + j) for j in (0, 1) for i in (0, 1))
        variant = roll(4, x, y) if len(set(corners)) == 1 else 0
        tile = machines.deck(IRON, roll(3, x, y)) if indoors(x, y) else ground(corners, variant)
        out.paste(tile, x * CELL, y * CELL)
    return out


def footprints(seed: int) -> Canvas:
    out = Canvas()
    for step in range(4):
        x, y = 2 + step * 7, 9 + step % 2 * 5 + step * (seed % 3)
        out.rect(x, y, 4, 2, fade(NAVY[1], 110))
        out.rect(x, y + 2, 4, 1, fade(SNOW[4], 130))
    return out.turned(seed)


def ridge(seed: int) -> Canvas:
    out = Canvas()
    for i in range(2):
        left, top, length = 2 + roll(10, seed, i), 8 + i * 11 + roll(5, i, seed), 10 + roll(9, seed, i, 1)
        for x in range(length):
            y = top + round((x - length / 2) ** 2 / 30)
            out.put(left + x, y, fade(SNOW[4], 150))
            out.put(left + x, y + 1, fade(SNOW[0], 120))
    return out


def paint_detail(plan: Plan) -> Canvas:
    out, marks = plan.layer(), [ridge(i) for i in range(4)] + [footprints(i) for i in range(3)]
    for x, y in plan.cells(".S"):
        if plan.things.get((x, y)) == "D":
            out.paste(decals.stain(x % 2, fade(SNOW[3], 110)), x * CELL, y * CELL)
        elif not indoors(x, y) and chance(x, y, 2) < 0.24:
            frozen = min(snow_depth(plan, x + i, y + j) for i in (0, 1) for j in (0, 1)) == 0
            mark = decals.crack(x % 3).silhouette(ICE[1]) if frozen else marks[roll(len(marks), x, y)]
            out.paste(mark, x * CELL, y * CELL)
    for left, top, width, _ in plan.blocks("V"):
        for x in range((left + width) * CELL, (left + width + 4) * CELL, 4):
            for y in (top * CELL + 8, top * CELL + 46):
                out.rect(x, y, 2, 9, fade(NAVY[1], 110 - (x // CELL - left - width) * 25))
    for radius, width, dashes in ((46, 3, 0), (38, 5, 8)):
        decals.ring(out, plan.width * 16, plan.height * 16, radius, width, fade(WOOD[4], 80), dashes)
    decals.shadows(out, plan, 7, 8)
    for x, y in LAMPS + ROOM_LAMPS:
        pool = Canvas(5 * CELL, 3 * CELL)
        decals.light(pool, 80, 8, 62, fade(FIRE[3], 14))
        out.paste(pool, (x - 2) * CELL, (y + 1) * CELL)
    decals.trim(out, plan)
    return out


def build() -> Level:
    plan = Plan((*NORTH, MIDDLE, *half_turn(NORTH)))
    solid = walls.paint(plan, BANKS, "^")
    solid.paste(walls.paint(plan, STATION))
    for kind, prop in (("T", machines.tanks()), ("A", machines.dish()), ("V", machines.tractor())):
        for x, y, _, _ in plan.blocks(kind):
            solid.paste(prop, x * CELL, y * CELL)
    for x, y in plan.cells("ic"):
        seed = roll(3, x, y)
        solid.paste(machines.ice(seed) if plan.at(x, y) == "i" else machines.console(STEEL, seed),
                    x * CELL, y * CELL)
    for x, y in LAMPS + ROOM_LAMPS:
        solid.paste(props.lamp(), x * CELL, y * CELL)
    return Level("frost", plan, "#20243f", paint_floor(plan), paint_detail(plan), solid, walls.kit(STATION))
