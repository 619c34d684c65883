"""The list of sprite sheets."""

from pathlib import Path

from . import big, effects, enemies, logo, players


def write(folder: Path) -> None:
    players.sheet().save(folder / "players.png")
    effects.sheet().save(folder / "effects.png")
    enemies.sheet().save(folder / "enemies.png")
    big.sheet().save(folder / "big.png")
    logo.logo().save(folder / "logo.png")
    logo.icon().save(folder / "icon.png")
