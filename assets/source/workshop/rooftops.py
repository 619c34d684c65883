"""Three long roofs above a neon city at night, joined by catwalks."""

from functools import cache

from . import city, decals, paving, sunken, walls
from .canvas import CELL, SIDES, Canvas
from .noise import roll
from .palette import INK, Color, fade, ramp
from .plan import Plan, half_turn
from .tiled import Level

# The north half. The drop to the street is ~, stair heads B, signs N, water towers W and coolers v.
NORTH = (
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~WW......NNNNN.....!BBBB%vv.........vv....WW~",
    "~WW..S...NNNNN..S...BBBB.....S............WW~",
    "~...................BBBB.........=......S...~",
    "~...........................................~",
    "~...........+.........3........NNNNN........~",
    "~.......%vv...................!NNNNN........~",
    "~~~...~~~~~~~~~..~~~~~~~~~~~..~~~~~~~~~...~~~",
    "~~~...~~~~~~~~~..~~~~~~~~~~~..~~~~~~~~~.+.~~~",
    "~~~...~~~~~~~~~..~~~~~~~~~~~..~~~~~~~~~...~~~",
    "~.................vv%....vv.................~",
    "~..............1.............=....S.........~",
    "~.S....BBBB...................WW..BBBB!.....~",
)
MIDDLE = "~......BBBB..WW.......5.......WW..BBBB......~"
FELT = ramp("222238 282842 2e2e4a 32324f 3a3a5a")
SLABS = ramp("1e2a3a 253446 2b3c50 2e4055 35495f")
GRATE = ramp("1a1c2c 2a2e42 383e54 434a62 58607a")
SIGNS = (("HOTEL", city.CORAL), ("NOODLE", city.AMBER), ("ARCADE", city.CYAN), ("RADIO", city.LIME))


@cache
def catwalk(west: bool, east: bool) -> Canvas:
    out = Canvas(fill=GRATE[2])
    for y in range(0, CELL, 4):
        for x in range(y // 4 % 2 * 4, CELL, 8):
            out.rect(x, y, 4, 1, GRATE[3])
            out.rect(x, y + 1, 4, 1, GRATE[1])
    out.rect(0, 31, CELL, 1, GRATE[0])
    for x, edge in ((1, west), (27, east)):
        if edge:
            decals.hazard(out, x, 0, 4, CELL, fade(city.AMBER[2], 130))
    return out


@cache
def felt(variant: int, joint: bool) -> Canvas:
    """Roofing in long strips, which follow the lanes."""
    out = paving.soil(FELT, variant).crop(0, 0)
    out.rect(0, 0, CELL, 1, FELT[4])
    out.rect(0, 31, CELL, 1, FELT[0])
    if joint:
        out.rect(0, 0, 1, CELL, FELT[0])
    return out


def paint_floor(plan: Plan) -> Canvas:
    def tile(x: int, y: int) -> Canvas:
        if abs(y - 14) < 4:
            slab = paving.soil(SLABS, roll(4, x, y)).crop(0, 0)
            slab.bevel(0, 0, CELL, CELL, SLABS[4], SLABS[1])
            return slab
        if abs(y - 14) < 7:
            return catwalk(plan.solid(x - 1, y), plan.solid(x + 1, y))
        return felt(roll(4, x, y), (x + y * 2) % 5 == 0)

    return paving.lay(plan, tile)


def helipad(out: Canvas) -> None:
    cx, cy, paint = out.width // 2, out.height // 2, fade(city.AMBER[2], 105)
    out.disc(cx, cy, 76, fade(INK, 60))
    decals.ring(out, cx, cy, 76, 4, paint)
    decals.ring(out, cx, cy, 92, 2, fade(city.CYAN[2], 130), 16)
    for left, top, width, height in ((-30, -36, 10, 72), (20, -36, 10, 72), (-20, -5, 40, 10)):
        out.rect(cx + left, cy + top, width, height, fade(city.CONCRETE[4], 70))


def lanes(out: Canvas, plan: Plan) -> None:
    """A marked walkway along each outer roof, lit panes beside the helipad, and the glow of the parapets."""
    for x, y in plan.cells(".S"):
        left, top = x * CELL, y * CELL
        if abs(y - 14) == 9 and 1 < x < plan.width - 2:
            for edge in (2, 28):
                out.rect(left + 4, top + edge, 22, 2, fade(city.CONCRETE[4], 34))
        if abs(y - 14) < 2 and abs(x - 22) == 5:
            out.rect(left + 3, top + 2, 26, 28, fade(city.CYAN[1], 60))
            out.bevel(left + 2, top + 1, 28, 30, SLABS[0], SLABS[4])
            out.line((left + 8, top + 20), (left + 20, top + 8), fade(city.CYAN[2], 50))
        for turns, (dx, dy) in enumerate(SIDES):
            if plan.at(x + dx, y + dy) == "~":
                out.paste(spill(strip(y)).turned(turns), left, top)


def strip(row: int) -> Color:
    """The light along the parapets of a row, which tells the middle roof from the outer two."""
    return (city.CYAN if abs(row - 14) < 5 else city.INDIGO)[2]


@cache
def spill(color: Color) -> Canvas:
    """Light from a parapet to the north."""
    out = Canvas()
    for depth in (3, 7, 12):
        out.rect(0, 0, CELL, depth, fade(color, 11))
    return out


def paint_detail(plan: Plan) -> Canvas:
    out = plan.layer()
    puddles = [decals.stain(seed, fade(city.CYAN[1], 36)) for seed in (2, 5)]
    for puddle in puddles:
        puddle.rect(12, 14, 7, 1, fade(city.CYAN[2], 60))
    decals.scatter(out, plan, [*puddles, decals.crack(2), decals.stain(1, fade(INK, 45))], 0.09, 6)
    lanes(out, plan)
    helipad(out)
    paving.shadows(out, plan, "~", 7)
    for (x, y, _, _), (_, neon) in zip(plan.blocks("N"), SIGNS):
        paving.glow(out, x + 2, y + 1, 124, fade(neon[2], 13))
    for x, y, width, height in plan.blocks("B"):
        out.paste(paving.pool(72, fade(city.CYAN[2], 7)), x * CELL + width * 16 - 72, (y + height) * CELL - 84)
    decals.trim(out, plan)
    return out


def paint_walls(plan: Plan) -> Canvas:
    out = walls.paint(plan, city.THEME, "B")
    sunken.paint(out, plan, "~", "", city.street)
    sunken.fence(out, plan, "~", "", (*city.CONCRETE[:2], *city.CONCRETE[1:4], city.CYAN[2]))
    for col, row in plan.cells("~"):
        out.paste(out.crop(col * CELL, row * CELL).recolored({city.CYAN[2]: strip(row)}), col * CELL, row * CELL)
    for (x, y, _, _), (word, neon) in zip(plan.blocks("N"), SIGNS):
        out.paste(city.sign(word, neon), x * CELL, y * CELL)
    for x, y, _, _ in plan.blocks("B"):
        out.paste(city.fittings(x), x * CELL, y * CELL)
    for x, y, _, _ in plan.blocks("W"):
        out.paste(city.tank(), x * CELL, y * CELL)
    for x, y in plan.cells("v"):
        out.paste(city.cooler(), x * CELL, y * CELL)
    return out


def build() -> Level:
    plan = Plan((*NORTH, MIDDLE, *half_turn(NORTH)))
    return Level("rooftops", plan, "#0e0e20", paint_floor(plan), paint_detail(plan), paint_walls(plan),
                 walls.kit(city.THEME), palette=True)
