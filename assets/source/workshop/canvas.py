"""A small RGBA drawing surface with no anti-aliasing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from PIL import Image

from .palette import CLEAR, INK, Color

CELL = 32
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
Point = tuple[float, float]


class Canvas:
    """Drawing composites over what is there and is clipped to the edges."""

    def __init__(self, width: int = CELL, height: int = CELL, fill: Color = CLEAR) -> None:
        self.width = width
        self.height = height
        self.pixels = [fill] * (width * height)

    @staticmethod
    def from_text(art: str, key: Mapping[str, Color]) -> Canvas:
        """One character a pixel; a dot is transparent."""
        rows = art.split()
        out = Canvas(max(map(len, rows)), len(rows))
        for y, row in enumerate(rows):
            for x, char in enumerate(row):
                if char != ".":
                    out.put(x, y, key[char])
        return out

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def get(self, x: int, y: int) -> Color:
        return self.pixels[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def filled(self, x: int, y: int) -> bool:
        return self.get(x, y)[3] > 0

    def replace(self, x: int, y: int, color: Color) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y * self.width + x] = color

    def put(self, x: int, y: int, color: Color) -> None:
        top = color[3]
        if top == 255:
            self.replace(x, y, color)
        elif top:
            old = self.get(x, y)
            under = old[3] * (255 - top) // 255
            r, g, b = ((color[i] * top + old[i] * under) // (top + under) for i in range(3))
            self.replace(x, y, (r, g, b, top + under))

    def rect(self, left: int, top: int, width: int, height: int, color: Color) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, color)

    def bevel(self, left: int, top: int, width: int, height: int, light: Color, dark: Color) -> None:
        """A one-pixel frame, `light` on the top and left and `dark` on the other sides."""
        self.rect(left, top + height - 1, width, 1, dark)
        self.rect(left + width - 1, top, 1, height, dark)
        self.rect(left, top, width - 1, 1, light)
        self.rect(left, top, 1, height - 1, light)

    def oval(self, cx: float, cy: float, rx: float, ry: float, color: Color) -> None:
        for y in range(int(cy - ry) - 1, int(cy + ry) + 1):
            for x in range(int(cx - rx) - 1, int(cx + rx) + 1):
                if ((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 <= 1:
                    self.put(x, y, color)

    def disc(self, cx: float, cy: float, radius: float, color: Color) -> None:
        if radius > 0:
            self.oval(cx, cy, radius, radius, color)

    def line(self, start: Point, end: Point, color: Color) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        steps = max(1, round(max(abs(dx), abs(dy))))
        for i in range(steps + 1):
            self.put(int(start[0] + dx * i / steps), int(start[1] + dy * i / steps), color)

    def polygon(self, corners: Sequence[Point], color: Color) -> None:
        edges = list(zip(corners, [*corners[1:], corners[0]]))
        for y in range(self.height):
            cuts = sorted(ax + (y + 0.5 - ay) * (bx - ax) / (by - ay)
                          for (ax, ay), (bx, by) in edges if (ay <= y + 0.5) != (by <= y + 0.5))
            for left, right in zip(cuts[::2], cuts[1::2]):
                self.rect(int(left + 0.5), y, int(right + 0.5) - int(left + 0.5), 1, color)

    def paste(self, other: Canvas, left: int = 0, top: int = 0) -> None:
        for x, y in other.points():
            self.put(left + x, top + y, other.pixels[y * other.width + x])

    def crop(self, left: int, top: int, width: int = CELL, height: int = CELL) -> Canvas:
        out = Canvas(width, height)
        out.pixels = [self.get(left + x, top + y) for x, y in out.points()]
        return out

    def scaled(self, factor: int) -> Canvas:
        out = Canvas(self.width * factor, self.height * factor)
        out.pixels = [self.get(x // factor, y // factor) for x, y in out.points()]
        return out

    def turned(self, quarters: int = 1) -> Canvas:
        """Rotated clockwise."""
        if quarters % 4 == 0:
            return self
        out = Canvas(self.height, self.width)
        out.pixels = [self.get(y, self.height - 1 - x) for x, y in out.points()]
        return out.turned(quarters - 1)

    def mirrored(self) -> Canvas:
        out = Canvas(self.width, self.height)
        out.pixels = [self.get(self.width - 1 - x, y) for x, y in out.points()]
        return out

    def recolored(self, swaps: Mapping[Color, Color]) -> Canvas:
        out = Canvas(self.width, self.height)
        out.pixels = [swaps.get(pixel, pixel) for pixel in self.pixels]
        return out

    def silhouette(self, color: Color) -> Canvas:
        out = Canvas(self.width, self.height)
        out.pixels = [color if pixel[3] else CLEAR for pixel in self.pixels]
        return out

    def outlined(self, color: Color = INK) -> Canvas:
        out = self.crop(0, 0, self.width, self.height)
        for x, y in self.points():
            if not self.filled(x, y) and any(self.filled(x + dx, y + dy) for dx, dy in SIDES):
                out.replace(x, y, color)
        return out

    def save(self, path: Path) -> None:
        data = bytes(channel for pixel in self.pixels for channel in pixel)
        Image.frombytes("RGBA", (self.width, self.height), data).save(path, optimize=True)


def pack(rows: Sequence[Sequence[Canvas]]) -> Canvas:
    """Lay cells out as a sheet; short rows are padded with empty cells."""
    size = rows[0][0].width
    out = Canvas(size * max(map(len, rows)), size * len(rows))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            out.paste(cell, x * size, y * size)
    return out
