"""Plays the built game under Xvfb and saves a picture of each screen and mode.

Usage: scripts/screenshots.py FOLDER [SCENE...]; the scenes are menus, deathmatch, results, teams, upgrades, coop,
ball, migration, scrapyard, hollow, vault, crusher, broodmother, warden, cleared, downed and ctf.
"""
import json
import math
import random
import signal
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path

from PIL import Image, ImageGrab

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests/e2e"))
from driving import ROOT, Screen, Window  # noqa: E402

OUT = Path(sys.argv[1] if len(sys.argv) > 1 else sys.exit(__doc__))
QUIT_BUTTON = (420, 460)
# A saved run knows a person by their public key. This pair is Alice's from RFC 7748.
SECRET_KEY = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
PUBLIC_KEY = "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
MINIMAP = (1076, 12, 1268, 140)  # A tile is four pixels wide on it.
WALL, OWN, HORDE, EXIT = (103, 90, 136), (255, 255, 255), (255, 74, 216), (92, 242, 200)
SHUT_EXIT = (166, 157, 184)
ACCENT, RED_FLAG, BLUE_FLAG = (255, 162, 62), (232, 72, 63), (74, 180, 245)

Place = tuple[int, int]
Colour = tuple[int, int, int]


@contextmanager
def game(*arguments: object, tuning: dict[str, str] | None = None,
         files: dict[str, str] | None = None) -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as folder:
        numbers = (ROOT / "assets/tuning.toml").read_text()
        for old, new in (tuning or {}).items():
            numbers = numbers.replace(old, new, 1)
        (Path(folder) / "tuning.toml").write_text(numbers)
        for name, text in (files or {}).items():
            (Path(folder) / "home" / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / "home" / name).write_text(text)
        screen = Screen()
        window = Window(screen, Path(folder) / "home", "--port", 0, "--name", "Scrapper", "--seed", 4, *arguments,
                        "+cl_hint", 0, "+sv_tuning", Path(folder) / "tuning.toml")
        try:
            yield window
        finally:
            window.discard()
            screen.discard()


def grab(window: Window) -> Image.Image:
    return ImageGrab.grab(xdisplay=window.screen.env["DISPLAY"])


def save(window: Window, name: str) -> None:
    grab(window).save(OUT / f"{name}.png", optimize=True)


