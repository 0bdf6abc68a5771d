"""The figures that `make bench` and `make size` leave in build/."""
import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

BOARDS = {"cortex-m0": "M0", "cortex-m3": "M3", "rv32": "RV32", "mips-be": "MIPS", "gba": "GBA"}
PLACES = {**BOARDS, "host": "host"}
COUNT = "instructions"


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


@cache
def rows_of(target: str, build: str) -> list[Row]:
    """A target's own build has the plain folder."""
    is_own = build == ("fast" if target == "host" else "small")
    return read_rows(Path("build", target if is_own else f"{target}-{build}", "bench.tsv"))


def usual_unit(target: str) -> str:
    return {"host": "ns", "gba": "cycles"}.get(target, COUNT)


def results(target: str, build: str, case: str, unit: str = "") -> dict[str, float]:
    """Each implementation's figure."""
    wanted = (case, unit or usual_unit(target))
    return {row.implementation: row.value for row in rows_of(target, build) if (row.case, row.unit) == wanted}


def ours(target: str, build: str, case: str, unit: str = "") -> float:
    return results(target, build, case, unit)["dataport"]


def peers(target: str, case: str, unit: str = "") -> dict[str, float]:
    """Each peer's figure, in the build that suits it better."""
    best: dict[str, float] = {}
    for build in ("small", "fast"):
        for name, value in results(target, build, case, unit).items():
            if not name.startswith("dataport"):
                best[name] = min(value, best.get(name, value))
    return best


@cache
def sizes() -> dict[tuple[str, str], dict[str, str]]:
    """By profile and target, where the fast build's target ends in -fast."""
    return {(row["profile"], row["target"]): row for row in read_table(Path("build/size.tsv"))}
