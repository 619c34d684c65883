"""Cut painted layers into a tileset and write Tiled's .tmx, .tsx and .png files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from pathlib import Path

from . import indexed
from .canvas import CELL, Canvas, pack
from .palette import Color
from .plan import THINGS, Cell, Plan

COLUMNS = 16
HEADER = '<?xml version="1.0" encoding="UTF-8"?>'
TILE_SIZE = f'tilewidth="{CELL}" tileheight="{CELL}"'


@dataclass
class Level:
    name: str
    plan: Plan
    background: str
    floor: Canvas
    detail: Canvas
    walls: Canvas
    kit: list[Canvas]  # Tiles that lead the tileset whether or not the map uses them.
    goals: dict[str, tuple[int, int, int, int]] = field(default_factory=dict)  # Team: x, y, width, height in cells.
    palette: bool = False  # Whether the tileset is saved as a palette PNG.


@dataclass
class Mosaic:
    """A level too large to paint whole: each layer gives its cells a tile, and cells share tiles."""

    name: str
    plan: Plan
    background: str
    floor: dict[Cell, Canvas]
    detail: dict[Cell, Canvas]
    walls: dict[Cell, Canvas]
    kit: list[Canvas]
    spawns: list[Cell]  # In the order the map lists them.


@dataclass
class Kit:
    """A level for editing by hand: its tileset is laid out as given, and its layers hold indices into that."""

    name: str
    plan: Plan
    background: str
    tiles: list[Canvas]
    columns: int
    floor: dict[Cell, int]
    walls: dict[Cell, int]
    solid: range
    animation: range  # The first of these solid tiles shows each in turn.
    frame_ms: int


class Tileset:
    def __init__(self) -> None:
        self.tiles: list[Canvas] = []
        self._ids: dict[tuple[Color, ...], int] = {}

    def add(self, tile: Canvas) -> int:
        """The tile's global id; equal tiles share one, and an empty tile is 0."""
        key = tuple(tile.pixels)
        if not any(pixel[3] for pixel in key):
            return 0
        if key not in self._ids:
            self.tiles.append(tile)
            self._ids[key] = len(self.tiles)
        return self._ids[key]

    def cut(self, layer: Canvas) -> str:
        """Add every cell of a layer and return its CSV."""
        return ",\n".join(",".join(str(self.add(layer.crop(x, y))) for x in range(0, layer.width, CELL))
                          for y in range(0, layer.height, CELL))


def save_tileset(tiles: list[Canvas], name: str, folder: Path, columns: int = COLUMNS,
                 facts: Sequence[str] = (), palette: bool = False) -> None:
    image = pack([tiles[i:i + columns] for i in range(0, len(tiles), columns)])
    (indexed.save if palette else Canvas.save)(image, folder / f"{name}.png")
    write(folder / f"{name}.tsx", [
        f'<tileset version="1.8" name="{name}" {TILE_SIZE} '
        f'tilecount="{columns * image.height // CELL}" columns="{columns}">',
        f' <image source="{name}.png" width="{image.width}" height="{image.height}"/>',
        *facts,
        "</tileset>",
    ])


def team_at(plan: Plan, cell: Cell) -> str:
    return "red" if cell[0] * 2 < plan.width else "blue"


