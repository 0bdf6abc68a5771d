"""Usage: check_moves.py LOADER TABLE. Compares each cell with what Python's csv module finds."""
import csv
import json
import subprocess
import sys
from pathlib import Path


def value_of(header: str, cell: str) -> str | int | None:
    if header == "identifier":
        return cell
    return None if header == "accuracy" and not cell else int(cell or 0)


def main(loader: str, table: Path) -> bool:
    loaded = json.loads(subprocess.check_output([loader], input=table.read_bytes(), timeout=60))
    with table.open(encoding="utf-8", newline="") as text:
        rows = [{header: value_of(header, cell) for header, cell in row.items()} for row in csv.DictReader(text)]
    right = sum(row == move for row, move in zip(rows, loaded, strict=True))
    print(f"{table.name}: {right} of {len(rows)} rows right")
    return bool(0 < right == len(rows))


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1], Path(sys.argv[2])))
