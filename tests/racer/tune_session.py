"""Usage: tune_session.py PATCH COMMAND...   Tunes a ship on a running board and saves the patch."""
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
    board = Session(sys.argv[2:])
    board.ask("step 5")
    assert abs(thrust_felt(board) - 1) < 0.01
    assert board.ask("set feisar handling.thrust 1.25") == ""
    assert abs(thrust_felt(board) - 1.25) < 0.01
    patch = board.ask("tweaks")
    assert json.loads(patch) == {"feisar": {"_patch": True, "handling": {"thrust": 1.25}}}, patch
    board.close()
    Path(sys.argv[1]).write_text(patch, encoding="utf-8")


if __name__ == "__main__":
    main()
