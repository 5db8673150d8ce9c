"""Compares the constants, layouts and signatures of two sets of CUDA headers.

Usage: compare_headers.py HEDDLE_INCLUDE NVIDIA_INCLUDE SCRATCH_PREFIX

Each fact that Heddle's headers state becomes one line of a program, which is
built against both. Facts about names that NVIDIA's headers lack are left out.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

INCLUDES = "#include <cuda_runtime_api.h>\n#include <library_types.h>\n"
INCLUDES += "#include <cuda.h>\n#include <cublasLt.h>\n#include <cublasXt.h>\n"

# Heddle follows CUDA 12.8, and CUDA 13 changed these.
CHANGED_IN_13 = re.compile(
    r"\b(CUDA(RT)?_VERSION|cudaDevAttrMax|cudaDeviceProp|cudaResourceDesc"
    r"|cudaResourceViewDesc|cudaPointerAttributes|cudaChildGraphNodeParams"
    r"|cudaGraphNodeParams::graph"
    r"|cudaExternal\w+Desc|cudaMemcpyNodeParams|cudaMem(Advise|PrefetchAsync)"
    r"|cudaMemcpy(3D)?BatchAsync|cudaGraph(AddNode|GetEdges|\w+Dependen\w+)"
    r"|cudaStream(GetCaptureInfo|UpdateCaptureDependencies)"
    r"|cuCtxCreate|CU_DEVICE_ATTRIBUTE_MAX)\b"
)


def clang(*arguments: str, source: str) -> subprocess.CompletedProcess[str]:
    command = ["clang++", "-xc++", "-w", "-", *arguments]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def facts_of(node: dict[str, Any]) -> Iterator[str]:
    name, kind = node.get("name", ""), node.get("kind")
    members = node.get("inner", [])
    if kind in ("TranslationUnitDecl", "LinkageSpecDecl", "EnumDecl"):
        for member in members:
            yield from facts_of(member)
    elif kind == "EnumConstantDecl":
        yield f"NUMBER({name})"
    elif kind == "FunctionDecl" and name.startswith("cu"):
        yield f"TYPE({name})"
    elif kind == "TypedefDecl" and name.startswith("cublas"):
        yield f"NUMBER(sizeof({name}))"
    elif kind == "CXXRecordDecl" and name.startswith(("cuda", "CU")) and members:
        yield f"NUMBER(sizeof({name}))"
        for field in (m["name"] for m in members if "name" in m and is_field(m)):
            yield f"NUMBER(offsetof({name}, {field}))"
            yield f"NUMBER(sizeof({name}::{field}))"


def is_field(member: dict[str, Any]) -> bool:
    return member["kind"] in ("FieldDecl", "IndirectFieldDecl")


def list_facts(include: str) -> list[str]:
    flags = ["-I", include, "-fsyntax-only", "-Xclang", "-ast-dump=json"]
    tree = json.loads(clang(*flags, source=INCLUDES).stdout)
    macros = clang("-I", include, "-E", "-dM", source=INCLUDES).stdout
    names = re.findall(r"^#define ((?:cuda|CUDA|CU_)\w+) [-(\d]", macros, re.MULTILINE)
    return [*facts_of(tree), *(f"NUMBER({name})" for name in names)]


def program(facts: list[str]) -> str:
    return f"""{INCLUDES}#include <stdio.h>
#include <typeinfo>
#define NUMBER(...) printf("%s %lld\\n", #__VA_ARGS__, (long long)(__VA_ARGS__));
#define TYPE(f) printf("%s %s\\n", #f, typeid(f).name());
int main() {{
#line 1 "facts"
{chr(10).join(facts)}
}}"""


def evaluate(facts: list[str], include: str, path: str) -> list[str]:
    built = clang("-I", include, "-o", path, source=program(facts))
    if built.returncode:
        sys.exit(built.stderr)
    return subprocess.check_output([path], text=True).splitlines()


def main(heddle: str, nvidia: str, scratch: str) -> None:
    facts = list_facts(heddle)
    flags = ["-I", nvidia, "-fsyntax-only", "-ferror-limit=0", "-fno-spell-checking"]
    errors = clang(*flags, source=program(facts)).stderr
    unknown = {int(n) for n in re.findall(r"^facts:(\d+):", errors, re.MULTILINE)}
    facts = [fact for line, fact in enumerate(facts, 1) if line not in unknown]
    if "define CUDA_VERSION 12" not in Path(nvidia, "cuda.h").read_text():
        facts = [fact for fact in facts if not CHANGED_IN_13.search(fact)]

    outputs = [evaluate(facts, include, scratch) for include in (heddle, nvidia)]
    pairs = zip(*outputs, strict=True)
    differences = [f"{ours}, but {theirs}" for ours, theirs in pairs if ours != theirs]
    print(*differences, f"{len(facts)} facts, {len(differences)} differ", sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
