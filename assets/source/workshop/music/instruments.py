"""Each instrument takes a pitch in hertz and the seconds for which it is held, and returns the note and its release.

Most are sums of harmonics that stop at 7 kHz, which keeps them from aliasing and keeps the files small.
"""

import math
from collections.abc import Callable

import numpy as np

from .dsp import RATE, Samples, band, filtered, noise, times

Instrument = Callable[[float, float], Samples]
HIGHEST_HARMONIC = 7000


class Note:
    """The time and phase of a note. `vibrato` sets in gradually and `scoop` is a slide up to it, in semitones."""

    def __init__(self, hertz: float, held: float, release: float, *, vibrato: float = 0, scoop: float = 0) -> None:
        self.hertz, self.held, self.release = hertz, held, release
        self.time = time = times(held + release)
        bend = vibrato * np.clip(time * 3 - 0.4, 0, 1) * np.sin(2 * np.pi * 5.3 * time) - scoop * np.exp(-time * 28)
        self.phase: Samples = np.cumsum(2 * np.pi * hertz * 2 ** (bend / 12) / RATE)

    def fall(self, rate: float) -> Samples:
        return np.asarray(np.exp(-rate * self.time))

    def sine(self, ratio: float = 1) -> Samples:
        return np.asarray(np.sin(self.phase * ratio))

    def harmonics(self, level: Callable[[int], float | Samples], ratio: float = 1) -> Samples:
        total = np.zeros_like(self.time)
        for number in range(1, min(int(HIGHEST_HARMONIC / self.hertz), 40) + 1):
            total += level(number) * np.sin(self.phase * number * ratio + number * number * ratio)
        return total

    def saw(self, cutoff: float | Samples, ratio: float = 1) -> Samples:
        """A sawtooth through a low-pass filter, whose cutoff in hertz may move."""
        return self.harmonics(lambda number: 1 / number / (1 + (number * self.hertz / cutoff) ** 3), ratio)

    def pulse(self, width: float, cutoff: float | Samples) -> Samples:
        return self.harmonics(
            lambda number: math.sin(math.pi * number * width) / number / (1 + (number * self.hertz / cutoff) ** 3))

    def string(self, damping: float) -> Samples:
        """Plucked near the bridge. The higher a harmonic, the sooner it dies."""
        return self.harmonics(
            lambda number: math.sin(math.pi * number * 0.13) / number * self.fall(damping * (0.7 + 0.3 * number)))

    def shaped(self, wave: Samples, attack: float = 0.004) -> Samples:
        ending = np.clip(1 - (self.time - self.held) / self.release, 0, 1) ** 2
        return np.asarray(wave * np.minimum(self.time / attack, 1) * ending)


def electric_piano(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 0.25)
    return note.shaped(np.sin(note.phase + (0.4 + 1.2 * note.fall(5)) * note.sine()) * note.fall(1.4))


def mallets(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 0.6)
    return note.shaped(note.sine() * note.fall(2.6) + 0.3 * note.sine(4) * note.fall(11), 0.002)


def glass(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 1.2)
    return note.shaped(np.sin(note.phase + 0.9 * note.fall(3.5) * note.sine(3.5)) * note.fall(1.7), 0.002)


def flute(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 0.14, vibrato=0.14, scoop=0.2)
    return note.shaped((note.sine() + 0.32 * note.sine(2) + 0.14 * note.sine(3)) * note.fall(0.35), 0.035)


def whistle(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 0.12, vibrato=0.3, scoop=1.2)
    return note.shaped((note.sine() + 0.05 * note.sine(2)) * note.fall(0.4), 0.04)


def theremin(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 0.45, vibrato=0.35, scoop=2)
    return note.shaped(note.sine() + 0.25 * note.sine(2) + 0.1 * note.sine(3), 0.16)


def bubble(hertz: float, _held: float) -> Samples:
    note = Note(hertz, 0.12, 0.1, scoop=11)
    return note.shaped(note.sine() * note.fall(13), 0.008)


def pad(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 0.5)
    return note.shaped(note.saw(1100, 0.997) + 0.7 * note.saw(1100, 1.004), 0.25)


def choir(hertz: float, held: float) -> Samples:
    def vowel(number: int) -> float:
        formants = ((420, 1), (850, 0.45), (2600, 0.05))
        return sum(level / (1 + ((number * hertz - centre) / 130) ** 2) for centre, level in formants)

    note = Note(hertz, held, 0.8, vibrato=0.08)
    return note.shaped(note.harmonics(vowel, 0.996) + 0.7 * note.harmonics(vowel, 1.005), 0.5)


