"""The rules of a layout for capture the flag, and the floor marks of its two teams."""

import heapq
import math
from collections.abc import Sequence

from . import decals, walls
from .canvas import CELL, Canvas
from .noise import lerp
from .palette import BLUE_TEAM, RED_TEAM, Ramp, fade
from .plan import Cell, Plan

NEAREST, FARTHEST = 8, 14  # From a spawn to its flag, in cells, both in a straight line and on foot.
DETOUR = 6  # The least that a walk from flag to flag grows by passing a spawn.


def layout(north: Sequence[str], middle: str) -> Plan:
    """The plan whose south half is `north` turned half a circle, with the same weapons and the other flag."""
    swap = str.maketrans("<>", "><")
    if middle != middle[::-1].translate(swap):
        raise ValueError("the middle row is not symmetric")
    plan = Plan([*north, middle, *(row[::-1].translate(swap) for row in reversed(north))])
    check(plan)
    return plan


def homes(plan: Plan) -> tuple[Cell, Cell]:
    """The cells of the red flag and the blue."""
    red, blue = (next(cell for cell, char in plan.things.items() if char == flag) for flag in "<>")
    return red, blue


def walks(plan: Plan, start: Cell) -> dict[Cell, float]:
    """The length of the shortest walk to each open cell."""
    found: dict[Cell, float] = {}
    queue = [(0.0, start)]
    while queue:
        length, (x, y) = heapq.heappop(queue)
        if (x, y) not in found:
            found[x, y] = length
            for dx, dy in walls.AROUND:
                if not (plan.solid(x + dx, y + dy) or plan.solid(x + dx, y) or plan.solid(x, y + dy)):
                    heapq.heappush(queue, (length + math.hypot(dx, dy), (x + dx, y + dy)))
    return found


def check(plan: Plan) -> None:
    red, blue = homes(plan)
    if any(plan.at(red[0] + dx, red[1] + dy) != "." or (red[0] + dx, red[1] + dy) in plan.things
           for dx, dy in walls.AROUND):
        raise ValueError("the floor round the flag is not clear")
    if not any(plan.solid(round(lerp(red[0], blue[0], step / 500)), round(lerp(red[1], blue[1], step / 500)))
               for step in range(500)):
        raise ValueError("one flag can be seen from the other")
    own, other = walks(plan, red), walks(plan, blue)
    spawns = [cell for cell in plan.cells("S") if cell[0] * 2 < plan.width]
    if len(spawns) < 4:
        raise ValueError("a team has fewer than four spawns")
    for cell in spawns:
        if math.dist(cell, red) < NEAREST or own[cell] > FARTHEST:
            raise ValueError(f"the spawn at {cell} is not {NEAREST} to {FARTHEST} cells from its flag")
        if own[cell] + other[cell] < own[blue] + DETOUR:
            raise ValueError(f"the spawn at {cell} is on the way between the flags")


def team(plan: Plan, x: int) -> Ramp:
    """The colours of the team whose half holds a column."""
    return RED_TEAM if x * 2 < plan.width else BLUE_TEAM


def mark(out: Canvas, plan: Plan, arrows: Sequence[tuple[int, int, int]]) -> None:
    """Ring each flag and point the way to it. `arrows` are red's, as (x, y, quarter turns from east)."""
    for x, y in homes(plan):
        cx, cy, color = x * CELL + 16, y * CELL + 16, team(plan, x)[1]
        out.disc(cx, cy, 44, fade(color, 34))
        decals.ring(out, cx, cy, 47, 3, fade(color, 170))
        decals.ring(out, cx, cy, 62, 7, fade(color, 105), 12)
    for left, top, turns in arrows:
        for x, y, more in ((left, top, 0), (plan.width - 1 - left, plan.height - 1 - top, 2)):
            arrow = Canvas()
            for step in range(18):
                for start in (4, 14):
                    arrow.rect(start + 8 - int(abs(step - 8.5)), 7 + step, 5, 1, fade(team(plan, x)[1], 95))
            out.paste(arrow.turned(turns + more), x * CELL, y * CELL)
