"""The icons of the perks. The colour of a badge tells attack, movement, survival or supply."""

import math

from .canvas import Canvas, pack
from .palette import FIRE, HEX, INK, RUST, STEEL, WHITE, WOOD, Ramp
from .parts import block, limb, stamp
from .shapes import AZURE, BONE, CRIMSON, ENAMEL, GOLD, GRAPE, LEAF, globe, hoop, lay, moved, path, plate, star
from .tokens import SKULL

RED = CRIMSON[:4]
BOOT = """
    ww....................
    wwww....ZZZZZZZY......
    .wwwww..YYYYYYYO......
    ..66wwwo.OOOOOR.......
    wwww6wwwoOOOOOR.......
    .wwwwwww6oOOwww.......
    ...66www6oOOOOR.......
    ..wwww665oOOwww.......
    ....6655oOOOOOOO......
    ........YOOOOOwwwOO...
    .......YOOOOOOOOOYYYO.
    .......YOOOOOOOOOOOOOR
    .......OOOOOOOOOOOOOOR
    .......RRRRRRRRRRRRRRR
    .......wwwww..wwwwwww6
    .......66665..66666665
"""


def badge(tones: Ramp) -> Canvas:
    out = Canvas()
    plate(out, path(1, 5, 5, 1, 27, 1, 31, 5, 31, 27, 27, 31, 5, 31, 1, 27), tones[:4])
    out.polygon(path(3, 6, 6, 3, 26, 3, 29, 6, 29, 26, 26, 29, 6, 29, 3, 26), tones[0])
    out.disc(16, 16, 11.5, (*tones[1][:3], 80))
    return out


def bullet(out: Canvas, x: float, y: float, size: float = 1, angle: float = 0) -> None:
    case, tip = path(-6, -3, 1, -3, 1, 3, -6, 3), path(1, -3, 4, -2.6, 7.5, 0, 4, 2.6, 1, 3)
    for shape, tones in ((case, GOLD), (tip, ENAMEL)):
        plate(out, moved([(px * size, py * size) for px, py in shape], x, y, angle), tones)


def heart(out: Canvas, x: float, y: float, size: float, tones: Ramp = RED) -> None:
    half = path(0, -5, 2.5, -8, 6.5, -8, 10, -4.5, 10, 0, 0, 10)
    plate(out, [(x + px * size, y + py * size) for px, py in half + [(-px, py) for px, py in half[::-1]]],
          (tones[1], tones[1], tones[2], tones[3]))
    out.rect(int(x - 7 * size), int(y - 5 * size), 2, 2, WHITE)


def burst(out: Canvas, x: float, y: float, size: float) -> None:
    plate(out, star(x, y, 8, size, size * 0.6), (FIRE[2], FIRE[3], FIRE[3], FIRE[4]))
    out.polygon(star(x, y, 8, size * 0.68, size * 0.42), FIRE[4])
    out.disc(x, y, size * 0.28, WHITE)


def roll(out: Canvas, tones: Ramp) -> None:
    """An arrow that turns clockwise."""
    shape = Canvas()
    arc = hoop(14, 16, 10, 6.4, tones[2:])
    lay(shape, {(x, y): color for (x, y), color in arc.items() if x < 15 or y < 16}, None)
    shape.polygon(path(16.5, 15, 28.5, 15, 22.5, 22), tones[3])
    out.paste(shape.outlined())


def attack() -> dict[str, Canvas]:
    icons = {name: Canvas() for name in "damage fire_rate pierce bounce twin shrapnel frost steady demolition".split()}
    burst(icons["damage"], 19, 13, 10)
    bullet(icons["damage"], 13.5, 18.5, 1.25, -math.pi / 4)
    for x, y in ((20, 9), (17, 16), (20, 23)):
        bullet(icons["fire_rate"], x, y, 0.8)
        icons["fire_rate"].rect(x - 13, y - 1, 6, 2, FIRE[3])
    for x in (10, 16):
        plate(icons["pierce"], path(x, 6, x + 3, 8, x + 3, 26, x, 24), AZURE[:4])
    plate(icons["pierce"], path(4, 14, 21, 14, 21, 10, 29, 16, 21, 22, 21, 18, 4, 18), GOLD)
    block(icons["bounce"], 7, 24, 18, 3, STEEL[3:])
    plate(icons["bounce"], path(4, 10, 7, 7, 15, 17, 20, 11, 17, 8, 27, 5, 26, 16, 23, 13, 15, 23), GOLD)
    for x in (11, 21):
        bullet(icons["twin"], x, 17, 1.35, -math.pi / 2)
    for shard in range(6):
        plate(icons["shrapnel"], moved(path(5, 0, 8, -3, 13, 0.5, 8, 2.5), 16, 16, shard * math.tau / 6 + 0.3), ENAMEL)
    burst(icons["shrapnel"], 16, 16, 5.5)
    flake = Canvas()
    for arm in range(6):
        for shape in (path(0, -1.2, 12, -1.2, 12, 1.2, 0, 1.2), path(5, 0, 9, -4.2, 10.4, -3, 7.6, 0, 10.4, 3, 9, 4.2)):
            flake.polygon(moved(shape, 16, 16, (arm + 0.5) * math.tau / 6), AZURE[3])
    flake.disc(16, 16, 3, WHITE)
    icons["frost"] = flake.outlined()
    lay(icons["steady"], hoop(16, 16, 9.5, 7, ENAMEL[2:]))
    for left, top, width, height in ((15, 4, 2, 7), (15, 21, 2, 7), (4, 15, 7, 2), (21, 15, 7, 2)):
        block(icons["steady"], left, top, width, height, GOLD[2:])
    globe(icons["steady"], 16, 16, 2.6, 2.6, GOLD[1:])
    limb(icons["demolition"], path(17, 13, 20, 9, 23, 9), 2, WOOD[4], WOOD[3])
    globe(icons["demolition"], 14, 19, 8, 8, (*STEEL[:4], WHITE))
    burst(icons["demolition"], 24, 8, 5.5)
    return icons


