"""A desert of ruins, rocks and wrecks for a thousand players, laid out from a seed."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

from . import decals, desert, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, roll
from .plan import Cell, Plan
from .tiled import Mosaic

SEED = 1000
SIZE = 224
COVER = 0.09  # Share of the cells inside the rim.
GAP = 2  # Open cells round every clump, which keeps each lane two wide.
SPAWN_GRID = 32
THING_ROWS = 17
THING_ROW = "!1+%=2!+3%=!4+%5=!"  # Each row of things is this one, shifted.

# Rock is ^, ruined wall #, cars c, tankers T, containers C and bales of scrap b. A space starts a new row.
ROCKS = ("^", "^^", "^^ ^^", "^^ ^.", "^^^ .^^", "^^. ^^^ .^^", ".^^ ^^^ ^^.", "^^^. .^^^")
RUINS = ("###", "####", "## #.", "### #.. #..", "#### #... #...", "##### ..#.. ..#..", "#### #..#",
         "###..## #.....# #......", "###..# #....# ...... ...... #....# ##..##")
SCRAP = ("cc", "cc", "cc b.", ".b cc", "bb", "bb b.", "TTT TTT", "CC CC CC")
NEARBY = sorted(product(range(-8, 9), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)

Grid = dict[Cell, str]  # The cells that are not plain open ground.


def around(cell: Cell, reach: int) -> Iterator[Cell]:
    return product(range(cell[0] - reach, cell[0] + reach + 1), range(cell[1] - reach, cell[1] + reach + 1))


def clump(left: int, top: int, attempt: int) -> Grid:
    """A piece of cover, most often of the kind that its district favours."""
    district = cloud(left, top, 20, SEED) + (chance(SEED, attempt, 3) - 0.5) * 0.9
    shapes = ROCKS if district < 0.36 else SCRAP if district < 0.62 else RUINS
    rows = shapes[roll(len(shapes), SEED, attempt, 4)].split()
    if shapes is not SCRAP:  # Wrecks are drawn one way up.
        for _ in range(roll(4, SEED, attempt, 5)):
            rows = ["".join(column) for column in zip(*reversed(rows))]
    return {(left + x, top + y): char for y, row in enumerate(rows) for x, char in enumerate(row) if char != "."}


def scatter_cover() -> Grid:
    grid = {(x, y): "^" for x, y in product(range(SIZE), repeat=2) if {x, y} & {0, SIZE - 1}}
    wanted = len(grid) + COVER * (SIZE - 2) ** 2
    # Give each plot of 6x6 cells one clump at most, so that none is crowded while another is bare.
    plots = sorted(product(range(0, SIZE, 6), repeat=2), key=lambda corner: chance(SEED, *corner))
    served: set[Cell] = set()
    for attempt in range(40 * len(plots)):
        left, top = plots[attempt % len(plots)]
        if (left, top) in served:
            continue
        cells = clump(left + roll(5, SEED, attempt, 1), top + roll(5, SEED, attempt, 2), attempt)
        if all(max(cell) < SIZE and not any(near in grid for near in around(cell, GAP)) for cell in cells):
            grid |= cells
            served.add((left, top))
            if len(grid) >= wanted:
                return grid
    raise ValueError("wastes: the cover does not fit")


def spread(columns: int, rows: int, fits: Callable[[Cell], bool]) -> Iterator[tuple[int, int, Cell]]:
    """Each point of an even grid as (column, row, the nearest cell that fits)."""
    for row, column in product(range(rows), range(columns)):
        x, y = (int(1 + (index + 0.35 + 0.3 * chance(SEED, column, row, axis)) * (SIZE - 2) / total)
                for axis, (index, total) in enumerate(((column, columns), (row, rows))))
        for dx, dy in NEARBY:
            if 0 < x + dx < SIZE and 0 < y + dy < SIZE and fits((x + dx, y + dy)):
                yield column, row, (x + dx, y + dy)
                break
        else:
            raise ValueError(f"wastes: no room near {x},{y}")


def lay_out() -> Plan:
    grid = scatter_cover()

    def clear(cell: Cell, reach: int) -> bool:
        return not any(near in grid for near in around(cell, reach))

    for column, row, cell in spread(len(THING_ROW), THING_ROWS, lambda cell: clear(cell, GAP)):
        grid[cell] = THING_ROW[(column + 5 * row) % len(THING_ROW)]
    reserved = {near for cell, char in grid.items() if char in THING_ROW for near in around(cell, 2)}
    for _, _, cell in spread(SPAWN_GRID, SPAWN_GRID, lambda cell: cell not in reserved and clear(cell, 1)):
        grid[cell] = "S"
        reserved.update(around(cell, 2))
    return Plan(["".join(grid.get((x, y), ".") for x in range(SIZE)) for y in range(SIZE)])


@cache
def sand_depth(x: int, y: int) -> int:
    level = cloud(x, y, 11, SEED + 1) * 0.75 + cloud(x, y, 4, SEED + 2) * 0.25
    return (level > 0.38) + (level > 0.58)


def floor_tile(x: int, y: int) -> Canvas:
    corners = tuple(sand_depth(x + i, y + j) for j in (0, 1) for i in (0, 1))
    return desert.ground(corners, roll(4, x, y) if len(set(corners)) == 1 else 0)


def lay_detail(plan: Plan) -> dict[Cell, Canvas]:
    out, marks = {}, desert.marks()
    for x, y in plan.cells(".S"):
        sides = plan.solid(x - 1, y), plan.solid(x, y - 1), plan.solid(x - 1, y - 1)
        if any(sides):
            out[x, y] = decals.shadow(*sides, 7, 8)
        elif (x, y) not in plan.things and chance(x, y, SEED, 6) < 0.11:
            out[x, y] = marks[roll(len(marks), SEED, x, y, 7)]
    return out


def lay_walls(plan: Plan) -> dict[Cell, Canvas]:
    out = {(x, y): walls.fitted(plan, theme, x, y, joins)
           for joins, theme in (("^ ", desert.ROCK), ("#", desert.RUIN)) for x, y in plan.cells(joins)}
    crop = cache(Canvas.crop)
    for kind, versions in desert.wrecks().items():
        for x, y in plan.cells(kind):
            if (x, y) not in out:
                prop = versions[roll(len(versions), x, y, SEED)]
                for i, j in product(range(prop.width // CELL), range(prop.height // CELL)):
                    out[x + i, y + j] = crop(prop, i * CELL, j * CELL)
    return out


def build() -> Mosaic:
    plan = lay_out()
    floor = {cell: floor_tile(*cell) for cell in plan.cells()}
    spawns = sorted(plan.cells("S"), key=lambda cell: chance(*cell, SEED, 8))
    return Mosaic("wastes", plan, "#45262c", floor, lay_detail(plan), lay_walls(plan), walls.kit(desert.ROCK), spawns)
