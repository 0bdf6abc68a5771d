"""Usage: check.py LOADER SAMPLE_TOOL CORPUS

Compares what Dataport loads from each file with what Python's own parsers find in it.
"""

import base64
import json
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

RAW_KEYS = {"__value", "params", "fields", "editorsettings"}
JSON_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?")


def run(*command: str | Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, capture_output=True, timeout=60, check=False)


def is_unset(value: Any) -> bool:
    return all(map(is_unset, value.values())) if isinstance(value, dict) else not value


def as_loaded(text: str, like: Any) -> Any:
    """Text from a file, in the type of the field that took it."""
    if isinstance(like, list):
        return [text] if like and isinstance(like[0], str) else json.loads(f"[{text}]")
    return text if isinstance(like, str) else json.loads(text)


def same_json(path: str, expected: Any, loaded: Any) -> str:
    """Python's own == would take true for 1."""
    is_same = json.dumps(expected) == json.dumps(loaded)
    return "" if is_same else f"{path} is {loaded!r:.60}, not {expected!r:.60}"


def verdicts(path: str, expected: Any, loaded: Any) -> Iterator[str]:
    """One for each value in the file: empty if it was loaded right. Other fields must be unset."""
    if isinstance(expected, str):
        expected = as_loaded(expected, loaded)
    if isinstance(expected, dict) and isinstance(loaded, dict):
        for key in expected.keys() - loaded.keys():
            yield f"{path}.{key} is missing"
        for key in loaded:
            if key in RAW_KEYS:
                yield same_json(f"{path}.{key}", expected.get(key), loaded[key])
            elif key in expected or not is_unset(loaded[key]):
                yield from verdicts(f"{path}.{key}", expected.get(key), loaded[key])
    elif isinstance(expected, list) and isinstance(loaded, list) and len(expected) == len(loaded):
        for index, pair in enumerate(zip(expected, loaded)):
            yield from verdicts(f"{path}[{index}]", *pair)
    elif is_unset(loaded) if expected is None else expected == loaded:
        yield ""
    else:
        yield f"{path} is {loaded!r:.60}, not {expected!r:.60}"


def parse_json(file: Path) -> Any:
    return json.loads(file.read_bytes())


def parse_level(file: Path) -> Any:
    level = parse_json(file)
    for layer in level["layers"]:
        if layer["type"] == "tilelayer":
            cells = layer["width"] * layer["height"]
            layer["data"] = list(struct.unpack(f"<{cells}I", base64.b64decode(layer["data"])))
    return level


def parse_gltf(file: Path) -> Any:
    """With the defaults that the format's specification gives."""
    scene = parse_json(file)
    for node in scene["nodes"]:
        node.setdefault("rotation", [0, 0, 0, 1])
        node.setdefault("scale", [1, 1, 1])
    for material in scene["materials"]:
        surface = material["pbrMetallicRoughness"]
        surface.setdefault("baseColorFactor", [1, 1, 1, 1])
        surface.setdefault("metallicFactor", 1)
        surface.setdefault("roughnessFactor", 1)
    for sampler in scene["samplers"]:
        sampler.setdefault("wrapS", 10497)
    return scene


def parse_font(file: Path) -> Any:
    font: dict[str, Any] = {}
    for section in ElementTree.parse(file).getroot():
        items = [item.attrib for item in section]
        if section.tag == "pages":
            font[section.tag] = items
        else:
            font[section.tag] = {**section.attrib, **({section[0].tag: items} if items else {})}
    return font


def parse_tmx(file: Path) -> Any:
    root = ElementTree.parse(file).getroot()
    tiled: dict[str, Any] = {**root.attrib, "tilesets": [], "layers": []}
    for child in root:
        item: dict[str, Any] = dict(child.attrib)
        if child.tag == "objectgroup":
            item.update(type=child.tag, objects=[each.attrib for each in child])
        elif child.tag == "layer":
            item.update(type=child.tag, data={**child[0].attrib, "cells": child[0].text})
        tiled["tilesets" if child.tag == "tileset" else "layers"].append(item)
    return tiled


GAME_FILES: list[tuple[str, str, Callable[[Path], Any]]] = [
    ("wz2100_weapons.json", "armoury", parse_json),
    ("aseprite_deliveryman.json", "sprite_sheet", parse_json),
    ("tiled_title.json", "tiled_map", parse_json),
    ("tiled_base64.json", "tiled_level", parse_level),
    ("cube.gltf", "gltf", parse_gltf),
    ("tiled_forest.tmx", "tiled_map", parse_tmx),
    ("bmfont_nexalight32.xml", "font", parse_font),
    ("ldtk_all_features.ldtk", "ldtk_project", parse_json),
]


def check_game_file(loader: str, file: Path, root: str, expected: Any) -> Iterator[str]:
    done = run(loader, root, file)
    if done.returncode != 0:
        yield done.stderr.decode(errors="replace") or "the loader failed"
        return
    loaded = json.loads(done.stdout)
    yield from verdicts(root, expected, loaded)
    if root == "sprite_sheet" and list(loaded["frames"]) != list(expected["frames"]):
        yield "the frames are out of order"
    if root == "gltf":
        for group, key in (("nodes", "camera"), ("materials", "normalTexture"), ("samplers", "magFilter")):
            for given, held in zip(expected[group], loaded[group]):
                yield same_json(f"{group}.{key}", given.get(key), held[key])


def check_syntax(tool: str, folder: Path) -> Iterator[str]:
    for file in sorted(folder.glob("[yn]_*.json")):
        status = run(tool, "syntax", "--strict", file).returncode
        yield "" if status == file.name.startswith("n_") else f"{file.name}: status {status}"


def check_floats(loader: str, file: Path) -> Iterator[str]:
    """Numbers that JSON cannot spell are quoted. What rounds to infinity must be refused."""
    rows = [line.split()[1:] for line in file.read_text(encoding="ascii").splitlines()]
    with tempfile.NamedTemporaryFile("w", encoding="ascii") as numbers:
        for *_, text in rows:
            print(text if JSON_NUMBER.fullmatch(text) else f'"{text}"', file=numbers, flush=True)
        answers = run(loader, "--bits", numbers.name).stdout.decode().splitlines()
    for (single, double, text), answer in zip(rows, answers, strict=True):
        finite = [
            "refused" if abs(struct.unpack(form, bytes.fromhex(bits))[0]) == float("inf") else bits
            for form, bits in ((">f", single), (">d", double))
        ]
        yield "" if answer.split() == finite else f"{text:.60} gives {answer}, not {finite}"


def report(name: str, results: Iterator[str]) -> bool:
    every = list(results)
    wrong = [result for result in every if result]
    print(f"{name}: {len(every) - len(wrong)} of {len(every)} right", *wrong[:10], sep="\n  ")
    return bool(every) and not wrong


def main(loader: str, tool: str, corpus: Path) -> bool:
    passed = [
        report(name, check_game_file(loader, corpus / name, root, parse(corpus / name)))
        for name, root, parse in GAME_FILES
    ]
    passed.append(report("json-test-suite", check_syntax(tool, corpus / "json-test-suite")))
    floats = sorted(corpus.glob("floats/*.txt"))
    passed += [report(f"floats/{file.name}", check_floats(loader, file)) for file in floats]
    return bool(floats) and all(passed)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    sys.exit(not main(sys.argv[1], sys.argv[2], Path(sys.argv[3])))
