"""Usage: write_page.py BOARD...   Rewrites the figures in docs/performance.md, and its chart."""
import re
import subprocess
import sys
from pathlib import Path
from typing import Iterable, Sequence

import chart
from figures import Figures, read_table
from targets import all_targets

PAGE = Path("docs/performance.md")
PACKAGES = (
    "gcc-arm-none-eabi qemu-system-arm libabsl-dev libhts-dev uthash-dev libsimdjson-dev "
    "rapidjson-dev libcjson-dev libjsmn-dev librapidxml-dev libpugixml-dev librttr-dev"
).split()
BOARD_CASES = {
    "Attach": "attach hit",
    "Attach, miss": "attach miss",
    "Attach by literal": "attach literal, the registered one",
    "Lookup": "lookup",
    "Detach": "detach",
}


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    listed = subprocess.check_output(["dpkg-query", "-W", "-f", "${Package} ${source:Upstream-Version}\n", *PACKAGES], text=True)
    versions = ", ".join(re.sub(r"\+.*", "", line) for line in listed.splitlines())
    gcc = subprocess.check_output(["gcc", "-dumpfullversion"], text=True).strip()
    return f"Host: {processor[1] if processor else 'unknown'}, GCC {gcc}. Debian packages: {versions}.\n"


def targets(host: Figures, m3: Figures) -> str:
    return table(
        ["Case", "Measured", "Target", ""],
        ([t.case, f"{number(t.measured)} {t.unit}", f"{t.relation} {t.goal:g}", "met" if t.is_met() else "**missed**"] for t in all_targets(host, m3)),
    )


def boards(all_boards: Sequence[Figures]) -> str:
    rows = []
    for board in all_boards:
        unit = next(row.unit for row in board.rows if row.case.startswith("attach hit"))
        costs = [board.of(f"{case}, 196 dataports", unit)["dataport"] for case in BOARD_CASES.values()]
        rows.append([board.target, unit, *(f"{cost:.0f}" for cost in costs)])
    return table(["Board", "Unit", *BOARD_CASES], rows)


def every_case(figures: Figures) -> str:
    rows = []
    for case, unit in dict.fromkeys((row.case, row.unit) for row in figures.rows):
        results = figures.of(case, unit)
        own = results.pop("dataport", None)
        others = ", ".join(f"{name} {number(value)}" for name, value in results.items())
        rows.append([case, unit, "" if own is None else number(own), others])
    return table(["Case", "Unit", "Dataport", "Beside it"], rows)


def sizes() -> str:
    rows = read_table(Path("build/size.tsv"))
    return table(["Profile", "Target", "Flash", "RAM", "Stack"], (list(row.values()) for row in rows))


def main() -> None:
    host, m3 = Figures("host"), Figures("cortex-m3")
    sections = {
        "machine": machine(),
        "targets": targets(host, m3),
        "boards": boards([Figures(board) for board in sorted(sys.argv[1:])]),
        "size": sizes(),
        "host": every_case(host),
        "cortex-m3": every_case(m3),
    }
    page = PAGE.read_text(encoding="utf-8")
    for name, body in sections.items():
        start, end = f"<!-- {name} -->\n", f"<!-- /{name} -->"
        page = page[: page.index(start)] + start + body + page[page.index(end) :]
    PAGE.write_text(page, encoding="utf-8")
    PAGE.with_suffix(".svg").write_text(
        chart.draw({
            "Attach by run-time name, 196 dataports, host (ns)": host.of("attach hit, 196 dataports", "ns"),
            "Indented JSON into structs, host (ns a byte)": host.of("read indented JSON, a byte", "ns"),
            "Extra memory for that (KB)": {n: v / 1000 for n, v in host.of("extra memory for indented JSON", "bytes").items()},
            "Indented JSON into structs, Cortex-M3 (instructions a byte)": m3.of("read indented JSON, a byte", "instructions"),
            "XML into structs, host (ns a byte)": host.of("read XML, a byte", "ns"),
            "Writing indented JSON, host (ns a ship)": host.of("write indented JSON, a ship", "ns"),
        }),
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
