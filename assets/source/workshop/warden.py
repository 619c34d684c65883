"""The Warden, the boss of the vault: a floating armoured eye inside two rings."""

import math

from .canvas import Canvas
from .enemies import Pose
from .palette import GLOW, HEX, INK, NAVY, STEEL, WHITE, Ramp, pick
from .shapes import AZURE, ENAMEL, GOLD, METAL, Pixels, globe, hoop, lay, moved, path, plate


def ring(out: Canvas, y: int, tilt: float, tones: Ramp, pose: Pose, front: bool) -> None:
    """The near or the far half of a ring and of the lamps that ride on it."""
    wide, deep, pixels = 41, 19, Pixels()
    for step in range(361):
        angle = step / 360 * math.pi + (0 if front else math.pi)
        notch = (angle / math.tau * 18 - pose.step * 0.75 * math.copysign(1, tilt)) % 3 < 0.16
        for row, tone in enumerate((4, 3, 3, 2, 2, 1, 1)):
            (px, py), = moved([(math.cos(angle) * (wide + row / 2 - 1), math.sin(angle) * (deep + row / 2))],
                              48, y, tilt)
            pixels[int(px), int(py)] = tones[0 if notch else tone - (not front)]
    lay(out, pixels)
    for lamp in range(6):
        angle = (lamp + 0.5 + pose.step / 4 * math.copysign(1, tilt)) / 6 * math.tau
        if (math.sin(angle) > -0.01) == front:
            (px, py), = moved([(math.cos(angle) * (wide + 0.5), math.sin(angle) * (deep + 1.5))], 48, y, tilt)
            globe(out, px, py, 3.4, 3.4, METAL[:4])
            globe(out, px, py, 2, 2, HEX[2:] if pose.charge else AZURE[2:], edge=None)


def armour(u: float, v: float) -> Ramp | None:
    """Plates that fan out from the eye, parted by seams and a lit channel."""
    reach, turn = math.hypot(u - 0.16, v + 0.06), (math.atan2(v + 0.06, u - 0.16) / math.tau * 8 + 0.5) % 1
    if 0.84 < reach < 0.92:
        return GLOW[1:] if 0.2 < turn < 0.8 else NAVY[:2]
    if min(turn, 1 - turn) * reach < 0.028:
        return NAVY[:2]
    if v > 0.45 or reach > 0.92:
        return NAVY
    return STEEL[1:4] if abs(reach - 0.75) < 0.03 and abs(turn - 0.5) < 0.07 else None


def eye(out: Canvas, x: int, y: int, pose: Pose) -> None:
    lay(out, hoop(x, y, 16, 13.5, GOLD[1:]))
    out.disc(x, y, 13.4, INK)
    look, iris = x + 1.5 + (0, 0.5, 1, 0.5)[pose.step], 9.5 + pose.charge
    lid = 3 if pose.hurt else 8.5 + pose.charge * 2.5
    for px, py in ((px, py) for px in range(x - 13, x + 13) for py in range(y - 13, y + 13)):
        dx, dy = px + 0.5 - x, py + 0.5 - y
        if math.hypot(dx, dy) > 12.6:
            continue
        reach = math.hypot(px + 0.5 - look, dy)
        past = abs(dy) - lid * (1 - (dx / 15) ** 2) + (2 + dx * 0.22) * (dy < 0 and pose.charge < 2)
        ray = math.atan2(dy, px + 0.5 - look) * 2.6 % 1 < 0.4
        if past > 0:
            color = INK if past < 1.1 else STEEL[4] if past < 2.2 else STEEL[2 + (dy < 0) - (px % 4 == 0)]
        elif abs(px + 0.5 - look) < (2.4 + pose.charge) * (1 - (dy / 8) ** 2):
            color = WHITE if pose.charge else INK
        else:
            color = pick(HEX[:4], 4.4 - reach / iris * 2.8 - ray * 0.6 + pose.charge * 0.5) if reach < iris else HEX[0]
        out.put(px, py, color)
    if not pose.hurt:
        out.rect(int(look) - 5, y - 3, 2, 2, WHITE)
        out.put(int(look) + 4, y + 3, WHITE)


def draw(pose: Pose) -> Canvas:
    out, y = Canvas(96, 96), 47 + (0, -1, -2, -1)[pose.step]
    rings = ((0.42 + pose.charge * 0.08, ENAMEL), (-0.42 - pose.charge * 0.08, GOLD)) if pose.legs else ()
    for tilt, tones in rings:
        ring(out, y + 2, tilt, tones, pose, False)
    if pose.legs:
        for shrink, color in enumerate(HEX[2:] if pose.charge else AZURE[2:]):
            out.polygon(moved(path(shrink * 1.5 - 5, 0, 5 - shrink * 1.5, 0, 0, 12 + pose.step % 2 * 3 - shrink * 3),
                              48, y + 31), color)
    plate(out, moved(path(-10, 20, 10, 20, 6, 32, -6, 32), 48, y), METAL[:4])
    for angle, length in ((-0.55, 35), (0.55, 35), (0, 40), (-1.57, 34), (1.57, 34)):
        length += pose.charge
        plate(out, moved(path(-6, -20, -5, -29, 0, -length - 2, 5, -29, 6, -20), 48, y, angle), ENAMEL)
        out.polygon(moved(path(-1.2, -24, -1.2, 6 - length, 1.2, 6 - length, 1.2, -24), 48, y, angle),
                    HEX[2] if pose.charge else AZURE[1])
    globe(out, 48, y, 26, 26, ENAMEL, armour)
    for tilt, tones in rings:
        ring(out, y + 2, tilt, tones, pose, True)
    eye(out, 52, y - 2, pose)
    return out