def point(number: int, cell: Cell, kind: str, name: str) -> list[str]:
    label = f' name="{name}"' if name else ""
    x, y = (value * CELL + CELL // 2 for value in cell)
    return [f'  <object id="{number}"{label} type="{kind}" x="{x}" y="{y}">', "   <point/>", "  </object>"]


def write(path: Path, lines: list[str]) -> None:
    path.write_text("\n".join([HEADER, *lines, ""]), encoding="utf-8", newline="\n")


def save(level: Level, folder: Path) -> None:
    plan, tileset = level.plan, Tileset()
    for x, y in plan.cells():
        if {pixel[3] for pixel in level.walls.crop(x * CELL, y * CELL).pixels} != {255 * plan.solid(x, y)}:
            raise ValueError(f"{level.name}: the wall art at {x},{y} does not match the plan")
    for tile in level.kit:
        tileset.add(tile)
    # Cut in this order so that the reusable tiles come before the one-off details.
    walls, floor, detail = (tileset.cut(layer) for layer in (level.walls, level.floor, level.detail))
    save_tileset(tileset.tiles, level.name, folder, palette=level.palette)
    save_map(level.name, plan, level.background, (floor, detail, walls), list(plan.cells("S")), level.goals, folder)


def save_mosaic(level: Mosaic, folder: Path) -> None:
    plan, tileset = level.plan, Tileset()
    add = cache(tileset.add)
    opaque = {tile for tile in set(level.walls.values()) if all(pixel[3] == 255 for pixel in tile.pixels)}
    for x, y in plan.cells():
        if not (level.walls.get((x, y)) in opaque if plan.solid(x, y) else (x, y) not in level.walls):
            raise ValueError(f"{level.name}: the wall art at {x},{y} does not match the plan")
    for tile in level.kit:
        add(tile)
    walls, floor, detail = (",\n".join(",".join(str(add(layer[x, y])) if (x, y) in layer else "0"
                                                for x in range(plan.width)) for y in range(plan.height))
                            for layer in (level.walls, level.floor, level.detail))
    save_tileset(tileset.tiles, level.name, folder)
    save_map(level.name, plan, level.background, (floor, detail, walls), level.spawns, {}, folder)


def save_kit(level: Kit, folder: Path) -> None:
    plan, facts = level.plan, []
    for tile in level.solid:
        facts += [f' <tile id="{tile}">', "  <properties>", '   <property name="solid" type="bool" value="true"/>',
                  "  </properties>"]
        if tile == level.animation[0]:
            frames = (f'   <frame tileid="{frame}" duration="{level.frame_ms}"/>' for frame in level.animation)
            facts += ["  <animation>", *frames, "  </animation>"]
        facts.append(" </tile>")
    save_tileset(level.tiles, level.name, folder, level.columns, facts)
    floor, walls = (",\n".join(",".join(str(layer.get((x, y), -1) + 1) for x in range(plan.width))
                               for y in range(plan.height)) for layer in (level.floor, level.walls))
    objects = [point(number, *marker) for number, marker in enumerate(markers(plan, list(plan.cells("S"))), 1)]
    write_map(level.name, plan, level.background, {"floor": floor, "walls": walls}, {"objects": objects}, folder)


def markers(plan: Plan, spawns: list[Cell]) -> list[tuple[Cell, str, str]]:
    """The cell, type and name of each spawn, and then of each thing."""
    return ([(cell, "spawn", team_at(plan, cell)) for cell in spawns]
            + [(cell, *THINGS[char]) for cell, char in plan.things.items()])


def save_map(name: str, plan: Plan, background: str, layers: tuple[str, str, str], spawns: list[Cell],
             goals: dict[str, tuple[int, int, int, int]], folder: Path) -> None:
    """`layers` is the CSV of the floor, the detail and the walls."""
    points = [point(number, *marker) for number, marker in enumerate(markers(plan, spawns), 1)]
    groups: dict[str, list[list[str]]] = {"spawns": points[:len(spawns)], "things": points[len(spawns):], "goals": []}
    for number, (team, cells) in enumerate(goals.items(), len(points) + 1):
        x, y, width, height = (value * CELL for value in cells)
        groups["goals"].append([f'  <object id="{number}" name="{team}" type="goal" x="{x}" y="{y}" '
                                f'width="{width}" height="{height}"/>'])
    write_map(name, plan, background, dict(zip(("floor", "detail", "walls"), layers)), groups, folder)


def write_map(name: str, plan: Plan, background: str, layers: dict[str, str], groups: dict[str, list[list[str]]],
              folder: Path) -> None:
    """Write the .tmx from each tile layer's CSV and the lines of each object. An empty group is left out."""
    numbered = [(number, group) for number, group in enumerate(groups, len(layers) + 1) if groups[group]]
    size = f'width="{plan.width}" height="{plan.height}"'
    lines = [
        f'<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {TILE_SIZE} '
        f'infinite="0" backgroundcolor="{background}" nextlayerid="{numbered[-1][0] + 1}" '
        f'nextobjectid="{sum(map(len, groups.values())) + 1}">',
        f' <tileset firstgid="1" source="{name}.tsx"/>',
    ]
    for number, (layer, csv) in enumerate(layers.items(), 1):
        lines += [f' <layer id="{number}" name="{layer}" {size}>', '  <data encoding="csv">', csv, "</data>",
                  " </layer>"]
    for number, group in numbered:
        lines += [f' <objectgroup id="{number}" name="{group}">', *chain(*groups[group]), " </objectgroup>"]
    write(folder / f"{name}.tmx", [*lines, "</map>"])
