"""The sheets of the campaign's enemies and bosses: the order of their rows."""

from collections.abc import Callable

from . import broodmother, crusher, fungus, scrap, security, warden
from .canvas import CELL, Canvas, pack
from .enemies import Pose, frames, wreck
from .noise import cloud
from .palette import GLOW, INK, RUST, STEEL, WHITE
from .shapes import AZURE, BONE, CRIMSON, ENAMEL, FLESH, GOLD, GRAPE, LEAF


def torn(body: Canvas) -> Canvas:
    """With its top blown off and holes burnt through it."""
    out = Canvas(body.width, body.height)
    for x, y in out.points():
        burn = cloud(x, y / 1.5, 7, 3)
        if body.filled(x, y) and y > 20 + cloud(x, 0, 5, 1) * 22:
            out.put(x, y, INK if burn > 0.74 else RUST[1] if burn > 0.7 else body.get(x, y))
    return out


def machine(draw: Callable[[Pose], Canvas], ground: int) -> list[Canvas]:
    dim = {tones[i]: tones[max(0, i - 2)] for tones in (GOLD, ENAMEL, LEAF, CRIMSON, GRAPE) for i in range(5)}
    body = draw(Pose(legs=False)).recolored(dim | dict.fromkeys(GLOW + AZURE, STEEL[1]))
    return [*living(draw, ground), wreck(torn(body) if body.width > CELL else body, ground)]


def creature(draw: Callable[[Pose], Canvas], ground: int) -> list[Canvas]:
    return [*living(draw, ground), fungus.splat(draw(Pose(legs=False)), ground)]


def living(draw: Callable[[Pose], Canvas], ground: int) -> list[Canvas]:
    *cells, hurt, _ = frames(draw, ground)
    pale = {tones[i]: tones[i + 1] for tones in (GOLD, ENAMEL, FLESH, BONE, GRAPE) for i in range(4)}
    return [*cells, hurt.recolored(pale)]


def with_silhouettes(rows: list[list[Canvas]]) -> Canvas:
    return pack(rows + [[cell.silhouette(WHITE) for cell in row] for row in rows])


def sheet() -> Canvas:
    return with_silhouettes([
        machine(scrap.brute, 26), machine(scrap.mortar, 25),
        creature(fungus.mite, 20), creature(fungus.splitter, 25), creature(fungus.nest, 26),
        *(machine(draw, 25) for draw in (security.turret, security.phantom, security.mender, security.lancer)),
    ])


def bosses() -> Canvas:
    return with_silhouettes([machine(crusher.draw, 76), creature(broodmother.draw, 72), machine(warden.draw, 74)])
