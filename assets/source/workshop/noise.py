"""Repeatable noise that depends only on its arguments."""

import math

BAYER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


def chance(*keys: int) -> float:
    """A hash of the keys in [0, 1)."""
    state = 0x2545F491
    for key in keys:
        state = (state ^ key) * 0x9E3779B1 & 0xFFFFFFFF
        state = (state ^ state >> 15) * 0x85EBCA6B & 0xFFFFFFFF
        state ^= state >> 13
    return state / 2 ** 32


def roll(count: int, *keys: int) -> int:
    """A hash of the keys in range(count)."""
    return int(chance(*keys) * count)


def lerp(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount


def cloud(x: float, y: float, size: int, seed: int, period: int = 1 << 16) -> float:
    """Smooth noise in [0, 1) with blobs of `size` pixels, repeating every `period` pixels."""
    col, row, wrap = math.floor(x / size), math.floor(y / size), period // size
    a, b, c, d = (chance((col + i) % wrap, (row + j) % wrap, seed) for j in (0, 1) for i in (0, 1))
    return lerp(lerp(a, b, x / size - col), lerp(c, d, x / size - col), y / size - row)


def cobble(x: int, y: int, count: int, seed: int) -> tuple[float, float, float]:
    """Stones, `count` across a seamless 32-pixel tile, as (distance to a joint, lit side, stone's hash)."""
    size, near = 32 / count, []
    for row in range(int(y / size) - 1, int(y / size) + 2):
        for col in range(int(x / size) - 1, int(x / size) + 2):
            key = (col % count, row % count, seed)
            dx = x - (col + 0.1 + 0.8 * chance(*key)) * size
            dy = y - (row + 0.1 + 0.8 * chance(*key, 1)) * size
            near.append((math.hypot(dx, dy), -(dx * 0.5 + dy) / size, chance(*key, 2)))
    near.sort()
    return near[1][0] - near[0][0], near[0][1], near[0][2]


def dither(x: int, y: int) -> float:
    """The ordered-dither threshold of a pixel, in (0, 1)."""
    return (BAYER[y % 4 * 4 + x % 4] + 0.5) / 16
