"""Showing and applying a patch to a pack's files, through the game's own tool."""
import codecs
import difflib
import hashlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path


class NotApplied(Exception):
    pass


def lines_of(path: Path) -> list[str]:
    data = path.read_bytes()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", "replace").splitlines()


class DataFiles:
    def __init__(self, apply_command: list[str], paths: list[Path]) -> None:
        self.apply_command = apply_command
        self.paths = paths

    def digest(self, patch: str) -> str:
        parts = [patch, *(hashlib.sha256(path.read_bytes()).hexdigest() for path in self.paths)]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    def run_tool(self, patch: str, paths: list[Path]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            patch_file = Path(folder) / "tweaks.json"
            patch_file.write_text(patch, encoding="utf-8")
            done = subprocess.run([*self.apply_command, patch_file, *(path.absolute() for path in paths)],
                                  stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=60)
        if done.returncode != 0:
            cause = done.stderr.replace(f"{folder}/", "").strip()
            for used, real in zip(paths, self.paths):
                cause = cause.replace(str(used.absolute()), str(real))
            raise NotApplied(cause or f"The tool ended with status {done.returncode}")

    def preview(self, patch: str) -> dict[str, str]:
        """Applies the patch to copies. The digest ties a later `apply` to what was shown."""
        digest = self.digest(patch)
        with tempfile.TemporaryDirectory() as folder:
            copies = [Path(folder) / str(number) / path.name for number, path in enumerate(self.paths)]
            for path, copy in zip(self.paths, copies):
                copy.parent.mkdir()
                shutil.copyfile(path, copy)
            self.run_tool(patch, copies)
            diff = [line for path, copy in zip(self.paths, copies)
                    for line in difflib.unified_diff(lines_of(path), lines_of(copy), str(path), str(path), n=2, lineterm="")]
        return {"diff": "\n".join(diff), "digest": digest}

    def apply(self, patch: str, digest: str) -> None:
        if digest != self.digest(patch):
            raise NotApplied("The files have changed since the diff was made. Look at it again.")
        self.run_tool(patch, self.paths)
