"""Usage: bridge_test.py RACER_TUNE RACER_TOOL

The bridge's guards, its files, its game and its serial side. Every bridge here is the test's own.
"""
import binascii
import contextlib
import http.client
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import tty
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

GAME, TOOL = sys.argv[1:3]
PATCH = '{"qirex": {"_patch": true, "handling": {"thrust": 1.5}}}'


class Client:
    def __init__(self, process: "subprocess.Popen[str]", stack: contextlib.ExitStack) -> None:
        assert process.stdout
        address = urlsplit(process.stdout.readline().split()[1])
        self.process, self.stack, self.host, self.token = process, stack, address.netloc, address.path.split("/")[1]

    def open(self, path: str, body: bytes | None = None, **headers: str) -> http.client.HTTPResponse:
        connection = self.stack.enter_context(contextlib.closing(http.client.HTTPConnection(self.host, timeout=20)))
        connection.request("GET" if body is None else "POST", path, body, {key.replace("_", "-"): text for key, text in headers.items()})
        return self.stack.enter_context(connection.getresponse())

    def call(self, name: str, body: bytes | None = None, **headers: str) -> http.client.HTTPResponse:
        return self.open(f"/{self.token}/{name}", body, **headers)

    def post(self, name: str, **request: str) -> http.client.HTTPResponse:
        return self.call(name, json.dumps(request).encode())

    def events(self) -> Iterator[dict[str, Any]]:
        return (json.loads(line[6:]) for line in self.call("events") if line.strip())

    def connect(self) -> tuple[str, Iterator[dict[str, Any]]]:
        for _ in range(200):
            events = self.events()
            first = next(events)
            if "ticket" in first:
                return first["ticket"], events
            time.sleep(0.05)
        raise AssertionError("the line never opened")


def read_until(events: Iterator[dict[str, Any]], end: str) -> str:
    text = ""
    while end not in text:
        text += next(events)["bytes"]
    return text


class BridgeTest(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = self.enterContext(contextlib.ExitStack())
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.ships = Path(shutil.copy("examples/racer/data/ships.json", self.folder))
        self.ships.write_text('{"qirex": {"_type": "ship_class", "title": "Q",\n"handling": {"thrust": 1.1}}}\n')

    def start(self, *words: str) -> Client:
        process = self.stack.enter_context(subprocess.Popen(
            [sys.executable, "port/inspector/bridge.py", "--apply", f"{TOOL} apply", "--pack", "base", str(self.ships), *words],
            stdout=subprocess.PIPE, text=True))
        self.stack.callback(process.terminate)
        return Client(process, self.stack)

    def test_it_refuses_what_is_not_its_page(self) -> None:
        bridge = self.start("--", GAME)
        self.assertTrue(bridge.host.startswith("127.0.0.1:"))
        self.assertEqual(bridge.call("bridge", Origin=f"http://{bridge.host}").status, 200)
        for name, body in ("bridge", None), ("events", None), ("start", b""), ("preview", b"{}"):
            for path in f"/{name}", f"//{name}", f"/{bridge.token[:-1]}/{name}", f"/{bridge.token}x/{name}":
                self.assertEqual(bridge.open(path, body).status, 403, path)
            for host in "game.invalid", f"{bridge.host}.game.invalid", "127.0.0.1":
                self.assertEqual(bridge.call(name, body, Host=host).status, 403, host)
            for origin in "http://game.invalid", "null", f"https://{bridge.host}", "http://127.0.0.1:1":
                self.assertEqual(bridge.call(name, body, Origin=origin).status, 403, origin)
        for name in "../bridge.py", "%2e%2e/bridge.py", "server.py", "jsconfig.json", str(self.ships):
            self.assertEqual(bridge.call(name).status, 404, name)
        self.assertEqual(bridge.call("preview", b"", Content_Length=str((1 << 20) + 1)).status, 413)
        self.assertEqual(bridge.call("preview", b"", Content_Length="-1").status, 411)
        self.assertEqual(bridge.call("start", b" " * (1 << 20)).status, 200)
        for body in b"{", b"[]", b"\xff", b"[" * 100000:
            self.assertEqual(bridge.call("preview", body).status, 400)

    def test_it_writes_only_its_files_and_only_what_was_shown(self) -> None:
        bridge = self.start("--", GAME)
        other = Path(shutil.copy(self.ships, self.folder / "other.json"))
        before = self.ships.read_text()
        self.assertEqual(bridge.post("apply", pack=str(other), patch=PATCH).status, 403)
        self.assertEqual(bridge.post("apply", pack="base", patch=PATCH, file=str(other)).status, 400)
        self.assertEqual(bridge.post("apply", pack="base", patch=PATCH).status, 409)
        self.assertIn(b"out of range", bridge.post("preview", pack="base", patch=PATCH.replace("1.5", "9")).read())
        shown = json.load(bridge.post("preview", pack="base", patch=PATCH))
        self.assertIn('+"handling": {"thrust": 1.5}}}', shown["diff"])
        self.assertEqual(self.ships.read_text(), before)
        self.ships.write_text(before + "\n")
        self.assertEqual(bridge.post("apply", pack="base", patch=PATCH, digest=shown["digest"]).status, 409)
        self.ships.write_text(before)
        self.assertEqual(bridge.post("apply", pack="base", patch=PATCH, digest=shown["digest"]).status, 200)
        self.assertEqual((self.ships.read_text(), other.read_text()), (before.replace("1.1", "1.5"), before))

    def test_a_second_page_takes_the_line(self) -> None:
        bridge = self.start("--", GAME)
        old_ticket, old_events = bridge.connect()
        ticket, events = bridge.connect()
        self.assertIn("Another tab", next(old_events)["closed"])
        self.assertEqual(bridge.call(f"send?{old_ticket}", b"quit\n").status, 404)
        bridge.call(f"send?{ticket}", b"get feisar title\n")
        self.assertEqual(read_until(events, "\n"), '"Feisar"\n')

    def test_it_ends_its_game_and_the_games_children(self) -> None:
        for ending in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            # The pipe reads as ended only when no process of the game holds it.
            pipe = self.folder / f"pipe{ending}"
            os.mkfifo(pipe)
            bridge = self.start("--", "sh", "-c", 'exec 3>"$0"; sleep 60 & echo up >&3; wait', str(pipe))
            with pipe.open() as game:
                self.assertEqual(game.readline(), "up\n")
                started = time.monotonic()
                bridge.process.send_signal(ending)
                self.assertEqual((game.read(), bridge.process.wait()), ("", 0))
                self.assertLess(time.monotonic() - started, 50, "the game ended only by itself")

    def test_a_serial_port_comes_back_after_it_was_pulled(self) -> None:
        device = self.folder / "port"
        bridge = self.start("--serial", str(device))
        self.assertIn("closed", next(bridge.events()))
        for _ in range(2):
            board_end, port_end = os.openpty()
            tty.setraw(port_end)
            device.unlink(missing_ok=True)
            device.symlink_to(os.ttyname(port_end))
            with subprocess.Popen([GAME], stdin=board_end, stdout=board_end) as game:
                os.close(board_end)
                try:
                    ticket, events = bridge.connect()
                    line = b"get feisar title"
                    bridge.call(f"send?{ticket}", b"@ 7 %d %s\n" % (binascii.crc_hqx(line, 0xffff), line))
                    self.assertIn('@7 "Feisar"\n@7=0 1 ', read_until(events, "@7=0 1 "))
                finally:
                    device.unlink()
                    game.kill()
            os.close(port_end)
            self.assertIn("is not there", next(event for event in events if "closed" in event)["closed"])


unittest.main(argv=sys.argv[:1])
