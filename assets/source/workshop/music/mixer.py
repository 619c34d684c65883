"""Plays a score into a loop. Whatever rings past the end is added to the start, so the loop has no seam."""

from functools import cache

import numpy as np

from .dsp import RATE, Samples, band, filtered, gain, loudness, noise, times
from .score import Event, Song, Voice, events_of, length_in_beats

LOUDNESS = -16  # In LUFS, for every track.
CEILING = gain(-1.5)  # The encoder's output overshoots a little.


def loop_frames(song: Song) -> int:
    """A whole number of 4,096-sample blocks keeps the FFTs fast. It changes the tempo by less than 0.1%."""
    return round(length_in_beats(song) * 60 / song.tempo * RATE / 4096) * 4096


def play_voice(song: Song, voice: Voice, events: list[Event]) -> Samples:
    frames = loop_frames(song)
    frames_per_beat = frames / length_in_beats(song)
    play = cache(voice.instrument)

    def swung(beat: float) -> float:
        return beat + song.swing * (1 - abs(2 * (beat % 1) - 1))

    track = np.zeros(2 * frames)
    for event in events:
        start, end = swung(event.start), swung(event.start + event.length)
        note = play(440 * 2 ** ((event.pitch - 69) / 12), round((end - start) * frames_per_beat / RATE, 3))
        first = round(start * frames_per_beat)
        track[first:first + len(note)] += event.strength * note
    loop = track[:frames] + track[frames:]
    return loop * gain(voice.level - loudness(loop))


def reverberate(send: Samples, seconds: float) -> Samples:
    """Convolves with decaying noise, which is different for each ear."""
    time = times(seconds)
    shape = gain(-60) ** (time / seconds) * np.clip((time - 0.015) / 0.02, 0, 1)
    rooms = filtered(np.array([noise(len(time), seed) * shape for seed in (1, 2)]), band(220, 3500))
    rooms *= 0.5 / np.sqrt((rooms ** 2).sum(axis=1, keepdims=True))
    return np.fft.irfft(np.fft.rfft(send) * np.fft.rfft(rooms, len(send)), len(send))


def echoes(send: Samples, delay: int) -> Samples:
    """Repeats that alternate between left and right."""
    dull = filtered(send, band(250, 2500))
    return np.array([np.sum([np.roll(dull, repeat * delay) * 0.45 ** (repeat - 1) for repeat in side], axis=0)
                     for side in ((1, 3), (2, 4))])


def tone_control(hertz: Samples) -> Samples:
    """Lifts the presence by 4 dB for small speakers, and cuts what would only cost bytes."""
    return np.asarray(band(34, 11000)(hertz) * (1 + 0.6 * hertz ** 2 / (hertz ** 2 + 1500 ** 2)) * (hertz < 12000))


def pinch_ends(mix: Samples) -> Samples:
    """A lossy encoder gives the two ends different errors, which would tick. So both fade to zero, under a drum."""
    ramp = np.sin(np.linspace(0, np.pi / 2, round(0.003 * RATE))) ** 2
    return np.asarray(mix * np.concatenate([ramp, np.ones(mix.shape[1] - 2 * len(ramp)), ramp[::-1]]))


def render(song: Song) -> Samples:
    """Returns the left and the right channel."""
    frames = loop_frames(song)
    events = list(events_of(song))
    mix, reverb_send, echo_send = np.zeros((2, frames)), np.zeros(frames), np.zeros(frames)
    for voice in dict.fromkeys(event.voice for event in events):
        track = play_voice(song, voice, [event for event in events if event.voice == voice])
        angle = (voice.pan + 1) * np.pi / 4
        mix += np.outer([np.cos(angle), np.sin(angle)], track)
        reverb_send += voice.reverb * track
        echo_send += voice.echo * track
    dotted_eighth = round(0.75 * frames / length_in_beats(song))
    mix += reverberate(reverb_send, song.reverb_seconds) + echoes(echo_send, dotted_eighth)
    mix = pinch_ends(filtered(mix, tone_control))
    return np.asarray(CEILING * np.tanh(mix * gain(LOUDNESS - loudness(mix)) / CEILING))
