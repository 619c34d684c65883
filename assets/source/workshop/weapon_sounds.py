"""Recipes for the shots of the rifle, minigun, crossbow, flamer, disc, rocket, hammer and flak cannon."""

from collections.abc import Callable

from .combat_sounds import clack, debris, flutter
from .sounds import kick
from .synth import BRASS, HOLLOW, METAL, Signal, drive, echo, hiss, mix, tone


def rifle() -> Signal:
    """A harder crack than the pistol's, with a short slap back."""
    crack = drive(mix((0, 1, tone(0.11, 420, 80, glide=10)), (0, 1.1, hiss(0.14, 3200, 420, decay=7)),
                      (0, 0.6, hiss(0.012, 6000, 4000))), 3)
    return mix((0, 1, crack), (0.045, 0.16, hiss(0.16, 1100, 350)), (0.07, 0.07, clack(1400)))


def minigun() -> Signal:
    """Over in 60 ms, so that a stream of them stays a rattle."""
    return drive(mix((0, 1, tone(0.06, 260, 85, glide=7)), (0, 0.8, hiss(0.055, 1700, 450, decay=6)),
                     (0, 0.2, tone(0.05, 610, timbre=METAL))), 2.6)


def crossbow() -> Signal:
    return mix((0, 0.6, clack(750)), (0.004, 1, flutter(tone(0.24, 250, 165, BRASS, decay=6, glide=14), 55, 35, 0.6)),
               (0, 0.6, tone(0.07, 190, 80)), (0.015, 0.35, hiss(0.17, 4200, 1400, attack=0.02)))


def flamer() -> Signal:
    """Soft at both ends, so that overlapping puffs merge into a roar."""
    return mix((0, 1, flutter(hiss(0.24, 420, 240, attack=0.04, decay=1.5), 31, 23, 0.4)),
               (0, 0.35, hiss(0.22, 1500, 900, attack=0.05, decay=2)), (0, 0.5, hiss(0.23, 130, 90, attack=0.04)))


def disc() -> Signal:
    return mix((0, 0.6, clack(1000)), (0, 0.6, tone(0.08, 280, 110)),
               (0.01, 0.8, flutter(tone(0.32, 620, 1150, METAL, attack=0.01, glide=4), 24, 52, 0.7)),
               (0, 0.4, hiss(0.2, 1500, 4200, attack=0.03)))


def rocket() -> Signal:
    return drive(mix((0, 1, kick()), (0, 0.6, hiss(0.06, 2600, 800)),
                     (0.02, 0.8, flutter(hiss(0.55, 450, 2100, attack=0.06, decay=3), 45, 30, 0.35)),
                     (0.02, 0.5, hiss(0.45, 200, 120, attack=0.03, decay=3))), 2.4)


def hammer() -> Signal:
    slam = drive(mix((0, 1.2, tone(0.3, 150, 42, glide=8)), (0, 0.7, hiss(0.18, 1000, 140)),
                     (0, 0.35, tone(0.3, 311, timbre=METAL, decay=6))), 3)
    return mix((0, 0.4, hiss(0.07, 250, 1100, attack=0.05, decay=0.5)), (0.05, 1, slam))


def flak() -> Signal:
    boom = drive(mix((0, 1, tone(0.22, 240, 52, HOLLOW, glide=10)), (0, 1.1, hiss(0.26, 1500, 200)),
                     (0, 0.5, clack(520))), 3)
    return mix((0, 1, echo(boom, 0.05, 0.2)), (0.03, 0.25, debris(7, 0.024, 1100, METAL)))


SOUNDS: dict[str, tuple[Callable[[], Signal], float]] = {recipe.__name__: (recipe, peak) for recipe, peak in (
    (rifle, -7), (minigun, -12), (crossbow, -7), (flamer, -13), (disc, -8), (rocket, -7), (hammer, -5), (flak, -5),
)}
