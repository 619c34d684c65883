"""Recipes for the ball game."""

from collections.abc import Callable

from .combat_sounds import clack, flutter
from .noise import chance
from .sounds import note
from .synth import BRASS, HOLLOW, METAL, Signal, drive, echo, hiss, mix, tone


def kick() -> Signal:
    return drive(mix((0, 1, tone(0.17, 260, 62, glide=11, decay=4.5)), (0, 0.55, hiss(0.035, 2400, 600)),
                     (0.002, 0.25, tone(0.08, 430, 330, HOLLOW, decay=7))), 2.4)


def thud() -> Signal:
    return mix((0, 1, tone(0.1, 210, 105, attack=0.003, glide=7, decay=5)),
               (0, 0.35, hiss(0.045, 750, 250, attack=0.002)))


def post() -> Signal:
    """Two rings a few hertz apart, which beat like a struck pipe."""
    return mix((0, 0.7, clack(1200)), (0, 0.5, thud()), (0, 1, tone(0.6, 587, timbre=METAL, decay=5)),
               (0, 0.45, tone(0.55, 596, timbre=METAL, decay=5)), (0, 0.3, tone(0.25, 1730, timbre=METAL, decay=7)))


def beep() -> Signal:
    return tone(0.13, note(81), timbre=HOLLOW, attack=0.004, decay=0.8)


def whistle() -> Signal:
    """Two chambers, trilled by the pea."""
    blown = mix((0, 1, tone(0.4, 2150, 2640, attack=0.015, decay=0.2, glide=30)),
                (0, 0.5, tone(0.4, 2400, 2870, attack=0.02, decay=0.4, glide=30)),
                (0, 0.3, hiss(0.4, 2600, 3000, attack=0.01, decay=0.8)))
    return flutter(blown, 34, 44, 0.65)


def goal() -> Signal:
    horn = drive(mix(*((0, 1, tone(0.95, note(pitch) * 0.9, note(pitch), BRASS, attack=0.02, decay=0.4, glide=25))
                       for pitch in (50, 57, 62, 66))), 2)
    roar = mix((0, 1, hiss(1.6, 550, 900, attack=0.6, decay=0.7)),
               (0, 0.55, hiss(1.55, 1700, 1200, attack=0.5, decay=1)))
    cheers = [(0.2 + 0.7 * chance(i, 1), 0.04, tone(0.6, 330 + 300 * chance(i, 2), 480 + 420 * chance(i, 2), BRASS,
                                                    attack=0.2, decay=1.5, glide=3)) for i in range(12)]
    return mix((0, 0.6, echo(horn, 0.09, 0.25)), (0, 0.4, kick()), (0, 0.85, roar), *cheers)


SOUNDS: dict[str, tuple[Callable[[], Signal], float]] = {recipe.__name__: (recipe, peak) for recipe, peak in (
    (kick, -5), (thud, -13), (post, -7), (beep, -14), (whistle, -12), (goal, -4),
)}
