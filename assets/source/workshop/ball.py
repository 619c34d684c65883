"""The sprites of the ball game: the ball, a goal post, a kick and confetti."""

import math

from .canvas import Canvas
from .palette import BLACK, STEEL, WHITE, Ramp, fade
from .parts import sprite

FRAMES = 6
# The centres of the ball's patches as (turns round its axle, radians from its equator). Each is repeated half a
# turn later, so the loop is half a turn long.
PATCHES = ((0, 0), (0.25, 0), (0.125, 0.86), (0.375, -0.86))


def rolling(frame: int, radius: float = 6.1) -> Canvas:
    """By default 14 pixels across with its outline."""
    patches = []
    for turns, tilt in PATCHES:
        for half in (0, 0.5):
            angle = (turns + half + frame / FRAMES / 2) * math.tau
            patches.append((math.sin(angle) * math.cos(tilt), math.sin(tilt), math.cos(angle) * math.cos(tilt)))
    out = Canvas()
    for x, y in out.points():
        u, v = (x - 15.5) / radius, (y - 15.5) / radius
        if u * u + v * v <= 1:
            w = math.sqrt(1 - u * u - v * v)
            lit = -0.4 * u - 0.62 * v + 0.67 * w
            if any(u * px + v * py + w * pz > 0.943 for px, py, pz in patches):
                out.put(x, y, STEEL[1] if lit > 0.3 else STEEL[0])
            else:
                out.put(x, y, WHITE if lit > 0.25 else STEEL[5] if lit > -0.15 else STEEL[4])
    return out.outlined()


def shadow() -> Canvas:
    out = Canvas()
    for radius in (7, 5.6, 4):
        out.oval(16, 16, radius, radius * 0.5, fade(BLACK, 45))
    return out


def post() -> Canvas:
    """An open pipe, so that it does not pass for a second ball."""
    return sprite("""
        ..6w65..
        .ww6554.
        6w422443
        w6211353
        65213353
        55435542
        .445542.
        ..3322..
    """)


def kick(frame: int) -> Canvas:
    """A ring that widens, thins, breaks into arcs and fades."""
    radius, width, whole, alpha = ((6, 2.2, 1, 255), (10, 1.7, 1, 230), (13, 1.2, 0.75, 165), (15, 1, 0.45, 95))[frame]
    out = Canvas()
    for x, y in out.points():
        between = abs((math.atan2(y - 15.5, x - 15.5) / math.tau * 6 + 0.5) % 1 * 2 - 1)
        if radius - width < math.hypot(x - 15.5, y - 15.5) <= radius and between <= whole:
            out.put(x, y, fade(WHITE, alpha))
    return out


def confetti(tones: Ramp, frame: int) -> Canvas:
    """Face on, then edge on."""
    out = Canvas()
    out.paste(Canvas.from_text((".ccc .bbb bbb. aaa.", "...c ..cb .ba. aa..")[frame], dict(zip("abc", tones))), 14, 14)
    return out