def movement() -> dict[str, Canvas]:
    icons = {name: Canvas() for name in "speed agility blast_roll mirror_roll ambush".split()}
    stamp(icons["speed"], BOOT, 5, 7)
    for left, y, width in ((4, 19, 6), (6, 23, 4)):
        icons["speed"].rect(left, y, width, 2, AZURE[3])
    roll(icons["agility"], GOLD)
    globe(icons["agility"], 13, 16.5, 3, 3, ENAMEL)
    roll(icons["blast_roll"], ENAMEL)
    burst(icons["blast_roll"], 13.5, 20, 8.5)
    turn = {(x, y): color for (x, y), color in hoop(13, 16, 9, 5, ENAMEL[2:]).items() if x < 13}
    lay(icons["mirror_roll"], turn | {(x, y): ENAMEL[3] for x in range(13, 19) for y in range(7, 11)})
    plate(icons["mirror_roll"], path(13, 21, 20, 21, 20, 17, 28, 23, 20, 29, 20, 25, 13, 25), GOLD)
    lay(icons["mirror_roll"], hoop(22, 9.5, 4.8, 2, HEX[2:4]))
    for shape, tones in ((path(-4, -3, 9, -3, 15, 0, 9, 3, -4, 3), ENAMEL), (path(-12, -2, -5, -2, -5, 2, -12, 2), RED),
                         (path(-6, -6, -3, -6, -3, 6, -6, 6), GOLD)):
        plate(icons["ambush"], moved(shape, 15.5, 16.5, -math.pi / 4), tones)
    icons["ambush"].polygon(star(10.5, 8.5, 4, 5, 1.3), WHITE)
    return icons


def survival() -> dict[str, Canvas]:
    icons = {name: Canvas() for name in "health armor second_wind thorns medic".split()}
    heart(icons["health"], 16, 15.5, 1.05)
    plate(icons["armor"], path(6, 7, 12, 7, 16, 4, 20, 7, 26, 7, 26, 17, 22, 24, 16, 28, 10, 24, 6, 17), ENAMEL)
    icons["armor"].polygon(path(9, 10, 13, 10, 16, 8, 16, 24, 12, 22, 9, 16), AZURE[2])
    icons["armor"].polygon(path(23, 10, 19, 10, 16, 8, 16, 24, 20, 22, 23, 16), AZURE[1])
    for side in (-1, 1):
        plate(icons["second_wind"], [(16 + side * x, y) for x, y in path(3, 16, 13, 8, 13, 15, 11, 16, 12, 19, 9, 20,
                                                                         9, 23, 3, 23)], ENAMEL)
    heart(icons["second_wind"], 16, 20, 0.65)
    lay(icons["second_wind"], {(x, y): GOLD[3 + (y < 8)] for x in range(10, 22) for y in range(5, 11)
                               if 0.55 < math.hypot((x - 15.5) / 5.6, (y - 7.5) / 2.7) < 1})
    plate(icons["thorns"], star(16, 16, 8, 13.5, 6), BONE)
    globe(icons["thorns"], 16, 16, 6, 6, CRIMSON)
    block(icons["medic"], 12, 7, 8, 3, STEEL[2:5])
    plate(icons["medic"], path(5, 11, 6, 10, 26, 10, 27, 11, 27, 25, 5, 25), ENAMEL)
    icons["medic"].rect(14, 12, 4, 10, LEAF[2])
    icons["medic"].rect(11, 15, 10, 4, LEAF[2])
    return icons


def supply() -> dict[str, Canvas]:
    icons = {name: Canvas() for name in "vampire scavenger adrenaline".split()}
    plate(icons["vampire"], path(5, 8, 11, 6, 16, 8, 21, 6, 27, 8, 25, 13, 7, 13), RED)
    for x in (8, 19):
        plate(icons["vampire"], path(x, 11, x + 5, 11, x + 2.5, 22), ENAMEL)
    plate(icons["vampire"], path(16, 17, 19.5, 23, 19, 26, 16, 28, 13, 26, 12.5, 23), RED)
    for x, y in ((18, 14), (24, 16)):
        bullet(icons["scavenger"], x, y, 1, -math.pi / 2)
    stamp(icons["scavenger"], SKULL, 5, 14)
    heart(icons["adrenaline"], 16, 16, 1, (RUST[0], *RED[1:]))
    plate(icons["adrenaline"], path(17, 4, 23, 4, 18, 13, 23, 13, 11, 29, 14, 18, 9, 18), GOLD)
    return icons


ORDER = """damage fire_rate speed health agility pierce bounce twin blast_roll mirror_roll vampire scavenger shrapnel
    armor second_wind adrenaline frost thorns medic ambush steady demolition""".split()


def sheet() -> Canvas:
    cells = {}
    for icons, tones in ((attack(), CRIMSON), (movement(), AZURE), (survival(), LEAF), (supply(), GRAPE)):
        for name, icon in icons.items():
            cells[name] = badge(tones)
            cells[name].paste(icon.silhouette((*INK[:3], 110)), 0, 1)
            cells[name].paste(icon)
    return pack([[cells[name] for name in ORDER[start:start + 8]] for start in range(0, len(ORDER), 8)])
