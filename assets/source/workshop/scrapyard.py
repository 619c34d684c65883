"""A campaign tileset: heaps of crushed cars on sun-baked sand."""

import math
from functools import cache

from . import biome, decals, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, dither, lerp, roll
from .palette import INK, MOSS, Color, Ramp, fade, ramp, rgb

DUNE = ramp("6e5138 876744 8e6e48 94744c a08055 b89a68")
OXIDE = ramp("4a2420 7a3a26 a8542e d07c40 eeb070")
TIN = ramp("38323a 5c5558 8a8078 b8ac98 e8dcc0")
MINT = ramp("26383a 38585a 54847c 84b09c c0d8b8")
OCHRE = ramp("4e3420 84592a b88a34 e0b850 f8e498")
CHERRY = ramp("421c22 702828 a43c30 d0644a f0a078")
RUBBER = ramp("16111d 262028 383038 524850 72666a")
GAP = rgb("24171a")
FACE = 16
# Scrap that crosses the edges of every wall tile, as (x, y, kind, paint). Later pieces lie on earlier ones.
SEAMS = ((1, 2, 0, OXIDE), (13, 0, 3, TIN), (0, 14, 2, OXIDE), (23, 1, 1, OXIDE), (31, 24, 4, TIN))
# Places for scrap that differs from tile to tile. They are far enough in that no piece crosses an edge.
MIDDLE = ((9, 9), (23, 11), (22, 23), (9, 23), (15, 16))
PAINTS = (OXIDE, OXIDE, OXIDE, TIN, TIN, MINT, CHERRY, OCHRE)


def shaded(picture: Canvas, light: float) -> Canvas:
    """Sink a picture into the shade of the heap; a `light` of 1 leaves it as it is."""
    def mix(color: Color) -> Color:
        r, g, b = (round(lerp(base, value, light)) for base, value in zip((48, 29, 28), color))
        return r, g, b, color[3]
    return picture.recolored({color: mix(color) for color in set(picture.pixels)})


