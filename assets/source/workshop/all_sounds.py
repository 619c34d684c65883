"""The list of sounds."""

from pathlib import Path

from . import ball_sounds, combat_sounds, run_sounds, signal_sounds, sounds, synth, weapon_sounds

MODULES = (sounds, combat_sounds, weapon_sounds, ball_sounds, run_sounds, signal_sounds)


def write(folder: Path) -> None:
    for module in MODULES:
        for name, (recipe, peak_db) in module.SOUNDS.items():
            synth.save(recipe(), peak_db, folder / f"{name}.ogg")
