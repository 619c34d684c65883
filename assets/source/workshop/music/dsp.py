"""Noise, filters and loudness. Filters work on the spectrum, so they treat a signal as a loop."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

RATE = 44100
Samples = NDArray[np.float64]
Response = Callable[[Samples], Samples]  # From frequencies in hertz to gains.


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def noise(count: int, seed: int) -> Samples:
    """NumPy keeps RandomState's numbers the same in every release."""
    return np.random.RandomState(seed).uniform(-1, 1, count)


def band(low: float, high: float) -> Response:
    """Falls by 12 dB an octave below `low` and above `high` hertz."""
    def response(hertz: Samples) -> Samples:
        return np.asarray(hertz ** 2 / np.sqrt((hertz ** 4 + low ** 4) * (1 + (hertz / high) ** 4)))
    return response


def filtered(signal: Samples, response: Response) -> Samples:
    count = signal.shape[-1]
    return np.fft.irfft(np.fft.rfft(signal) * response(np.fft.rfftfreq(count, 1 / RATE)), count)


def loudness(signal: Samples) -> float:
    """Close to ITU-R BS.1770's LUFS: K-weighted power, over the 400 ms blocks that are not much quieter."""
    def k_weighting(hertz: Samples) -> Samples:
        shelf = np.sqrt((1 + 2.51 * (hertz / 1680) ** 4) / (1 + (hertz / 1680) ** 4))
        return np.asarray(shelf * hertz ** 2 / (hertz ** 2 + 38 ** 2))

    size = round(0.4 * RATE)
    blocks = signal[..., :signal.shape[-1] // size * size].reshape(*signal.shape[:-1], -1, size)
    power = np.atleast_2d((filtered(blocks, k_weighting) ** 2).mean(axis=-1)).sum(axis=0)
    power = power[power > 1e-7]
    return float(10 * np.log10(power[power > power.mean() / 10].mean()) - 0.691)