@cache
def piece(kind: int, paint: Ramp) -> Canvas:
    """Scrap centred in 20x20 pixels: a bonnet, a door, a corrugated sheet, a pipe, a girder or a tyre."""
    out = Canvas(20, 20)
    if kind == 0:
        out.polygon(((3, 6), (14, 3), (17, 13), (5, 17)), paint[1])
        out.polygon(((3, 6), (14, 3), (16, 11), (5, 15)), paint[2])
        out.line((3, 6), (13, 3), paint[4])
        out.line((8, 6), (10, 12), paint[3])
        out.rect(12, 8, 3, 2, OXIDE[1])
    elif kind == 1:
        out.polygon(((7, 3), (16, 5), (15, 17), (3, 14), (4, 8)), paint[1])
        out.polygon(((7, 3), (16, 5), (15, 15), (3, 12), (4, 8)), paint[2])
        out.line((7, 3), (15, 5), paint[4])
        out.polygon(((8, 5), (14, 6.5), (14, 10), (6, 8.5)), RUBBER[1])
        out.rect(11, 12, 3, 1, paint[4])
    elif kind == 2:
        for x in range(12):
            out.rect(4 + x, 6 - x // 4, 1, 11, paint[(3, 2, 1)[x % 3]])
    elif kind == 3:
        for shift, level in enumerate((3, 4, 2, 2, 1)):
            out.line((3, 5 + shift), (15, 10 + shift), paint[level])
        out.oval(15.5, 12.5, 2.5, 3, paint[3])
        out.rect(15, 11, 2, 3, INK)
    elif kind == 4:
        for shift, level in enumerate((4, 2, 2, 2, 3, 1)):
            out.line((3 + shift, 16), (11 + shift, 3), paint[level])
        for step in range(3):
            out.rect(6 + step * 2, 13 - step * 4, 2, 2, paint[0])
    else:
        for y, rx, ry, level in ((11, 7, 5.5, 1), (9, 7, 5.5, 4), (9.8, 6.6, 5, 3), (9.5, 4, 3, 2), (10, 3, 2, 0)):
            out.oval(10, y, rx, ry, RUBBER[level])
    return out.outlined(GAP)


@cache
def litter() -> Canvas:
    """The small scrap that fills the gaps between pieces."""
    out = Canvas(fill=GAP)
    for bit in range(46):
        paint = (OXIDE, OXIDE, TIN)[bit % 3]
        for x, y in biome.repeats(roll(CELL, bit, 1), roll(CELL, bit, 2)):
            out.rect(x, y, 3 + bit % 4, 3, paint[0])
            out.rect(x, y, 3 + bit % 4, 1, paint[1])
    return out


def heap(near: biome.Near, seed: int) -> Canvas:
    """Pieces catch the sun near an edge and sink into shade further in."""
    out = shaded(litter(), 0.8)
    middle = tuple((x, y, roll(6, seed, x, y), PAINTS[roll(8, x, y, seed, 3)]) for x, y in MIDDLE)
    for left, top, kind, paint in SEAMS + middle:
        for x, y in biome.repeats(left, top):
            depth = biome.inset(near, x, y, FACE)
            light = 1 if depth < 11 else 0.72 if depth < 14 else 0.42
            out.paste(shaded(piece(kind, paint), light), x - 10, y - 10)
    return out


def flat_car(paint: Ramp) -> Canvas:
    """A crushed car from the side, one cell long."""
    return Canvas.from_text("""
        oooooooo4444444444444ooooooooooo
        o3444443gGggg3gGgggg334444443ooo
        oL23322233333233333332233r2222Ro
        o222ttt2222r212222222222ttt2211o
        oc1ttHtt111r11111rr1111ttHtt1cco
        ooootttooooooooooooooooootttoooo
    """, {"o": INK, "g": RUBBER[1], "G": MINT[3], "t": RUBBER[2], "H": TIN[3], "c": TIN[2], "r": OXIDE[1],
          "L": TIN[4], "R": CHERRY[3], **{str(level): paint[level - 1] for level in (2, 3, 4)}, "1": paint[0]})


def wall(near: biome.Near) -> Canvas:
    north, east, south, west = biome.open_sides(near)
    seed = sum(1 << bit for bit, cell in enumerate(walls.AROUND) if cell in near)
    out = heap(near, seed)
    if south:
        ends = (PAINTS[2 + roll(6, seed)], PAINTS[4 + roll(4, seed, 1)]) if east or west else (CHERRY, OCHRE)
        for row, paint in enumerate((ends[0], MINT, ends[1])):
            car = flat_car(paint).mirrored() if row == 1 else flat_car(paint)
            for left in ((-15, 17) if row == 1 else (0,)):
                out.paste(car, left, CELL - FACE + row * 5)
    # Bite notches out of the open sides, so that the heap has a ragged outline.
    body = Canvas()
    for x, y in out.points():
        bite = min(y - 3.5 * cloud(x, 0, 4, 3, CELL) if north else 9, x - 3 * cloud(0, y, 4, 5, CELL) if west else 9,
                   31 - x - 3 * cloud(0, y, 4, 8, CELL) if east else 9,
                   x + y - 7 if north and west else 9, 24 - x + y if north and east else 9)
        if bite > 0:
            body.put(x, y, out.get(x, y))
    return body.outlined()


def wreck(paint: Ramp) -> Canvas:
    """A whole car from above."""
    out = Canvas()
    for x in (6, 21):
        out.rect(x, 8, 5, 17, RUBBER[2])
    out.rect(3, 10, 26, 13, paint[2])
    out.rect(2, 12, 28, 9, paint[2])
    out.rect(3, 10, 26, 1, paint[4])
    out.rect(3, 21, 26, 2, paint[1])
    out.rect(7, 12, 15, 8, RUBBER[1])
    out.rect(10, 11, 8, 9, paint[3])
    out.line((19, 13), (20, 16), MINT[3])
    out.rect(23, 15, 5, 1, paint[3])
    out.rect(12, 16, 4, 3, OXIDE[1])
    for y in (12, 18):
        out.rect(28, y, 2, 2, TIN[4])
    return out.outlined(GAP)


def solid(variant: int) -> Canvas:
    out = heap(frozenset(walls.AROUND), variant)
    if variant > 5:
        out.paste(shaded(wreck(MINT).turned() if variant == 6 else wreck(CHERRY), 0.6))
    return out


def floor(variant: int) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        inside = min(1, min(x, y, 31 - x, 31 - y) / 6)
        drift = lerp(0.5, cloud(x, y * 2, 12, variant), inside) + (dither(x, y) - 0.5) * 0.08
        ripple = (y + 2 * math.sin(x * math.tau / CELL + variant)) % 7 < 1 and drift > 0.68
        speck = chance(x // 2, y, variant)
        out.put(x, y, DUNE[4 if ripple or speck > 0.992 else 1 if drift < 0.24 or speck < 0.02
                           else 3 if drift > 0.58 else 2])
    return out


def bolts(seed: int) -> Canvas:
    out = Canvas()
    for bit in range(4):
        x, y, length = 3 + roll(22, seed, bit), 3 + roll(24, bit, seed, 1), 2 + roll(4, bit, seed)
        out.rect(x + 1, y + 2, length, 1, DUNE[0])
        out.rect(x, y, length, 2, fade((OXIDE[1], TIN[1])[bit % 2], 170))
        out.rect(x, y, length - 1, 1, fade((OXIDE[3], TIN[3])[bit % 2], 150))
    return out


def buried(kind: int, paint: Ramp) -> Canvas:
    """A piece of scrap that the sand has all but covered."""
    out, scrap = Canvas(), piece(kind, paint)
    for x, y in scrap.points():
        if scrap.filled(x, y) and y + x * 0.3 < 13 + 4 * cloud(x, y, 4, kind):
            out.put(x + 6, y + 8, fade(scrap.get(x, y), 115))
            out.put(x + 6, y + 9, fade(DUNE[4], 90))
    return out


def details() -> list[Canvas]:
    weeds = decals.grass(3).recolored(dict(zip(MOSS, (DUNE[1], DUNE[0], DUNE[5], DUNE[5]))))
    return [decals.stain(2, fade(OXIDE[1], 50)), decals.stain(7, fade(INK, 36)), bolts(1), bolts(5),
            buried(2, OXIDE), buried(5, RUBBER), weeds, decals.crack(3).silhouette(DUNE[0])]


BIOME = biome.Biome("scrapyard", wall, floor, details, solid)
