"""What the benchmarks share."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COMPILER = ROOT / "build/bin/heddle-clang++"
SIMULATOR = ROOT / "build/bin/heddle-sim"
FIVE_TARGETS = ["gfx906", "gfx90a", "gfx942", "gfx1030", "gfx1100"]

Command = Sequence[str | Path]

# Stock Clang with AMD's headers, which `utils/install-deps bench` installs.
HIP_COMPILER: Command = [
    "clang++-22",
    "-w",
    "-xhip",
    "--rocm-path=/usr",
    f"--rocm-device-lib-path={ROOT}/.deps/build/lib/amdgcn/bitcode",
    f"-include{HERE}/hip-prelude.h",
]
# Links the HIP runtime that the simulator runs.
HIP_LIBRARY: Command = [
    "-lamdhip64",
    "-fuse-ld=lld",
    "-Wl,--allow-shlib-undefined",
    f"-L{ROOT}/.deps/test-hip-6.3/lib",
]


def run(command: Command, **variables: str) -> str:
    """Returns what the command prints, and ends the benchmark if it fails."""
    result = subprocess.run(
        command,
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    )
    if result.returncode:
        sys.exit(f"error: this failed: {' '.join(map(str, command))}")
    return result.stdout


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
