"""Holds the source to its structure: what includes what, and who writes an arena or an input."""
import re
import sys
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A module may also use whatever the modules that it names may use.
MAY_USE: dict[str, list[str]] = {
    "core": [],
    "type": ["core"],
    "manager": ["type"],
    "pool": ["type"],
    "machine": ["type", "manager"],
    "number": ["core"],
    "store": ["cbor"],
    "property": ["type", "number"],
    "live": ["manager", "store"],
    "world": ["machine", "pool", "store"],
    "serial": ["property"],
    "shapes": ["serial"],
    "json": ["serial"],
    "xml": ["serial"],
    "cbor": ["serial"],
    "csv": ["json"],
    "formats": ["cbor", "csv", "json", "xml"],
    "library": ["live", "manager", "pool", "formats"],
    "console": ["store", "library",  "machine"],
    "download": ["library"],
    "tool": ["download", "world", "console"],
}

# Public and private headers that are not named after their module.
HEADERS = {
    "core": "config port compiler hash",
    "type": "declare descriptor options build_types build_values declare_shapes build_shapes family",
    "machine": "entry snapshot",
    "property": "facts",
    "serial": "reader writer",
    "cbor": "save",
    "live": "settings",
    "library": "baked",
    "tool": "tool_stdio store_stdio  dataport",
}

FREESTANDING = {"float.h", "limits.h", "stdalign.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h"}

# Each has its reason beside it.
EXCEPTIONS = {
    ("src/core/base.h", "string.h"),  # for compilers without the built-in forms
    ("include/dataport/machine.h", "dataport/pool.h"),  # for the macro DP_MACHINES alone
}

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.*?)[>"]', re.M)


# These reach a format only through src/formats.
FORMAT_FREE = {"library", "console"}
FORMATS = set(MAY_USE["formats"]) - {"cbor"}  # saves and downloads are in it alone

FORBIDDEN = {
    r"[<>]=? DP_KIND_(?!#)|DP_KIND_\w+ [<>]": "compares kinds by order",
    r"(arena|scratch)(->|\.)(kept|staged|peak) [-+]?= ": "assigns to an arena",
    r"input(->|\.)(spilled|cursor|token_offset)( [-+]?= |\+\+)": "assigns to an input",
}
OWNERS = {"arena", "cbor_input", "input", "core"}


def reach(module: str) -> set[str]:
    return {module}.union(*(reach(used) for used in MAY_USE[module]))


def module_of(path: Path) -> str:
    if path.parts[0] == "src":
        return path.parts[1]
    return next((name for name, stems in HEADERS.items() if path.stem in stems.split()), path.stem)


def includes_of(path: Path) -> list[Path]:
    return [
        ((path.parent if bracket == '"' else Path("include")) / name).resolve().relative_to(Path.cwd().resolve())
        for bracket, name in INCLUDE.findall(path.read_text("utf-8"))
        if name not in FREESTANDING and (path.as_posix(), name) not in EXCEPTIONS
    ]


def faults_in(path: Path) -> list[str]:
    module = module_of(path)
    if module not in MAY_USE:
        return [f"{path}: {Path(__file__).name} does not know its module"]
    text = path.read_text("utf-8")
    faults = [
        f"{path}: {what}"
        for pattern, what in FORBIDDEN.items()
        if path.stem not in OWNERS and re.search(pattern, text)
    ]
    for included in includes_of(path):
        used = module_of(included)
        if not included.exists():
            faults.append(f"{path}: {included} is not part of the library")
        elif used not in reach(module) or (module in FORMAT_FREE and used in FORMATS):
            faults.append(f"{path}: {module} may not use {used} ({included})")
    return faults


def faults_among(sources: list[Path]) -> list[str]:
    """A C file and its header count as one."""
    faults = [f"two files are named {name}" for name, count in Counter(
        path.name for path in sources).items() if count > 1]
    order: TopologicalSorter[Path] = TopologicalSorter()
    for path in sources:
        own = path.with_suffix("")
        order.add(own, *({each.with_suffix("") for each in includes_of(path)} - {own}))
    try:
        order.prepare()
    except CycleError as cycle:
        faults.append("includes form a cycle: " + ", ".join(map(str, cycle.args[1])))
    return faults


def main() -> int:
    sources = sorted(Path("src").rglob("*.[ch]"))
    files = [*sources, *sorted(Path("include").rglob("*.h"))]
    faults = [fault for path in files for fault in faults_in(path)] + faults_among(sources)
    print(*faults, f"modules: {len(files)} files, {len(faults)} faults", sep="\n")
    return 0 if files and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
