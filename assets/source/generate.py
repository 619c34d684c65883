"""Write every sprite sheet, sound and map of Shrapnel."""

import argparse
from pathlib import Path

from workshop import effects, logo, pit, players, sounds, synth, tiled, yard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out_dir", nargs="?", type=Path, default=Path(__file__).resolve().parent.parent,
                        help="where sprites/, sounds/ and maps/ go (default: the assets folder)")
    out: Path = parser.parse_args().out_dir
    for folder in ("sprites", "sounds", "maps"):
        (out / folder).mkdir(parents=True, exist_ok=True)

    players.sheet().save(out / "sprites/players.png")
    effects.sheet().save(out / "sprites/effects.png")
    logo.logo().save(out / "sprites/logo.png")
    logo.icon().save(out / "sprites/icon.png")
    for name, (recipe, peak_db) in sounds.SOUNDS.items():
        synth.save(recipe(), peak_db, out / f"sounds/{name}.wav")
    for level in (yard.build(), pit.build()):
        tiled.save(level, out / "maps")


if __name__ == "__main__":
    main()
