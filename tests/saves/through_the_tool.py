"""Usage: through_the_tool.py SAMPLE_TOOL

cbor2 opens the saves that the tool writes, the tool reads CBOR in every form, and one damaged value
is salvaged alike from each format.
"""

import json
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import cbor2

TOOL = sys.argv.pop(1)
VALUE_TAG = int.from_bytes(b"DPSV", "big")
SAMPLE = {
    "flag": True, "i8": -128, "u16": 256, "i32": -65537, "i64": -(2**63), "u64": 2**64 - 1,
    "f32": 0.5, "f64": 0.1, "fix": -1.25, "label": "Caf\u00e9", "text": "x" * 300,
    "hull": "cruiser", "roles": ["command", "escort"], "colour": "#102030", "pos": {"x": 1.5, "y": 2},
    "triple": [1, -2, 3], "reals": [65504.0, 2.0**-24, 1e300], "scores": {"b": 1, "a": -1},
    "children": [{"small": [7], "points": [{"x": 3}]}],
}  # fmt: skip
ITEM = {
    "mass": 3, "durability": 0, "spawn": {"x": 1}, "tier": 7, "bias": -8, "element": "shock",
    "resist": {"ice": -5}, "route": [[1, 2]], "needs": ["rope"], "tiles": "AQAAAA==",
    "effect": {"kind": "say", "line": "hello"}, "extra": {"a": [1, None]}, "tint": [0, 0, 0, 1],
}  # fmt: skip


