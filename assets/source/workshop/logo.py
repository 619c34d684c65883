"""The title logo and the window icon."""

from .canvas import Canvas, Point
from .noise import chance, cloud, roll
from .palette import CLEAR, FIRE, INK, STEEL, SUITS, pick
from .players import HEAD, colors

# Outlines on a 25x34 grid as "x,y" corners; a second outline is the letter's counter.
GLYPHS = {
    "S": ("5,0 25,0 25,8 9,8 9,13 20,13 25,18 25,29 20,34 0,34 0,26 16,26 16,21 5,21 0,16 0,5",),
    "H": ("0,0 9,0 9,13 16,13 16,0 25,0 25,34 16,34 16,21 9,21 9,34 0,34",),
    "R": ("0,0 20,0 25,5 25,16 21,20 25,25 25,34 16,34 16,27 12,23 9,23 9,34 0,34", "9,7 16,7 16,15 9,15"),
    "A": ("7,0 18,0 25,7 25,34 16,34 16,25 9,25 9,34 0,34 0,7", "11,8 14,8 16,10 16,17 9,17 9,10"),
    "P": ("0,0 20,0 25,5 25,19 20,24 9,24 9,34 0,34", "9,8 16,8 16,16 9,16"),
    "N": ("0,0 9,0 16,15 16,0 25,0 25,34 16,34 9,19 9,34 0,34",),
    "E": ("0,0 24,0 24,8 9,8 9,13 20,13 20,21 9,21 9,26 24,26 24,34 0,34",),
    "L": ("0,0 9,0 9,26 24,26 24,30 20,34 0,34",),
}
TOP = 9
CRACKS = (
    ((36, 34), (52, 28), (58, 31), (70, 22), (82, 25), (92, 18)),
    ((112, 8), (116, 17), (122, 20), (120, 27), (131, 33), (134, 44)),
    ((160, 36), (169, 29), (177, 32), (184, 21), (196, 24), (206, 17), (222, 21), (229, 16)),
    ((22, 8), (25, 13), (23, 18)), ((146, 8), (149, 13), (156, 17)), ((222, 33), (226, 38), (224, 44)),
)
# Centre, size and direction of each flying shard.
SHARDS = ((240, 20, 7, 1), (249, 9, 4, 1), (235, 7, 4, 1), (249, 31, 3, 1), (7, 14, 5, -1), (5, 29, 3, -1),
          (15, 5, 3, -1), (108, 4, 3, -1), (122, 4, 3, 1), (190, 4, 3, 1), (64, 4, 3, -1), (248, 47, 4, 1),
          (140, 52, 3, 1), (44, 52, 3, -1))


def letters() -> Canvas:
    mask = Canvas(256, 56)
    for index, letter in enumerate("SHRAPNEL"):
        parts = []
        for outline in GLYPHS[letter]:
            corners = [(int(x), int(y)) for x, y in (pair.split(",") for pair in outline.split())]
            part = Canvas(32, 34)
            part.polygon([(x + (34 - y) / 6, y) for x, y in corners], INK)
            parts.append(part)
        for x, y in parts[0].points():
            if parts[0].filled(x, y) and not any(hole.filled(x, y) for hole in parts[1:]):
                mask.put(14 + index * 28 + x, TOP + y, INK)
    return mask


def hot_metal(mask: Canvas) -> Canvas:
    """Fill a shape with banded orange and bevel its edges."""
    out = Canvas(mask.width, mask.height)
    for x, y in mask.points():
        if not mask.filled(x, y):
            continue
        depth = y - TOP + (x + y) % 2 * 2
        level = 4 if depth < 7 else 3 if depth < 26 else 2
        if not mask.filled(x, y - 1) or not mask.filled(x - 1, y):
            level += 1
        elif not mask.filled(x, y + 1) or not mask.filled(x + 1, y) or cloud(x, y * 3, 3, 8) > 0.9:
            level -= 1
        out.put(x, y, pick(FIRE, level))
    return out


def shard(out: Canvas, x: int, y: int, size: int, way: int) -> None:
    tip: Point = (x + way * size, y - size * (0.3 + 0.6 * chance(x, y)))
    heel: Point = (x - way * size, y + size * 0.6)
    out.polygon([tip, heel, (x + way * size * 0.4, y + size * 0.7)], FIRE[2])
    out.polygon([tip, heel, (x - way * size * 0.4, y - size * 0.5)], FIRE[3 + roll(2, x, y)])
    out.line(tip, (x, y), FIRE[5])


def logo() -> Canvas:
    mask = letters()
    out = Canvas(256, 56)
    for drop in (4, 3, 2, 1):
        out.paste(mask.silhouette(FIRE[0] if drop > 1 else FIRE[1]), 0, drop)
    gaps = Canvas(256, 56)
    for crack in CRACKS:
        for start, end in zip(crack, crack[1:]):
            gaps.line(start, end, INK)
    for x, y in gaps.points():
        if gaps.filled(x, y) and mask.filled(x, y):
            mask.replace(x, y, CLEAR)
            out.put(x, y, INK)
    out.paste(hot_metal(mask))
    for index in range(8):
        for x, y in ((23 + index * 28, TOP + 4), (18 + index * 28, TOP + 29)):
            if mask.filled(x, y):
                out.rect(x, y, 2, 2, FIRE[1])
                out.put(x, y, FIRE[5])
    out = out.outlined()
    for piece in SHARDS:
        shard(out, *piece)
    return out.outlined()


def icon() -> Canvas:
    out = Canvas()
    out.rect(1, 3, 30, 26, STEEL[0])
    out.rect(3, 1, 26, 30, STEEL[0])
    out.rect(2, 2, 28, 28, STEEL[0])
    blast = ((0, -15), (4, -9), (13, -13), (10, -4), (15, 1), (10, 5), (13, 13), (4, 10), (-1, 15), (-5, 9),
             (-13, 12), (-10, 3), (-15, -2), (-10, -6), (-11, -13), (-4, -10))
    for scale, color in ((1.0, FIRE[3]), (0.85, FIRE[4])):
        out.polygon([(16 + x * scale, 16 + y * scale) for x, y in blast], color)
    out.paste(Canvas.from_text(HEAD, colors(SUITS[0])), 5, 9)
    return out.outlined().scaled(2)
