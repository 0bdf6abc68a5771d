"""Usage: live_files.py BUILD RACER   Edits a copy of the racer's files while it runs."""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from session import Session


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def saving_a_file_changes_the_race(game: Session, folder: Path) -> None:
    edit(folder / "data/ships.json", '"thrust": 1.0,', '"thrust": 2.5,')
    assert game.ask("step") == ""
    assert game.ask("get feisar handling.thrust") == "2.5"


def saving_the_table_changes_the_race(game: Session, folder: Path) -> None:
    edit(folder / "data/handling.csv", "0.13,0.6", "0.13,0.75")
    assert game.ask("step") == ""
    assert game.ask("get auricom handling.grip") == "0.75"


def a_typo_is_shown_and_the_old_values_stay(game: Session, folder: Path) -> None:
    edit(folder / "data/ships.json", '"thrust": 2.5,', '"thrsut": 3,')
    before = float(game.ask("get ship/feisar distance"))
    shown = game.ask("step")
    assert shown.startswith("data/ships.json:6:") and "thrust" in shown, shown
    assert game.ask("get feisar handling.thrust") == "2.5"
    assert float(game.ask("get ship/feisar distance")) > before
    edit(folder / "data/ships.json", '"thrsut": 3,', '"thrust": 1.0,')
    assert game.ask("step") == ""


def a_reloaded_machine_keeps_flying(game: Session, folder: Path) -> None:
    edit(folder / "data/pilot.json", '"cruise"', '"glide"')
    before = float(game.ask("get ship/qirex speed"))
    assert game.ask("step 10") == ""
    assert float(game.ask("get ship/qirex speed")) > before


def a_download_joins_by_its_file_name(game: Session, folder: Path) -> None:
    game.ask("step 240")
    shutil.copy(folder / "downloads/piranha.json", folder / "downloads/assegai.json")
    game.ask("step")
    assert "ship/piranha" in game.ask("list ship/") and "ship/assegai" in game.ask("list ship/")


def a_racing_download_cannot_be_unmounted(game: Session, folder: Path) -> None:
    (folder / "downloads/assegai.json").unlink()
    assert "assegai" in game.ask("step")
    assert game.ask("get assegai title") == '"Piranha"'


def main() -> None:
    build, racer = Path(sys.argv[1]), Path(sys.argv[2])
    parsed, baked = (
        subprocess.check_output([build / name], stdin=subprocess.DEVNULL, timeout=60)
        for name in ("racer", "racer-shipping")
    )
    assert parsed == baked and b"Piranha" in parsed

    steps = [
        saving_a_file_changes_the_race,
        saving_the_table_changes_the_race,
        a_typo_is_shown_and_the_old_values_stay,
        a_reloaded_machine_keeps_flying,
        a_download_joins_by_its_file_name,
        a_racing_download_cannot_be_unmounted,
    ]
    with tempfile.TemporaryDirectory() as folder:
        for part in ("data", "downloads"):
            shutil.copytree(racer / part, Path(folder) / part)
        game = Session(["timeout", "60", str(build / "racer-tune")], {**os.environ, "RACER_FOLDER": folder})
        game.ask("step")
        for step in steps:
            step(game, Path(folder))
        game.close()
    print(f"racer: {len(steps) + 1} passed, 0 failed")


if __name__ == "__main__":
    main()
