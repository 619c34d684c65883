"""A campaign tileset: a violet cave lit by fungus."""

import math
from functools import cache

from . import biome, decals
from .canvas import CELL, Canvas
from .noise import chance, cloud, cobble, dither, lerp, roll
from .palette import INK, Ramp, fade, pick, ramp

ROCK = ramp("130d22 1b1230 281a46 3c2868 553a8e 7456b4 9c80d8")
LOAM = ramp("1e2440 252e4c 283352 2b3857 324463")
SPORE = ramp("123844 16606a 1c9c98 4cdcc4 c0fcec")
LILAC = ramp("2a2060 4438a0 6c64dc a0a0fc e0e0ff")
FACE = 14


def mushroom(out: Canvas, x: int, y: int, radius: int, tones: Ramp) -> None:
    """A spotted cap on a stalk whose foot is at (x, y)."""
    layer, brim = Canvas(), y - radius // 2 - 2
    layer.rect(x - 1, brim, 2 + radius // 5, y - brim, ROCK[6] if tones[4][1] > 200 else tones[2])
    for px, py in layer.points():
        u, v = (px + 0.5 - x) / radius, (py + 0.5 - brim) / radius
        if v < 0 and u * u + v * v * 1.1 <= 1:
            layer.put(px, py, tones[3 if u * 0.6 + v < -0.3 else 2])
    layer.rect(x - radius + 1, brim, radius * 2 - 2, 1, tones[1])
    layer.rect(x - radius // 2 - 1, brim - radius // 2 - 1, 2, 1 + radius // 5, tones[4])
    if radius > 3:
        layer.put(x + radius // 2, brim - 2, tones[4])
        layer.put(x + 1, brim - radius + 2, tones[4])
    out.paste(layer.outlined(ROCK[0]))


@cache
def bedrock(variant: int) -> Canvas:
    """Dark rock in soft folds. The variants differ only away from the edges."""
    out = Canvas()
    for x, y in out.points():
        inside = min(1, min(x, y, 31 - x, 31 - y) / 7)
        fold = lerp(0.48, cloud(x + 3, y + 2, 7, variant + 20), inside) + (dither(x, y) - 0.5) * 0.14
        out.put(x, y, ROCK[0 if fold < 0.24 else 2 if fold > 0.76 else 1])
    for bit in range(2):
        out.put(2 + roll(28, variant, bit), 2 + roll(28, bit, variant, 4), (SPORE[0], ROCK[3])[bit])
    return out


def cliff() -> Canvas:
    """Flowstone, with threads of fungus hanging over it."""
    out = Canvas(CELL, FACE + 6)
    for left, width in ((0, 6), (6, 4), (10, 7), (17, 5), (22, 6), (28, 4)):
        for x in range(width):
            for y in range(out.height):
                level = (4.6 if 0 < x < width / 2 else 3.7) - y * 0.09 + dither(left + x, y) * 0.4
                out.put(left + x, y, ROCK[1] if x == width - 1 else pick(ROCK, level))
    for x, length in ((3, 11), (13, 15), (15, 9), (25, 12)):
        out.rect(x, 0, 1, length, SPORE[1])
        out.rect(x, length - 2, 1, 2, SPORE[2])
        out.put(x, length, SPORE[4])
    return out


def outline(near: biome.Near, x: int, y: int, bottom: int) -> float:
    """How far a pixel lies inside the rock, whose corners are rounded and whose south side is at `bottom`."""
    north, east, south, west = biome.open_sides(near)
    across = min(x + 0.5 if west else 99, CELL - x - 0.5 if east else 99)
    down = min(y + 0.5 if north else 99, bottom - y - 0.5 if south else 99)
    return 9 - math.hypot(9 - across, 9 - down) if max(across, down) < 9 else min(across, down)


def wall(near: biome.Near) -> Canvas:
    north, east, south, west = biome.open_sides(near)
    out, face = Canvas(), cliff()
    for x, y in out.points():
        joint, shine, stone = cobble(x, y, 3, 7)
        wobble = cloud(x, y, 8, 2, CELL) * 2.6
        if outline(near, x, y, CELL + 1) < 0.8 + wobble * 0.8:
            continue
        depth = min(outline(near, x, y, CELL - FACE), biome.inset(near, x + 0.5, y + 0.5, FACE)) - wobble
        growth = cloud(x, y, 8, 31, CELL) * 0.8 + cloud(x, y, 4, 5, CELL) * 0.3 - depth * 0.055
        if south and y > 10 and depth < -0.5:
            out.put(x, y, face.get(x, max(0, y - 12)))
        elif depth + stone * 4 > 14 or depth > 12:
            out.put(x, y, bedrock(0).get(x, y))
        elif growth > 0.42:
            out.put(x, y, SPORE[3] if chance(x, y) > 0.94 else pick(SPORE[:3], 1 + (growth - 0.42) * 8))
        else:
            out.put(x, y, ROCK[2] if joint < 1 and depth > 2 else pick(ROCK[1:], 4.9 - depth * 0.3 + shine * 1.5))
    out = out.outlined(ROCK[0])
    if south and (east or west):
        mushroom(out, 14 if west else 18, 17, 8, SPORE if west else LILAC)
        mushroom(out, 23 if west else 8, 20, 4, SPORE)
    elif north and (east or west):
        mushroom(out, 13 if west else 19, 18, 6, LILAC if west else SPORE)
        mushroom(out, 21 if west else 10, 20, 3, SPORE)
    elif south:
        mushroom(out, 21, 17, 3, SPORE)
    elif not (north or east or west):
        for (dx, dy), x, y in (((1, 1), 23, 24), ((-1, 1), 9, 23), ((1, -1), 24, 14)):
            if (dx, dy) not in near:
                mushroom(out, x, y, 5, LILAC if dx < 0 else SPORE)
    return out


def solid(variant: int) -> Canvas:
    out = bedrock(variant + 1).crop(0, 0)
    if variant == 5:
        threads(out, 3, (ROCK[2], SPORE[0], SPORE[1]))
    elif variant > 5:
        dim = (*ROCK[1:3], ROCK[3], ROCK[4], ROCK[5]) if variant == 6 else ramp("10202c 112c3a 123844 16505c 1c7878")
        for x, y, radius in ((13, 19, 6), (22, 23, 3)) if variant == 6 else ((19, 16, 4), (11, 21, 4), (20, 26, 3)):
            mushroom(out, x, y, radius, dim)
    return out


def threads(out: Canvas, seed: int, tones: Ramp) -> Canvas:
    """Mycelium that branches from the middle of the tile, with a bead at each tip."""
    for arm in range(5):
        x, y, angle = 16.0, 16.0, arm * 1.26 + chance(seed, arm)
        for step in range(2 + roll(3, arm, seed)):
            angle += chance(seed, arm, step) * 1.6 - 0.8
            end = x + math.cos(angle) * 3.6, y + math.sin(angle) * 3
            out.line((x, y), end, tones[step > 0])
            x, y = end
        out.put(int(x), int(y), tones[2])
    return out


def floor(variant: int) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        inside = min(1, min(x, y, 31 - x, 31 - y) / 5)
        damp = lerp(0.5, cloud(x, y * 1.4, 8, variant + 9), inside) + (dither(x, y) - 0.5) * 0.1
        speck = chance(x // 2, y, variant)
        out.put(x, y, LOAM[4 if speck > 0.99 else 1 if damp < 0.3 else 3 if damp > 0.64 else 2])
    return out


def sprouts(seed: int, tones: Ramp) -> Canvas:
    out = Canvas()
    decals.light(out, 16, 16, 15, fade(tones[2], 8))
    for bit, (left, top) in enumerate(((9, 10), (18, 13), (12, 19))):
        x, y = left + roll(3, seed, bit), top + roll(3, bit, seed)
        out.rect(x, y + 4, 4, 1, LOAM[0])
        out.rect(x + 1, y + 2, 1, 2, ROCK[5])
        out.rect(x - 1, y + 1, 5, 1, tones[1])
        out.rect(x, y, 3, 1, tones[2])
    return out


def lichen(seed: int, tones: Ramp) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        if 4 + 11 * cloud(x, y, 5, seed) - math.hypot(x - 15.5, (y - 15.5) * 1.3) > dither(x, y) * 4 - 2:
            out.put(x, y, fade(tones[2], 130) if chance(x, y, seed) > 0.94 else fade(tones[1], 85))
    return out


def details() -> list[Canvas]:
    return [lichen(1, SPORE), lichen(6, LILAC), lichen(4, SPORE), sprouts(1, SPORE), sprouts(2, LILAC),
            threads(Canvas(), 8, (LOAM[4], LOAM[4], SPORE[2])), decals.stain(4, fade(INK, 45)), decals.crack(5)]


BIOME = biome.Biome("hollow", wall, floor, details, solid)
