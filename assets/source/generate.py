"""Write every sprite sheet, sound and map of Shrapnel."""

import argparse
from pathlib import Path

from workshop import (ball_sounds, big, caverns, combat_sounds, effects, enemies, frost, logo, pit, pitch, players,
                      reactor, sounds, starter, synth, tiled, wastes, yard)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out_dir", nargs="?", type=Path, default=Path(__file__).resolve().parent.parent,
                        help="where sprites/, sounds/ and maps/ go (default: the assets folder)")
    out: Path = parser.parse_args().out_dir
    for folder in ("sprites", "sounds", "maps"):
        (out / folder).mkdir(parents=True, exist_ok=True)

    players.sheet().save(out / "sprites/players.png")
    effects.sheet().save(out / "sprites/effects.png")
    enemies.sheet().save(out / "sprites/enemies.png")
    big.sheet().save(out / "sprites/big.png")
    logo.logo().save(out / "sprites/logo.png")
    logo.icon().save(out / "sprites/icon.png")
    for name, (recipe, peak_db) in (sounds.SOUNDS | combat_sounds.SOUNDS | ball_sounds.SOUNDS).items():
        synth.save(recipe(), peak_db, out / f"sounds/{name}.wav")
    for level in (yard.build(), pit.build(), frost.build(), reactor.build(), pitch.build()):
        tiled.save(level, out / "maps")
    tiled.save_mosaic(wastes.build(), out / "maps")
    tiled.save_kit(starter.build(), out / "maps")
    tiled.save_tileset(caverns.tiles(), "caverns", out / "maps")


if __name__ == "__main__":
    main()