def run(data: bytes, *words: str, name: str = "in.bin") -> subprocess.CompletedProcess[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        return subprocess.run([TOOL, *words, f"{folder}/{name}"], capture_output=True, check=False)


def dump(data: bytes, root: str = "sample", *words: str) -> Any:
    done = run(data, "dump", "--root", root, *words)
    assert done.returncode == 0 and not done.stderr, done.stderr
    return done.stdout if "cbor" in words else json.loads(done.stdout)


def as_json(value: Any) -> bytes:
    return json.dumps(value).encode()


def as_xml(value: Any, name: str = "value") -> str:
    if isinstance(value, dict):
        inside = "".join(as_xml(child, key) for key, child in value.items())
    elif isinstance(value, list):
        inside = "".join(as_xml(child, "item") for child in value)
    else:
        inside = escape(str(value))
    return f"<{name}>{inside}</{name}>"


def head(major: int, argument: int, width: int) -> bytes:
    """With `width` bytes of argument, or as many more as it needs."""
    while argument >> 8 * width:
        width *= 2
    return bytes([major << 5 | 23 + width.bit_length()]) + argument.to_bytes(width, "big")


def encode(value: Any, width: int) -> bytes:
    """A width of 0 gives indefinite lengths."""
    if isinstance(value, (list, dict)):
        major = 4 if isinstance(value, list) else 5
        parts = value if isinstance(value, list) else [part for pair in value.items() for part in pair]
        inside = b"".join(encode(part, width) for part in parts)
        return head(major, len(value), width) + inside if width else bytes([major << 5 | 31]) + inside + b"\xff"
    if isinstance(value, str) and width:
        return head(3, len(value.encode()), width) + value.encode()
    if isinstance(value, str):
        return b"\x7f" + encode(value[:2], 1) + encode("", 2) + encode(value[2:], 4) + b"\xff"
    if isinstance(value, int) and not isinstance(value, bool):
        return head(value < 0, ~value if value < 0 else value, width or 1)
    return bytes(cbor2.dumps(value, canonical=width < 4))


def opened(save: bytes) -> list[Any]:
    """The items before the checksum."""
    tagged = cbor2.loads(save)
    assert save.startswith(b"\xd9\xd9\xf7") and tagged.tag == VALUE_TAG
    assert tagged.value[-1] == struct.pack(">I", zlib.crc32(save[:-5]))
    return list(tagged.value[:-1])


def sealed(items: list[Any], width: int = 1) -> bytes:
    start = b"\xd9\xd9\xf7\xdaDPSV\x85" + b"".join(encode(item, width) for item in items)
    return start + b"\x44" + struct.pack(">I", zlib.crc32(start))


def by_name(value: dict[str, Any], root: str) -> bytes:
    """A save from some other version of the game, whose types are just what the value holds."""
    table: list[Any] = []

    def entry(kind: Any, members: list[Any]) -> int:
        table.append([kind, members])
        return len(table) - 1

    def part(key: str, child: Any) -> tuple[Any, Any]:
        if key in ("hull", "element", "kind") and isinstance(child, str):
            return entry(0, [child, 9]), 9
        if key == "roles":
            names = [word for bit, name in enumerate(child) for word in (name, 8 << bit)]
            return entry(1, names), sum(names[1::2])
        if key in ("scores", "resist"):
            return [None], child
        if isinstance(child, dict):
            parts = {name: part(name, each) for name, each in child.items()}
            members = [word for name, (form, _) in parts.items() for word in (name, form)]
            return entry(key, members), [each for _, each in parts.values()]
        if isinstance(child, list) and child and isinstance(child[0], dict):
            items = [part(key, each) for each in child]
            return [True], [[form, *each] for form, each in items]
        return [None] if isinstance(child, list) else None, child

    return sealed([1, 0, table, list(part(root, value))])


class Saves(unittest.TestCase):
    def refuses(self, data: bytes, cause: str, *words: str) -> None:
        done = run(data, "dump", "--root", "sample", *words)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertIn(cause, done.stderr.decode())

    def test_cbor2_opens_a_save(self) -> None:
        self.assertEqual(
            opened(dump(b'{"x": 1.5, "y": -2}', "vec", "--to", "cbor")),
            [1, 0, [["vec", ["x", None, "y", None]]], [0, [1.5, -2]]],
        )
        _, _, table, (form, fields) = opened(dump(as_json(SAMPLE), "sample", "--to", "cbor"))
        forms = dict(zip(table[form][1][::2], table[form][1][1::2]))
        values = dict(zip(forms, fields))
        self.assertEqual((forms["fix"], values["fix"]), (-17, -81920))
        self.assertEqual(table[forms["roles"]], [1, ["command", 1, "missile", 2, "escort", 4]])
        for key in ("flag", "i64", "u64", "f64", "label", "colour", "triple", "reals", "scores"):
            self.assertEqual(values[key], SAMPLE[key])

    def test_every_length_form_and_float_width(self) -> None:
        for root, value in (("sample", SAMPLE), ("item", ITEM), ("item", {})):
            expected = dump(as_json(value), root)
            save = dump(as_json(value), root, "--to", "cbor")
            forms = [save, cbor2.dumps(value), b"\xd9\xd9\xf7" + cbor2.dumps(value, canonical=True)]
            forms += [encode(value, width) for width in (0, 1, 2, 4, 8)]
            forms += [sealed(opened(save), width) for width in (1, 8)]
            for form in forms:
                self.assertEqual(dump(form, root), expected)
            for form in (save, encode(value, 0)):
                self.assertEqual(run(form, "syntax").returncode, 0)

    def test_what_is_refused_even_with_salvage(self) -> None:
        save = dump(b"{}", "sample", "--to", "cbor")
        for data, cause in (
            (sealed([2, *opened(save)[1:]]), "format version is 2"),
            (save[:-9] + b"\x01" + save[-8:], "checksum"),
            (save + b"\0", "checksum"),
            (sealed([1, 0, [], [0, []]]), "damaged"),
            (b"\xa1\x64text\x7b" + b"\xff" * 8, "cut off"),
            (b"\xa1\x65small\x9b" + b"\x7f" * 8, "cut off"),
            (b"\xbf\x64text\xff", "damaged"),
            (b"\xa1\x64text\x61\xff", "UTF-8"),
            (b"\xa1\x64text\xc0\x60", "tag 0"),
            (b"\xa0\xa0", "more after"),
            (b"\xa2\x62u8\x01\x62u8\x02", "duplicate"),
            (b"\xa1\x64text" + b"\x81" * 99 + b"\0", "deep"),
            (b'{"u8": 300, "pos": [1,', "cut off"),
        ):
            with self.subTest(cause):
                self.refuses(data, cause, "--salvage")
        self.refuses(cbor2.dumps({"f32": float("nan")}), "f32: NaN")
        self.refuses(cbor2.dumps({"text": b"bytes"}), "text: no field can hold")

    def test_a_lost_key_is_reported_without_salvage(self) -> None:
        done = run(by_name({"pos": {"z": [1], "y": 2}}, "sample"), "check", "--root", "sample")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr.decode(), r"^\S+: warning: pos\.z: unknown key.*\n$")

    def test_salvage_gives_the_same_from_each_format(self) -> None:
        cases: list[tuple[str, dict[str, Any], dict[str, Any], list[str]]] = [
            ("sample",
             {"i8": -999, "u8": -1, "percent": 101, "u16": 2.5, "f32": -1e300, "fix": 1e9, "u32": 7},
             {"i8": -128, "percent": 100, "u16": 2, "f32": -3.4028235e38, "fix": 32767.99998, "u32": 7},
             ["i8", "u8", "percent", "u16", "f32", "fix"]),
            ("sample",
             {"hull": "dinghy", "percent": {"a": 1}, "colour": "red", "lost": {"deep": [1]}, "pos": "x",
              "label": "12345678901234\u00e9", "u8": 1},
             {"label": "12345678901234", "u8": 1},
             ["hull", "percent", "colour", "lost", "pos", "label"]),
            ("sample",
             {"small": [1, 2, 3, 4, 5, 6], "triple": [9], "floats": [1, "x", 2, "y", 3]},
             {"small": [1, 2, 3, 4], "triple": [9, 0, 0], "floats": [1, 2, 3]},
             ["small", "triple", "floats[1]", "floats[3]"]),
            ("sample",
             {"roles": ["escort", "tug"], "scores": {"a": "x", "b": 2**40, "c": 3},
              "children": [{"triple": [1, "x", 3, 4]}, {"u8": 256}]},
             {"roles": ["escort"], "scores": {"a": 0, "b": 2**31 - 1, "c": 3},
              "children": [{"triple": [1, 0, 3]}, {"u8": 255}]},
             ["roles", "scores.a", "scores.b", "children[0].triple[1]", "children[0].triple",
              "children[1].u8"]),
            ("item",
             {"tier": 9, "bias": -9, "element": "mud", "durability": "x", "resist": {"ice": 200, "mud": 1},
              "tint": [0, "x"], "effect": {"kind": "heal", "amount": 70000}},
             {"tier": 7, "bias": -8, "resist": {"ice": 127}, "tint": [0, 1, 1, 0.5],
              "effect": {"kind": "heal", "amount": 65535}},
             ["tier", "bias", "element", "durability", "resist.ice", "resist.mud", "tint[1]", "tint",
              "effect.amount"]),
            ("ship", {"guns": ["gone"], "wingman": "gone", "mass": 4}, {"mass": 4}, ["guns[0]", "wingman"]),
        ]  # fmt: skip
        for root, damaged, mended, paths in cases:
            expected = dump(as_json(mended), root)
            files = {"json": as_json(damaged), "xml": as_xml(damaged).encode(),
                     "cbor": cbor2.dumps(damaged), "save": by_name(damaged, root)}  # fmt: skip
            for kind, data in files.items():
                with self.subTest(f"{kind}: {paths}"):
                    self.assertEqual(run(data, "check", "--root", root).returncode, 1)
                    self.salvages(run(data, "dump", "--salvage", "--root", root), expected, paths)

    def salvages(self, done: subprocess.CompletedProcess[bytes], expected: Any, paths: list[str]) -> None:
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout), expected)
        lines = done.stderr.decode().splitlines()
        self.assertCountEqual([line.split(": warning: ")[1].split(": ")[0] for line in lines], paths)

    def test_salvage_of_xml_words_and_repeated_elements(self) -> None:
        data = b"""<s u8="300" no="1" roles="tug|escort"><floats>1 x 2</floats><small>1 2 3 4 5 6</small>
            <triple>1</triple><triple>2</triple><reals>x</reals><reals>5</reals></s>"""
        mended = {"u8": 255, "roles": "escort", "floats": [1, 2], "small": [1, 2, 3, 4],
                  "triple": [1, 2, 0], "reals": [5]}  # fmt: skip
        self.salvages(
            run(data, "dump", "--salvage", "--root", "sample"),
            dump(as_json(mended)),
            ["u8", "no", "roles", "floats[1]", "small", "triple", "reals[0]"],
        )

    def test_references_are_found_in_the_base(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            base = Path(folder, "base.json")
            base.write_text('{"laser": {"_type": "weapon"}}')
            words = ("--against", str(base))
            save = dump(b'{"guns": ["laser"]}', "ship", "--to", "cbor", *words)
            self.assertEqual(dump(save, "ship", *words)["guns"], ["laser"])


unittest.main()
