"""Outlined, shaded pieces that creatures and gear are assembled from. Light falls from the upper left."""

import math

from .canvas import Canvas, Point
from .palette import (BILE, FIRE, GLOW, HEX, INK, PLASMA, RUST, STEEL, STONE, SUITS, TEAL, VIOLET, WOOD, Color, Ramp,
                      pick)

# The characters of text art, each group from dark to light.
KEY = {char: color for chars, tones in (
    ("123456", STEEL), ("abcde", RUST), ("fghij", STONE), ("qrstu", TEAL), ("nNmMw", HEX), ("ABCDE", WOOD),
    ("PQROYZ", FIRE), ("vVxX", GLOW), ("FGHIJ", BILE), ("o", (INK,)),
    ("klpyz", VIOLET), ("KLSTU", PLASMA), ("789", SUITS[4]),
) for char, color in zip(chars, tones)}


def stamp(out: Canvas, art: str, left: int, top: int, slope: float = 0) -> None:
    """Draw text art with an outline; `slope` shears it down by that much for each column."""
    source, layer = Canvas.from_text(art, KEY), Canvas(out.width, out.height)
    for x, y in source.points():
        layer.put(left + x, top + y + round(x * slope), source.get(x, y))
    out.paste(layer.outlined())


def sprite(art: str, left: int | None = None, top: int | None = None) -> Canvas:
    """A cell holding outlined text art, centred unless a position is given."""
    rows, out = art.split(), Canvas()
    stamp(out, art, 16 - max(map(len, rows)) // 2 if left is None else left,
          16 - len(rows) // 2 if top is None else top)
    return out


def ball(out: Canvas, cx: float, cy: float, rx: float, ry: float, tones: Ramp) -> None:
    layer = Canvas(out.width, out.height)
    for x, y in layer.points():
        u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
        if u * u + v * v <= 1:
            lit = -0.4 * u - 0.62 * v + 0.67 * math.sqrt(max(0, 1 - u * u - v * v))
            layer.put(x, y, tones[-1] if lit > 0.93 else pick(tones[:-1], (lit + 0.42) * 0.7 * len(tones)))
    out.paste(layer.outlined())


def block(out: Canvas, left: int, top: int, width: int, height: int, tones: Ramp) -> None:
    """A bevelled plate in three tones."""
    out.rect(left - 1, top, width + 2, height, INK)
    out.rect(left, top - 1, width, height + 2, INK)
    out.rect(left, top, width, height, tones[1])
    out.bevel(left, top, width, height, tones[2], tones[0])


def limb(out: Canvas, joints: list[Point], width: int, light: Color, dark: Color) -> None:
    layer = Canvas(out.width, out.height)
    for (ax, ay), (bx, by) in zip(joints, joints[1:]):
        for j in reversed(range(width)):
            for i in reversed(range(width)):
                layer.line((ax + i, ay + j), (bx + i, by + j), dark if max(i, j) > (width - 1) / 2 else light)
    out.paste(layer.outlined())
