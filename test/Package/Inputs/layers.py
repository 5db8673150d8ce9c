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


def may_use(user: str, used: str) -> bool:
    """`used` is a folder of Heddle's, or one of the projects LLVM, Clang and LLD."""
    if user == used or used == "llvm/ABI":
        return True
    if user in SHARED or user in ("llvm/OpLibrary", "clang/Headers"):
        return False
    if user.startswith("embedding"):
        return used in SHARED or used in ("llvm/API", "runtime/Backend")
    if user.startswith("runtime/"):
        above = {"runtime/API": [], "runtime/Core": ["runtime/API"]}.get(
            user, ["runtime/API", "runtime/Core"]
        )
        return used in SHARED or (used.startswith("runtime/") and used not in above)
    if used == "Clang":
        return user.startswith("clang/")
    if used in ("LLVM", "LLD"):
        return True
    if user == "llvm/tools":
        return not used.startswith("clang/") and used not in ("runtime/API", "runtime/Core")
    if used == "llvm/OpLibrary":
        return user == "llvm/Target"
    return used in COMPILER and COMPILER.index(used) < COMPILER.index(user)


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
