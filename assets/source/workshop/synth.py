"""Oscillators, filtered noise, mixing and output."""

import math
import struct
from pathlib import Path

from . import ogg
from .noise import chance

RATE = 44100
Signal = list[float]

# Partials as (frequency ratio, level).
Timbre = tuple[tuple[float, float], ...]
SINE: Timbre = ((1, 1),)
HOLLOW: Timbre = ((1, 1), (3, 0.3), (5, 0.12), (7, 0.05))
BRASS: Timbre = ((1, 1), (1.006, 0.5), (2, 0.6), (3, 0.4), (4, 0.22), (5, 0.14), (6, 0.07))
BELL: Timbre = ((1, 1), (2, 0.35), (3.01, 0.15), (4.2, 0.06))
METAL: Timbre = ((1, 1), (1.47, 0.6), (2.09, 0.45), (2.76, 0.25))


def envelope(index: int, count: int, attack: float, decay: float) -> float:
    """A linear attack, then an exponential fall that is tapered to reach zero."""
    position = index / count
    return min(1.0, index / (attack * RATE)) * math.exp(-decay * position) * (1 - position ** 4)


def tone(seconds: float, start: float, end: float = 0, timbre: Timbre = SINE, *,
         attack: float = 0.001, decay: float = 4, glide: float = 5) -> Signal:
    """A note whose pitch falls or rises from `start` towards `end` hertz, if that is given."""
    count, phase, out = int(seconds * RATE), 0.0, []
    end = end or start
    for i in range(count):
        phase += math.tau * (end + (start - end) * math.exp(-glide * i / count)) / RATE
        value = sum(level * math.sin(phase * ratio) for ratio, level in timbre)
        out.append(value * envelope(i, count, attack, decay))
    return normalised(out)


def hiss(seconds: float, start: float, end: float, *, attack: float = 0.0005, decay: float = 5) -> Signal:
    """Noise through a band-pass filter that sweeps from `start` to `end` hertz (at most 6000)."""
    count, low, band, smooth, out = int(seconds * RATE), 0.0, 0.0, 0.0, []
    for i in range(count):
        step = 2 * math.sin(math.pi * start * math.pow(end / start, i / count) / RATE)
        low += step * band
        band += step * (chance(i, count) * 2 - 1 - low - band)
        smooth += min(1.0, step * 1.5) * (band - smooth)
        out.append(smooth * envelope(i, count, attack, decay))
    return normalised(out)


def normalised(signal: Signal) -> Signal:
    peak = max(abs(value) for value in signal)
    return [value / peak for value in signal]


def mix(*layers: tuple[float, float, Signal]) -> Signal:
    """Sum layers given as (start in seconds, gain, signal)."""
    out = [0.0] * max(int(start * RATE) + len(signal) for start, _, signal in layers)
    for start, gain, signal in layers:
        for i, value in enumerate(signal, int(start * RATE)):
            out[i] += value * gain
    return out


def drive(signal: Signal, amount: float) -> Signal:
    return [math.tanh(value * amount) for value in normalised(signal)]


def echo(signal: Signal, delay: float, gain: float) -> Signal:
    return mix((0, 1, signal), (delay, gain, signal), (delay * 2, gain * gain, signal))


def save(signal: Signal, peak_db: float, path: Path) -> None:
    """Remove any offset, fade both ends to zero and write mono Ogg Vorbis at the given peak."""
    offset, clean = 0.0, []
    for i, value in enumerate(signal):
        offset += (value - offset) * math.tau * 20 / RATE
        clean.append((value - offset) * min(1, i / 24, (len(signal) - 1 - i) / 400))
    scale = 32767 * math.pow(10, peak_db / 20)
    samples = struct.pack(f"<{len(clean)}h", *(round(value * scale) for value in normalised(clean)))
    ogg.encode(samples, path, rate=RATE, channels=1, quality=4)
