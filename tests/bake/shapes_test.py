"""Usage: shapes_test.py SHAPES_TOOL   Every shape, through the features that only the tool has."""
import itertools
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import jsonschema

TOOL = str(Path(sys.argv[1]).resolve())
SOURCE = Path(__file__).resolve().parent / "data" / "shapes.json"
CASE_KEYS = {"edge", "text"}
REFUSED: list[dict[str, Any]] = [
    {"spell": {"kind": "heal", "line": "a"}}, {"spell": {"kind": 9}}, {"sort": "scroll", "edge": 1},
    {"wear": 101}, {"grip": [1, 2, 3]}, {"tier": 8}, {"bias": -9}, {"size": 0}, {"school": 3},
    {"resist": {"water": 1}}, {"resist": [1]}, {"hands": {"neither": [1, 1]}}, {"cell": True},
    {"costs": [["a", 1, 1]]}, {"sound": 5}, {"heights": "AQ?A"}, {"heights": [301]},
    {"decals": [{"depth": 1}]},
]


class Shapes(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output(self, *words: str | Path) -> bytes:
        done = subprocess.run([TOOL, *words], capture_output=True, timeout=120, check=False)
        self.assertEqual((done.returncode, done.stderr.decode()), (0, ""))
        return done.stdout

    def save(self, name: str, content: Any) -> Path:
        file = self.folder / name
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return file

    def dump(self, *words: str | Path) -> dict[str, Any]:
        return {each.pop("_name"): each for each in json.loads(self.output("dump", *words))}

    def each_change(self) -> tuple[Path, Path]:
        """A pack and a patch that change each field from each of its values to each other one."""
        base, patch = {}, {}
        for (old, before), (new, after) in itertools.permutations(self.dump(SOURCE).items(), 2):
            for key in sorted(after.keys() - CASE_KEYS - {"_type"}):
                keys = {key} | (CASE_KEYS if key == "sort" else set())
                name = f"{key} from {old} to {new}"
                base[name] = {each: before[each] for each in before if each in keys | {"_type"}}
                patch[name] = {"_patch": True} | {each: after[each] for each in after if each in keys}
        return self.save("base.json", base), self.save("patch.json", patch)

    def test_each_format_gives_the_pack_back(self) -> None:
        for form in ("json", "xml", "csv"):
            again = self.save(f"again.{form}", self.output("dump", "--to", form, SOURCE))
            self.assertEqual(self.dump(again), self.dump(SOURCE), form)

    def test_apply_writes_each_change_into_each_format(self) -> None:
        base, patch = self.each_change()
        expected = self.dump(base, patch)
        files = [self.save(f"whole.{form}", self.output("dump", "--to", form, base))
                 for form in ("json", "xml", "csv")]
        for file in [*files, base]:
            with self.subTest(file.name):
                self.output("apply", patch, file)
                applied = self.dump(file)
                for name, value in expected.items():
                    self.assertEqual(applied[name], value, name)

    def test_a_download_holds_each_shape_and_each_change(self) -> None:
        self.assertEqual(self.dump(self.save("all", self.output("pack", SOURCE))), self.dump(SOURCE))
        base, patch = self.each_change()
        download = self.save("changes", self.output("pack", "--against", base, patch))
        mounted = self.dump("--against", base, download)
        for name, value in self.dump(base, patch).items():
            self.assertEqual(mounted[name], value, name)

    def test_the_schema_takes_what_the_reader_takes(self) -> None:
        schema = json.loads(self.output("schema"))
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(schema)
        validator.validate(json.loads(SOURCE.read_bytes()))
        validator.validate({"a": {"_type": "gear", "decals": [{"is": "glow", "new": 1}]}})
        jsonschema.validate(self.dump(SOURCE), json.loads(self.output("schema", "--strict")))
        for fields in REFUSED:
            pack = {"a": {"_type": "gear"} | fields}
            self.assertFalse(validator.is_valid(pack), fields)
            done = subprocess.run([TOOL, "check", self.save("bad.json", pack)],
                                  capture_output=True, timeout=120, check=False)
            self.assertEqual(done.returncode, 1, fields)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
