"""The freight yard at dusk."""

from functools import cache

from . import decals, props, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, lerp, roll
from .palette import ASPHALT, DIRT, FIRE, INK, NAVY, RUST, STEEL, STONE, TEAL, WOOD, Color, fade
from .plan import Plan, half_turn
from .tiled import Level

# The north half; the south half is this turned half a circle, so neither side is favoured.
# Walls are #, containers R T B Y, generators m M, steel boxes c, scrap bales x and cargo cases o.
NORTH = (
    "########################################",
    "##........%%###........%%xxx..........##",
    "#..S........###..S...+....xx..=.....S..#",
    "#...........###................TT......#",
    "#....RRRR..........BBBB........TT..cc..#",
    "#....RRRR.........!BBBB..S.....TT..oc..#",
    "#..........S...................TT......#",
    "#.............co...3.......mm..........#",
    "###..xx..###..cc......oc...mm...S....xx#",
    "###..xx..###..####....###.............x#",
    "#........###..##%......!#..............#",
    "#..S.....xx!..##...5....#..YYYY..###.1.#",
    "#......+.xx..=.............YYYY..###...#",
    "#..................MM............oc!...#",
)
SOUTH = half_turn(NORTH, "RTBY", "BYRT")
CONTAINERS = {"R": RUST, "T": TEAL, "B": NAVY, "Y": WOOD}
# Bare earth as (x, y, radius) in cells, mirrored like the plan.
EARTH = ((3, 9, 4.6), (8, 11, 3.2), (27, 1, 4.2), (23, 2, 2.4), (39, 9, 3.8), (1, 2, 2.6), (11, 1, 2.4))
RAIL_ROWS = (7, 20)
LAMPS = ((6, 0), (21, 0), (33, 0), (13, 3), (1, 9), (29, 19), (35, 12), (5, 16), (16, 18), (23, 9))
# Roof fittings as the pixel position of their upper left corner.
VENTS = ((296, 262), (398, 24), (398, 54), (462, 316), (786, 536), (952, 552), (852, 784), (852, 814),
         (138, 489), (1112, 361), (40, 264))
PATCHES = ((340, 294), (438, 66), (908, 584), (812, 808), (1196, 584), (182, 490))
PAINT = fade(WOOD[4], 85)


def wall_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    if depth == 2:
        return STONE[4]
    if depth < 5:
        return STONE[3]
    if depth == 5:
        return STONE[1] if lit else STONE[4]
    if x == 0 or y == 26:
        return STONE[1]
    speck = chance(x // 2, y, variant)
    return STONE[3] if speck > 0.96 else STONE[1] if speck < 0.015 else STONE[2]


def wall_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE, STONE[1])
    for x in range(0, CELL, 4):
        out.rect(x, 0, 1, 11, STONE[0])
    if variant == 1:
        out.rect(5, 0, 15, 11, RUST[1])
        for x in range(6, 20, 3):
            out.rect(x, 2, 1, 8, RUST[2])
    elif variant == 2:
        for x in (9, 10, 13, 22, 23):
            out.rect(x, 0, 1, 4 + roll(5, x), RUST[1])
    out.rect(0, 0, CELL, 2, fade(INK, 110))
    out.rect(0, 9, CELL, 2, STONE[0])
    return out


THEME = walls.Theme(wall_top, wall_face, 4)


