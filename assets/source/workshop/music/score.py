"""The notation that the tracks are written in. assets/source/sounds.md explains it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .instruments import Instrument

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
# Semitones above the root.
QUALITIES = {"": (0, 4, 7), "m": (0, 3, 7), "7": (0, 4, 7, 10), "m7": (0, 3, 7, 10), "maj7": (0, 4, 7, 11),
             "m6": (0, 3, 7, 9)}
# A degree in a pattern: its index in the chord, and the semitones to add.
DEGREES = {"1": (0, 0), "3": (1, 0), "5": (2, 0), "8": (0, 12), "10": (1, 12), "12": (2, 12), "15": (0, 24)}
STROKES = {"X": 1.0, "x": 0.7, "o": 0.4}


@dataclass(frozen=True)
class Voice:
    instrument: Instrument
    level: float  # Its loudness while it plays, in decibels relative to the other voices.
    lowest: str = "C3"  # Roots and chords lie in the octave above this note. It is also a drum's pitch.
    pan: float = 0  # From -1, left, to 1.
    reverb: float = 0.15
    echo: float = 0


@dataclass(frozen=True)
class Section:
    chords: str  # One for each bar.
    parts: dict[Voice, str]  # A part that is shorter than the section repeats.


@dataclass(frozen=True)
class Song:
    tempo: float  # Beats a minute.
    scale: str
    sections: tuple[Section, ...]
    beats: int = 4  # In a bar.
    swing: float = 0  # How late the second half of each beat is, in beats.
    reverb_seconds: float = 1.6


@dataclass(frozen=True)
class Event:
    voice: Voice
    start: float  # In beats, as is the length.
    length: float
    pitch: int  # A MIDI note number.
    strength: float


def pitch_class(name: str) -> int:
    return (LETTERS[name[0]] + name.count("#") - name[1:].count("b")) % 12


def pitch(name: str) -> int:
    return pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)


def chord_tones(name: str) -> list[int]:
    """The root's pitch class first, and the others rising from it."""
    root = name[:2] if name[1:2] in ("#", "b") else name[0]
    return [pitch_class(root) + step for step in QUALITIES[name[len(root):]]]


def steps_of(bar: str) -> list[str]:
    steps = re.findall(r"[A-G][#b]?\d|\d+|\S", bar)
    if len(steps) not in (1, 2, 3, 4, 6, 8, 12, 16):
        raise ValueError(f"{len(steps)} steps do not divide a bar: {bar}")
    return steps


def pitches_of(step: str, chord: list[int], lowest: int) -> list[int]:
    if step in STROKES:
        return [lowest]
    if step == "*":
        return [lowest + (tone - lowest) % 12 for tone in chord]
    if step in DEGREES:
        index, octaves = DEGREES[step]
        return [lowest + (chord[0] - lowest) % 12 + chord[index] - chord[0] + octaves]
    return [pitch(step)]


def check_harmony(song: Song, step: str, chord: str, beats: float) -> None:
    """A written note is in its chord, or else in the scale. If it lasts a beat, it is no semitone above the chord."""
    tones = {tone % 12 for tone in chord_tones(chord)}
    note = pitch(step) % 12
    if note in tones:
        return
    if note not in map(pitch_class, song.scale.split()) or (beats >= 1 and (note - 1) % 12 in tones):
        raise ValueError(f"{step} clashes with {chord}")


def part_events(song: Song, chords: list[str], voice: Voice, part: str) -> Iterator[Event]:
    bars = [steps_of(bar) for bar in part.split("|")]
    if len(chords) % len(bars):
        raise ValueError(f"{len(bars)} bars do not divide a section of {len(chords)}: {part}")
    starts = [(song.beats * (number + place / len(steps)), step, chord)
              for number, (steps, chord) in enumerate(zip(bars * (len(chords) // len(bars)), chords))
              for place, step in enumerate(steps) if step != "-"]
    ends = [start for start, _, _ in starts[1:]] + [song.beats * len(chords)]
    for (start, step, chord), end in zip(starts, ends):
        if step == ".":
            continue
        if step[0] in LETTERS:
            check_harmony(song, step, chord, end - start)
        strength = STROKES.get(step, 1 if round(start, 3) % 1 == 0 else 0.82)
        for note in pitches_of(step, chord_tones(chord), pitch(voice.lowest)):
            yield Event(voice, start, end - start, note, strength)


def events_of(song: Song) -> Iterator[Event]:
    beat = 0
    for section in song.sections:
        chords = section.chords.split()
        for voice, part in section.parts.items():
            for event in part_events(song, chords, voice, part):
                yield replace(event, start=beat + event.start)
        beat += song.beats * len(chords)


def length_in_beats(song: Song) -> int:
    return song.beats * sum(len(section.chords.split()) for section in song.sections)


def with_fill(bar: str, fill: str) -> str:
    """Seven bars of one pattern, and an eighth that leads into the next section."""
    return "|".join([bar] * 7 + [fill])


FIRST_BEAT = "X|.|.|.|.|.|.|."
