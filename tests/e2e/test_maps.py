"""Maps against Tiled itself, past their limits, and on their way to guests."""
import json
import os
import re
import shutil
import subprocess
import time
import unittest
from pathlib import Path

import oversized
from driving import NO_WINDOW, PROGRAM, ROOT, GameTest, environment, wait_until
from dropping import drop
from PIL import Image, ImageChops

OWN_MAPS = sorted((ROOT / "assets/maps").glob("*.tmx"))
SANITIZED = b"__asan_init" in Path(PROGRAM).read_bytes()


def flips_map(image, more=""):
    """Each of the eight ways to turn a tile, over a floor."""
    turned = ",".join(f"{2 + (flips << 29)},0" for flips in range(8))
    return f"""<map orientation="orthogonal" width="8" height="2" tilewidth="12" tileheight="12">
        <tileset firstgid="1" name="t" tilewidth="12" tileheight="12" margin="1" spacing="2">
        <image source="{image}" {more}/></tileset>
        <layer width="8" height="2"><data encoding="csv">{",".join("1345" * 4)}</data></layer>
        <layer width="8" height="2"><data encoding="csv">{turned}</data></layer>
        <layer width="8" height="2" visible="0"><data encoding="csv">{",".join("6" * 16)}</data></layer></map>"""


