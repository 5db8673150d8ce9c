"""Runs each self-checking CUDA program on every device.

A program passes if it exits with 0 and prints PASS last. It may hold:

    // FLAGS: -std=c++20       more options for heddle-clang++
    // OPTIMIZE: -O0 -O3       the levels to build it at; the default is -O3
    // OUTPUT: text            FileCheck patterns for what it prints

`--param devices=cpu,gfx942` picks the devices; `amd` is a real GPU.
"""

import re

import lit.formats
import lit.TestRunner


def directive(text, name):
    found = re.search(rf"^// {name}:(.*)$", text, re.MULTILINE)
    return found.group(1).strip() if found else None


class ProgramTest(lit.formats.ShTest):
    def __init__(self, devices, jit=True):
        super().__init__()
        self.devices = devices
        self.jit = jit

    def runners(self):
        for device in self.devices:
            if device == "cpu":
                yield ""
                continue
            runner = "" if device == "amd" else f"heddle-sim {device} "
            yield f"env HEDDLE_DEVICE=amd {runner}"
            if self.jit:
                yield f"env HEDDLE_DEVICE=amd HEDDLE_FORCE_JIT=1 {runner}"

    def commands(self, text):
        archs = ["native" if d == "amd" else d for d in self.devices if d != "cpu"]
        flags = [f"--offload-arch={arch}" for arch in archs]
        flags.append(directive(text, "FLAGS") or "")
        for level in (directive(text, "OPTIMIZE") or "-O3").split():
            yield f"heddle-clang++ {level} {' '.join(flags)} %s -o %t"
            yield "rm -rf %t.images && heddle extract %t -o %t.images"
            yield "%{spirv-val} %t.images/0.portable.spv"
            for runner in self.runners():
                yield f"{runner}%t > %t.out"
                yield "tail -n 1 %t.out | grep -x PASS"
                if "// OUTPUT" in text:
                    yield "FileCheck %s --check-prefix=OUTPUT < %t.out"

    def execute(self, test, lit_config):
        with open(test.getSourcePath(), encoding="utf-8") as file:
            commands = list(self.commands(file.read()))
        return lit.TestRunner.executeShTest(test, lit_config, False, [], commands)
