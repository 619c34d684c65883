"""Write every sprite sheet, sound, track and map of Shrapnel."""

import argparse
from pathlib import Path

from workshop import all_maps, all_music, all_sounds, all_sprites

WRITERS = {"sprites": all_sprites.write, "sounds": all_sounds.write, "music": all_music.write, "maps": all_maps.write}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out_dir", nargs="?", type=Path, default=Path(__file__).resolve().parent.parent,
                        help="where sprites/, sounds/, music/ and maps/ go (default: the assets folder)")
    parser.add_argument("--only", choices=WRITERS, help="write only this kind")
    arguments = parser.parse_args()
    for kind, write in WRITERS.items():
        if arguments.only in (None, kind):
            folder = arguments.out_dir / kind
            folder.mkdir(parents=True, exist_ok=True)
            write(folder)


if __name__ == "__main__":
    main()
