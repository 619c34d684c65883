"""The colours of the game. Ramps run from dark to light."""

Color = tuple[int, int, int, int]
Ramp = tuple[Color, ...]


def rgb(code: str) -> Color:
    return int(code[0:2], 16), int(code[2:4], 16), int(code[4:6], 16), 255


def ramp(codes: str) -> Ramp:
    return tuple(rgb(code) for code in codes.split())


def fade(color: Color, alpha: int) -> Color:
    return color[0], color[1], color[2], alpha


def pick(colors: Ramp, level: float) -> Color:
    """The step of a ramp at `level`, clamped to its ends."""
    return colors[max(0, min(len(colors) - 1, int(level)))]


CLEAR: Color = (0, 0, 0, 0)
BLACK = rgb("000000")
WHITE = rgb("ffffff")
INK = rgb("16111d")

STEEL = ramp("2a2738 413f54 5d6078 8489a0 b3b9c9 e6e6ee")
FIRE = ramp("5c1a24 a82a28 e8483f f28a2e f5d33f fff6c8 ffffff")
GLOW = ramp("1c2c48 2a6c94 4ab4f5 a8f0ff")
RUST = ramp("3d2029 66302f 914435 b55f40 d98856")
WOOD = ramp("402a2a 6b4433 96643e bf8c4e e3b872")
TEAL = ramp("1a3039 224c52 2f7070 46968a 7cc2a6")
NAVY = ramp("20243f 2d3a63 3f5789 587aab 8aa8cc")
STONE = ramp("4b3c48 75605f 9c8378 b59c88 d9c0a0")
MOSS = ramp("2f3b39 43513f 5b6845 78804f")
ASPHALT = ramp("2e2b3d 363346 3b384c 413e52 4a475b")
DIRT = ramp("382e3b 443842 4b3e46 53454b 5f5053")
IRON = ramp("1c232c 283239 2e3941 344048 3e4c53")
HEX = ramp("4a1450 9c1f8c f03cd0 ff9cf0 ffffff")  # Magenta belongs to the enemies alone.
BILE = ramp("2f3b39 4c6238 748c42 a3b556 d3d98a")
PLASMA = ramp("14585c 1c9c90 48dcb8 a8f8dc f0fff8")
DUSK = ramp("1e1a30 28233e 2f2948 342e50 3d365c")
BRINE = ramp("14242c 1b3139 203a42 244048 2c4c53")
VIOLET = ramp("211b38 362a58 524080 7660aa a590d0")
SNOW = ramp("3c4866 475676 516284 5c6f92 7085a6")
ICE = ramp("34507c 5580ac 86b0d2 b8d8ea e8f4fa")
SLATE = ramp("191c29 232838 363d54 525c76 7a869c")
SILT = ramp("2a3334 323e3c 384541 3e4c46 4a5950")
FERN = ramp("1f4038 2c6044 468a4e 7cb860")
TURF = ramp("1c332f 224034 264737 2a4e3a 31583f")
SAND = ramp("4a3834 59453a 634d3e 6b5442 735b46 856b50")
CLAY = ramp("3f2c2e 4d3733 573e37 5d433a 66493d")
MESA = ramp("45262c 703c34 a05c40 c07c50 e0a870")

# Shadow, main tone and light of each row of the player sheet.
SUITS = tuple(ramp(codes) for codes in (
    "9c2638 e8483f ff8a6b", "b04e26 f28a2e ffbe66", "bd8a28 f5d33f fff29a", "569434 9bd93c d6f67e",
    "1f7054 35b36a 7ce08e", "1c7c88 2fc6b8 8af0d8", "2f6fba 4ab4f5 a0e2ff", "333ca4 4a6cf0 86a8ff",
    "5f36a8 9a5cf0 c898ff", "ac4294 f274c0 ffb2dc", "9a9cb8 e6e6ee ffffff", "6b4433 a8744a d4a470",
))
RED_TEAM, BLUE_TEAM = SUITS[0], SUITS[6]
