"""One recipe for each sound effect."""

import math
from collections.abc import Callable

from .noise import chance
from .synth import BELL, BRASS, HOLLOW, METAL, Signal, Timbre, drive, echo, hiss, mix, tone


def note(midi: int) -> float:
    return 440 * math.pow(2, (midi - 69) / 12)


def kick() -> Signal:
    return tone(0.2, 170, 52, glide=9)


def shot() -> Signal:
    """Ends before the next shot, and keeps its weight below the harsh 2-5 kHz band."""
    return drive(mix(
        (0, 1.0, tone(0.14, 300, 68, glide=9)),
        (0, 0.9, hiss(0.16, 1900, 300, decay=6)),
        (0, 0.4, hiss(0.018, 5000, 2500)),
        (0, 0.3, tone(0.06, 950, 220, HOLLOW)),
        (0.055, 0.05, tone(0.03, 1300, timbre=METAL)),
    ), 2)


def wall() -> Signal:
    return mix((0, 1, hiss(0.08, 2600, 700, decay=7)), (0, 0.6, tone(0.05, 380, 170)),
               (0.004, 0.2, tone(0.1, 1900, 1500, METAL, decay=6)))


def hit() -> Signal:
    return mix((0, 0.6, hiss(0.012, 6000, 4000)), (0, 1, tone(0.075, 1900, 1760, BELL, decay=6)),
               (0, 0.5, tone(0.04, 700, 420)))


def hurt() -> Signal:
    return drive(mix((0, 1, tone(0.26, 180, 50, glide=6)), (0, 0.6, hiss(0.14, 800, 160)),
                     (0.005, 0.35, tone(0.17, 260, 105, BRASS))), 2.4)


def death() -> Signal:
    blast = drive(mix((0, 1, tone(0.55, 150, 38)), (0, 1, hiss(0.8, 1300, 80, decay=4.5)),
                      (0, 0.6, hiss(0.12, 4500, 900)), (0.06, 0.5, hiss(0.4, 600, 120))), 2.8)
    debris = [(0.17 + i * 0.07 + chance(i) * 0.04, 0.12 - i * 0.014,
               tone(0.09, 900 + 1500 * chance(i, 2), timbre=METAL)) for i in range(7)]
    return mix((0, 1, blast), *debris)


def spawn() -> Signal:
    return echo(mix(
        (0, 0.7, tone(0.26, 130, 700, HOLLOW, attack=0.08, decay=1.5, glide=2)),
        (0, 0.35, hiss(0.26, 400, 4500, attack=0.15, decay=1)),
        (0.17, 0.5, tone(0.22, note(81), timbre=BELL)), (0.21, 0.4, tone(0.22, note(88), timbre=BELL)),
    ), 0.06, 0.25)


def frag() -> Signal:
    notes = [(i * 0.055, 0.8, tone(0.12 + i * 0.1, note(pitch), timbre=BELL))
             for i, pitch in enumerate((81, 88, 93))]
    return echo(mix((0, 0.6, kick()), (0, 0.3, hiss(0.04, 5000, 3000)), *notes), 0.07, 0.22)


def chat() -> Signal:
    return mix((0, 0.7, tone(0.06, note(76), attack=0.005)),
               (0.05, 1, tone(0.11, note(81), timbre=BELL, attack=0.006, decay=5)))


def chord(seconds: float, *pitches: int) -> Signal:
    return mix(*((0, 1 / len(pitches), tone(seconds, note(pitch), timbre=BRASS, attack=0.008, decay=2.5))
                 for pitch in pitches))


def arpeggio(gap: float, seconds: float, timbre: Timbre, *pitches: int) -> Signal:
    """Notes that start `gap` seconds apart and last `seconds` each."""
    return mix(*((i * gap, 1, tone(seconds, note(pitch), timbre=timbre, attack=0.004))
                 for i, pitch in enumerate(pitches)))


def start() -> Signal:
    return echo(drive(mix(
        (0, 0.8, chord(0.11, 57, 64)), (0.13, 0.8, chord(0.11, 57, 64)), (0, 0.5, kick()),
        (0.26, 1.3, chord(0.5, 57, 69, 76)), (0.26, 0.7, kick()), (0.26, 0.25, hiss(0.4, 5500, 3000)),
    ), 1.6), 0.08, 0.2)


def finish() -> Signal:
    return echo(drive(mix(
        (0, 1, chord(0.17, 53, 69, 72)), (0.15, 0.7, chord(0.15, 65, 77)), (0, 0.5, kick()),
        (0.3, 1, chord(0.17, 55, 71, 74)), (0.45, 0.7, chord(0.15, 67, 79)), (0.3, 0.5, kick()),
        (0.6, 1.7, chord(0.85, 45, 64, 73, 81)), (0.6, 0.6, kick()), (0.6, 0.2, hiss(0.6, 5500, 3000)),
        (0.6, 0.25, tone(0.8, note(93), timbre=BELL)),
    ), 1.5), 0.1, 0.22)


# Name: (recipe, peak in dBFS). The peaks are the mix, so the game can play them all at one volume.
SOUNDS: dict[str, tuple[Callable[[], Signal], float]] = {
    "shot": (shot, -7), "wall": (wall, -16), "hit": (hit, -6), "hurt": (hurt, -4), "death": (death, -3.5),
    "spawn": (spawn, -9), "frag": (frag, -5), "chat": (chat, -14), "start": (start, -5),
    "finish": (finish, -5),
}
