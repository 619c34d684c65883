"""The vault: C minor, strictly on the grid. One sequence runs in threes against the beat, under a sparse signal."""

from . import instruments as play
from .score import Section, Song, Voice, with_fill

SIGNAL = Voice(play.glass, -1.5, pan=-0.15, reverb=0.5, echo=0.4)
LEAD = Voice(play.square_lead, -2, reverb=0.4, echo=0.35)
SEQUENCE = Voice(play.pluck, -3.5, "G3", pan=0.3, reverb=0.2, echo=0.35)
RELAYS = Voice(play.pluck, -13, "G4", pan=-0.6, echo=0.3)
PAD = Voice(play.choir, -8, "G3", pan=-0.2, reverb=0.6)
BASS = Voice(play.synth_bass, -2, "F1", reverb=0)
KICK = Voice(play.kick, -5, reverb=0)
CLANK = Voice(play.anvil, -13, "G4", pan=0.15, reverb=0.6)
SNARE = Voice(play.snare, -12, reverb=0.5)
HAT = Voice(play.hat, -19, pan=-0.3, reverb=0)

MACHINE = {SEQUENCE: "1 5 8 1 5 8 1 5 10 1 5 8 1 5 12 10", BASS: "1 . 1 8 . . 1 . 1 . 1 8 . . 1 8",
           KICK: "X... ..x. ..X. ....", HAT: "Xoo Xoo Xoo Xoo Xoxo", CLANK: ". X . X"}
TUNE = "G4 - - - - - C5 - | D5 - Eb5 - - - . . | Eb5 - - - - - C5 - | G4 - Ab4 - - - . . |"

BOOT = Section("Cm Cm Cm Cm Ab Ab Fm Gm", {
    **MACHINE, SIGNAL: "G5 - - . | . | D5 Eb5 - . | . | C5 - - . | . | Ab4 C5 - . | D5 - - .",
})
THEME = Section("Cm Cm Ab Ab Fm Fm Gm Gm", {
    **MACHINE, PAD: "*", SNARE: with_fill(". . . X", ".... .... ..oo x.xx"),
    LEAD: TUNE + "F4 - - - - - C5 - | Bb4 - Ab4 - - - C5 - | D5 - - - - - Bb4 - | G4 - - - - - . .",
})
CORE = Section("Ab Eb Fm Cm Ab Eb Db G", {
    PAD: "*", SEQUENCE: "12 8 5 12 8 5 10 8 5 10 8 5 8 5 3 5", BASS: "1 - - 1 - - 1 -", KICK: "X...",
    HAT: ". x . x . x . x", SNARE: with_fill(".", "o... o.o. o.oo xxxX"),
    SIGNAL: "Eb5 - C5 Eb5 | G5 - - Bb4 | C5 - Ab4 C5 | Eb5 - - G4 | Eb5 - C5 Ab5 | G5 - Eb5 Bb5 | Ab5 - F5 Db5 | D5 B4",
})
RETURN = Section("Cm Cm Ab Ab Fm Db G G", {
    **MACHINE, PAD: "*", KICK: "X X X X", SNARE: ". X . X", RELAYS: ". . 8 . . 12 . . 8 . . 10 . . 8 .",
    LEAD: TUNE + "F5 - - - - - C5 - | Db5 - F5 - - - Ab4 - | B4 - - - - - D5 - | G4 - - - - - . .",
})

SONG = Song(120, "C D Eb F G Ab Bb", (BOOT, THEME, CORE, RETURN), reverb_seconds=2.4)
