"""Plays the built game under Xvfb and saves a picture of each screen and mode.

Usage: scripts/screenshots.py FOLDER [SCENE...]; the scenes are menus, deathmatch, teams, upgrades, coop, ball and
migration.
"""
import random
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests/e2e"))
from driving import ROOT, Screen, Window  # noqa: E402

OUT = Path(sys.argv[1] if len(sys.argv) > 1 else sys.exit(__doc__))
QUIT_BUTTON = (420, 470)


@contextmanager
def game(*arguments: object, tuning: dict[str, str] | None = None) -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as folder:
        numbers = (ROOT / "assets/tuning.toml").read_text()
        for old, new in (tuning or {}).items():
            numbers = numbers.replace(old, new, 1)
        (Path(folder) / "tuning.toml").write_text(numbers)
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
    red, green, _ = picture.getpixel((3, 400))
    if red > green + 25 or picture.getpixel((90, 666))[1] < 150:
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


def menus() -> None:
    with game("--mode", "tdm", "--map", "frost", "--bots", 5) as window:
        time.sleep(2)  # The preview of the map is drawn in the background.
        save(window, "lobby")
        window.click(230, 654)
        save(window, "options")
        window.do("key", "Escape")
        window.click(880, 451)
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
        window.command("sv_frag_limit 1")
        save(window, "results")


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
            if grab(window).getpixel((640, 550)) == (255, 162, 62):
                break
        save(window, "upgrades")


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
    for scene in (menus, deathmatch, teams, upgrades, coop, ball, migration):
        if scene.__name__ in sys.argv[2:] or not sys.argv[2:]:
            scene()
