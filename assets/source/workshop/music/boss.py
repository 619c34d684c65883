"""The bosses: fast, in D Phrygian. A riff grinds on the semitone above the root, and the bridge climbs without rest."""

from . import instruments as play
from .score import FIRST_BEAT, Section, Song, Voice, with_fill

BRASS = Voice(play.brass, 0, reverb=0.3, echo=0.12)
STABS = Voice(play.brass, -5, "A3", pan=0.2, reverb=0.35)
ALARM = Voice(play.pluck, -7, "A3", pan=0.4, echo=0.2)
CHOIR = Voice(play.choir, -7, "A3", pan=0.15, reverb=0.5)
GUITAR = Voice(play.power_chord, -3, "D2", pan=-0.3, reverb=0.05)
BASS = Voice(play.synth_bass, -2.5, "G1", reverb=0)
KICK = Voice(play.kick, -4, reverb=0)
SNARE = Voice(play.snare, -7.5, reverb=0.25)
TOMS = Voice(play.tom, -8, "A2", pan=0.2, reverb=0.3)
HAT = Voice(play.hat, -17, pan=0.3, reverb=0)
CRASH = Voice(play.crash, -13, pan=-0.25)

RIFF = "D2 D2 Eb2 D2 D2 F2 D2 Eb2 | D2 D2 Eb2 D2 D2 G2 F2 Eb2"
BAND = {GUITAR: "1 1 1 1 - 1 1 1", BASS: "1 1 8 1 1 8 1 8", KICK: "X..x ..X. X.x. ..x.", HAT: "X o X o X o X o",
        SNARE: with_fill(". X . X", ".... X... xoxo XxXX"), CRASH: FIRST_BEAT}
CALL = "D5 - - A4 - - D5 Eb5 | F5 - Eb5 D5 A4 - - . | Eb5 - - Bb4 - - Eb5 F5 | G5 - F5 Eb5 Bb4 - - . |"

CHARGE = Section("Dm Dm Dm Dm Dm Dm Dm Dm", {
    **BAND, GUITAR: RIFF, BASS: RIFF, STABS: "* . . * . . * . | .", TOMS: ". | .... .... X.xx X.x.",
})
THEME = Section("Dm Dm Eb Eb Dm Bb Gm A", {
    **BAND, ALARM: "8 5 8 5 8 5 8 5",
    BRASS: CALL + "D5 - - A4 - - D5 Eb5 | F5 - - D5 - - Bb4 - | G4 - Bb4 - D5 - G5 - | E5 - - - C#5 - A4 -",
})
CLIMB = Section("Gm Gm Bb Bb Cm Eb A A", {
    **BAND, CHOIR: "*", GUITAR: "1 - - 1 - - 1 -", KICK: "X.xx X.xx X.xx X.xx", ALARM: "1 5 8 5 10 5 8 5 " * 2,
    SNARE: with_fill(". . X .", "xoxo xoxo xxxx XXXX"), TOMS: "X..x ..x.",
    BRASS: "G4 - - A4 | Bb4 - A4 G4 | Bb4 - - C5 | D5 - C5 Bb4 | C5 - Eb5 - | Eb5 - G5 - | E5 - A5 - | A5 - E5 C#5",
})
RETURN = Section("Dm Dm Eb Eb Bb Cm Eb A", {
    **BAND, CHOIR: "*", ALARM: "8 5 10 5 12 5 10 5 " * 2, KICK: "X.x. X.x. X.x. X.xx",
    BRASS: CALL + "F5 - - D5 - - F5 G5 | G5 - - Eb5 - - G5 A5 | Bb5 - G5 - Eb5 - G5 - | A5 - - - E5 - C#5 -",
})

SONG = Song(156, "D Eb F G A Bb C", (CHARGE, THEME, CLIMB, RETURN), reverb_seconds=1.3)
