"""Runs each self-checking CUDA program on every device.

A program passes if it exits with 0 and prints PASS last. It may hold:

    // FLAGS: -std=c++20       more options for heddle-clang++
    // OPTIMIZE: -O0 -O3       the levels to build it at; the default is -O3
    // OUTPUT: text            FileCheck patterns for what it prints

`--param devices=cpu,gfx942` picks the devices. `amd`, `nvidia` and `opencl` are
this machine's own; `intel` and `pocl` are OpenCL runtimes for its CPU; `ptxas`
only assembles the program's PTX.
"""

import re

import lit.formats
import lit.TestRunner

# The image that a device runs, where that is not its own name.
ARCHS = {
    "amd": "native",
    "cpu": None,
    "intel": "spirv64",
    "nvidia": None,
    "opencl": None,
    "pocl": None,
    "ptxas": None,
}
# Their compilers are slow, so these get each program at one level only.
OPENCL_RUNTIMES = ["intel", "pocl"]


def directive(text, name):
    found = re.search(rf"^// {name}:(.*)$", text, re.MULTILINE)
    return found.group(1).strip() if found else None


class ProgramTest(lit.formats.ShTest):
    def __init__(self, devices, jit=True):
        super().__init__()
        self.devices = devices
        self.jit = jit

    def runners(self, device):
        if device in OPENCL_RUNTIMES:
            return [f"%{{{device}}} "]
        if device in ["cpu", "nvidia", "opencl"]:
            return [f"env HEDDLE_DEVICE={device} "]
        runner = "" if device == "amd" else f"heddle-sim {device} "
        modes = ["", "HEDDLE_FORCE_JIT=1 "] if self.jit else [""]
        return [f"env HEDDLE_DEVICE=amd {mode}{runner}" for mode in modes]

    def checks(self, device, text):
        if device == "ptxas":
            yield "heddle compile %t.images/0.portable.spv --arch sm_80 -o %t.ptx"
            yield "%{nvidia}/bin/ptxas -O0 -arch=sm_80 %t.ptx -o %t.cubin"
            return
        if device == "intel":
            yield "%{spirv-val} %t.images/0.spirv64.bin"
        verdict = ["tail -n 1 %t.out | grep -x PASS"]
        if "// OUTPUT" in text:
            verdict.append("FileCheck %s --check-prefix=OUTPUT < %t.out")
        for runner in self.runners(device):
            if device == "pocl":
                # It lacks warps and more, and must then say so.
                run = " && ".join([f"{runner}%t > %t.out 2> %t.err", *verdict])
                yield f"{run} || grep 'is refused: it ' %t.err"
            else:
                yield f"{runner}%t > %t.out"
                yield from verdict

    def commands(self, text):
        levels = (directive(text, "OPTIMIZE") or "-O3").split()
        for level in levels:
            skipped = [] if level == levels[-1] else OPENCL_RUNTIMES
            devices = [d for d in self.devices if d not in skipped]
            archs = filter(None, (ARCHS.get(d, d) for d in devices))
            flags = [f"--offload-arch={arch}" for arch in archs]
            flags.append(directive(text, "FLAGS") or "")
            yield f"heddle-clang++ {level} {' '.join(flags)} %s -o %t"
            yield "rm -rf %t.images && heddle extract %t -o %t.images"
            yield "%{spirv-val} %t.images/0.portable.spv"
            for device in devices:
                yield from self.checks(device, text)

    def execute(self, test, lit_config):
        with open(test.getSourcePath(), encoding="utf-8") as file:
            commands = list(self.commands(file.read()))
        return lit.TestRunner.executeShTest(test, lit_config, False, [], commands)
