"""What the tilesets of the campaign share: the order of their tiles, and where a wall tile's edges lie."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from . import caverns, indexed, walls
from .canvas import CELL, Canvas, pack
from .palette import INK, fade
from .plan import Cell
from .tiled import COLUMNS

Near = frozenset[Cell]  # The offsets of the neighbours that are also wall.


class Biome(NamedTuple):
    name: str
    wall: Callable[[Near], Canvas]
    floor: Callable[[int], Canvas]  # One of eight variants.
    details: Callable[[], list[Canvas]]
    solid: Callable[[int], Canvas]  # One of eight variants of the wall that has wall all round.


def inset(near: Near, x: float, y: float, face: int = walls.FACE) -> float:
    """How far a point lies inside the top surface, which ends `face` pixels north of an open cell."""
    return min((math.hypot(max(dx * CELL - x, x - dx * CELL - CELL, 0),
                           max(dy * CELL - face - y, y - dy * CELL - CELL, 0))
                for dx, dy in walls.AROUND if (dx, dy) not in near), default=CELL * 2)


def repeats(x: int, y: int) -> Iterator[Cell]:
    """A point of a tile and the same point of the eight tiles round it."""
    return ((x + dx * CELL, y + dy * CELL) for dy in (-1, 0, 1) for dx in (-1, 0, 1))


def open_sides(near: Near) -> Sequence[bool]:
    """Whether the cells to the north, east, south and west are open."""
    return [cell not in near for cell in caverns.BITS[::2]]


def grounded(wall: Canvas, near: Near) -> Canvas:
    """Shade the floor that shows through a ragged east or south side, to meet the shadow on the next cell."""
    north, east, south, _ = open_sides(near)
    out = Canvas()
    for x, y in out.points():
        if (east and x > 20 and (y > 3 or not north)) or (south and y > 22):
            out.put(x, y, fade(INK, 105))
    out.paste(wall)
    return out


def save(biome: Biome, folder: Path) -> None:
    masks = (frozenset(cell for bit, cell in enumerate(caverns.BITS) if mask >> bit & 1) for mask in range(256))
    shapes = [walls.shape(set(near)) for near in masks]
    drawn = {near: grounded(biome.wall(near), near) for near in set(shapes)}
    tiles = [*(drawn[near] for near in shapes), *map(biome.floor, range(8)), *biome.details(),
             caverns.shadow(True, False), caverns.shadow(False, True), caverns.shadow(True, True),
             *map(biome.solid, range(8))]
    indexed.save(pack([tiles[i:i + COLUMNS] for i in range(0, len(tiles), COLUMNS)]), folder / f"{biome.name}.png")
