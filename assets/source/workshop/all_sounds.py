"""The list of sounds."""

from pathlib import Path

from . import ball_sounds, combat_sounds, sounds, synth


def write(folder: Path) -> None:
    for name, (recipe, peak_db) in (sounds.SOUNDS | combat_sounds.SOUNDS | ball_sounds.SOUNDS).items():
        synth.save(recipe(), peak_db, folder / f"{name}.wav")
