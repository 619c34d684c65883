"""The client part runs alone, and holds no server, database or thread. Usage: check_client_only.py PROGRAM NM"""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM, NM = sys.argv[1:]
FORBIDDEN = r"shrapnel::server::|sqlite3_|std::j?thread\b|pthread_create|SDL_CreateThread|boost::"


class ClientOnly(unittest.TestCase):
    def test_it_has_no_symbol_of_a_server_a_database_or_a_thread(self):
        symbols = subprocess.check_output([NM, "--demangle", PROGRAM], text=True)
        self.assertIn("shrapnel::app::PlayerConnection::connect", symbols)
        self.assertEqual([line for line in symbols.splitlines() if re.search(FORBIDDEN, line)], [])

    def test_it_draws_frames_and_says_that_it_cannot_host(self):
        demo = Path(__file__).parent / "format1/coop.demo"
        with tempfile.TemporaryDirectory() as home:
            output = subprocess.check_output([PROGRAM, home, demo], text=True,
                                             env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"})
        self.assertIn("host: this program can only join a server", output)
        self.assertIn("drew 10 frames", output)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
