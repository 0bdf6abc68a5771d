"""Usage: doc_examples.py ARCHIVE FOLDER PAGE.md...

Compiles and runs each ```c block that has a main, and compares what it prints with the ```output
block that follows it, if one does.
"""
import re
import subprocess
import sys
from pathlib import Path

EXAMPLE = re.compile(r"```c\n((?:(?!```).)*?\bmain\(.*?)```(?:[^`]*```output\n(.*?)```)?", re.S)
STRICT = ["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror"]


def check(code: str, expected: str, archive: str, program: Path) -> bool:
    source = program.with_suffix(".c")
    source.write_text(code, encoding="utf-8")
    adapter, words = (["port/host/tool.c"], ["schema"]) if "dp_tool_main" in code else ([], [])
    if subprocess.run(["gcc", *STRICT, "-Iinclude", source, *adapter, archive, "-o", program]).returncode:
        return False
    done = subprocess.run([program, *words], stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          timeout=20)
    if done.returncode != 0 or (expected and done.stdout != expected):
        print(f"{source}: exit {done.returncode}, and it printed:\n{done.stdout}{done.stderr}")
        return False
    return True


def main() -> int:
    archive, folder, *pages = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    results = [
        check(code, expected, archive, Path(folder) / f"{Path(page).stem}-{number}")
        for page in pages
        for number, (code, expected) in enumerate(EXAMPLE.findall(Path(page).read_text("utf-8")))
    ]
    print(f"docs: {sum(results)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
