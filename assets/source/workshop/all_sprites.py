"""The list of sprite sheets."""

from pathlib import Path

from . import big, effects, enemies, hatch, horde, logo, modes, perks, players, tokens


def write(folder: Path) -> None:
    players.sheet().save(folder / "players.png")
    effects.sheet().save(folder / "effects.png")
    enemies.sheet().save(folder / "enemies.png")
    big.sheet().save(folder / "big.png")
    horde.sheet().save(folder / "horde.png")
    horde.bosses().save(folder / "bosses.png")
    tokens.sheet().save(folder / "gear.png")
    hatch.sheet().save(folder / "exit.png")
    perks.sheet().save(folder / "perks.png")
    modes.sheet().save(folder / "modes.png")
    logo.logo().save(folder / "logo.png")
    logo.icon().save(folder / "icon.png")
