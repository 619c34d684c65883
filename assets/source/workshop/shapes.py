"""Outlined, shaded solids of any size and angle, and the materials they are made of."""

import math
from collections.abc import Callable, Sequence

from .canvas import SIDES, Canvas, Point
from .palette import INK, STEEL, WHITE, Color, Ramp, pick, ramp

GOLD = ramp("6b3a26 b0702a e0a830 f5d33f fff29a")
FLESH = ramp("5a2c48 9c4c58 d47c68 f0b088 ffe4b8")
BONE = ramp("4b3c58 8a7488 c0aca8 e8dcc4 fffaea")
GRAPE = ramp("2a1c4c 48308a 6c48bc 9670e0 c8a8ff")
ENAMEL = (*ramp("454c70 7c88ac b4c0d8 e4ecf6"), WHITE)
CRIMSON = ramp("5c1a24 a82a28 e8483f ff8a6b ffd0b0")
AZURE = ramp("1c3468 2f6fba 4ab4f5 a0e2ff f0fcff")
LEAF = ramp("174438 1f7054 35b36a 7ce08e d8ffd0")
METAL = STEEL[1:]

Pixels = dict[tuple[int, int], Color]
Joint = tuple[float, float, float]  # x, y and radius.


def lay(out: Canvas, pixels: Pixels, edge: Color | None = INK) -> None:
    if edge:
        for x, y in pixels:
            for dx, dy in SIDES:
                out.put(x + dx, y + dy, edge)
    for (x, y), color in pixels.items():
        out.put(x, y, color)


def shade(u: float, v: float, tones: Ramp) -> Color:
    """The tone at (u, v) on a unit sphere."""
    lit = -0.4 * u - 0.62 * v + 0.67 * math.sqrt(max(0, 1 - u * u - v * v))
    return tones[-1] if lit > 0.95 else pick(tones[:-1], (lit + 0.42) * 0.68 * len(tones))


def globe(out: Canvas, cx: float, cy: float, rx: float, ry: float, tones: Ramp,
          skin: Callable[[float, float], Ramp | None] | None = None, edge: Color | None = INK) -> None:
    """`skin` may give another ramp for a point of the unit sphere, or an empty one to cut the point out."""
    pixels = {}
    for y in range(int(cy - ry) - 1, int(cy + ry) + 1):
        for x in range(int(cx - rx) - 1, int(cx + rx) + 1):
            u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
            if u * u + v * v <= 1:
                patch = skin(u, v) if skin else None
                if patch != ():
                    pixels[x, y] = shade(u, v, patch or tones)
    lay(out, pixels, edge)


def rod(out: Canvas, joints: Sequence[Joint], tones: Ramp, edge: Color | None = INK) -> None:
    """A round limb that tapers from joint to joint."""
    best: dict[tuple[int, int], tuple[float, float, float]] = {}
    for (ax, ay, ar), (bx, by, br) in zip(joints, joints[1:]):
        pad, length = max(ar, br) + 1, (bx - ax) ** 2 + (by - ay) ** 2
        for y in range(int(min(ay, by) - pad), int(max(ay, by) + pad) + 1):
            for x in range(int(min(ax, bx) - pad), int(max(ax, bx) + pad) + 1):
                dx, dy = x + 0.5 - ax, y + 0.5 - ay
                along = max(0, min(1, (dx * (bx - ax) + dy * (by - ay)) / length))
                radius = ar + (br - ar) * along
                u, v = (dx - (bx - ax) * along) / radius, (dy - (by - ay) * along) / radius
                if u * u + v * v <= best.get((x, y), (1,))[0]:
                    best[x, y] = u * u + v * v, u, v
    lay(out, {spot: shade(u, v, tones) for spot, (_, u, v) in best.items()}, edge)


def plate(out: Canvas, corners: Sequence[Point], tones: Ramp,
          paint: Callable[[int, int], Ramp | None] | None = None) -> None:
    """A bevelled polygon in the top four tones of a ramp. `paint` may give another ramp for a pixel."""
    mask = Canvas(out.width, out.height)
    mask.polygon(corners, INK)
    pixels = {}
    for y in range(int(min(y for _, y in corners)), int(max(y for _, y in corners)) + 1):
        for x in range(int(min(x for x, _ in corners)), int(max(x for x, _ in corners)) + 1):
            if mask.filled(x, y):
                level = (-1 if not mask.filled(x, y - 1) else -4 if not mask.filled(x, y + 1) else
                         -3 if not (mask.filled(x + 1, y) and mask.filled(x, y + 2)) else -2)
                pixels[x, y] = ((paint(x, y) if paint else None) or tones)[level]
    lay(out, pixels)


def path(*numbers: float) -> list[Point]:
    """Points from x, y, x, y..."""
    return list(zip(numbers[::2], numbers[1::2]))


def moved(points: Sequence[Point], x: float, y: float, angle: float = 0) -> list[Point]:
    """Turned clockwise about the origin by `angle` radians, then moved to (x, y)."""
    cos, sin = math.cos(angle), math.sin(angle)
    return [(x + px * cos - py * sin, y + px * sin + py * cos) for px, py in points]


def star(cx: float, cy: float, tips: int, outer: float, inner: float, turns: float = -0.25) -> list[Point]:
    return [moved([(inner if i % 2 else outer, 0)], cx, cy, (turns + i / tips / 2) * math.tau)[0]
            for i in range(tips * 2)]


def hoop(cx: float, cy: float, outer: float, inner: float, tones: Ramp) -> Pixels:
    """A ring lit from above."""
    return {(x, y): pick(tones, len(tones) * (0.5 - (y + 0.5 - cy + (x - cx) / 2) / outer / 2.2))
            for y in range(int(cy - outer) - 1, int(cy + outer) + 1)
            for x in range(int(cx - outer) - 1, int(cx + outer) + 1)
            if inner < math.hypot(x + 0.5 - cx, y + 0.5 - cy) <= outer}


def spots(places: Sequence[Joint], tones: Ramp, rim: Ramp | None = None) -> Callable[[float, float], Ramp | None]:
    """A skin for `globe` with round patches."""
    def skin(u: float, v: float) -> Ramp | None:
        near = min(math.hypot(u - x, v - y) / radius for x, y, radius in places)
        return tones if near < 1 else rim if near < 1.35 else None
    return skin


def hazard(x: int, y: int) -> Ramp:
    return GOLD if (x + y) % 6 < 3 else STEEL[:1] * 3 + STEEL[2:3]
