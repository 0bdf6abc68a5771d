"""Usage: measure.py TARGET CROSS BUILD PROFILE PAINTED

Prints a profile's row of size.tsv, and lists its symbols and its deepest calls in PROFILE.txt.
PAINTED is the stack that a run used, which the call graph's figure must cover.
"""
import sys
from pathlib import Path

from stack import deepest_path, output_of, stack_of

# What paint.c's own frame adds to a run.
PAINTING_FRAME = 8


def main() -> int:
    target, cross, build, profile, painted = sys.argv[1:]
    program = Path(build, "bench/size", f"{profile}.elf")
    text, data, bss = map(int, output_of(f"{cross}size", program).splitlines()[1].split()[:3])
    sections = dict(line.split()[:2] for line in output_of(f"{cross}size", "-A", program).splitlines() if line)
    ram = data + bss - int(sections[".stack"])

    image = program.with_suffix(".bin")
    output_of(f"{cross}objcopy", "-O", "binary", program, image)
    path = deepest_path(cross, program, image.read_bytes(), Path(build, "obj"), "profile_run")
    stack = stack_of(path)
    used = int(painted) - PAINTING_FRAME

    program.with_suffix(".txt").write_text(
        f"Stack: {stack} at worst, {used} in a run\n"
        + "".join(f"{function.frame:8} {function.name}\n" for function in path)
        + "\nSymbols:\n"
        + output_of(f"{cross}nm", "--size-sort", "--reverse-sort", "--radix=d", program)
    )
    if not 0 < used <= stack:
        print(f"{profile}: a run used {used} bytes of stack; the call graph allows {stack}", file=sys.stderr)
        return 1
    print(profile, target, text + data, ram, stack, sep="\t")
    return 0


if __name__ == "__main__":
    sys.exit(main())
