"""A map's layout as text: a dot is open, S is a spawn, THINGS stand on open cells, the rest is solid."""

from collections.abc import Iterator, Sequence

from .canvas import CELL, SIDES, Canvas

Cell = tuple[int, int]

# Character: (type, name) of an object in the `things` layer.
THINGS = {
    "!": ("barrel", ""), "%": ("crate", ""), "D": ("door", ""), "+": ("health", ""), "=": ("ammo", ""),
    "1": ("weapon", "smg"), "2": ("weapon", "shotgun"), "3": ("weapon", "launcher"), "4": ("weapon", "blade"),
    "5": ("weapon", "rail"), "<": ("flag", "red"), ">": ("flag", "blue"),
}


def half_turn(rows: Sequence[str], before: str = "", after: str = "") -> tuple[str, ...]:
    """The rows turned half a circle, swapping `before` for `after` and each weapon for its counterpart."""
    swaps = str.maketrans("135" + before, "24." + after)
    return tuple(row[::-1].translate(swaps) for row in reversed(rows))


class Plan:
    def __init__(self, rows: Sequence[str]) -> None:
        self.things = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)
                       if char in THINGS}
        self.rows = ["".join("." if char in THINGS else char for char in row) for row in rows]
        self.width = len(rows[0])
        self.height = len(rows)
        self._check()
        self._check_things()

    def at(self, x: int, y: int) -> str:
        """The character of a cell, or a space outside the map."""
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else " "

    def solid(self, x: int, y: int) -> bool:
        return self.at(x, y) not in ".S"

    def cells(self, kinds: str = "") -> Iterator[Cell]:
        """The cells holding any of `kinds`, or all cells, in reading order."""
        return ((x, y) for y in range(self.height) for x in range(self.width)
                if not kinds or self.at(x, y) in kinds)

    def blocks(self, kind: str) -> Iterator[tuple[int, int, int, int]]:
        """Each rectangle of `kind` as (x, y, width, height)."""
        for x, y in self.cells(kind):
            if kind not in (self.at(x - 1, y), self.at(x, y - 1)):
                width = height = 1
                while self.at(x + width, y) == kind:
                    width += 1
                while self.at(x, y + height) == kind:
                    height += 1
                yield x, y, width, height

    def layer(self) -> Canvas:
        return Canvas(self.width * CELL, self.height * CELL)

    def _check(self) -> None:
        if any(len(row) != self.width for row in self.rows):
            raise ValueError("rows differ in length")
        unreached = set(self.cells(".S")) - {cell for cell, char in self.things.items() if char in "!%"}
        for x, y in unreached:
            if x in (0, self.width - 1) or y in (0, self.height - 1):
                raise ValueError(f"the border is open at {x},{y}")
            if not any(all((x + i, y + j) in unreached for i in (0, dx) for j in (0, dy))
                       for dx in (-1, 1) for dy in (-1, 1)):
                raise ValueError(f"the lane at {x},{y} is one cell wide")
        frontier = [unreached.pop()]
        while frontier:
            x, y = frontier.pop()
            found = unreached & {(x + dx, y + dy) for dx, dy in SIDES}
            unreached -= found
            frontier.extend(found)
        if unreached:
            raise ValueError("the open cells are not connected")

    def _check_things(self) -> None:
        spawns = list(self.cells("S"))
        for (x, y), char in self.things.items():
            if any(max(abs(x - sx), abs(y - sy)) <= 2 for sx, sy in spawns):
                raise ValueError(f"the thing at {x},{y} is within two cells of a spawn")
            if char == "D" and not any(self.things.get((x + dx, y + dy)) == "D" and self.solid(x - dx, y - dy)
                                       for dx, dy in SIDES):
                raise ValueError(f"the door at {x},{y} is not one of a pair across a gap")
