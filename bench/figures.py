"""The figures that `make bench` and `make size` leave in build/."""
import csv
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    case: str
    implementation: str
    unit: str
    value: float


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_rows(path: Path) -> list[Row]:
    return [
        Row(row["case"], row["implementation"], row["unit"], float(row["value"]))
        for row in read_table(path)
    ]


class Figures:
    """One target's results."""

    def __init__(self, target: str) -> None:
        self.target = target
        self.rows = read_rows(Path("build") / target / "bench.tsv")

    def of(self, case: str, unit: str) -> dict[str, float]:
        """Each implementation's figure."""
        return {r.implementation: r.value for r in self.rows if (r.case, r.unit) == (case, unit)}

    def speedup(self, case: str, unit: str, peer: str = "") -> float:
        """How many times as fast as the peer, or as the fastest peer, Dataport is."""
        figures = self.of(case, unit)
        others = [value for name, value in figures.items() if not name.startswith("dataport")]
        return (figures[peer] if peer else min(others)) / figures["dataport"]
