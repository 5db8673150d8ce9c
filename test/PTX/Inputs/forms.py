"""Checks that Heddle translates every form of an instruction that ptxas accepts.

Usage: forms.py PTXAS FORMS WORK_PREFIX

Each line of FORMS is an instruction, in which <a|b> stands for both a and b. As
operands, $1 and $2 are registers that fit the first and second type, and $w is
one twice as wide as the first.
"""

import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

REGISTERS = (
    ".reg .pred p, q; .reg .b8 r8; .reg .b16 r16; .reg .b32 r32, r;"
    ".reg .b64 r64, l; .reg .b128 r128;"
)
SETS = {
    "INT": "u16|u32|u64|s16|s32|s64",
    "BITS": "b16|b32|b64",
    "FLOAT": "f16|f16x2|bf16|bf16x2|f32|f64",
    "ROUND": "|.rn|.rz|.rm|.rp",
    "COMPARE": "eq|lt|hs|neu|num",
}
TYPE = re.compile(r"\.(pred|(?:[busf]|bf|tf)(\d+)(x2)?|e\dm\dx2)\b")


def expand(form: str) -> list[str]:
    for name, members in SETS.items():
        form = form.replace(name, members)
    parts = re.split(r"<([^>]*)>", form)
    choices = [part.split("|") if i % 2 else [part] for i, part in enumerate(parts)]
    return [with_registers("".join(words)) for words in itertools.product(*choices)]


def with_registers(text: str) -> str:
    widths = [
        1 if name == "pred" else int(bits or 16) * (2 if pair else 1)
        for name, bits, pair in TYPE.findall(text.split()[0])
    ]
    for name, width in zip(("$1", "$2"), widths, strict=False):
        text = text.replace(name, "p" if width == 1 else f"r{width}")
    return text.replace("$w", f"r{2 * widths[0]}" if widths else "") + ";"


def valid_for_ptxas(ptxas: str, instructions: list[str], path: Path) -> list[str]:
    head = f".version 8.7 .target sm_89 .address_size 64 .entry k() {{ {REGISTERS}"
    path.write_text("\n".join([head, *instructions, "}"]), encoding="utf-8")
    command = [ptxas, "-O0", "-arch=sm_89", str(path), "-o", f"{path}.cubin"]
    errors = subprocess.run(command, stderr=subprocess.PIPE, text=True).stderr
    assert not re.search(r"line \d+; fatal", errors), errors[-500:]
    rejected = {int(line) - 2 for line in re.findall(r"line (\d+); error", errors)}
    return [text for i, text in enumerate(instructions) if i not in rejected]


def faults_for_heddle(instructions: list[str]) -> list[str]:
    calls = [f'call void asm "{text}", ""()' for text in [REGISTERS, *instructions]]
    module = "\n".join(["define void @f() {", *calls, "ret void }"])
    opt = ["opt", "-S", "-load-pass-plugin", os.environ["HEDDLE_PASSES"], "-passes=heddle-raise"]
    raised = subprocess.check_output(opt, input=module, text=True)
    return re.findall(r'"heddle.unsupported"="([^"]*)"', raised)


def main() -> int:
    ptxas, forms, prefix = sys.argv[1:]
    lines = Path(forms).read_text(encoding="utf-8").splitlines()
    by_form = {line: expand(line) for line in lines if line}
    candidates = [text for texts in by_form.values() for text in texts]
    valid = valid_for_ptxas(ptxas, candidates, Path(f"{prefix}.ptx"))
    known = set(valid)
    faults = [f"never valid: {f}" for f, ts in by_form.items() if known.isdisjoint(ts)]
    faults += faults_for_heddle(valid)
    print(*faults, f"{len(valid)} of {len(candidates)} forms are valid", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
