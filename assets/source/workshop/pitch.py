"""The ball pitch: one screen of mown turf with a goal at each end."""

import math
from functools import cache

from . import decals, stands, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, roll
from .palette import BLUE_TEAM, INK, MOSS, RED_TEAM, STEEL, TURF, Ramp, fade
from .plan import Plan
from .tiled import Level

ROWS = (
    "####################",
    "##................##",
    "##................##",
    "##.....S....S.....##",
    "#..................#",
    "#...S.S......S.S...#",
    "#..................#",
    "##.....S....S.....##",
    "##................##",
    "##................##",
    "####################",
)
GOALS = {"red": (1, 4, 1, 3), "blue": (18, 4, 1, 3)}
CENTRE = (320, 176)
# Trampled turf as (x, y, radius) in pixels.
WEAR = ((80, 176, 34), (560, 176, 34), (*CENTRE, 22))


@cache
def turf(light: bool, variant: int) -> Canvas:
    out = Canvas(fill=TURF[2 + light])
    for blade in range(22):
        out.rect(roll(CELL, blade, variant), roll(CELL - 1, variant, blade, 1), 1, 2, TURF[1 + light + blade % 2 * 2])
    return out


def markings(plan: Plan) -> Canvas:
    """The painted lines, two pixels wide. The goal lines straddle the goals' mouths."""
    out = plan.layer()
    for left, top, width, height in ((63, 32, 514, 288), (63, 104, 66, 144), (511, 104, 66, 144)):
        for inset in (0, 1):
            out.bevel(left + inset, top + inset, width - inset * 2, height - inset * 2, INK, INK)
    for x in (64, 574):  # Make up for the half of the line that the boards cover.
        for y in (32, 224):
            out.rect(x, y, 2, 96, INK)
    out.rect(CENTRE[0] - 1, 32, 2, 288, INK)
    out.disc(*CENTRE, 4, INK)
    for x, y in out.points():
        across, down = abs(x + 0.5 - CENTRE[0]), abs(y + 0.5 - CENTRE[1])
        circle = 46 < math.hypot(across, down) <= 48
        arc = across < 191 and 30 < math.hypot(across - 208, down) <= 32
        corner = across < 256 and down < 144 and 13 < math.hypot(across - 256, down - 144) <= 15
        if circle or arc or corner or math.hypot(across - 208, down) < 2:
            out.put(x, y, INK)
    for x, y in out.points():
        if out.filled(x, y):
            out.replace(x, y, fade(STEEL[5], 125 if chance(x % CELL, y % CELL) > 0.12 else 85))
    return out


def net(team: Ramp) -> Canvas:
    """The west goal's netting."""
    out = Canvas(CELL - 1, 3 * CELL, fade(INK, 130))
    out.rect(0, 0, out.width, out.height, fade(team[0], 105))
    for x, y in out.points():
        strands = ((x + y) % 6 == 0) + ((x - y) % 6 == 0)
        if strands:
            out.put(x, y, fade(team[strands], 150))
    return out


def paint_detail(plan: Plan) -> Canvas:
    out = plan.layer()
    for cx, cy, radius in WEAR:
        for x, y in Canvas(radius * 2, radius * 2).points():
            bare = 1 - math.hypot(x - radius, y - radius) / radius
            if bare > 0.1 + cloud(x, y, 5, cx) * 0.5 + chance(x, y // 2) * 0.4:
                out.put(cx - radius + x, cy - radius + y, fade(MOSS[2], 100))
    out.paste(net(RED_TEAM), 32, 128)
    out.paste(net(BLUE_TEAM).mirrored(), 577, 128)
    decals.shadows(out, plan, 4, 6)
    out.paste(markings(plan))
    decals.trim(out, plan)
    return out


def build() -> Level:
    plan = Plan(ROWS)
    floor = plan.layer()
    for x, y in plan.cells():
        floor.paste(turf(x % 2 == 1, roll(4, x, y)), x * CELL, y * CELL)
    return Level("pitch", plan, "#16111d", floor, paint_detail(plan), stands.paint(plan), walls.kit(stands.THEME),
                 GOALS)
