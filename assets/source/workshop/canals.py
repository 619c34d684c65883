"""A town of islands and bridges at nightfall, for capture the flag."""

from . import decals, flags, masonry, paving, sunken, town, walls
from .canvas import CELL, SIDES, Canvas
from .noise import roll
from .palette import FIRE, INK, fade, ramp
from .plan import Plan
from .tiled import Level

# The north half. Water is ~, hedges G, houses H and J, market stalls M, fountains F and planters p.
NORTH = (
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "G......S...pMMM..p.......%~~~~~..p.......pHHHHHMMM......G",
    "G....S......MMM........+.........=........HHHHHMMM......G",
    "G..S..............MMM.......3.......!FF...HHHHH.........G",
    "G.................MMM!...............FF...HHHHH....S....G",
    "HHHHHHH...JJJJJ...........~~~~~......................S..G",
    "HHHHHHH...JJJJJ.1.........~~~~~.........................G",
    "HHHHHHH...JJJJJ...........~~~~~%....JJJ...............S.G",
    "Gp.........%~~~...~~~...~~~~~~~~~...JJJ.2...............G",
    "G...........~~~...~~~...~~~~~~~~~.+.JJJ...~~~~~~...~~~~~~",
    "G........p..~~~...~~~...~~~~~~~~~.........~~~~~~...~~~~~~",
    "G.................HHH...~~.....~~.........~~~~~~...~~~~~~",
    "G....<............HHH.....................~~~%......=..pG",
    "G...............4.HHH...............HHH...~~~...........G",
)
MIDDLE = "G........p..~~~...HHH...p...5...p...HHH...~~~..p........G"
BRICK = ramp("383334 433d3c 4d4643 524a46 5c534c")
SQUARE = ramp("343442 3e3e4c 484856 4f4f5c 5a5a66")
BASES = (ramp("36262f 452e37 50363e 583c43 62454a"), ramp("242a40 2b344e 343f5b 3a4764 43516e"))
PLANKS = ramp("33262a 46342f 544034 5c4738 68523e")
# Bridges as (x, y, width, height), turned like the plan. Those in ACROSS run from north to south.
BRIDGES = ((26, 2, 5, 3), (12, 11, 3, 3))
ACROSS = ((6, 17, 3, 3), (21, 8, 3, 3))
BOATS = ((1, 18, 0), (27, 6, 1), (13, 15, 1), (29, 9, 0))  # x, y and quarter turns of the first cell
ARROWS = ((13, 12, 2), (8, 6, 1), (7, 18, 3), (11, 4, 2), (12, 22, 2), (16, 9, 1), (23, 3, 2), (22, 24, 2),
          (19, 17, 2))


def spans(plan: Plan, bridges: tuple[tuple[int, int, int, int], ...]) -> list[tuple[int, int, int, int]]:
    return [*bridges, *((plan.width - x - w, plan.height - y - h, w, h) for x, y, w, h in bridges)]


def paint_floor(plan: Plan) -> Canvas:
    def tile(x: int, y: int) -> Canvas:
        for turns, bridges in enumerate((BRIDGES, ACROSS)):
            if any(0 <= x - left < w and 0 <= y - top < h for left, top, w, h in spans(plan, bridges)):
                return paving.boards(PLANKS, roll(3, x, y)).turned(turns)
        west, north = (x, y) if x < 28 else (56 - x, 28 - y)
        if west < 12 and 7 < north < 17:
            return paving.diamonds(BASES[x > 28])
        if west > 21 and 10 < north < 18:
            return paving.diamonds(SQUARE)
        if any(plan.at(x + dx, y + dy) == "~" for dx, dy in walls.AROUND):
            return paving.flagstones(SQUARE, roll(4, x, y))
        return paving.herringbone(BRICK, roll(4, x, y))

    return paving.lay(plan, tile)


def lanterns(plan: Plan) -> list[tuple[int, int]]:
    """The centre of each lantern in pixels: one at each corner of each bridge."""
    return [(px * CELL + dx * out_x, py * CELL + dy * out_y)
            for bridges, out_x, out_y in ((BRIDGES, -6, 6), (ACROSS, 6, -6)) for x, y, w, h in spans(plan, bridges)
            for px, dx in ((x, -1), (x + w, 1)) for py, dy in ((y, -1), (y + h, 1))]


def paint_detail(plan: Plan) -> Canvas:
    out = plan.layer()
    puddles = [decals.stain(i, fade(town.WATER[3], 50)) for i in (2, 5)]
    decals.scatter(out, plan, [*puddles, decals.crack(1), decals.stain(1, fade(INK, 30))], 0.05, 4)
    for x, y in plan.cells(".S"):
        if roll(3, x, y, 1) and any(plan.at(x + dx, y + dy) in "Gp" for dx, dy in SIDES):
            out.paste(masonry.leaves(roll(3, x, y), masonry.LEAF[3]), x * CELL, y * CELL)
    for radius, width, dashes in ((62, 3, 0), (54, 10, 8), (36, 2, 0)):
        decals.ring(out, out.width // 2, out.height // 2, radius, width, fade(town.MARBLE[4], 50), dashes)
    flags.mark(out, plan, ARROWS)
    paving.shadows(out, plan, "~", 9)
    for x, y in lanterns(plan):
        out.paste(paving.pool(44, fade(FIRE[3], 8)), x - 44, y - 44)
    for x, y in plan.cells("HJM"):
        if not plan.solid(x, y + 1):
            out.paste(paving.pool(26, fade(FIRE[3], 9)), x * CELL - 10, y * CELL + 8)
    decals.trim(out, plan)
    return out


def paint_walls(plan: Plan) -> Canvas:
    out = walls.paint(plan, town.THEME, "G")
    sunken.paint(out, plan, "~", "GHJ", town.water)
    for left, top, turns in BOATS:
        for x, y, _, _ in spans(plan, ((left, top, 1, 3) if turns else (left, top, 3, 1),)):
            out.paste(town.gondola(flags.team(plan, x)).turned(turns), x * CELL, y * CELL)
    sunken.fence(out, plan, "~", "GHJ", town.MARBLE)
    for x, y in lanterns(plan):
        out.paste(town.lantern(), x - 6, y - 6)
    for kind in "HJMFp":
        for x, y, width, height in plan.blocks(kind):
            team = flags.team(plan, x)
            prop = (masonry.awning(team, True) if kind == "M" else town.fountain() if kind == "F"
                    else town.planter() if kind == "p" else town.house(width, height, team, int(kind == "J")))
            out.paste(prop, x * CELL, y * CELL)
    return out


def build() -> Level:
    plan = flags.layout(NORTH, MIDDLE)
    return Level("canals", plan, "#14405c", paint_floor(plan), paint_detail(plan), paint_walls(plan),
                 walls.kit(town.THEME), palette=True)
