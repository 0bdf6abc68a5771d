"""Typing at the racer's console."""
import subprocess
from typing import Mapping, Optional, Sequence


class Session:
    """Each reply is fenced by an unknown command, whose error line marks where it ends."""

    def __init__(self, command: Sequence[str], environment: Optional[Mapping[str, str]] = None):
        self.game = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )

    def ask(self, command: str) -> str:
        assert self.game.stdin and self.game.stdout
        self.game.stdin.write(f"{command}\nfence\n".encode())
        self.game.stdin.flush()
        reply: list[str] = []
        for raw in self.game.stdout:
            line = raw.decode().rstrip("\r\n")
            if line.startswith("error:") and "fence" in line:
                return "\n".join(reply)
            if not line.startswith("> "):
                reply.append(line)
        raise AssertionError(f"the game ended during {command!r}: {reply}")

    def close(self) -> None:
        self.game.communicate(b"quit\n", timeout=20)
        assert self.game.returncode == 0
