"""Usage: layers.py SOURCE_FOLDER. Lists each #include that goes against the layers."""

import re
import sys
from pathlib import Path

SHARED = {"llvm/ABI", "llvm/FatBinary"}

# From the lowest up: each may use those before it.
LLVM = ["ABI", "FatBinary", "Support", "Portable", "PTX", "Raise", "Target"]
LLVM += ["API", "Debug", "Compile"]
CLANG = ["Frontend", "Toolkit", "Driver", "Nvcc", "tools"]
COMPILER = [f"llvm/{name}" for name in LLVM] + [f"clang/{name}" for name in CLANG]

# The back ends, at 0, are below all of these.
RUNTIME = {"runtime/Core": 1, "runtime/API": 2, "runtime/Driver": 3, "runtime/Libraries": 4}


def may_use(user: str, used: str) -> bool:
    """`used` is a folder of Heddle's, or one of the projects LLVM, Clang and LLD."""
    if user == used or used == "llvm/ABI":
        return True
    if user in SHARED or user in ("llvm/OpLibrary", "clang/Headers"):
        return False
    if user.startswith("embedding"):
        return used in SHARED or used in ("llvm/API", "runtime/Backend")
    if user.startswith("runtime/"):
        is_lower = RUNTIME.get(used, 0) <= RUNTIME.get(user, 0)
        return used in SHARED or (used.startswith("runtime/") and is_lower)
    if used == "Clang":
        return user.startswith("clang/")
    if used in ("LLVM", "LLD"):
        return True
    if user == "llvm/tools":
        return not used.startswith("clang/") and used not in RUNTIME
    if used == "llvm/OpLibrary":
        return user == "llvm/Target"
    return user in COMPILER and used in COMPILER[: COMPILER.index(user)]


def main(root: Path) -> bool:
    projects = {"llvm": "LLVM", "clang": "Clang", "lld": "LLD"}
    faults = []
    for top in ["clang", "embedding", "llvm", "runtime"]:
        for path in sorted((root / top).rglob("*")):
            if path.suffix not in (".c", ".cpp", ".cu", ".cuh", ".def", ".h"):
                continue
            relative = path.relative_to(root)
            user = "/".join(relative.parent.parts[:2])
            for name in re.findall(r'^#\s*include\s*["<](.+/.+?)[">]', path.read_text(), re.M):
                folder = name.split("/")[0]
                homes = [t for t in [top, "llvm", "clang", "runtime"] if (root / t / name).exists()]
                used = projects.get(folder) or (homes and f"{homes[0]}/{folder}")
                if used and not may_use(user, used):
                    faults.append(f"{relative}: {user} must not include {name}")
    print(*faults, sep="\n")
    return bool(faults)


sys.exit(main(Path(sys.argv[1])))
