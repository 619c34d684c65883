"""Animated effects. Each function draws one frame."""

import math

from .canvas import Canvas, Point
from .noise import chance
from .palette import FIRE, GLOW, STEEL, STONE, WHITE, Color, Ramp, fade


def polar(turns: float, radius: float) -> Point:
    return 16 + math.cos(turns * math.tau) * radius, 16 + math.sin(turns * math.tau) * radius


def star(out: Canvas, spikes: int, inner: float, outer: float, color: Color, turn: float = 0) -> None:
    out.polygon([polar(turn + i / spikes / 2, inner if i % 2 else outer) for i in range(spikes * 2)], color)


def sparks(out: Canvas, count: int, near: float, far: float, tail: Color, tip: Color) -> None:
    for i in range(count):
        turns, speed = (i + 0.7 * chance(i, count)) / count, 0.75 + 0.25 * chance(count, i, 1)
        x, y = polar(turns, far * speed)
        out.line(polar(turns, near * speed), (x, y), tail)
        out.put(int(x), int(y), tip)


def puffs(out: Canvas, count: int, spread: float, size: float, tones: Ramp, rise: float = 0) -> None:
    """A ring of round clouds lit from the upper left."""
    for i in sorted(range(count), key=lambda n: polar((n + 0.3) / count, 1)[1]):
        x, y = polar((i + 0.3) / count, spread * (0.8 + 0.2 * chance(i, 5)))
        radius = size * (0.72 + 0.28 * chance(i, 9))
        for step, color in enumerate(tones):
            shift = step * radius * 0.16
            out.disc(x - shift * 0.7, y - rise - shift, radius * (1 - 0.25 * step), color)


def muzzle(frame: int) -> Canvas:
    out = Canvas()
    if frame == 2:
        for x, y, radius in ((26, 16, 2.4), (22, 11, 1.4), (22, 21, 1.4), (30, 15, 1)):
            out.disc(x, y, radius, FIRE[3])
            out.disc(x, y, radius - 1, FIRE[4])
        return out
    half = (((0, 2), (3, 5), (9, 9), (7, 4), (11, 3), (16, 0)),
            ((1, 1), (5, 3), (10, 7), (9, 2), (13, 2), (16, 0)))[frame]
    outline = [*half, *((x, -y) for x, y in reversed(half))]
    for scale, color in zip((1, 0.8, 0.56), ((FIRE[3], FIRE[4], WHITE), FIRE[3:6])[frame]):
        out.polygon([(16 + x * scale, 16 + y * scale) for x, y in outline], color)
    return out


def wall_impact(frame: int) -> Canvas:
    out = Canvas()
    if frame:
        puffs(out, 4, 1.5 + frame * 1.5, (3.6, 4, 3, 1.7)[frame - 1], STONE[1:4], frame * 0.6)
    if frame < 2:
        star(out, 4, 3.5 - frame, 9 - frame * 2, FIRE[4], frame / 8)
        star(out, 4, 2.5 - frame, 6 - frame * 2, WHITE, frame / 8)
    if frame:
        near, far = ((5, 10), (9, 13), (13, 14), (15, 15))[frame - 1]
        sparks(out, 6, near, far, FIRE[5 - frame], FIRE[6 - frame])
    return out


def body_hit(frame: int) -> Canvas:
    out = Canvas()
    if frame < 2:
        for scale, color in ((1, FIRE[2]), (0.78, FIRE[4] if frame else WHITE), (0.45, WHITE)):
            lengths = (15, 6, 11, 7, 14, 5, 10, 6, 15, 7, 11, 5, 14, 7, 10, 6)
            out.polygon([polar(0.04 + i / 16, length * scale * (0.75 + frame / 4))
                         for i, length in enumerate(lengths)], color)
        return out
    puffs(out, 7, 5 + frame * 2, 4.6 - frame * 0.8, FIRE[1:4])
    near, far = ((5, 11), (11, 14), (15, 15))[frame - 2]
    sparks(out, 9, near, far, FIRE[6 - frame], FIRE[7 - frame])
    return out


def explosion(frame: int) -> Canvas:
    out = Canvas()
    if frame == 0:
        star(out, 8, 7, 15, FIRE[4])
        star(out, 8, 6, 12, WHITE)
        return out
    if frame == 1:
        for radius, color in ((14.5, FIRE[3]), (13.5, FIRE[4]), (12, FIRE[5]), (10, WHITE)):
            out.disc(16, 16, radius, color)
        return out
    spread, size, tones, core, core_tones = (
        (9, 7, FIRE[2:5], 7, FIRE[4:7]),
        (10, 6.5, FIRE[1:4], 6, FIRE[3:6]),
        (10.5, 6, (STEEL[0], FIRE[0], FIRE[1]), 5, FIRE[2:5]),
        (11, 5, STEEL[0:3], 3.6, FIRE[1:4]),
        (12, 3.6, STEEL[1:4], 2.2, (STEEL[1], FIRE[1])),
        (13, 2, STEEL[1:4], 1.2, STEEL[2:3]),
    )[frame - 2]
    puffs(out, 9, spread, size, tones)
    puffs(out, 4, frame + 1, core, core_tones, (frame - 2) * 0.5)
    if frame < 7:
        sparks(out, 11, 7 + frame * 1.4, 15.5, FIRE[4 if frame < 5 else 3], FIRE[5 if frame < 5 else 3])
    return out


def shield(frame: int) -> Canvas:
    out = Canvas()
    for x, y in out.points():
        reach = math.hypot(x - 15.5, y - 15.5)
        sweep = (math.atan2(y - 15.5, x - 15.5) / math.pi - frame / 4) % 1
        if reach > 15:
            continue
        if reach > 13.9:
            out.put(x, y, fade(WHITE, 240) if sweep < 0.25 else fade(GLOW[2], 200))
        elif reach > 12.7 and sweep < 0.25:
            out.put(x, y, fade(GLOW[3], 170))
        elif 10.4 < reach < 11.8 and x < 13 and y < 12:
            out.put(x, y, fade(WHITE, 170))
        else:
            out.put(x, y, fade(GLOW[2], 90 if reach > 13 - (x + y) % 2 * 2 else 34))
    return out


def footstep(frame: int) -> Canvas:
    out = Canvas()
    puffs(out, 3, 1 + frame, (2.2, 3, 2.4, 1.4)[frame], STONE[2:4], frame * 0.7)
    out.pixels = [fade(pixel, 200 - frame * 35) if pixel[3] else pixel for pixel in out.pixels]
    return out


def sparkle(frame: int) -> Canvas:
    out = Canvas()
    if frame < 3:
        inner, outer = ((3, 9), (3.5, 15), (2, 8))[frame]
        star(out, 4, inner + 1, outer, GLOW[3 - frame // 2])
        star(out, 4, inner - 0.5, outer - 3, WHITE)
    for i in range(4 if frame else 0):
        x, y = (int(value) for value in polar((i + 0.5) / 4, 5 + frame * 3))
        arm = (1, 2, 1)[frame - 1]
        out.rect(x - arm, y, arm * 2 + 1, 1, GLOW[3 - frame // 3])
        out.rect(x, y - arm, 1, arm * 2 + 1, GLOW[3 - frame // 3])
        out.put(x, y, WHITE)
    return out
