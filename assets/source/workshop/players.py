"""The scrap-trooper: body parts as text art, posed into eighteen frames."""

from typing import NamedTuple

from .canvas import Canvas, pack
from .palette import FIRE, GLOW, INK, STEEL, SUITS, WHITE, WOOD, Color, Ramp

HEAD = """
    ........oooooo......
    ..o...ooLLLSSLoo....
    .oao.oLwwLLLSSLMo...
    .osooLwLLMMMsSMMMo..
    .osoMLLMMMMMssMMMo..
    .osoMMMMMLLLLLLLLLo.
    .okooMMMDoooooooooo.
    .oksSoMDovVvvvvvVvo.
    .oksaoMDovewwvvewvo.
    ..okkoMDovveevveevo.
    ...ooDMMDoooosSSSoo.
    ....oDDMMMMDosksko..
    .....ooDDDDDokkkko..
    .......oooooooooo...
"""
HURT_VISOR = """
    vrvvvvvvr
    vvyyvvyyv
    vrvvvvvvr
"""
TORSO = """
    .ooo................
    oSSsoooooooooooo....
    osskoMMDDDDDDDDo....
    oaakoMMMMLLLLMMo....
    osskoDMMMMMMMMDo....
    okkkoDDMMMMMMDDo....
    .ooooobbbbbyybbo....
    .....oDDDDDDDDo.....
    ......oooooooo......
"""
ARM = """
    .oooo.
    oLLLMo
    oLMMDo
    oDDDoo
    .osSSo
    .oksso
    ..ooo.
"""
FAR_HAND = """
    .oo.
    oMDo
    osso
    okko
    .oo.
"""
BOOT = """
    .oooo..
    oDMMDo.
    oDMMDo.
    oksSSSo
    okkssso
    ooooooo
"""
BOOT_KICKED = """
    .ooooo.
    oksMMDo
    okSMDDo
    okSooo.
    okso...
    .oo....
"""
DEAD = """
    ....oooooo................
    ..oovvvvvvoo..............
    .oMovVvovvoSo.........ooo.
    oLMovvoVvvoSso.ooo....oSso
    oLMovovvovoskooMLLoo..oSko
    oSMMoooooookkoMLMMMboooSko
    oSsMMMMMMMMDoDMMMMMyDMMsko
    oMMMMoooMMMDoooooMMbDMDkko
    oDMMosSkoMDDoLLMoooooooooo
    .oDDokkkoDDooMMDsSSoDMMsSo
    ..ooDoooDoo.oDDDkssoDDDkko
    .oaskkoooo...oooooooooooo.
    ..oooo....................
"""

TUCKED = """
    .......oooooo.......
    .....ooLLLSSLoo.....
    ...ooLLwwLLSSLMoo...
    ..ooLLwLLMMsSMMMMo..
    ..oDoLLMMMMMssMMMo..
    .oooDoMMMMMMLLLLLLo.
    .oSSooMMMMDoooooooo.
    oSssoosSoMovVvvvvVvo
    osskoosaoDovewwvewvo
    oaakoDooDDovveeveevo
    osskoMDooDDooooSSooo
    osskoMLLLoooDDokkoMo
    okkkoMLMMMDoooooooMo
    .oooDDoDDDosSSoLMMo.
    .obyDDDooookssoMMDo.
    ..obbDMMMMDoooMMDo..
    ..oobDDMMooooDDDoo..
    ...ooDDDoksSSSSoo...
    .....oookkssooo.....
    .......oooooo.......
"""
KNEELING = """
    .oo..............
    oSsooooooooooooo.
    oSkoDMMMDoDMMMMDo
    okkoDDDDDoDDDDDDo
    .ooooooooooooooo.
"""
RAISED_ARM = """
    ...o.o.o.
    ..oSoSoSo
    ..oSSSSso
    ..osSSso.
    ...okko..
    ...oLMo..
    ..oLMDo..
    ..oLMDo..
    ..oLMo...
    .oLMDo...
    oLMMDo...
    oMMDo....
    oDDo.....
    .oo......
"""


