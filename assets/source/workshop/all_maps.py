"""The list of maps and tilesets."""

from pathlib import Path

from . import biome, caverns, frost, hollow, pit, pitch, reactor, scrapyard, starter, tiled, vault, wastes, yard


def write(folder: Path) -> None:
    for level in (yard.build(), pit.build(), frost.build(), reactor.build(), pitch.build()):
        tiled.save(level, folder)
    tiled.save_mosaic(wastes.build(), folder)
    tiled.save_kit(starter.build(), folder)
    tiled.save_tileset(caverns.tiles(), "caverns", folder)
    for theme in (scrapyard.BIOME, hollow.BIOME, vault.BIOME):
        biome.save(theme, folder)
