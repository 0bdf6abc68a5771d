"""Fails if a file of the library includes what its module may not use, or a C library header."""
import re
import sys
from pathlib import Path

# A module may also use whatever the modules that it names may use.
MAY_USE: dict[str, list[str]] = {
    "core": [],
    "type": ["core"],
    "manager": ["type"],
    "pool": ["type"],
    "machine": ["type", "manager"],
    "number": ["core"],
    "property": ["type", "number"],
    "json": ["core"],
    "xml": ["core"],
    "serial": ["property", "json", "xml"],
    "library": ["manager", "pool", "property", "serial"],
    "console": ["library", "machine"],
    "tool": ["console"],
}

# Public and private headers that are not named after their module.
HEADERS = {
    "core": "config port compiler hash",
    "type": "declare descriptor options build_types build_values family",
    "machine": "entry",
    "serial": "reader writer",
    "library": "baked",
    "tool": "tool_stdio dataport",
}

FREESTANDING = {"float.h", "limits.h", "stdalign.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h"}

# Each has its reason beside it.
EXCEPTIONS = {
    ("src/core/base.h", "string.h"),  # for compilers without the built-in forms
    ("include/dataport/machine.h", "dataport/pool.h"),  # for the macro DP_MACHINES alone
}

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.*?)[>"]', re.M)


def reach(module: str) -> set[str]:
    return {module}.union(*(reach(used) for used in MAY_USE[module]))


def module_of(path: Path) -> str:
    if path.parts[0] == "src":
        return path.parts[1]
    return next((name for name, stems in HEADERS.items() if path.stem in stems.split()), path.stem)


def faults_in(path: Path) -> list[str]:
    module = module_of(path)
    if module not in MAY_USE:
        return [f"{path}: {Path(__file__).name} does not know its module"]
    faults = []
    for bracket, name in INCLUDE.findall(path.read_text("utf-8")):
        if name in FREESTANDING or (path.as_posix(), name) in EXCEPTIONS:
            continue
        folder = path.parent if bracket == '"' else Path("include")
        included = (folder / name).resolve().relative_to(Path.cwd().resolve())
        if not included.exists():
            faults.append(f"{path}: {name} is not part of the library")
        elif module_of(included) not in reach(module):
            faults.append(f"{path}: {module} may not use {module_of(included)} ({name})")
    return faults


def main() -> int:
    files = sorted([*Path("src").rglob("*.[ch]"), *Path("include").rglob("*.h")])
    faults = [fault for path in files for fault in faults_in(path)]
    print(*faults, f"modules: {len(files)} files, {len(faults)} faults", sep="\n")
    return 0 if files and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
