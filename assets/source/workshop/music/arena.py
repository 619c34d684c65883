"""The arena: A minor over a running bass. The tune is low and rests for one section, to leave room for shots."""

from . import instruments as play
from .score import FIRST_BEAT, Section, Song, Voice, with_fill

LEAD = Voice(play.square_lead, -1.5, reverb=0.25, echo=0.22)
HORN = Voice(play.brass, -1.5, pan=-0.1, reverb=0.3, echo=0.15)
ARPEGGIO = Voice(play.pluck, -7, "E3", pan=0.35, echo=0.3)
PAD = Voice(play.pad, -8, "G3", pan=-0.3, reverb=0.4)
BASS = Voice(play.synth_bass, -1.5, "E1", reverb=0)
KICK = Voice(play.kick, -4, reverb=0)
SNARE = Voice(play.snare, -10, reverb=0.25)
HAT = Voice(play.hat, -18, pan=0.25, reverb=0)
CRASH = Voice(play.crash, -16, pan=-0.25)

BAND = {BASS: "8 - 8 8 15 - 8 - 8 - 8 8 15 - 12 -", KICK: "X X X X", HAT: "o X o X o X o X",
        SNARE: with_fill(". X . X", ".... X... ..o. Xoxx")}
HOOK = "A4 - - E4 - - A4 B4 | C5 - B4 - A4 - E4 - | F4 - - A4 - - C5 - | B4 - - - G4 - - . |"

GROOVE = Section("Am Am F G Am Am F G", {
    **BAND, CRASH: FIRST_BEAT, ARPEGGIO: "8 . 5 8 . 5 10 . 8 . 5 8 . 12 10 . | 8 . 5 8 . 5 10 . 8 . 5 3 . 5 1 .",
})
THEME = Section("Am Am F G Am Am Dm E", {
    **BAND, PAD: "*", ARPEGGIO: ". 1 . 5 . 1 . 5",
    LEAD: HOOK + "A4 - - E4 - - A4 B4 | C5 - D5 - E5 - C5 - | D5 - - A4 - - F4 - | G#4 - - - B4 - - .",
})
BRIDGE = Section("F G Em Am F G E E", {
    HORN: """A4 - - - - - G4 A4 | B4 - - - D5 - - - | B4 - - - - - A4 G4 | A4 - - - E4 - - . |
             A4 - - - C5 - - - | D5 - - - B4 - D5 - | E5 - - - - - D5 - | B4 - - - G#4 - - .""",
    PAD: "*", ARPEGGIO: "1 5 8 5 10 5 8 5 1 5 8 5 10 5 8 5", BASS: "8 - - 8 - - 8 12", CRASH: FIRST_BEAT,
    KICK: "X..x ..x.", SNARE: with_fill(". . X .", "o.o. o.o. xoxo xxXX"), HAT: "x o x o x o x o",
})
RETURN = Section("Am Am F G Am C G Am", {
    **BAND, PAD: "*", CRASH: FIRST_BEAT, ARPEGGIO: "8 . 5 8 . 5 10 . 8 . 5 8 . 12 10 .", HAT: "o.Xo o.Xo o.Xo o.Xo",
    LEAD: HOOK + "E5 - - C5 - - A4 C5 | G5 - E5 - C5 - E5 - | D5 - - B4 - - G4 B4 | A4 - - - - - . .",
})

SONG = Song(128, "A B C D E F G", (GROOVE, THEME, BRIDGE, RETURN), reverb_seconds=1.3)
