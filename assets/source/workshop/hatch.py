"""The floor hatch that leads out of a campaign level."""

import math

from .canvas import Canvas, pack
from .noise import chance, dither
from .palette import FIRE, GLOW, INK, PLASMA, STEEL, WHITE, fade, pick
from .shapes import GOLD, METAL, globe, hoop, lay, moved, star

SWIRL = (GLOW[0], *PLASMA, WHITE)
LOOP = 6


def swirl(out: Canvas, phase: float) -> None:
    for x, y in out.points():
        reach, turns = math.hypot(x - 47.5, y - 47.5), math.atan2(y - 47.5, x - 47.5) / math.tau
        if reach < 28:
            arm = (turns * 3 + reach / 13 + phase) % 1
            out.put(x, y, pick(SWIRL, 5.2 - reach / 5.2 + arm * 3.2 + dither(x, y) * 0.5))
    for mote in range(9):
        age = (phase + chance(mote)) % 1
        (px, py), = moved([(25 - age * 15, 0)], 48, 48, mote * 0.7 + age * 0.9)
        out.polygon(star(int(px) + 0.5, int(py) + 0.5, 4, 3 - age * 1.5, 0.8), WHITE)


def leaves(out: Canvas, gap: int) -> None:
    """Two interlocking doors, each slid `gap` pixels aside."""
    door = Canvas(96, 96, STEEL[2])
    for outer, inner, tones in ((23, 0, STEEL[3:4]), (24, 22.5, STEEL[1:5]), (15, 13.5, STEEL[4:1:-1])):
        lay(door, hoop(48, 48, outer, inner, tones), None)
    for px, py in star(48, 48, 6, 19, 19, 1 / 24):
        door.rect(int(px), int(py), 2, 2, STEEL[1])
        door.put(int(px), int(py), STEEL[5])
    for x, y in door.points():
        if abs(x - 47.5) < 6:
            door.put(x, y, INK if abs(x - 47.5) > 5 else GOLD[2] if (x + y) % 8 < 4 else STEEL[0])
    globe(door, 48, 48, 9, 9, METAL)
    globe(door, 48, 48, 4.5, 4.5, PLASMA[1:] if gap else FIRE[:4])
    for x, y in out.points():
        if math.hypot(x - 47.5, y - 47.5) < 28:
            seam = 47.5 + (0 if abs(y - 47.5) < 10 else 2 if y // 6 % 2 else -2)
            if abs(x - seam) > gap:
                source = x - gap if x > seam else x + gap
                out.put(x, y, INK if abs(x - seam) < gap + 1 else door.get(source, y))


def hatch(frame: int) -> Canvas:
    out = Canvas(96, 96)
    if frame > 1:
        for radius in (45, 42, 39):
            out.disc(48, 48, radius + math.sin(frame * math.tau / LOOP), fade(PLASMA[2], 28))
    swirl(out, frame / LOOP)
    if frame < 2:
        leaves(out, frame * 12)
    lay(out, hoop(48, 48, 35, 28, STEEL[2:4]))
    lay(out, hoop(48, 48, 35, 33.6, STEEL[1:]), None)
    lay(out, hoop(48, 48, 29.3, 28, PLASMA[2:4] if frame else STEEL[4:0:-1]), None)
    for lamp, (px, py) in enumerate(star(48, 48, 6, 31.6, 31.6)):
        lit = PLASMA[3:] if (lamp + frame) % LOOP < 2 else PLASMA[1:4]
        globe(out, px, py, 2, 2, lit if frame > 1 else GOLD[2:] if frame else FIRE[1:4])
    return out


def sheet() -> Canvas:
    return pack([[hatch(frame) for frame in range(2 + LOOP)]])
