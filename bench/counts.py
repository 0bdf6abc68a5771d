"""Usage: counts.py check|record MEASURED.tsv RECORDED.tsv

Compares Dataport's instruction counts with the recorded ones, or records them.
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


def check(measured: dict[Case, float], recorded: dict[Case, float]) -> bool:
    failed = 0
    for case, before in recorded.items():
        now = measured.get(case)
        if now is None or now > before * ALLOWED_GROWTH:
            failed += 1
            print(f"{case[0]} ({case[1]}): {before} {case[2]} recorded, {now} now")
    print(f"counts: {len(recorded) - failed} passed, {failed} failed")
    return bool(recorded) and failed == 0


def main() -> int:
    action, measured, recorded = sys.argv[1], read_counts(Path(sys.argv[2])), Path(sys.argv[3])
    if action == "record":
        record(measured, recorded)
        return 0
    return 0 if check(measured, read_counts(recorded)) else 1


if __name__ == "__main__":
    sys.exit(main())
