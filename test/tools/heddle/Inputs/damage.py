"""Usage: damage.py FILE.spv COUNT

Checks that `heddle compile` gives an error for COUNT damaged copies of a file.
"""

import random
import subprocess
import sys
from pathlib import Path


def damaged(sound: bytes, generator: random.Random) -> bytes:
    at = generator.randrange(len(sound))
    kind = generator.randrange(4)
    if kind == 0:
        return sound[:at]
    if kind == 1:
        return sound[: at & ~3]
    flipped = sound[at] ^ 1 << generator.randrange(8)
    return sound[:at] + bytes([flipped]) + sound[at + 1 :]


def main(path: str, count: str) -> None:
    sound = Path(path).read_bytes()
    for seed in range(int(count)):
        result = subprocess.run(
            ["heddle", "compile", "-", "--arch", "gfx1100", "-o", "-"],
            input=damaged(sound, random.Random(seed)),
            capture_output=True,
            timeout=60,
            check=False,
        )
        is_clear = result.stderr.startswith(b"heddle: error: ")
        if result.returncode != 1 or result.stdout or not is_clear:
            sys.exit(f"seed {seed}: status {result.returncode}, {result.stderr!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