@cache
def ground(corners: tuple[bool, ...], variant: int) -> Canvas:
    """Asphalt giving way to earth at the marked corners (NW, NE, SW, SE)."""
    out = Canvas()
    for x, y in out.points():
        earth = lerp(lerp(corners[0], corners[1], x / 31), lerp(corners[2], corners[3], x / 31), y / 31)
        earth += (cloud(x, y, 8, 3, CELL) - 0.5) * 0.55 + (chance(x // 2, y) - 0.5) * 0.14
        tones = DIRT if earth > 0.5 else ASPHALT
        speck = chance(x // (3 if earth > 0.5 else 1), y, variant)
        out.put(x, y, tones[1 if speck < 0.045 or 0.44 < earth <= 0.5 else 3 if speck > 0.955 else 2])
    return out


@cache
def slab(variant: int) -> Canvas:
    out = Canvas(fill=ASPHALT[3])
    for x, y in out.points():
        if chance(x, y, variant) < 0.04 or cloud(x, y, 8, variant) + chance(x, y) * 0.2 < 0.3:
            out.put(x, y, ASPHALT[2])
    out.bevel(0, 0, CELL, CELL, ASPHALT[4], ASPHALT[0])
    return out


def is_earth(x: int, y: int) -> bool:
    return any((px - cx) ** 2 + (py - cy) ** 2 < radius ** 2
               for cx, cy, radius in EARTH for px, py in ((x, y), (40 - x, 28 - y)))


def paint_floor(plan: Plan) -> Canvas:
    out = plan.layer()
    for x, y in plan.cells():
        corners = tuple(is_earth(x + i, y + j) for j in (0, 1) for i in (0, 1))
        if 14 <= x < 26 and 9 <= y < 19:
            tile = slab(roll(5, x, y))
        else:
            tile = ground(corners, roll(4, x, y) if len(set(corners)) == 1 else 0)
        out.paste(tile, x * CELL, y * CELL)
    return out


def rails() -> Canvas:
    out = Canvas()
    out.rect(0, 2, CELL, 28, fade(INK, 35))
    for x in (2, 18):
        out.rect(x, 3, 7, 26, DIRT[3])
        out.bevel(x, 3, 7, 26, DIRT[4], DIRT[0])
    for y in (8, 22):
        out.rect(0, y, CELL, 1, STEEL[2])
        out.rect(0, y + 1, CELL, 1, ASPHALT[4])
        out.rect(0, y + 2, CELL, 1, STEEL[0])
    return out


def paint_detail(plan: Plan) -> Canvas:
    out = plan.layer()
    cracks, weeds = [decals.crack(i) for i in range(4)], [decals.grass(i) for i in range(4)]
    stains = [decals.stain(i, fade(INK, 55)) for i in range(3)]
    decals.scatter(out, plan, cracks + stains + [decals.litter(i) for i in range(3)], 0.17, 1)
    for x, y in plan.cells(".S"):
        sheltered = any(plan.solid(x + dx, y + dy) for dx, dy in walls.AROUND)
        if y in RAIL_ROWS:
            out.paste(rails(), x * CELL, y * CELL)
        elif chance(x, y, 6) < (0.42 if is_earth(x, y) else 0.06 * sheltered):
            out.paste(weeds[roll(4, x, y)], x * CELL, y * CELL)
    cx, cy = plan.width * CELL // 2, plan.height * CELL // 2
    decals.ring(out, cx, cy, 92, 4, PAINT)
    decals.ring(out, cx, cy, 82, 8, PAINT, 16)
    for left, top, width, height in ((576, 290, 128, 10), (576, 596, 128, 10), (450, 384, 10, 128),
                                     (820, 384, 10, 128)):
        decals.hazard(out, left, top, width, height, PAINT)
    for kind in CONTAINERS:
        for x, y, width, height in plan.blocks(kind):
            bay = Canvas(width * CELL + 28, height * CELL + 28)
            for inset in (0, 1):
                bay.bevel(inset, inset, bay.width - inset * 2, bay.height - inset * 2, INK, INK)
            for px, py in bay.points():
                if bay.filled(px, py) and min(px, bay.width - px) < 26 and min(py, bay.height - py) < 26:
                    decals.worn(out, x * CELL - 14 + px, y * CELL - 14 + py, fade(STEEL[4], 80))
    decals.shadows(out, plan, 10, 9)
    for x, y in LAMPS:
        pool = Canvas(5 * CELL, 3 * CELL)
        decals.light(pool, 80, 12, 70, fade(FIRE[3], 12))
        out.paste(pool, (x - 2) * CELL, (y + 1) * CELL)
    decals.trim(out, plan)
    return out


def paint_walls(plan: Plan) -> Canvas:
    out = walls.paint(plan, THEME)
    for kind, tones in CONTAINERS.items():
        for x, y, width, height in plan.blocks(kind):
            out.paste(props.container(width, height, tones, ord(kind)), x * CELL, y * CELL)
    for kind, tones in (("m", STEEL), ("M", WOOD)):
        for x, y, _, _ in plan.blocks(kind):
            out.paste(props.generator(tones), x * CELL, y * CELL)
    for kind, prop in (("c", props.strongbox), ("x", props.bale), ("o", props.locker)):
        for x, y in plan.cells(kind):
            out.paste(prop(roll(4, x, y)), x * CELL, y * CELL)
    for spots, fitting in ((VENTS, props.roof_vent()), (PATCHES, props.roof_patch())):
        for x, y in spots:
            out.paste(fitting, x, y)
    for x, y in LAMPS:
        out.paste(props.lamp(), x * CELL, y * CELL)
    return out


def build() -> Level:
    plan = Plan(NORTH + SOUTH)
    return Level("yard", plan, "#1d1828", paint_floor(plan), paint_detail(plan), paint_walls(plan),
                 walls.kit(THEME))
