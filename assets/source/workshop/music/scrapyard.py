"""The scrapyard: E minor. A low guitar plays the theme, a whistler takes the bridge, and a fuzz joins the return."""

from . import instruments as play
from .score import FIRST_BEAT, Section, Song, Voice, with_fill

GUITAR = Voice(play.twang, 0, pan=0.1, reverb=0.4, echo=0.18)
WHISTLE = Voice(play.whistle, -1.5, pan=-0.15, reverb=0.55, echo=0.22)
STRUM = Voice(play.acoustic_guitar, -8, "G3", pan=-0.4)
FUZZ = Voice(play.power_chord, -5.5, "D2", pan=-0.3, reverb=0.1)
BASS = Voice(play.round_bass, -2.5, "A1", reverb=0)
KICK = Voice(play.kick, -6, reverb=0.05)
SNARE = Voice(play.snare, -10, reverb=0.35)
SHAKER = Voice(play.shaker, -18, pan=0.35)
SCRAP = Voice(play.anvil, -15, "B4", pan=0.5, reverb=0.5)
CRASH = Voice(play.crash, -15, pan=-0.2)

GALLOP = "* - * * * - * * * - * * * - * *"
BAND = {BASS: "1 - . 1 5 - 1 . | 1 - . 1 5 - 8 5", KICK: "X... ..x. X.x. ....", SHAKER: "X.oo X.oo X.oo X.oo",
        SNARE: with_fill(". X . X", ".... X..o ..x. Xoxx"), SCRAP: ". | .... ..X."}

THEME = Section("Em Em G A Em Em D B", {
    **BAND, STRUM: GALLOP,
    GUITAR: """E3 - - G3 A3 - B3 D4 | B3 - - - - - A3 G3 | D4 - - B3 G3 - A3 B3 | A3 - - - - - . . |
               E3 - - G3 A3 - B3 D4 | E4 - - - - - D4 B3 | D4 - - A3 F#3 - A3 - | B3 - - - D#3 - F#3 -""",
})
BRIDGE = Section("Am Em C G Am Em C B", {
    WHISTLE: """A5 - - - E5 - A5 B5 | G5 - - - E5 - - . | E5 - G5 - C6 - B5 A5 | B5 - - - - - . . |
                C6 - - - A5 - B5 C6 | B5 - - - G5 - E5 - | G5 - - - E5 - G5 A5 | F#5 - - - D#5 - - .""",
    GUITAR: ". | . . . . . 5 3 1", STRUM: "* - - * * - * -", BASS: "1 - - 1 5 - - .", SCRAP: ". X . .",
    KICK: "X..x ....", SNARE: with_fill(". . X .", "o.oo x.oo x.xx X.XX"), SHAKER: BAND[SHAKER],
})
RETURN = Section("Em Em G A C D Em Em", {
    **BAND, FUZZ: "1 - - 1 1 1 1 1", CRASH: FIRST_BEAT,
    GUITAR: """E4 - - G4 A4 - B4 D5 | B4 - - - - - A4 G4 | D5 - - B4 G4 - A4 B4 | A4 - - - E4 - G4 A4 |
               G4 - - E4 C4 - E4 G4 | F#4 - - D4 A3 - D4 F#4 | E4 - - - - - . . | B3 A3 G3 - E3 - D3 -""",
})

SONG = Song(104, "E F# G A B C D", (THEME, BRIDGE, RETURN), reverb_seconds=1.9)
