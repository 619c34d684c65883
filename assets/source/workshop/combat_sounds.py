"""Recipes for the weapons, props, enemies and waves."""

import math
from collections.abc import Callable

from .noise import chance
from .sounds import chord, kick, note
from .synth import BELL, BRASS, HOLLOW, METAL, RATE, Signal, Timbre, drive, echo, hiss, mix, tone


def flutter(signal: Signal, start: float, end: float, depth: float) -> Signal:
    """Tremolo whose rate moves from `start` to `end` hertz."""
    return [value * (1 - depth * math.sin(math.pi * i / RATE * (start + (end - start) * i / len(signal) / 2))
                     ** 2) for i, value in enumerate(signal)]


def clack(pitch: float) -> Signal:
    return mix((0, 1, hiss(0.025, pitch * 2.5, pitch)), (0, 0.6, tone(0.035, pitch, timbre=METAL, decay=7)))


def debris(count: int, gap: float, pitch: float, timbre: Timbre) -> Signal:
    return mix(*((gap * (i + 0.6 * chance(i, count)), 1 - i / count,
                  tone(0.06, pitch * (1 + 1.5 * chance(i, count, 2)), timbre=timbre, decay=6))
                 for i in range(count)))


def smg() -> Signal:
    """Over in 90 ms, so ten a second stay separate."""
    return drive(mix((0, 1, tone(0.08, 380, 105, glide=8)), (0, 0.9, hiss(0.09, 2300, 500, decay=6)),
                     (0, 0.3, hiss(0.01, 5500, 3000)), (0.035, 0.08, clack(1100))), 2)


def shotgun() -> Signal:
    boom = drive(mix((0, 1, tone(0.26, 200, 46, glide=8)), (0, 1.2, hiss(0.34, 1900, 170)),
                     (0, 0.7, hiss(0.06, 5000, 1500))), 3.2)
    return mix((0, 1, boom), (0.3, 0.18, clack(620)), (0.4, 0.24, clack(840)))


def rail() -> Signal:
    return echo(drive(mix((0, 0.8, tone(0.3, 2400, 130, HOLLOW, glide=11)), (0, 0.9, kick()),
                          (0, 0.6, hiss(0.1, 6000, 1500)),
                          (0.02, 0.3, flutter(tone(0.45, 1250, 880, METAL), 50, 20, 0.7))), 2), 0.07, 0.25)


def launcher() -> Signal:
    return drive(mix((0, 1, tone(0.18, 110, 290, glide=3, decay=6)), (0, 0.8, kick()),
                     (0, 0.5, hiss(0.24, 800, 260)), (0, 0.2, clack(700))), 1.7)


def swing() -> Signal:
    return mix((0, 0.8, hiss(0.12, 350, 2200, attack=0.08, decay=1)),
               (0.07, 1, hiss(0.15, 2000, 350, attack=0.02, decay=4)),
               (0.02, 0.3, tone(0.16, 210, 90, attack=0.05)))


def deflect() -> Signal:
    return mix((0, 0.7, clack(1700)), (0, 1, tone(0.3, 1480, timbre=METAL, decay=6)),
               (0.015, 0.4, tone(0.22, 1500, 2900, glide=3)), (0, 0.4, tone(0.05, 500, 240)))


def blast() -> Signal:
    boom = drive(mix((0, 1.2, tone(0.7, 130, 34, glide=7)), (0, 1.1, hiss(1, 1000, 55, decay=4)),
                     (0, 0.8, hiss(0.1, 4500, 700)), (0.08, 0.6, flutter(hiss(0.7, 450, 90), 26, 9, 0.7))), 4)
    return mix((0, 1, boom), (0.25, 0.08, debris(8, 0.07, 500, METAL)))


def bounce() -> Signal:
    return mix((0, 1, tone(0.07, 330, 210)), (0, 0.5, tone(0.11, 720, timbre=METAL, decay=7)),
               (0, 0.3, hiss(0.015, 2500, 1200)))


def roll() -> Signal:
    return mix((0, 1, flutter(hiss(0.24, 1100, 300, attack=0.04, decay=2.5), 22, 14, 0.5)),
               (0.15, 0.6, tone(0.1, 150, 70, attack=0.004)), (0.17, 0.1, clack(900)))


def pickup() -> Signal:
    return mix((0, 0.5, clack(900)), *((0.02 + i * 0.045, 0.8, tone(0.09 + i * 0.05, note(pitch), 0, HOLLOW))
                                       for i, pitch in enumerate((72, 79, 84))))


def empty() -> Signal:
    return mix((0, 1, clack(1300)), (0.04, 0.5, clack(800)))


