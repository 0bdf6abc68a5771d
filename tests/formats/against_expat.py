"""Usage: against_expat.py SAMPLE_TOOL

The grammar, expat and the tool's `syntax` must agree on which documents are well-formed.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

from documents import BAD, GOOD, MIXED


def expat_accepts(document: bytes) -> bool:
    try:
        expat.ParserCreate().Parse(document, True)
    except (expat.ExpatError, LookupError):
        return False
    return True


def cases() -> Iterator[tuple[str, bytes, bool]]:
    for table in (GOOD, BAD):
        for topic, documents in table.items():
            for text in documents:
                yield topic, text.encode() if isinstance(text, str) else text, table is GOOD
    for at in range(len(MIXED)):
        for edited in (MIXED[:at] + MIXED[at + 1 :], MIXED[: at + 1] + MIXED[at:]):
            yield "one edit", edited, expat_accepts(edited)


def disagreement(tool: str, file: Path, is_good: bool) -> str:
    if expat_accepts(file.read_bytes()) != is_good:
        return "expat differs from the table"
    done = subprocess.run([tool, "syntax", file], capture_output=True, timeout=10, check=False)
    if done.returncode == (0 if is_good else 1):
        return ""
    return done.stderr.decode(errors="replace").strip() or f"status {done.returncode}"


def main(tool: str) -> bool:
    problems = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "document.xml")
        for topic, document, is_good in cases():
            file.write_bytes(document)
            problems.append(disagreement(tool, file, is_good))
            if problems[-1]:
                print(f"{topic}: {document!r:.100}: {problems[-1]}")
    print(f"XML: {problems.count('')} of {len(problems)} documents judged as expat does")
    return not any(problems)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(not main(sys.argv[1]))
