"""Usage: counts.py check|record FOLDER...

Compares Dataport's instruction counts in each build folder with the recorded ones, or records them.
"""
import sys
from pathlib import Path

from figures import read_rows

ALLOWED_GROWTH = 1.05
Case = tuple[str, str, str]


def read_counts(path: Path) -> dict[Case, float]:
    return {
        (row.case, row.implementation, row.unit): row.value
        for row in read_rows(path)
        if row.implementation.startswith("dataport") and row.unit == "instructions"
    }


def record(measured: dict[Case, float], path: Path) -> None:
    rows = ["\t".join([*case, f"{value:.2f}"]) for case, value in measured.items()]
    path.write_text("\n".join(["case\timplementation\tunit\tvalue", *rows, ""]), encoding="utf-8")


def check(folder: str, measured: dict[Case, float], recorded: dict[Case, float]) -> bool:
    failed = 0
    for case, before in recorded.items():
        now = measured.get(case)
        if now is None or now > before * ALLOWED_GROWTH:
            failed += 1
            print(f"{folder}: {case[0]} ({case[1]}): {before} {case[2]} recorded, {now} now")
    print(f"counts, {folder}: {len(recorded) - failed} passed, {failed} failed")
    return bool(recorded) and failed == 0


def main() -> int:
    action, *folders = sys.argv[1:]
    is_good = True
    for folder in folders:
        measured, recorded = read_counts(Path("build", folder, "bench.tsv")), Path(f"bench/recorded/{folder}.tsv")
        if action == "record":
            record(measured, recorded)
        else:
            is_good &= check(folder, measured, read_counts(recorded))
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
