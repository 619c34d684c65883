"""Save a picture as a palette PNG, which is about half the size of one in full colour."""

from collections import Counter
from itertools import count
from pathlib import Path

from PIL import Image

from .canvas import Canvas
from .palette import Color


def difference(one: Color, other: Color) -> int:
    """How unlike two colours look once drawn. Opaque and clear colours are far from all but their own kind."""
    if one[3] != other[3] and {one[3], other[3]} & {0, 255}:
        return 1 << 20
    return sum(abs(one[i] * one[3] - other[i] * other[3]) for i in range(3)) // 255 + abs(one[3] - other[3])


def choose(colors: list[Color]) -> list[Color]:
    """At most 256 of the colours, dropping those that are closest to an earlier one."""
    for tolerance in count(0, 2):
        kept: list[Color] = []
        for color in colors:
            if all(difference(color, other) >= tolerance for other in kept):
                kept.append(color)
            if len(kept) > 256:
                break
        else:
            break
    return kept


def save(picture: Canvas, path: Path) -> None:
    colors = [color for color, _ in Counter(picture.pixels).most_common()]
    kept = choose(colors)
    index = {color: min(range(len(kept)), key=lambda i: (difference(color, kept[i]), color != kept[i]))
             for color in colors}
    image = Image.frombytes("P", (picture.width, picture.height), bytes(index[pixel] for pixel in picture.pixels))
    image.putpalette([channel for color in kept for channel in color[:3]])
    image.save(path, optimize=True, transparency=bytes(color[3] for color in kept))
