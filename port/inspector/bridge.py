#!/usr/bin/env python3
"""Joins a game's console to the inspector's page, and prints the address to open."""
import argparse
import shlex
import signal
import sys
from pathlib import Path

sys.dont_write_bytecode = True

from data_files import DataFiles
from lines import Line, ProgramLine, SerialLine
from server import Bridge


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="dataport-inspect", description=__doc__, usage="%(prog)s [OPTION...] (--serial DEVICE | -- COMMAND...)")
    parser.add_argument("command", nargs="*", metavar="COMMAND", help="a game or an emulator with the console on its standard streams")
    parser.add_argument("--serial", metavar="DEVICE", help="a serial port, in place of a command; it needs pyserial")
    parser.add_argument("--baud", type=int, default=115200, help="115200 by default")
    parser.add_argument("--apply", metavar="'TOOL apply'", help="the command that writes a patch into data files")
    parser.add_argument("--pack", nargs="+", action="append", default=[], metavar=("NAME", "FILE"),
                        help="a pack and its files, in order; no others are written. It may be repeated")
    parser.add_argument("--name", help="what the page calls a command's game")
    parser.add_argument("--port", type=int, default=0, help="the port on 127.0.0.1; any free one by default")
    arguments = parser.parse_args()
    if bool(arguments.command) == bool(arguments.serial):
        parser.error("give either --serial, or a command after --")
    if bool(arguments.pack) != bool(arguments.apply):
        parser.error("--pack and --apply need each other")
    if not 0 <= arguments.port <= 65535 or arguments.baud <= 0:
        parser.error("--port is from 0 to 65535, and --baud is above 0")
    for name, *files in arguments.pack:
        if not files:
            parser.error(f"--pack {name} needs the pack's files after its name")
        for file in files:
            if not Path(file).is_file():
                parser.error(f"there is no file {file}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    packs = {name: DataFiles(shlex.split(arguments.apply), [Path(file) for file in files]) for name, *files in arguments.pack}
    line: Line
    if arguments.serial:
        line = SerialLine(arguments.serial, arguments.baud)
    else:
        line = ProgramLine(arguments.command, arguments.name or Path(arguments.command[0]).name)
    for ending in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
        signal.signal(ending, lambda *_: sys.exit(0))
    with Bridge(arguments.port, line, packs) as bridge:
        try:
            line.start(bridge)
            print(f"Open {bridge.address}", flush=True)
            bridge.serve_forever()
        finally:
            line.stop()


if __name__ == "__main__":
    try:
        main()
    except (OSError, ImportError) as error:
        sys.exit(f"dataport-inspect: {error}")