def crate() -> Signal:
    snaps = [(i * 0.022, 1 - i * 0.2, hiss(0.05, 2800 - i * 450, 700, decay=7)) for i in range(4)]
    return drive(mix((0, 1, tone(0.13, 220, 95, HOLLOW, decay=6)), (0, 0.5, hiss(0.25, 900, 350)), *snaps,
                     (0.08, 0.4, debris(7, 0.04, 260, HOLLOW))), 2)


def door() -> Signal:
    return mix((0, 0.5, clack(500)), (0.01, 0.6, hiss(0.26, 3600, 1100, attack=0.03, decay=2.5)),
               (0.02, 0.4, tone(0.26, 85, 170, BRASS, attack=0.04, decay=1, glide=2)),
               (0.26, 0.8, tone(0.11, 150, 70)), (0.26, 0.3, clack(380)))


def enemy_shot() -> Signal:
    """Round and wobbling, unlike the crack of the players' guns."""
    return drive(mix((0, 1, flutter(tone(0.18, 760, 190, HOLLOW, attack=0.004, glide=3), 60, 40, 0.6)),
                     (0, 0.5, tone(0.1, 190, 90)), (0, 0.2, hiss(0.05, 1400, 600))), 1.4)


def windup() -> Signal:
    rise = mix((0, 1, tone(0.35, 260, 1700, HOLLOW, attack=0.12, decay=-1, glide=0.9)),
               (0, 0.4, tone(0.35, 368, 2400, attack=0.2, decay=-1, glide=0.9)),
               (0, 0.25, hiss(0.35, 500, 4000, attack=0.2, decay=-1)))
    return flutter(rise, 14, 46, 0.6)


def enemy_death() -> Signal:
    crunch = drive(mix((0, 1, tone(0.2, 210, 55)), (0, 1, hiss(0.26, 2000, 220)),
                       (0.02, 0.5, flutter(tone(0.3, 820, 70, BRASS, decay=3, glide=3), 45, 18, 0.9))), 2.5)
    return mix((0, 1, crunch), (0.12, 0.14, debris(5, 0.05, 800, METAL)))


def boss() -> Signal:
    throat = mix(*((0, 1, tone(1.3, pitch, pitch * 0.5, BRASS, attack=0.12, decay=1.2, glide=1.3))
                   for pitch in (92, 131, 139)), (0, 2, hiss(1.3, 1100, 240, attack=0.15, decay=1.5)))
    return echo(drive(mix((0, 1, flutter(throat, 34, 19, 0.65)), (0, 1.5, kick()),
                          (0.1, 0.3, tone(0.9, 640, 410, METAL, attack=0.2, decay=2))), 4), 0.09, 0.3)


def wave() -> Signal:
    return echo(drive(mix((0, 1, chord(0.26, 45, 52, 57)), (0, 0.7, kick()), (0.15, 0.4, kick()),
                          (0.3, 1.4, chord(0.6, 46, 53, 58, 64)), (0.3, 0.8, kick()),
                          (0.3, 0.2, hiss(0.5, 4000, 1200))), 2), 0.1, 0.25)


def revive() -> Signal:
    notes = [(0.12 + i * 0.07, 0.6, tone(0.2 + i * 0.07, note(pitch), timbre=BELL, attack=0.004))
             for i, pitch in enumerate((69, 73, 76, 81))]
    return echo(mix((0, 0.7, kick()), (0.12, 0.5, kick()), *notes,
                    (0, 0.2, hiss(0.4, 600, 5000, attack=0.25, decay=1))), 0.08, 0.25)


def defeat() -> Signal:
    return echo(drive(mix(
        (0, 1, chord(0.28, 57, 72, 76)), (0, 0.5, kick()), (0.28, 1, chord(0.28, 53, 69, 74)),
        (0.56, 1, chord(0.3, 52, 68, 71)), (0.88, 1.5, chord(1, 45, 57, 60, 64)), (0.88, 0.7, kick()),
        (0.88, 0.3, tone(1, 110, 50, HOLLOW, decay=2.5, glide=1.5)),
    ), 1.4), 0.11, 0.25)


SOUNDS: dict[str, tuple[Callable[[], Signal], float]] = {recipe.__name__: (recipe, peak) for recipe, peak in (
    (smg, -10), (shotgun, -4.5), (rail, -5), (launcher, -7), (swing, -9), (deflect, -6), (blast, -3),
    (bounce, -14), (roll, -13), (pickup, -9), (empty, -13), (crate, -7), (door, -12), (enemy_shot, -12),
    (windup, -11), (enemy_death, -7), (boss, -3.5), (wave, -5), (revive, -7), (defeat, -5),
)}
