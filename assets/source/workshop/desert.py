"""The art of the wastes: ground, flat marks, rock, ruins and wrecks."""

import math
from functools import cache

from . import decals, props, walls
from .canvas import CELL, Canvas
from .noise import chance, cloud, cobble, dither, lerp, roll
from .palette import CLAY, INK, MESA, MOSS, NAVY, RUST, SAND, STEEL, STONE, TEAL, WOOD, Color, Ramp, fade, pick


@cache
def ground(corners: tuple[int, ...], variant: int) -> Canvas:
    """Sand whose depth at the corners (NW, NE, SW, SE) runs from cracked earth at 0 to a rippled dune at 2."""
    out = Canvas()
    for x, y in out.points():
        depth = lerp(lerp(corners[0], corners[1], x / 31), lerp(corners[2], corners[3], x / 31), y / 31)
        depth += (cloud(x, y, 8, 5, CELL) - 0.5) * 0.45 + (dither(x, y) - 0.5) * 0.14
        if depth < 0.45:
            joint, lit, tone = cobble(x, y, 3, 14)
            cracked = joint < 1.1 and cloud(x, y, 8, variant, CELL) > 0.3
            out.put(x, y, CLAY[1] if cracked else CLAY[4] if joint < 2.4 and lit > 0.2 else CLAY[2 + (tone > 0.35)])
        elif depth < 1.5:
            grain = chance(x // 2, y, variant)
            out.put(x, y, SAND[2 + (grain > 0.96) - (grain < 0.025)])
        else:
            wave = (y + round(2.2 * math.sin((x + y // 16 * 11) * math.tau / CELL)) + 12) % 8
            rippled = cloud(x, y, 8, variant + 9, CELL) > 0.35
            out.put(x, y, SAND[3 + rippled * ((wave == 0) - (wave == 1))])
    return out


def rock_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    edge = depth - cloud(x, y, 4, 8, CELL) * 3.5
    if edge < 1:
        return MESA[2] if lit else MESA[1]
    if edge < 3:
        return MESA[4] if lit else MESA[2]
    joint, facing, _ = cobble(x, y, 2, 6)
    if joint < 1.2 and cloud(x, y, 8, variant) > 0.35 or chance(x // 2, y, variant) > 0.975:
        return MESA[2]
    return MESA[4] if joint < 2.2 and facing > 0.35 else MESA[3]


def rock_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE)
    for x, y in out.points():
        stratum = y + int(cloud(x, y, 8, 4, CELL) * 4)
        out.put(x, y, MESA[0] if y > 8 or stratum % 5 == 0 else MESA[2] if y == 0 or stratum == 6 else MESA[1])
    for i in range(2):
        x = 4 + i * 14 + roll(9, variant, i)
        out.line((x, 1), (x + 2 - 3 * i, 9), MESA[0])
    return out


def ruin_top(x: int, y: int, depth: int, lit: bool, variant: int) -> Color:
    if depth == 2:
        return STONE[4] if lit else STONE[2]
    # Where the top course has fallen, the bricks below show.
    wear = cloud(x, y, 8, variant + 3) - max(0, max(abs(x - 16), abs(y - 12)) - 9) * 0.05
    if wear > 0.6:
        return STONE[1] if wear < 0.65 or y % 4 == 0 or (x + y // 4 * 4) % 8 == 0 else STONE[2]
    if y % 8 == 3 or (x + (y + 5) // 8 * 8) % 16 == 4:
        return STONE[2]
    return STONE[4] if y % 8 == 4 else STONE[3]


def ruin_face(variant: int) -> Canvas:
    out = Canvas(CELL, walls.FACE)
    for x, y in out.points():
        along = x + y // 4 * 4
        mortar = y % 4 == 3 or along % 8 == 0
        out.put(x, y, STONE[0] if mortar else pick(STONE, 0.85 + 1.4 * chance(along // 8, y // 4, variant)))
    out.rect(0, 0, CELL, 1, STONE[4])
    if variant % 2:
        out.oval(10 + variant * 3, 12, 9, 4, SAND[5])
    return out


ROCK = walls.Theme(rock_top, rock_face, 3)
RUIN = walls.Theme(ruin_top, ruin_face, 4)


def weathered(out: Canvas, seed: int) -> Canvas:
    """Rust a prop, sparing its outline."""
    for x, y in out.points():
        rot = cloud(x, y, 9, seed) * 0.7 + cloud(x, y, 3, seed) * 0.3
        if rot > 0.62 and out.get(x, y) != INK:
            out.put(x, y, fade(RUST[1 if rot > 0.68 else 2], 170))
    return out


def wheel(out: Canvas, x: int) -> None:
    for radius, color in ((6, INK), (4.5, STEEL[1]), (2, STEEL[3])):
        out.disc(x, out.height - 6, radius, color)


def car(tones: Ramp, seed: int) -> Canvas:
    """Two cells by one, with its glass gone."""
    out = props.box(64, CELL, tones)
    out.polygon([(13, 4), (19, 2), (38, 2), (46, 4), (46, 16), (38, 18), (19, 18), (13, 16)], INK)
    out.line((41, 6), (44, 9), STEEL[3])
    out.rect(19, 4, 19, 12, tones[3])
    out.bevel(19, 4, 19, 12, tones[4], tones[1])
    for y in (6, 13):
        out.rect(49, y, 9, 1, tones[2])
    for x in (19, 31, 42):
        out.rect(x, 20, 1, 9, tones[0])
    weathered(out, seed)
    for y in (3, 14):
        out.rect(60, y, 2, 3, STONE[4])
    for x in (12, 51):
        wheel(out, x)
    return out.mirrored() if seed % 2 else out


def tanker(tones: Ramp, seed: int) -> Canvas:
    """Three cells by two: a lorry with a holed tank."""
    out = props.box(96, 64, STEEL[:1] + STEEL)
    out.rect(2, 2, 66, 49, INK)
    for y in range(3, 50):
        for x in range(3, 67):
            level = 4.6 - abs(y - 16) / 8.5 + dither(x, y) * 0.5 - (x % 21 in (4, 5))
            out.put(x, y, pick(STONE, level))
    for radius, color in ((7, INK), (6, STEEL[3]), (4, INK)):
        out.disc(36, 19, radius, color)
    out.polygon([(10, 31), (15, 33), (19, 28), (21, 36), (16, 41), (13, 37), (9, 38)], INK)
    out.paste(props.box(27, 64, tones), 69, 0)
    out.bevel(73, 7, 11, 38, tones[4], tones[1])
    out.rect(86, 6, 6, 40, INK)
    out.line((87, 12), (90, 18), STEEL[3])
    weathered(out, seed)
    for x in (12, 26, 56, 82):
        wheel(out, x)
    return out.mirrored() if seed % 2 else out


def wrecks() -> dict[str, list[Canvas]]:
    """The versions of each prop, by its character in the plan."""
    return {
        "c": [car(tones, seed) for seed, tones in enumerate((TEAL, NAVY, WOOD, STEEL))],
        "T": [tanker(tones, seed) for seed, tones in enumerate((RUST, TEAL))],
        "C": [weathered(props.container(2, 3, tones, seed), seed) for seed, tones in enumerate((TEAL, NAVY))],
        "b": [weathered(props.bale(seed), seed) for seed in range(4)],
    }


def pebbles(seed: int) -> Canvas:
    out = Canvas()
    for i in range(4):
        x, y, size = 4 + roll(24, seed, i, 5), 4 + roll(24, seed, i, 6), 1.4 + chance(i, seed)
        out.oval(x + 1, y + 1, size + 0.5, size, SAND[0])
        out.oval(x, y, size + 0.5, size, SAND[5])
    return out


def bones() -> Canvas:
    out = Canvas()
    for drop, color in ((1, SAND[0]), (0, STONE[2])):
        out.line((5, 16 + drop), (22, 15 + drop), color)
        for x, reach in ((9, 3), (12, 4), (15, 5), (18, 4)):
            for side in (-1, 1):
                out.line((x + drop, 16), (x + drop - 2, 16 + side * reach), color)
        out.oval(25, 15 + drop, 3.5, 2.5, color)
    out.put(25, 14, SAND[0])
    return out


def tyre() -> Canvas:
    out = Canvas()
    for y, rx, ry, color in ((18, 7, 5, SAND[0]), (16, 7, 5, STEEL[1]), (16, 3.5, 2.2, SAND[1])):
        out.oval(16, y, rx, ry, color)
    return out


def marks() -> list[Canvas]:
    """Flat marks, the common ones listed more than once."""
    scrub = [decals.grass(seed).recolored(dict(zip(MOSS, (SAND[1], MOSS[2], MOSS[3], WOOD[2])))) for seed in range(3)]
    common = scrub + [make(seed) for make in (pebbles, decals.litter, decals.crack) for seed in range(3)]
    return common * 3 + [bones(), bones().mirrored(), tyre(), decals.stain(2, fade(INK, 60))]