def round_bass(hertz: float, held: float) -> Samples:
    """It has enough harmonics to be heard on a laptop."""
    note = Note(hertz, held, 0.06)
    return note.shaped(note.saw(260 + 380 * note.fall(9)) * note.fall(1.1), 0.006)


def synth_bass(hertz: float, held: float) -> Samples:
    note = Note(hertz, held * 0.85, 0.03)
    return note.shaped(np.tanh(1.3 * note.saw(330 + 1300 * note.fall(20))) * note.fall(1.5))


def pluck(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 0.1)
    return note.shaped(note.pulse(0.3, hertz + 2400 * note.fall(20)) * note.fall(7), 0.002)


def square_lead(hertz: float, held: float) -> Samples:
    note = Note(hertz, held * 0.95, 0.08, vibrato=0.12)
    return note.shaped(note.pulse(0.44, 1500 + 900 * note.fall(8)) * note.fall(0.6), 0.008)


def brass(hertz: float, held: float) -> Samples:
    note = Note(hertz, held * 0.92, 0.09, vibrato=0.15, scoop=0.4)
    cutoff = 1700 + 1200 * note.fall(4) - 2200 * note.fall(30)
    return note.shaped(note.saw(cutoff, 0.998) + 0.6 * note.saw(cutoff, 1.003), 0.012)


def twang(hertz: float, held: float) -> Samples:
    """An electric guitar through an amplifier's tremolo. Long notes are bent up to their pitch."""
    note = Note(hertz, held, 0.18, vibrato=0.1, scoop=1 if held > 0.6 else 0.1)
    return note.shaped(np.tanh(1.8 * note.string(1.1)) * (1 - 0.3 * np.sin(np.pi * 6.9 * note.time) ** 2), 0.002)


def acoustic_guitar(hertz: float, held: float) -> Samples:
    note = Note(hertz, held, 0.09)
    return note.shaped(note.string(3.5))


def power_chord(hertz: float, held: float) -> Samples:
    """A root and its fifth through a fuzz. Short ones are muted with the palm."""
    note = Note(hertz, held * 0.9, 0.05)
    muted = held < 0.3
    strings = (note.saw(900) + 0.8 * note.saw(900, 1.5)) * note.fall(16 if muted else 1.5)
    return note.shaped(filtered(np.tanh(5 * strings), band(110, 1300 if muted else 2100)))


def hiss(seconds: float, low: float, high: float, decay: float, attack: float = 0.001) -> Samples:
    note = Note(1, seconds / 2, seconds / 2)
    wave = filtered(filtered(noise(len(note.time), round(low)), band(low, high)), band(low / 2, high))
    return note.shaped(wave / np.abs(wave).max() * note.fall(decay), attack)


def skin(seconds: float, hertz: float, drop: float, decay: float) -> Samples:
    """A drumhead, which starts `drop` semitones sharp."""
    note = Note(hertz, seconds / 2, seconds / 2, scoop=-drop)
    return note.shaped(note.sine() * note.fall(decay), 0.001)


def kick(_hertz: float, _held: float) -> Samples:
    return np.asarray(np.tanh(1.8 * skin(0.28, 50, 21, 13)) + 0.15 * hiss(0.28, 900, 3000, 130))


def snare(_hertz: float, _held: float) -> Samples:
    return 0.7 * skin(0.24, 180, 5, 28) + hiss(0.24, 900, 5500, 19)


def rim(_hertz: float, _held: float) -> Samples:
    return skin(0.08, 440, 2, 70) + 0.8 * hiss(0.08, 1300, 3200, 90)


def hat(_hertz: float, _held: float) -> Samples:
    return hiss(0.08, 6000, 9500, 55)


def shaker(_hertz: float, _held: float) -> Samples:
    return hiss(0.1, 4200, 8000, 42, 0.014)


def crash(_hertz: float, _held: float) -> Samples:
    return hiss(1.8, 3200, 8000, 2.6, 0.003)


def tom(hertz: float, _held: float) -> Samples:
    return np.asarray(np.tanh(1.5 * skin(0.4, hertz, 7, 10)) + 0.25 * hiss(0.4, 300, 1800, 45))


def anvil(hertz: float, _held: float) -> Samples:
    note = Note(hertz, 0.2, 0.3)
    rings = [note.sine(ratio) * note.fall(7 * ratio) / ratio for ratio in (1, 1.51, 2.76, 4.07, 5.4)]
    return note.shaped(np.sum(rings, axis=0), 0.001)
