"""Usage: occupancy.py FAT_BINARY SPIRV TARGET...

Compares heddle inspect with the comments in LLVM's assembly, which count the
wavefronts of one of a compute unit's four SIMDs.
"""

import json
import re
import subprocess
import sys


def heddle(*arguments: str) -> str:
    return subprocess.check_output(["heddle", *arguments], text=True)


fat_binary, spirv, *targets = sys.argv[1:]
for target in targets:
    assembly = heddle("compile", spirv, "--arch", target, "-S")
    expected = dict(re.findall(r"\.amdhsa_kernel (\S+).*?; Occupancy: (\d+)", assembly, re.S))
    assert len(expected) == 4, assembly
    # A wavefront on each SIMD, but for the kernel whose shared memory counts.
    for threads in [256] if target.startswith("gfx9") else [128, 256]:
        report = heddle("inspect", "--json", fat_binary, "--arch", target, f"-block-size={threads}")
        images = json.loads(report)["modules"][0]["images"]
        for kernel in next(i for i in images if i.get("arch") == target)["kernels"]:
            if target.startswith("gfx9") or (threads == 256) == (kernel["name"] == "tiled"):
                assert kernel["waves"] == 4 * int(expected[kernel["name"]]), (target, kernel)
