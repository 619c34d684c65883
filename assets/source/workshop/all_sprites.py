"""The list of sprite sheets."""

from pathlib import Path

from . import big, effects, enemies, hatch, horde, indexed, logo, modes, perks, players, tokens

SHEETS = {
    "players": players.sheet,
    "effects": effects.sheet,
    "enemies": enemies.sheet,
    "big": big.sheet,
    "horde": horde.sheet,
    "bosses": horde.bosses,
    "gear": tokens.sheet,
    "exit": hatch.sheet,
    "perks": perks.sheet,
    "modes": modes.sheet,
    "logo": logo.logo,
    "icon": logo.icon,
}


def write(folder: Path) -> None:
    for name, draw in SHEETS.items():
        indexed.save(draw(), folder / f"{name}.png")
