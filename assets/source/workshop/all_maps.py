"""The list of maps and tilesets."""

from pathlib import Path

from . import caverns, frost, pit, pitch, reactor, starter, tiled, wastes, yard


def write(folder: Path) -> None:
    for level in (yard.build(), pit.build(), frost.build(), reactor.build(), pitch.build()):
        tiled.save(level, folder)
    tiled.save_mosaic(wastes.build(), folder)
    tiled.save_kit(starter.build(), folder)
    tiled.save_tileset(caverns.tiles(), "caverns", folder)
