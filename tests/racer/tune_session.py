"""Usage: tune_session.py first|second PATCH COMMAND...

Tunes a ship on a running board and saves the patch. The second round starts with the first applied.
"""
import json
import sys
from pathlib import Path

from session import Session


def thrust_felt(board: Session) -> float:
    """Runs one frame, and works back from the ship's speed."""
    before = float(board.ask("get ship/feisar speed"))
    board.ask("step")
    after = float(board.ask("get ship/feisar speed"))
    drag = float(board.ask("get feisar handling.drag"))
    return (after / (1 - drag) - before) * 64


def main() -> None:
    board = Session(sys.argv[3:])
    board.ask("step 5")
    if sys.argv[1] == "first":
        assert abs(thrust_felt(board) - 1) < 0.01
        name, key, value = "feisar", "thrust", 1.25
    else:
        assert abs(thrust_felt(board) - 1.25) < 0.01
        name, key, value = "auricom", "grip", 0.875
    assert board.ask(f"set {name} handling.{key} {value}") == ""
    assert abs(thrust_felt(board) - 1.25) < 0.01
    patch = board.ask("tweaks")
    assert json.loads(patch) == {name: {"_patch": True, "handling": {key: value}}}, patch
    board.close()
    Path(sys.argv[2]).write_text(patch, encoding="utf-8")


if __name__ == "__main__":
    main()
