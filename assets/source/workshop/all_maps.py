"""The list of maps and tilesets."""

from pathlib import Path

from . import (bastion, biome, canals, caverns, frost, hollow, pit, pitch, reactor, rooftops, scrapyard, starter,
               temple, tiled, vault, wastes, yard)


def write(folder: Path) -> None:
    for build in (yard.build, pit.build, frost.build, reactor.build, pitch.build, bastion.build, canals.build,
                  temple.build, rooftops.build):
        tiled.save(build(), folder)
    tiled.save_mosaic(wastes.build(), folder)
    tiled.save_kit(starter.build(), folder)
    tiled.save_tileset(caverns.tiles(), "caverns", folder)
    for theme in (scrapyard.BIOME, hollow.BIOME, vault.BIOME):
        biome.save(theme, folder)