def hot_spots(picture: Image.Image) -> list[tuple[int, int]]:
    """Where there are bullets, blasts and the horde's glow: nothing else in the world has this much red."""
    red = picture.getchannel("R").resize((160, 90), Image.Resampling.NEAREST).tobytes()
    places = ((index % 160 * 8, index // 160 * 8) for index, value in enumerate(red) if value > 240)
    return [(x, y) for x, y in places if 70 < y < 620 and x < 1070]


def liveliness(picture: Image.Image) -> int:
    """In how many parts of the middle of the picture something is going on; none if the player is hurt or down."""
    edge = (picture.getpixel((x, y)) for x in (3, 1276) for y in (200, 300, 400, 500))
    if all(red > green + 25 and blue > 0.7 * green for red, green, blue in edge):
        return 0
    if picture.getpixel((90, 666))[1] < 150:
        return 0
    return len({(x // 48, y // 48) for x, y in hot_spots(picture) if 200 < x})


def fight(window: Window, name: str, seconds: float, roam: str = "wasd") -> None:
    """Runs and fires toward whatever is going on, and keeps the liveliest picture."""
    chance = random.Random(1)
    best = latest = grab(window)
    window.do("mousedown", 1)
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        x, y = chance.choice(hot_spots(latest) or [(640, 360)])
        toward = "a" * (x < 360) + "d" * (x > 920) + "w" * (y < 180) + "s" * (y > 540)
        key = chance.choice(toward or roam)
        window.screen.run("xdotool", "keydown", key, "mousemove", x, y)
        for _ in range(4):
            time.sleep(0.06)
            latest = grab(window)
            best = max(best, latest, key=liveliness)
        window.screen.run("xdotool", "keyup", key)
    window.do("mouseup", 1)
    best.save(OUT / f"{name}.png", optimize=True)


def pixels_of(picture: Image.Image, colour: Colour) -> list[Place]:
    return [(index % picture.width, index // picture.width)
            for index, pixel in enumerate(picture.getdata()) if pixel == colour]


def next_tile(minimap: Image.Image, start: Place, goals: set[Place]) -> tuple[Place, int]:
    """The first step toward the nearest goal, or toward the tile closest to one, and how many steps that is away."""
    paths = {start: (start, 0)}
    queue = deque([start])
    while queue:
        x, y = tile = queue.popleft()
        if tile in goals:
            return paths[tile]
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            inside = 0 <= step[0] < minimap.width // 4 and 0 <= step[1] < minimap.height // 4
            if inside and step not in paths and minimap.getpixel((4 * step[0] + 1, 4 * step[1] + 1)) != WALL:
                paths[step] = (step if tile == start else paths[tile][0], paths[tile][1] + 1)
                queue.append(step)
    return paths[min(paths, key=lambda tile: min(abs(tile[0] - x) + abs(tile[1] - y) for x, y in goals))][0], 99


def square_of(minimap: Image.Image, colour: Colour, side: int) -> Place | None:
    """The centre of a square of one colour. The own player's is 8 pixels wide, and a boss's 10."""
    return next(((x + side // 2, y + side // 2) for x, y in pixels_of(minimap, colour)
                 if minimap.crop((x, y, x + side, y + side)).getcolors() == [(side * side, colour)]), None)


def steer(window: Window, picture: Image.Image, goal_colours: list[Colour], distance: int) -> None:
    """Walks to within `distance` tiles of a boss, or of the first colour that the minimap has, and fires at enemies."""
    minimap = picture.crop(MINIMAP)
    own, boss_place = square_of(minimap, OWN, 8), square_of(minimap, HORDE, 10)
    goals = [boss_place] if boss_place else next(filter(None, (pixels_of(minimap, each) for each in goal_colours)), [])
    keys, aim, fires = random.choice("wasd"), (640, 300), True
    if own and goals:
        x, y = own
        (column, row), steps = next_tile(minimap, (x // 4, y // 4), {(x // 4, y // 4) for x, y in goals})
        across, down = 4 * column + 2 - x, 4 * row + 2 - y
        if (steps > distance or distance == 0) and random.random() > 0.1:
            keys = "a" * (across < 0) + "d" * (across > 0) + "w" * (down < 0) + "s" * (down > 0)
        targets = [boss_place] if boss_place and math.dist(boss_place, own) < 28 else pixels_of(minimap, HORDE)
        target = min(targets, default=None, key=lambda place: math.dist(place, (x, y)))
        if target and math.dist(target, own) < 28:
            across, down = target[0] + 1 - x, target[1] + 1 - y
        elif targets:
            fires = random.random() < 0.1  # Enough to break a crate that is in the way.
        reach = 260 / max(abs(across), abs(down), 1)
        aim = (round(640 + across * reach), round(360 + down * reach))
    presses = (word for key in "wasd" for word in ("keydown" if key in keys else "keyup", key))
    window.screen.run("xdotool", *presses, "mousemove", *aim, "mousedown" if fires else "mouseup", 1)


def explore(window: Window, seconds: float, goal_colours: list[Colour], distance: int = 5) -> Iterator[Image.Image]:
    """Plays by the minimap, and yields what the screen shows."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        picture = grab(window)
        yield picture
        steer(window, picture, goal_colours, distance)
        time.sleep(0.04)


def saved_run(level: int, weapons: str, upgrades: dict[str, int], seed: int, health: int) -> dict[str, str]:
    """The files of a run at `level`. `weapons` has the person's two, and then one for each bot."""
    held, spare, *others = ({"weapon": name, "ammo": 999} for name in weapons.split())
    counts = dict.fromkeys(("kills", "downs", "shots", "hits", "damage", "revives"), 0)
    common = {"name": "", "health": 8000, "upgrades": upgrades} | counts
    members = [common | {"key": PUBLIC_KEY, "held": held, "spare": spare, "health": health}]
    members += [common | {"key": "", "held": gun} for gun in others]
    run = {"format": 1, "saved_at": 0, "seed": seed, "difficulty": "normal", "levels_finished": level, "seconds": 0,
           "kills": 0, "members": members}
    return {"player.key": f"shrapnel key 1\n{SECRET_KEY}\n", f"runs/{seed}-normal.json": json.dumps(run)}


@contextmanager
def campaign(level: int, weapons: str, upgrades: dict[str, int], seed: int = 4, health: int = 8000,
             tuning: dict[str, str] | None = None) -> Iterator[Window]:
    with game("--host", "--mode", "campaign", "+set", "sv_run", f"{seed}-normal", "--bots", len(weapons.split()) - 2,
              "+cl_aim_line", 0, files=saved_run(level, weapons, upgrades, seed, health), tuning=tuning) as window:
        yield window


def campaign_liveliness(picture: Image.Image) -> int:
    """As `liveliness`, but the horde's attacks count for more."""
    middle = picture.crop((160, 100, 1060, 620)).resize((225, 130), Image.Resampling.NEAREST)
    attacks = {(x // 10, y // 10) for x, y in pixels_of(middle, HORDE)}
    return (score := liveliness(picture)) and score + 2 * len(attacks)


def keep_best(pictures: Iterator[Image.Image], name: str, wanted: Callable[[Image.Image], bool], count: int) -> None:
    """Saves the liveliest of the first `count` pictures that are wanted."""
    best = max(islice(filter(wanted, pictures), count), key=campaign_liveliness)
    best.save(OUT / f"{name}.png", optimize=True)


def area(name: str, level: int, weapons: str, upgrades: dict[str, int], seed: int = 4) -> None:
    with campaign(level, weapons, upgrades, seed) as window:
        time.sleep(1)
        save(window, f"{name}-arrival")
        time.sleep(3)
        keep_best(explore(window, 28, [HORDE], 3), name, lambda picture: True, 400)


def shows_boss(picture: Image.Image) -> bool:
    minimap = picture.crop(MINIMAP)
    own, boss_place = square_of(minimap, OWN, 8), square_of(minimap, HORDE, 10)
    return bool(own and boss_place and abs(own[0] - boss_place[0]) < 28 and abs(own[1] - boss_place[1]) < 15)


def boss(name: str, level: int, weapons: str, upgrades: dict[str, int], goal: Colour = SHUT_EXIT) -> None:
    with campaign(level, weapons, upgrades) as window:
        keep_best(explore(window, 150, [goal], 4), name, shows_boss, 160)


STURDY = {"health": 2, "armor": 2}


def scrapyard() -> None:
    area("scrapyard", 3, "rifle shotgun flamer disc crossbow", {"health": 1, "armor": 1, "twin": 1}, 7)


def hollow() -> None:
    area("hollow", 8, "flamer crossbow disc rifle crossbow", STURDY | {"shrapnel": 1, "vampire": 2}, 7)


def vault() -> None:
    area("vault", 13, "disc hammer flak minigun flamer",
         STURDY | {"twin": 1, "frost": 1, "vampire": 3, "damage": 2, "thorns": 2})


def crusher() -> None:
    boss("crusher", 4, "minigun shotgun disc rifle crossbow", STURDY)


def broodmother() -> None:
    boss("broodmother", 9, "disc rocket flamer minigun crossbow",
         {"health": 3, "armor": 3, "twin": 1, "vampire": 2}, HORDE)


def warden() -> None:
    boss("warden", 14, "disc crossbow minigun disc crossbow",
         {"health": 4, "armor": 3, "vampire": 3, "scavenger": 3, "twin": 1, "damage": 3, "second_wind": 2}, HORDE)


def cleared() -> None:
    with campaign(3, "minigun hammer flak disc minigun", {"twin": 1, "vampire": 1, "armor": 1}, 7) as window:
        for picture in explore(window, 180, [HORDE, EXIT], 1):
            if len(pixels_of(picture.crop((228, 300, 229, 400)), ACCENT)) == 100:
                break
            if pixels_of(picture.crop(MINIMAP), EXIT):
                at_exit = picture
        at_exit.save(OUT / "exit.png", optimize=True)
        window.do("mouseup", 1, "mousemove", 720, 290)
        save(window, "upgrades")


def downed() -> None:
    with campaign(3, "pistol blade minigun flak", {"armor": 1}, health=0,
                  tuning={"revive_ms = 1800": "revive_ms = 10000"}) as window:
        next(picture for picture in explore(window, 60, [HORDE], 0) if picture.getpixel((21, 666))[0] < 100)
        save(window, "downed")
        window.do(*(word for key in "wasd" for word in ("keyup", key)), "mouseup", 1, "sleep", 0.2, "key", "e")
        save(window, "downed-watching")


def ctf() -> None:
    with game("--host", "--mode", "ctf", "--bots", 9, "+sv_bot_skill", "easy", "+cl_aim_line", 0) as window:
        window.command("team blue")
        goal = [RED_FLAG]

        def has_flag(picture: Image.Image) -> bool:
            carries = len(pixels_of(picture.crop((560, 590, 720, 610)), ACCENT)) > 150
            goal[0] = BLUE_FLAG if carries else RED_FLAG
            return carries

        keep_best(explore(window, 90, goal, 0), "ctf", has_flag, 120)


def menus() -> None:
    with game("--mode", "tdm", "--map", "frost", "--bots", 5) as window:
        time.sleep(2)  # The preview of the map is drawn in the background.
        window.do("mousemove", 60, 300, "mousemove_relative", 1, 1)
        save(window, "lobby")
        window.click(245, 659)
        save(window, "options")
        window.do("key", "Escape")
        window.click(960, 200)
        save(window, "mode")
        window.click(880, 421)
        window.command("say Red goes left, blue goes right")
        save(window, "room")
        window.command("start")
        window.do("key", "Escape")
        save(window, "menu")
        window.do("key", "Escape", "key", "F1")
        window.enter("status")
        save(window, "console")


def deathmatch() -> None:
    with game("--host", "--bots", 15, "+sv_frag_limit", 0) as window:
        fight(window, "deathmatch", 20)
        window.do("keydown", "Tab")
        save(window, "scoreboard")
        window.do("keyup", "Tab")


def results() -> None:
    with game("--host", "--map", "temple", "--bots", 7, "+sv_frag_limit", 0, "+sv_bot_skill", "easy") as window:
        for _ in range(2):
            fight(window, "deathmatch-temple", 45)
            window.command("sv_frag_limit 1")
            time.sleep(2)
            window.do("key", "2")
            save(window, "results")
            window.command("sv_frag_limit 0; start")


def teams() -> None:
    with game("--host", "--mode", "tdm", "--map", "frost", "--bots", 13, "+sv_frag_limit", 0) as window:
        window.command("team spectate; map reactor")
        window.do("sleep", 1, "click", 1, "sleep", 3)
        save(window, "spectator")
        window.command("map frost")
        window.command("team play")
        fight(window, "teams", 20, roam="aaws")


def upgrades() -> None:
    quick = {"first_budget = 8": "first_budget = 3", "health = 100": "health = 400"}
    with game("--host", "--mode", "coop", "--bots", 3, "+sv_bot_skill", "hard", tuning=quick) as window:
        for _ in range(100):
            time.sleep(0.3)
            if grab(window).getpixel((640, 524)) == ACCENT:
                break
        save(window, "wave-upgrades")


def coop() -> None:
    last_wave = {"waves = 6": "waves = 1", "first_budget = 8": "first_budget = 16", "spawn_ms = 650": "spawn_ms = 300",
                 "health = 100": "health = 1000", "first_wave = 2": "", "first_wave = 3": "", "first_wave = 4": ""}
    with game("--host", "--mode", "coop", "--bots", 2, "+sv_bot_skill", "easy", tuning=last_wave) as window:
        fight(window, "coop", 20, roam="aws")


def ball() -> None:
    with game("--host", "--mode", "ball", "--bots", 3, "+sv_bot_skill", "hard", "+cl_record", 1) as window:
        time.sleep(12)
        save(window, "ball")
        window.command("disconnect")
        window.command("demo " + window.expect(r"saved (\S+)")[1])
        window.command("demo_seek 4")
        save(window, "demo")


def migration() -> None:
    with ExitStack() as stack:
        ann = stack.enter_context(game("--host", "--bots", 3, "+name", "Ann"))
        bob = stack.enter_context(game("--connect", ann.address, "+name", "Bob"))
        bob.expect("joined Ann")
        time.sleep(1)
        save(bob, "migration-offer")
        bob.do("key", "F5")
        cyd = stack.enter_context(game("--connect", ann.address, "+name", "Cyd", "+cl_can_host", 0))
        ann.expect("is ready to take over, and 1 of 1")
        ann.do("key", "Escape")
        ann.click(*QUIT_BUTTON)
        save(ann, "migration-leave")
        ann.do("key", "Escape", "sleep", 0.3, "key", "Escape")

        for guest in (bob, cyd):
            guest.process.send_signal(signal.SIGSTOP)
        time.sleep(3)
        save(ann, "migration-waiting")
        for guest in (bob, cyd):
            guest.process.send_signal(signal.SIGCONT)
        time.sleep(6)

        ann.process.kill()
        time.sleep(2)
        save(cyd, "migration-silent")
        cyd.expect("Bob is now the host")
        time.sleep(0.6)
        save(cyd, "migration-countdown")
        cyd.command("cl_can_host 1")
        bob.expect("Cyd is ready to take over")
        bob.process.kill()
        time.sleep(4.5)
        save(cyd, "migration-asked")
        cyd.do("key", "F5")
        cyd.expect("Cyd is now the host")
        save(cyd, "migration-own-turn")

        dee = stack.enter_context(game("--connect", cyd.address, "+name", "Dee", "+cl_can_host", 0))
        dee.expect("joined Ann")
        cyd.process.kill()
        dee.expect("Trying again")
        time.sleep(0.5)
        save(dee, "reconnecting")


if __name__ == "__main__":
    OUT.mkdir(parents=True, exist_ok=True)
    for scene in (menus, deathmatch, results, teams, upgrades, coop, ball, migration, scrapyard, hollow, vault,
                  crusher, broodmother, warden, cleared, downed, ctf):
        if scene.__name__ in sys.argv[2:] or not sys.argv[2:]:
            scene()
