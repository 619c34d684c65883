"""Two keeps facing each other across a siege camp, for capture the flag."""

from . import castle, decals, flags, masonry, paving, walls
from .canvas import CELL, Canvas
from .noise import chance, roll
from .palette import FIRE, INK, MOSS, WOOD, fade, ramp
from .plan import Plan
from .tiled import Level

# The north half. Walls are #, towers T, tents A, cannon C, braziers b and hay k.
NORTH = (
    "TTT###################################################TTT",
    "TTT....kk#kkAAAk%......%##.........%kk#........#kk....TTT",
    "TTT......#..AAAk......+.##..3.........#........#......TTT",
    "#.....S..#........AAA...##............#........#..S.....#",
    "#........#........AAA!...........CC...#..!CC...#........#",
    "#....S.....................TTT...CC.......CC.......S....#",
    "#..S...........1...........TTT......=................S..#",
    "#.......................b..TTT..........2...............#",
    "#...........TTT...#######.......TTT####...TTT...........#",
    "#######DD###TTT...#######.......TTT####...TTT###DD#######",
    "#b.........%TTT........##...+...TTT.......TTT%.........b#",
    "#............#.............................#............#",
    "#........b...#....##k.....b...b.....!##....#...b........#",
    "#.................##CC..............k##.................#",
)
MIDDLE = "#....<.....=....4.##CC......5......CC##.4....=.....>....#"
GRASS = ramp("26362c 2d4030 324733 385037 42603c")
EARTH = ramp("3a322e 463c34 4e4339 564a3e 625444")
COURT = ramp("2e2c3c 363446 403e50 444355 4c4b5e")
KEEPS = (ramp("36262f 422d38 4e3742 533b46 5c434d"), ramp("242a40 2b344e 35405c 394562 414e6c"))
# Worn tracks as runs between cell corners, turned like the plan.
TRACKS = (((8, 9), (8, 7), (16, 7), (17, 7), (23, 7), (26, 5), (27, 3), (31, 3), (33, 6), (41, 7), (49, 7), (49, 9)),
          ((16, 7), (16, 22)), ((13, 14), (16, 14)), ((16, 11), (24, 12)), ((16, 18), (24, 17)), ((26, 5), (26, 11)),
          ((31, 5), (31, 11)))
ARROWS = ((15, 14, 2), (8, 7, 1), (8, 21, 3), (12, 6, 2), (12, 22, 2), (20, 11, 2), (20, 17, 2), (23, 6, 2),
          (20, 21, 2))


def worn_corners(plan: Plan) -> set[tuple[int, int]]:
    corners = set()
    for track in TRACKS:
        for (ax, ay), (bx, by) in zip(track, track[1:]):
            for step in range(21):
                x, y = ax + (bx - ax) * step // 20, ay + (by - ay) * step // 20
                corners |= {(x, y), (x + 1, y), (x, y - 1)}
    return corners | {(plan.width - x, plan.height - y) for x, y in corners}


def paint_floor(plan: Plan) -> Canvas:
    worn = worn_corners(plan)

    def tile(x: int, y: int) -> Canvas:
        if abs(x - 28) > 14 and abs(y - 14) < 6:
            return paving.flagstones(KEEPS[x > 28], roll(6, x, y))
        corners = [(x + i, y + j) for j in (0, 1) for i in (0, 1)]
        bare = tuple(corner in worn for corner in corners)
        paved = tuple(abs(complex(cx - 28.5, (cy - 14.5) * 1.35)) < 6.7 for cx, cy in corners)
        variant = roll(5, x, y) if len(set(bare)) == 1 else 0
        ground = paving.blend(paving.soil(GRASS, variant, True), paving.soil(EARTH, variant), bare, GRASS[1])
        return paving.blend(ground, paving.flagstones(COURT, roll(4, x, y)), paved, COURT[0]) if any(paved) else ground

    return paving.lay(plan, tile)


def paint_detail(plan: Plan) -> Canvas:
    out, worn = plan.layer(), worn_corners(plan)
    weeds = [decals.grass(i).recolored(dict(zip(MOSS, (GRASS[1], GRASS[4], masonry.LEAF[2], MOSS[3]))))
             for i in range(3)]
    weeds += [masonry.leaves(1, masonry.LINEN[2]), masonry.leaves(2, castle.STRAW[2]), masonry.fern(1, GRASS[3:])]
    for x, y in plan.cells(".S"):
        bare = sum((x + i, y + j) in worn for i in (0, 1) for j in (0, 1))
        if abs(y - 14) < 6 and not 6 < abs(x - 28) < 15 or bare == 4:
            marks, share = [decals.crack(1), decals.stain(2, fade(INK, 35))], 0.08
        else:
            marks, share = weeds, 0 if bare > 1 else 0.32
        if chance(x, y, 3) < share:
            out.paste(marks[roll(len(marks), x, y)], x * CELL, y * CELL)
    for radius, width, dashes in ((46, 3, 0), (38, 5, 8)):
        decals.ring(out, out.width // 2, out.height // 2, radius, width, fade(WOOD[4], 70), dashes)
    flags.mark(out, plan, ARROWS)
    paving.shadows(out, plan, "", 9)
    for x, y in plan.cells("b"):
        paving.glow(out, x, y, 62, fade(FIRE[3], 8))
    for x, y, _, _ in plan.blocks("T"):
        paving.glow(out, x + 1, y + 2, 62, fade(FIRE[3], 6))
    decals.trim(out, plan)
    return out


def paint_walls(plan: Plan) -> Canvas:
    out = walls.paint(plan, castle.THEME)
    for x, y in plan.cells("#"):
        if abs(x - 28) % 3 == 0 and x != 28 and not plan.solid(x, y + 1):
            out.paste(castle.banner(flags.team(plan, x)), x * CELL, y * CELL)
    for kind in "TAC":
        for x, y, _, _ in plan.blocks(kind):
            team = flags.team(plan, x)
            if kind == "T":
                prop = castle.tower(team if abs(x - 27) > 10 else None)
            elif kind == "A":
                prop = masonry.awning(team, False)
            else:
                prop = castle.cannon() if x < 28 else castle.cannon().mirrored()
            out.paste(prop, x * CELL, y * CELL)
    for x, y in plan.cells("bk"):
        prop = masonry.brazier(castle.GRANITE) if plan.at(x, y) == "b" else castle.hay(roll(2, x, y))
        out.paste(prop, x * CELL, y * CELL)
    return out


def build() -> Level:
    plan = flags.layout(NORTH, MIDDLE)
    return Level("bastion", plan, "#1b1a26", paint_floor(plan), paint_detail(plan), paint_walls(plan),
                 walls.kit(castle.THEME), palette=True)
