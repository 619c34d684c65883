"""The hollow: a slow waltz in B minor. It slips to minor chords a third away, under glass, a theremin and bubbles."""

from . import instruments as play
from .score import Section, Song, Voice

GLASS = Voice(play.glass, -1, pan=0.15, reverb=0.7, echo=0.3)
THEREMIN = Voice(play.theremin, -1, pan=-0.15, reverb=0.7, echo=0.2)
CHOIR = Voice(play.choir, -5, "F#3", reverb=0.8)
BUBBLES = Voice(play.bubble, -8, "F#3", pan=-0.5, reverb=0.4, echo=0.4)
DRIPS = Voice(play.bubble, -13, "F#4", pan=0.6, reverb=0.9, echo=0.5)
BASS = Voice(play.round_bass, -3, "F#1", reverb=0.05)
HEART = Voice(play.kick, -7, reverb=0.15)
LOG = Voice(play.tom, -13, "F#2", pan=0.3, reverb=0.5)
RATTLE = Voice(play.shaker, -22, pan=-0.3, reverb=0.5)

CAVE = {CHOIR: "*", BASS: "1 - - - - 8", HEART: "Xx.. .... ....",
        BUBBLES: "1 . 5 8 . . 10 . 5 . 8 12 | . 5 . 1 8 . . 12 10 . 5 .",
        DRIPS: ". . . . . . . 12 . . . . | . | . . . 8 . . . . . . 10 . | . . . . . 15 . . . . . ."}

THEME = Section("Bm Bm Gm Gm Bm Bm C F#", {
    **CAVE,
    GLASS: """F#5 - - D5 B4 - | C#5 D5 F#5 - - - | G5 - - D5 Bb4 - | A4 Bb4 D5 - - - |
              F#5 - - D5 B4 - | C#5 D5 B5 - - - | G5 - - E5 C5 - | C#5 - A#4 - - -""",
})
BRIDGE = Section("Em Cm Em Cm G Em C F#", {
    **CAVE, LOG: "... x.o | ..o .xo", RATTLE: ". o x . o x", BASS: "1 - - 5 8 -",
    THEREMIN: "B4 - E5 | Eb5 - - | B4 E5 G5 | G5 - Eb5 | D5 - B4 | E5 - G5 | E5 - C5 | C#5 - .",
})
RETURN = Section("Bm Bm Gm Gm Em C F# F#", {
    **CAVE, LOG: "... x.o", RATTLE: ".. oo x. .. oo xo",
    BUBBLES: "1 5 8 . 10 8 . 5 12 . 10 8 | 1 . 8 5 . 10 12 . 8 10 . 5",
    GLASS: """F#5 - B5 F#5 D5 B4 | C#5 D5 F#5 - - - | G5 - Bb5 G5 D5 Bb4 | A4 Bb4 D5 - - - |
              G5 - - E5 B4 - | C5 E5 G5 - - - | F#5 - - C#5 A#4 - | F#4 - - - . .""",
    THEREMIN: "B3 | D4 | D4 | Bb3 | B3 | C4 | C#4 | A#3 - .",
})

SONG = Song(78, "B C# D E F# G A", (THEME, BRIDGE, RETURN), beats=3, reverb_seconds=3.4)
