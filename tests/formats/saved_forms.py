"""Usage: saved_forms.py SAMPLE_TOOL

One sample, saved in the ways that editors and people save it, gives the clean result or a located
message that names the cause.
"""

import itertools
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

CLEAN = {
    "flag": True, "i16": -1200, "f32": 0.5, "fix": 1.25, "label": "Caf\u00e9", "text": "a\nb",
    "hull": "cruiser", "roles": ["command", "escort"], "pos": {"x": 1.5, "y": -2}, "small": [7],
}  # fmt: skip

JSON_MEMBERS = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in CLEAN.items()]
XML_MEMBERS = [
    "<flag>true</flag>", "<i16>-1200</i16>", "<f32>0.5</f32>", "<fix>1.25</fix>",
    "<label>Caf\u00e9</label>", "<text>a\nb</text>", "<hull>cruiser</hull>",
    "<roles>command|escort</roles>", '<pos x="1.5" y="-2"/>', "<small>7</small>",
]  # fmt: skip

# What is replaced, by what, and a part of the message; without one the result must be clean.
Edit = tuple[str, str, str]
BOTH: list[Edit] = [
    ("true", "TRUE", ""), ("true", "1", ""), ("cruiser", "Cruiser", ""), ("hull", "HULL", ""),
    ("command", "COMMAND", ""), ("-1200", "-1200.00", ""), ("-1200", "-1.2E+3", ""),
    ("0.5", "5e-1", ""), ("0.5", "0.50000000000000000000001", ""), ("1.25", "125E-2", ""),
    ("-1200", "-1200.5", "whole"), ("-1200", "-120000", "range"), ("0.5", "NaN", "NaN"),
    ("0.5", "1e39", "1e39"), ("cruiser", "cruiser.", 'did you mean "cruiser"'),
    ("hull", "hul", 'did you mean "hull"'), ("Caf", "\u00e9" * 7, "at most 15"),
]  # fmt: skip
JSON_EDITS: list[Edit] = [
    ("-1200", '"-1200"', ""), ("0.5", '".5"', ""), ("[7]", "7", ""), ("[7]", "[7,]", ""),
    ("\u00e9", "\\u00E9", ""), ('["command", "escort"]', '"escort, command"', ""),
    ("true,", "true, // on\n/* off */", ""), ("-1200", '"-1,200"', "-1,200"),
    ("0.5", '"0,5"', "0,5"), ("0.5", '"50%"', "50%"), ("-1200", '"\u22121200"', "number"),
    ("\u00e9", "\\u0000", "NUL"),
]  # fmt: skip
XML_EDITS: list[Edit] = [
    ("-1200", "\n  -1200\n", ""), ("0.5", ".5", ""), ("0.5", "+0.5", ""), ("|", ", ", ""),
    ("\u00e9", "&#233;", ""), ("cruiser", "<![CDATA[cruiser]]>", ""), (">7<", "><li>7</li><", ""),
    ("-1200", "-12<!-- hundred -->00", ""), ("-1200", "-1,200", "-1,200"), ("0.5", "0,5", "0,5"),
    ("\u00e9", "&eacute;", "eacute"), ("-1200", "", "i16"),
]  # fmt: skip


def document(is_xml: bool, order: int = 1, encoding: str = "") -> str:
    if not is_xml:
        return "{\n  " + ",\n  ".join(JSON_MEMBERS[::order]) + "\n}\n"
    declaration = f'<?xml version="1.0" encoding="{encoding}"?>\n' if encoding else ""
    return declaration + "<sample>\n  " + "\n  ".join(XML_MEMBERS[::order]) + "\n</sample>\n"


def forms(is_xml: bool) -> Iterator[tuple[bytes, str]]:
    encodings = [("utf-8", "", ""), ("utf-8", "\ufeff", "UTF-8"), ("utf-16-le", "\ufeff", "UTF-16"),
                 ("utf-16-be", "\ufeff", "")] + [("latin-1", "", "ISO-8859-1")] * is_xml  # fmt: skip
    for (codec, mark, declared), line_end, order in itertools.product(
        encodings, ("\n", "\r\n", "\r"), (1, -1)
    ):
        yield (mark + document(is_xml, order, declared)).replace("\n", line_end).encode(codec), ""
    for old, new, cause in BOTH + (XML_EDITS if is_xml else JSON_EDITS):
        assert old in document(is_xml), old
        yield document(is_xml).replace(old, new).encode(), cause
    yield document(is_xml).encode("cp1252"), "UTF-8"
    yield document(is_xml).encode()[:-12], "error"


def is_right(tool: str, file: Path, cause: str) -> bool:
    command = [tool, "dump", "--root", "sample", str(file)]
    done = subprocess.run(command, capture_output=True, timeout=10, check=False)
    message = done.stderr.decode(errors="replace")
    if cause:
        located = re.match(r".+:\d+:\d+(: error: .*)", message)
        right = done.returncode == 1 and located is not None and cause in located[1]
    else:
        right = done.returncode == 0 and {**json.loads(done.stdout), **CLEAN} == json.loads(done.stdout)
    if not right:
        print(f"{file.read_bytes()!r}\n  expected {cause or 'the clean result'}: {message}")
    return right


def main(tool: str) -> bool:
    results = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sample")
        for content, cause in itertools.chain(forms(False), forms(True)):
            file.write_bytes(content)
            results.append(is_right(tool, file, cause))
    print(f"saved forms: {sum(results)} of {len(results)} right")
    return all(results)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(not main(sys.argv[1]))
