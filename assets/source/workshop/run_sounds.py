"""Recipes for a run through the areas: chests, exits, upgrades and the enemies' special moves."""

from collections.abc import Callable

from .combat_sounds import clack, debris, flutter
from .sounds import arpeggio, chord, kick, note
from .synth import BELL, BRASS, HOLLOW, SINE, Signal, drive, echo, hiss, mix, tone


def chest() -> Signal:
    """A latch, a creaking lid, and the glitter inside."""
    return mix((0, 0.8, clack(600)), (0, 0.6, tone(0.09, 190, 100)),
               (0.04, 0.3, flutter(tone(0.18, 170, 300, BRASS, attack=0.03, decay=1, glide=1), 45, 70, 0.9)),
               (0.17, 0.6, echo(arpeggio(0.05, 0.35, BELL, 76, 81, 85, 88), 0.08, 0.3)))


def exit_open() -> Signal:
    return echo(mix((0, 0.7, kick()), (0, 0.4, clack(380)),
                    (0.03, 0.4, flutter(hiss(0.6, 160, 520, attack=0.1, decay=1.5), 18, 26, 0.6)),
                    (0.2, 0.7, arpeggio(0.13, 0.7, BELL, 62, 69, 74, 81))), 0.12, 0.3)


def travel() -> Signal:
    return echo(mix((0, 0.7, hiss(0.6, 200, 4500, attack=0.45, decay=0.3)),
                    (0, 0.5, flutter(tone(0.6, 110, 1100, HOLLOW, attack=0.3, decay=0.3, glide=1), 9, 34, 0.6)),
                    (0.55, 0.7, kick()), (0.55, 0.4, arpeggio(0.02, 0.5, BELL, 69, 76, 81))), 0.1, 0.3)


def upgrade() -> Signal:
    return echo(mix((0, 0.5, kick()), (0, 0.7, arpeggio(0.055, 0.16, HOLLOW, 64, 69, 73, 76)),
                    (0.22, 1, chord(0.45, 69, 76, 81)), (0.22, 0.3, tone(0.5, note(93), timbre=BELL))), 0.08, 0.25)


def blink() -> Signal:
    return echo(mix((0, 0.8, tone(0.07, 1500, 260, glide=3, attack=0.004, decay=1)),
                    (0.06, 1, tone(0.12, 320, 2100, HOLLOW, glide=2)),
                    (0, 0.35, hiss(0.15, 5000, 1500, attack=0.05))), 0.045, 0.3)


def mend() -> Signal:
    return flutter(mix((0, 1, arpeggio(0.08, 0.3, SINE, 72, 76, 79)),
                       (0, 0.15, hiss(0.4, 1500, 4500, attack=0.15, decay=2))), 16, 22, 0.5)


def hatch() -> Signal:
    """A shell cracks, and something wet climbs out."""
    return mix((0, 0.8, hiss(0.03, 3200, 1400)), (0.05, 0.7, hiss(0.04, 2400, 900)),
               (0.08, 1, tone(0.12, 130, 420, glide=3)), (0.08, 0.5, flutter(hiss(0.25, 1200, 350), 38, 20, 0.9)),
               (0.14, 0.35, debris(4, 0.045, 380, SINE)))


def laser() -> Signal:
    return drive(mix((0, 1, flutter(tone(0.4, 1500, 440, BRASS, decay=2, glide=16), 95, 70, 0.5)),
                     (0, 0.7, tone(0.4, 111, timbre=BRASS, decay=2)), (0, 0.4, hiss(0.06, 6000, 2500))), 1.8)


def mortar() -> Signal:
    """A thump from the tube, then the whistle of the shell."""
    return mix((0, 1, drive(mix((0, 1, tone(0.2, 95, 210, glide=4, decay=6)), (0, 0.8, kick()),
                                (0, 0.5, hiss(0.18, 600, 180))), 2)),
               (0.1, 0.12, tone(0.55, 1700, 700, attack=0.2, decay=1, glide=0.8)))


SOUNDS: dict[str, tuple[Callable[[], Signal], float]] = {recipe.__name__: (recipe, peak) for recipe, peak in (
    (chest, -8), (exit_open, -6), (travel, -7), (upgrade, -7), (blink, -12), (mend, -14), (hatch, -10), (laser, -12),
    (mortar, -8),
)}