class MapTest(GameTest):
    def run_tool(self, *command):
        env = environment({"QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder),
                           "XDG_RUNTIME_DIR": str(self.folder)})
        run = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=env, timeout=120)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def check(self, path):
        return json.loads(self.run_tool(PROGRAM, "--check-map", path, "--json"))

    def sheet(self, name):
        image = Image.new("RGB", (42, 28))
        image.putdata([(255, 0, 255) if at % 5 == 0 else (at % 42 * 6, at // 42 * 9, 0) for at in range(42 * 28)])
        image.save(self.folder / name)


class WithTiled(MapTest):
    def test_our_maps_load_the_same_after_tiled_saves_them_in_either_format(self):
        def check_without_paths(path):
            found = self.check(path)
            return found | {"warnings": [warning.removeprefix(str(path)) for warning in found["warnings"]]}

        shutil.copy(ROOT / "assets/maps/pit.png", self.folder / "i.png")
        sample = self.folder / "features.tmx"
        sample.write_text((ROOT / "tests/content/maps/features.tmx").read_text().replace('"i"', '"i.png"'))
        for path in [*OWN_MAPS, sample]:
            original = check_without_paths(path)
            self.assertEqual(len(original["warnings"]), 1 if path == sample else 0)  # The sample has two spawns.
            for kind, extension, *more in (("tmx", "tmx"), ("json", "tmj"), ("json", "json", "--embed-tilesets")):
                saved = self.folder / "saved" / f"{path.stem}.{extension}"
                saved.parent.mkdir(exist_ok=True)
                self.run_tool("tiled", *more, "--export-map", kind, path, saved)
                self.assertEqual(check_without_paths(saved), original, saved.name)

    def test_a_map_is_drawn_as_tmxrasterizer_draws_it(self):
        maps = [ROOT / "assets/maps/pitch.tmx"]
        for image, more in (("a.png", 'trans="ff00ff"'), ("a.bmp", ""), ("a.gif", ""), ("a.jpg", "")):
            self.sheet(image)
            maps.append(self.folder / f"{image}.tmx")
            maps[-1].write_text(flips_map(image, more))
        for path in maps:
            ours, theirs = self.folder / "ours.png", self.folder / "theirs.png"
            self.run_tool(PROGRAM, "--render-map", path, ours)
            self.run_tool("tmxrasterizer", "--no-smoothing", "--hide-layer", "spawns", "--hide-layer", "goals",
                          path, theirs)
            with Image.open(ours) as one, Image.open(theirs) as other:
                self.assertEqual(one.size, other.size)
                spread = ImageChops.difference(one.convert("RGBA"), other.convert("RGBA")).getextrema()
            self.assertLessEqual(max(high for _, high in spread), 2, path.name)  # Blending rounds differently.


class FromAnotherMachine(MapTest):
    def test_a_windows_path_in_any_letter_case_finds_the_files_beside_the_map(self):
        (self.folder / "art").mkdir()
        shutil.copy(ROOT / "assets/maps/starter.tsx", self.folder / "art")
        shutil.copy(ROOT / "assets/maps/starter.png", self.folder / "art/STARTER.PNG")
        text = (ROOT / "assets/maps/starter.tmx").read_text()
        for written in (r"Art\Starter.tsx", r"D:\My Game\ART\starter.tsx"):
            (self.folder / "m.tmx").write_text(text.replace("starter.tsx", written))
            found = self.check(self.folder / "m.tmx")
            self.assertEqual(found["hash"], self.check("starter")["hash"])
            self.assertRegex("\n".join(found["warnings"]), "art/starter.tsx is used\n.*art/STARTER.PNG is used$")


class Refusals(MapTest):
    def test_past_each_limit_a_map_is_refused_by_name_within_256_mebibytes(self):
        for name, (cause, _) in oversized.CASES.items():
            status, message, _, mebibytes = oversized.refuse(name)
            self.assertEqual(status, 1, name)
            self.assertRegex(message, f"map.tmx.*{cause}")
            if not SANITIZED:
                self.assertLess(mebibytes, 256, name)

    def test_a_pipe_or_a_broken_file_as_an_image_is_a_warning(self):
        os.mkfifo(self.folder / "pipe.png")
        (self.folder / "cut.png").write_bytes((ROOT / "assets/maps/pit.png").read_bytes()[:200])
        for image, warning in (("pipe.png", "is missing"), ("cut.png", "cut.png cannot be decoded")):
            (self.folder / "m.tmx").write_text(flips_map(image))
            self.assertIn(warning, "\n".join(self.check(self.folder / "m.tmx")["warnings"]))

    def test_a_map_with_no_tiles_passes_the_check_with_a_warning_and_is_not_hosted(self):
        path = self.folder / "void.tmx"
        path.write_text(oversized.tmx("", 9))
        self.assertIn("no tiles", self.check(path)["warnings"][0])
        server = self.server("--map", path)
        server.finish(1)
        self.assertIn("void.tmx: the map has no tiles", server.output)


class Guests(MapTest):
    def own_map(self):
        for extension in ("tmx", "tsx", "png"):
            shutil.copy(ROOT / f"assets/maps/yard.{extension}", self.folder)
        path = self.folder / "Zoë's den.tmx"
        path.write_text((self.folder / "yard.tmx").read_text().replace('type="health"', 'type="ammo"'))
        return path

    def test_a_guest_gets_the_map_and_each_edit_and_keeps_them(self):
        path = self.own_map()
        server = self.server("--map", path)
        guest = self.start(f"shrapnel://{server.address}/", "--name", "Bob", env=NO_WINDOW)
        guest.expect("got the map Zoë's den")
        wait_until(lambda: "x" in server.player("Bob"), "Bob to spawn")
        whole = path.read_text()
        path.write_text(whole[:900])
        server.command("map_reload")
        server.expect(r"den.tmx:\d+: broken XML")
        lines_before = len(guest.lines)
        path.write_text(re.sub('type="crate"', 'type="barrel"', whole))
        server.command("map_reload")
        guest.expect("got the map", lines_before)
        wait_until(lambda: "x" in server.player("Bob"), "Bob to spawn")
        self.assertEqual(guest.stop()["dropped"], 0)
        self.assertEqual(len(list((self.home / "map-cache").iterdir())), 2)

        swarm = self.start("--connect", server.address, "--swarm", 2, "--duration", 2)
        self.assertGreater(swarm.finish()["snapshots"], 0)
        self.assertNotIn("got the map", swarm.output)

    def test_a_map_dropped_on_the_hosts_window_is_played_by_a_guest_who_has_nothing(self):
        path = self.own_map()
        host = self.window("--host", "--port", 0)
        guest = self.start("--connect", host.address, "--name", "Bob", env=NO_WINDOW)
        guest.expect("joined Player's game")

        def agree():
            """The host is asked before the guest's round is ended."""
            host.do("sleep", 1)
            host.click(750, 386)

        drop(host, self.folder / "yard.png", path)
        agree()
        guest.expect("got the map Zoë's den")
        drop(host, self.folder / "yard.png")
        agree()
        host.expect("yard.png: this is not a Tiled map")
        self.assertEqual(guest.stop()["dropped"], 0)

    def test_a_server_that_takes_twice_the_timeout_to_load_a_map_drops_nobody(self):
        library = self.folder / "slow_disk.so"
        self.run_tool("cc", "-shared", "-fPIC", "-o", library, ROOT / "tests/e2e/slow_disk.c")
        server = self.server(env={"LD_PRELOAD": str(library)})
        swarm = self.start("--connect", server.address, "--swarm", 2)
        server.expect("as player 1")
        slow = self.own_map().rename(self.folder / "slow.tmx")
        server.command(f'map "{slow}"')
        time.sleep(30)
        self.assertNotIn("got the map slow", swarm.output)
        swarm.expect("got the map slow")
        report = swarm.stop()
        self.assertEqual((report["joined"], report["dropped"]), (2, 0))


if __name__ == "__main__":
    unittest.main()
