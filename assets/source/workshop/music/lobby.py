"""The lobby: F major with a light swing. Mallets state the theme, a flute answers, and the bridge ends wistfully."""

from . import instruments as play
from .score import Section, Song, Voice, with_fill

MALLETS = Voice(play.mallets, 0, "C5", pan=0.15, reverb=0.3, echo=0.15)
FLUTE = Voice(play.flute, 0, pan=-0.1, reverb=0.35, echo=0.12)
SPARKLE = Voice(play.mallets, -10, "F4", pan=0.45, reverb=0.4)
PIANO = Voice(play.electric_piano, -4, "F3", pan=-0.3, reverb=0.25)
PAD = Voice(play.pad, -10, "A3", pan=0.25, reverb=0.5)
BASS = Voice(play.round_bass, -3, "E2", reverb=0)
KICK = Voice(play.kick, -9, reverb=0)
RIM = Voice(play.rim, -16, pan=-0.15, reverb=0.3)
SHAKER = Voice(play.shaker, -20, pan=0.35)

OPENING = "A4 - C5 D5 C5 - A4 - | G4 - A4 C5 E5 - - . | D5 - F5 G5 F5 - D5 - | E5 - D5 C5 G4 - - . |"
BAND = {PIANO: "* - - * - - . . | * - - * - . * -", BASS: "1 - - 5 8 - 5 . | 1 - - 1 5 - 3 .",
        KICK: "X..o x...", SHAKER: "xo Xo xo Xo"}

THEME = Section("Fmaj7 Am7 Bbmaj7 C Fmaj7 Dm7 Gm7 C", {
    **BAND,
    MALLETS: OPENING + "A4 - C5 D5 C5 - A4 - | F5 - E5 D5 A4 - - C5 | D5 - Bb4 A4 G4 - A4 Bb4 | C5 - - - - - . .",
})
ANSWER = Section("Fmaj7 Am7 Bbmaj7 C Dm7 Bbmaj7 C F", {
    **BAND,
    FLUTE: OPENING + "A5 - G5 F5 D5 - F5 - | G5 - F5 D5 Bb4 - D5 - | E5 - C5 D5 E5 - G5 - | F5 - - - - - . .",
    SPARKLE: ". | . . . . . 5 8 10",
    RIM: with_fill(". X . X", ".. X. .o Xx"),
})
BRIDGE = Section("Bbmaj7 C Am7 Dm7 Gm7 Am7 Bbm6 C7", {
    FLUTE: """D5 - - - F5 - A5 - | G5 - - - - - E5 D5 | C5 - - - E5 - G5 - | F5 - - - - - D5 C5 |
              Bb4 - - - D5 - F5 - | E5 - - - C5 - A4 - | Db5 - - - F5 - G5 - | E5 - - - C5 - Bb4 -""",
    SPARKLE: "1 5 8 5 10 5 8 5", PIANO: "*", PAD: "*", BASS: "1 - - - 5 - - 1",
    KICK: "X... ..o.", RIM: ". . X .", SHAKER: "xo xo xo xo",
})

SONG = Song(96, "F G A Bb C D E", (THEME, ANSWER, BRIDGE), swing=0.09)
