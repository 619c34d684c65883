"""The list of tracks."""

from pathlib import Path

from . import ogg
from .music import arena, boss, dsp, hollow, lobby, mixer, scrapyard, vault

SONGS = {"lobby": lobby.SONG, "arena": arena.SONG, "scrapyard": scrapyard.SONG, "hollow": hollow.SONG,
         "vault": vault.SONG, "boss": boss.SONG}
MAX_BYTES = 400_000  # A browser fetches a track during play.


def encode_to_fit(samples: bytes, path: Path) -> None:
    for quality in (0.5, 0, -0.25, -0.5, -1):
        ogg.encode(samples, path, rate=dsp.RATE, channels=2, quality=quality)
        if path.stat().st_size <= MAX_BYTES:
            return
    raise ValueError(f"{path.name} does not fit in {MAX_BYTES} bytes; shorten it")


def write(folder: Path) -> None:
    for name, song in SONGS.items():
        encode_to_fit((mixer.render(song).T * 32767).round().astype("<i2").tobytes(), folder / f"{name}.ogg")
