"""Recipes for the flags, the announcements and the menus. Good news rises in pitch, and bad news falls."""

from collections.abc import Callable

from .combat_sounds import clack, flutter
from .sounds import arpeggio, chord, kick, note
from .synth import BELL, BRASS, HOLLOW, METAL, Signal, drive, echo, hiss, mix, tone


def flag_taken() -> Signal:
    """An alarm, since both teams hear it."""
    return echo(mix((0, 0.5, flutter(hiss(0.2, 900, 2200, attack=0.03), 28, 20, 0.9)),
                    (0, 1, arpeggio(0.1, 0.13, BRASS, 69, 74, 69, 74))), 0.08, 0.2)


def flag_dropped() -> Signal:
    return mix((0, 1, arpeggio(0.11, 0.2, HOLLOW, 69, 63)), (0.11, 0.7, kick()), (0.11, 0.3, clack(520)))


def flag_returned() -> Signal:
    return echo(mix((0, 1, arpeggio(0.09, 0.28, BELL, 74, 69, 74)), (0.18, 0.6, chord(0.3, 62, 66))), 0.08, 0.22)


def flag_captured() -> Signal:
    return echo(drive(mix((0, 0.8, arpeggio(0.1, 0.14, BRASS, 62, 66, 69)), (0, 0.5, kick()),
                          (0.3, 1.6, chord(0.8, 50, 66, 69, 74)), (0.3, 0.7, kick()),
                          (0.3, 0.22, hiss(0.7, 5500, 3000))), 1.6), 0.1, 0.25)


def streak() -> Signal:
    return echo(drive(mix((0, 1, chord(0.1, 52, 59)), (0.1, 1, chord(0.1, 55, 62)), (0, 0.6, kick()),
                          (0.2, 1.4, chord(0.45, 57, 64, 69)), (0.2, 0.7, kick())), 3), 0.09, 0.25)


def multi_kill() -> Signal:
    return echo(mix(*((i * 0.07, 0.6, kick()) for i in range(3)), (0, 0.8, arpeggio(0.07, 0.25, BELL, 81, 85, 88, 93)),
                    (0.21, 0.2, hiss(0.3, 6000, 3500))), 0.07, 0.25)


def lead_taken() -> Signal:
    return echo(mix((0, 0.8, chord(0.13, 64, 71)), (0.13, 1, chord(0.4, 69, 73, 76))), 0.09, 0.25)


def lead_lost() -> Signal:
    return echo(mix((0, 0.8, chord(0.16, 64, 67)), (0.16, 1, chord(0.42, 57, 60, 63))), 0.09, 0.25)


def match_point() -> Signal:
    """Two heartbeats under a bell."""
    beats = [(start, gain, kick()) for start, gain in ((0, 1), (0.16, 0.6), (0.5, 1), (0.66, 0.6))]
    return mix(*beats, (0, 0.5, tone(0.6, note(76), timbre=BELL)), (0.5, 0.6, tone(0.7, note(77), timbre=BELL)))


def overtime() -> Signal:
    blasts = [(i * 0.24, 1, chord(0.2 if i < 2 else 0.6, 50, 56, 62)) for i in range(3)]
    return echo(drive(mix(*blasts, (0.48, 0.5, kick()), (0.48, 0.2, tone(0.7, note(74), timbre=METAL))), 3), 0.1, 0.25)


def ping() -> Signal:
    return echo(tone(0.22, note(86), note(88), BELL, attack=0.003, decay=5, glide=30), 0.11, 0.3)


def award() -> Signal:
    return echo(mix((0, 0.4, clack(1500)), (0, 1, arpeggio(0.06, 0.45, BELL, 79, 84, 88, 91)),
                    (0, 0.5, chord(0.45, 60, 67))), 0.09, 0.25)


def click() -> Signal:
    return mix((0, 0.4, hiss(0.012, 3500, 2000)), (0, 1, tone(0.05, 520, 330, decay=6)),
               (0.018, 0.6, tone(0.06, note(81), timbre=BELL, decay=6)))


def hover() -> Signal:
    return tone(0.04, note(86), note(88), attack=0.003, decay=5)


SOUNDS: dict[str, tuple[Callable[[], Signal], float]] = {recipe.__name__: (recipe, peak) for recipe, peak in (
    (flag_taken, -7), (flag_dropped, -8), (flag_returned, -8), (flag_captured, -5), (streak, -8), (multi_kill, -6),
    (lead_taken, -8), (lead_lost, -9), (match_point, -6), (overtime, -7), (ping, -11), (award, -9), (click, -14),
    (hover, -25),
)}
