"""Usage: slow_line.py COMMAND...

Runs a game behind a line of 115,200 baud: ten bits a byte, each way at once.
"""
import os
import subprocess
import sys
import threading
import time

SECONDS_A_BYTE = 10 / 115200
CHUNK = 32


def carry(source: int, target: int) -> None:
    free_at = 0.0
    while data := os.read(source, 65536):
        free_at = max(free_at, time.monotonic())
        for start in range(0, len(data), CHUNK):
            piece = data[start:start + CHUNK]
            free_at += len(piece) * SECONDS_A_BYTE
            time.sleep(max(0, free_at - time.monotonic()))
            os.write(target, piece)


with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
    assert game.stdin and game.stdout
    threading.Thread(target=carry, args=(0, game.stdin.fileno()), daemon=True).start()
    carry(game.stdout.fileno(), 1)
