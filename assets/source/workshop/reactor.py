"""Machine halls in a ring round a glowing core."""

from . import decals, machines, props, walls
from .canvas import CELL, Canvas
from .noise import roll
from .palette import BRINE, DUSK, INK, PLASMA, STEEL, TEAL, VIOLET, WOOD, Color, fade
from .plan import Plan, half_turn
from .tiled import Level

# The north half. Walls are #, the core O, turbines M, coolant wells v and consoles c.
NORTH = (
    "########################################",
    "###.........#cc..........cc#%........###",
    "##..S.......#......3.......#.......S..##",
    "#......MM...D..............D...MM......#",
    "#......MM!..D...vv....vv...D..%MM......#",
    "#.+.........#..............#.........=.#",
    "#...........#%......+.....!#...........#",
    "#!........S.###..........###.S........%#",
    "####DD###...#######DD#######...###DD####",
    "#cc.........###..........###.........cc#",
    "#...........##v....5.....v##.1.........#",
    "#..S....v...#..............#...v.......#",
    "#.......v!..#.....OOOO.....#..%v....S..#",
    "#.....=.....D.....OOOO.....D...........#",
)
# Glowing floor conduits as runs between cell corners, mirrored into all four quarters.
CONDUITS = (((8, 5), (8, 7), (11, 7), (11, 14), (18, 14)), ((20, 1), (20, 12)), ((9, 4), (16, 4)),
            ((5, 9), (5, 14), (11, 14)))


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    if depth == 2:
        return STEEL[5] if lit else VIOLET[4]
    if depth < 6:
        return VIOLET[3] if x == 0 or y == 26 else VIOLET[4]
    if depth == 6:
        return VIOLET[1]
    if depth == 7:
        return PLASMA[2]
    return VIOLET[2] if depth == 8 or (x + y) % 8 < 1 else VIOLET[3]


def wall_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE, VIOLET[1])
    out.rect(0, 0, CELL, 1, VIOLET[0])
    for y, color in enumerate((TEAL[3], TEAL[2], TEAL[1], VIOLET[0]), 4):
        out.rect(0, y, CELL, 1, color)
    out.rect(0, 2, 3, 7, STEEL[2])
    if variant == 1:
        out.rect(9, 2, 16, 7, INK)
        for x in range(10, 24, 3):
            out.rect(x, 3, 2, 5, PLASMA[2] if x < 19 else PLASMA[0])
    elif variant == 2:
        for radius, color in ((4.5, INK), (3.5, WOOD[3]), (1.5, INK)):
            out.disc(17, 5.5, radius, color)
    return out


THEME = walls.Theme(wall_top, wall_face, 4)


def paint_floor(plan: Plan) -> Canvas:
    out = plan.layer()
    for x, y in plan.cells():
        across, down = abs(x - 19.5), abs(y - 13.5)
        tones = BRINE if (across < 7) == (down < 6) else DUSK
        grille = max(across, down) == 2.5 or roll(22, int(across), int(down), 3) == 0
        out.paste(machines.deck(tones, 3 if grille else roll(3, x, y)), x * CELL, y * CELL)
    return out


def conduits(out: Canvas) -> None:
    for half, color in ((4, DUSK[0]), (2, TEAL[1]), (1, TEAL[2])):
        for run in CONDUITS:
            for (ax, ay), (bx, by) in zip(run, run[1:]):
                left, top = min(ax, bx) * CELL - half, min(ay, by) * CELL - half
                width, height = abs(ax - bx) * CELL + half * 2, abs(ay - by) * CELL + half * 2
                for x in (left, out.width - left - width):
                    for y in (top, out.height - top - height):
                        out.rect(x, y, width, height, color)


def paint_detail(plan: Plan) -> Canvas:
    out = plan.layer()
    marks = [decals.stain(i, fade(INK, 50)) for i in range(3)] + [decals.stain(5, fade(PLASMA[1], 40))]
    decals.scatter(out, plan, marks + [decals.litter(1), decals.crack(2)], 0.13, 9)
    conduits(out)
    cx, cy = out.width // 2, out.height // 2
    decals.ring(out, cx, cy, 150, 3, fade(WOOD[4], 75))
    decals.ring(out, cx, cy, 142, 6, fade(WOOD[4], 75), 28)
    for x in (9, 28):
        for y in (8, 19):
            decals.hazard(out, x * CELL, y * CELL + 10, 3 * CELL, 12, fade(WOOD[4], 75))
    decals.shadows(out, plan, 5, 7)
    decals.light(out, cx, cy, 200, fade(PLASMA[2], 13))
    for x, y in plan.cells("v"):
        decals.light(out, x * CELL + 16, y * CELL + 18, 46, fade(PLASMA[2], 8))
    decals.trim(out, plan)
    return out


def build() -> Level:
    plan = Plan(NORTH + half_turn(NORTH))
    solid = walls.paint(plan, THEME)
    for kind, prop in (("O", machines.core()), ("M", props.generator(TEAL))):
        for x, y, _, _ in plan.blocks(kind):
            solid.paste(prop, x * CELL, y * CELL)
    for x, y in plan.cells("vc"):
        prop = machines.coolant() if plan.at(x, y) == "v" else machines.console(TEAL, roll(3, x, y))
        solid.paste(prop, x * CELL, y * CELL)
    return Level("reactor", plan, "#16111d", paint_floor(plan), paint_detail(plan), solid, walls.kit(THEME))
