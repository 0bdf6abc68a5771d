"""Usage: suspending.py RACER IMAGE

Suspends the race at random frames and resumes it in new runs. IMAGE is left holding one, for a board.
"""
import os
import random
import subprocess
import sys
from pathlib import Path

RACER, IMAGE = sys.argv[1], Path(sys.argv[2]).resolve()


def run(**settings: object) -> list[str]:
    environment = os.environ | {name: str(value) for name, value in settings.items()}
    return subprocess.run([RACER], env=environment, stdin=subprocess.DEVNULL, capture_output=True,
                          check=True, text=True).stdout.splitlines()


unbroken = run()
last_frame = max(int(line.split()[-1]) for line in unbroken[:-1])
best_times = [f"the best time of {line.split()[0]} is {line.split()[-1]} frames" for line in unbroken[:-1]]
chance = random.Random(17)
IMAGE.unlink(missing_ok=True)

# The first frames and those round the download, and then chains of runs that each go on from the last.
for stops in [[0, 1, 239, 240, 241, last_frame - 1]] + [
        sorted(chance.sample(range(last_frame), 6)) for _ in range(4)]:
    resumed: list[str] = []
    for frame in stops:
        lines = run(RACER_SAVE=IMAGE, RACER_SUSPEND_AT=frame)
        assert lines[:-1] == resumed and lines[-1].startswith("suspended"), (stops, lines)
        resumed = [f"resumed on frame {frame}"]
    lines = run(RACER_SAVE=IMAGE)
    assert lines == resumed + best_times + unbroken, (stops, lines)

IMAGE.write_bytes(chance.randbytes(8192))
assert run(RACER_SAVE=IMAGE) == best_times + unbroken
run(RACER_SAVE=IMAGE, RACER_SUSPEND_AT=chance.randrange(300, last_frame))
print(f"racer saves: suspended 30 times, and always the same {unbroken[-1]}")
