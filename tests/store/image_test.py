"""Usage: image_test.py TOOL   The tool reads images that are built here from docs/formats.md alone."""
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path


def padded(data: bytes, unit: int) -> bytes:
    return data + b"\xff" * (-len(data) % unit)


def image(size: int, start: int, bank_size: int, unit: int, entries: list[tuple[int, bytes, bytes]]) -> bytes:
    generation = 7
    first = 2 * len(padded(bytes(20), unit))
    log = b""
    for kind, name, data in entries:
        head = bytes([kind, len(name)]) + len(data).to_bytes(3, "little")
        crc = zlib.crc32(struct.pack("<II", generation, first + len(log)) + head + name)
        log += padded(head + crc.to_bytes(4, "little")[:3] + name + data + struct.pack("<I", zlib.crc32(data, crc)), unit)
    header = b"dS\x01" + bytes([unit]) + struct.pack("<III", bank_size, generation, first)
    bank = 2 * padded(header + struct.pack("<I", zlib.crc32(header, start)), unit) + log
    whole = bank.ljust(size, b"\xff")
    return whole[size - start:] + whole[:size - start]


def main() -> None:
    entries = [(0xA1, b"slot", b"old"), (0xA1, b"gone", b"x"), (0xA1, b"\x1b[2J", bytes(range(250))),
               (0xA1, b"slot", b"new\0\n"), (0xA3, b"gone", b"")]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cart.sav")

        def run(*words: str) -> subprocess.CompletedProcess[bytes]:
            return subprocess.run([sys.argv[1], "store", file, *words], capture_output=True, check=False)

        for sizes in [(32768, 0, 16384, 1), (2048, 1024, 1024, 8), (1280, 1024, 512, 4)]:
            whole = image(*sizes, entries)
            file.write_bytes(whole)
            assert run().stdout == b"?[2J  250 bytes\nslot  5 bytes\n", run()
            assert run("slot").stdout == b"new\0\n" and run("\x1b[2J").stdout == bytes(range(250))
            assert run("gone").returncode == 1 and b'no record "gone"' in run("gone").stderr

            file.write_bytes(whole.replace(b"new", b"nEw").replace(b"dS", b"d?", 1))
            assert run("slot").stdout == b"old" and run("slot").stderr.startswith(b"warning:")
        file.write_bytes(b"\xff" * 4096)
        assert run().returncode == 1 and b"blank" in run().stderr
    print("store images: the tool lists and extracts their records")


main()