class Pose(NamedTuple):
    """Pixel offsets from the standing position; a boot is (forward, lift, art)."""

    body: int = 0
    head: int = 0
    lean: int = 0
    swing: int = 0
    near: tuple[int, int, str] = (0, 0, BOOT)
    far: tuple[int, int, str] = (0, 0, BOOT)
    hurt: bool = False


POSES = (
    Pose(), Pose(body=1), Pose(body=1, head=1), Pose(head=1),
    Pose(-1, -1, 1, -2, (7, 1, BOOT), (-8, 1, BOOT_KICKED)),
    Pose(1, 0, 1, -1, (4, 0, BOOT), (-6, 1, BOOT_KICKED)),
    Pose(0, 1, 1, 0, (0, 0, BOOT), (-1, 2, BOOT)),
    Pose(-1, -1, 1, 2, (-3, 1, BOOT_KICKED), (2, 1, BOOT)),
    Pose(1, 0, 1, 1, (-1, 1, BOOT_KICKED), (-1, 0, BOOT)),
    Pose(0, 1, 1, 0, (5, 2, BOOT), (-5, 0, BOOT)),
    Pose(0, -1, -2, -2, (0, 0, BOOT), (2, 2, BOOT), hurt=True),
)


def colors(suit: Ramp) -> dict[str, Color]:
    return {
        "o": INK, "D": suit[0], "M": suit[1], "L": suit[2], "w": WHITE,
        "k": STEEL[1], "s": STEEL[3], "S": STEEL[4], "v": GLOW[0], "V": GLOW[1], "e": GLOW[3],
        "a": FIRE[3], "r": FIRE[2], "y": FIRE[4], "b": WOOD[0],
    }


def frame(suit: Ramp, pose: Pose) -> Canvas:
    key = colors(suit)
    shaded = key | {"M": key["D"], "S": key["s"], "s": STEEL[2]}
    out = Canvas()
    for left, (forward, lift, art), tones in ((16, pose.far, shaded), (10, pose.near, key)):
        out.paste(Canvas.from_text(art, tones), left + forward, 22 - lift)
    out.paste(Canvas.from_text(FAR_HAND, key), 21 - pose.swing // 2, 17 + pose.body)
    out.paste(Canvas.from_text(TORSO, key), 6, 15 + pose.body)
    out.paste(Canvas.from_text(HEAD, key), 6 + pose.lean, 3 + pose.head)
    if pose.hurt:
        out.paste(Canvas.from_text(HURT_VISOR, key), 15 + pose.lean, 10 + pose.head)
    out.paste(Canvas.from_text(ARM, key), 9 + pose.swing, 15 + pose.body)
    return out


def rolling(suit: Ramp, step: int) -> Canvas:
    out = Canvas()
    out.paste(Canvas.from_text(TUCKED, colors(suit)).turned(step + 1), 6, (7, 8, 8, 7)[step])
    return out


def downed(suit: Ramp, step: int) -> Canvas:
    key, out = colors(suit), Canvas()
    for art, left, top in ((KNEELING, 4, 23), (RAISED_ARM, 20, 7 + step * 2), (TORSO, 4, 18),
                           (HEAD, 3, 7 + step), (HURT_VISOR, 12, 14 + step), (ARM, 7, 20)):
        out.paste(Canvas.from_text(art, key), left, top)
    return out


def frames(suit: Ramp) -> list[Canvas]:
    dead = Canvas()
    dead.paste(Canvas.from_text(DEAD, colors(suit)), 3, 15)
    return [*(frame(suit, pose) for pose in POSES), dead, *(rolling(suit, i) for i in range(4)),
            *(downed(suit, i) for i in range(2))]


def sheet() -> Canvas:
    rows = [frames(suit) for suit in SUITS]
    return pack(rows + [[cell.silhouette(WHITE) for cell in rows[0]]])
