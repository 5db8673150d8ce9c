"""Configures the test suite; docs/building.md describes it."""

import os
import shutil
import site

import lit.formats

source = config.heddle_source_dir
build = config.heddle_build_dir

config.name = "Heddle"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".cu", ".hip", ".ll", ".ptx", ".s", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(source, "test")
config.test_exec_root = os.path.join(build, "test")

site.addsitedir(config.test_source_root)

SIMULATED = "gfx906,gfx90a,gfx942,gfx1030,gfx1100,gfx1201"
devices = f"cpu,{SIMULATED},intel,pocl"

# Looked up before Heddle's own nvcc hides it.
nvidia_nvcc = shutil.which("nvcc")
if nvidia_nvcc:
    toolkit = os.path.dirname(os.path.dirname(os.path.realpath(nvidia_nvcc)))
    # It may be a script that only stands in for the toolkit's own.
    if all(os.path.exists(f"{toolkit}/{path}") for path in ["bin/ptxas", "include/cuda.h"]):
        config.available_features.add("nvidia-toolkit")
        config.substitutions.append(("%{nvidia}", toolkit))
        devices += ",ptxas"
config.devices = lit_config.params.get("devices", devices).split(",")

# These builds need conda-forge's C++ library, which is newer than Debian's.
for name in ["intel", "pocl"]:
    prefix = os.path.join(source, ".deps", f"test-opencl-{name}")
    runner = (
        f"env HEDDLE_DEVICE=opencl OCL_ICD_VENDORS={prefix}/etc/OpenCL/vendors"
        f" LD_PRELOAD={prefix}/lib/libstdc++.so.6 POCL_CACHE_DIR={build}/test/pocl"
    )
    config.substitutions.append((f"%{{{name}}}", runner))

if lit_config.params.get("long"):
    config.available_features.add("long")

config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(build, "bin"),
        config.llvm_tools_dir,
        config.environment["PATH"],
    ]
)
# What finds and picks the machine's own GPUs, or simulated ones in their place.
for name, value in os.environ.items():
    if name.startswith(("ROCM_", "HSA_", "OCL_", "HEDDLE_SIM_")) or name.endswith(
        "_VISIBLE_DEVICES"
    ):
        config.environment[name] = value
config.environment["HEDDLE_DEVICE"] = "cpu"
config.environment["HEDDLE_CACHE_DIR"] = os.path.join(build, "test", "cache")
config.environment["HEDDLE_PASSES"] = os.path.join(build, "lib", "HeddlePasses.so")

config.substitutions += [
    ("%{source}", source),
    ("%{build}", build),
    ("%{deps}", os.path.join(source, ".deps")),
    ("%{opt}", "opt -S -load-pass-plugin " + config.environment["HEDDLE_PASSES"]),
    ("%{spirv-val}", os.path.join(source, ".deps", "test", "bin", "spirv-val")),
    ("%{spirv-dis}", os.path.join(source, ".deps", "test", "bin", "spirv-dis")),
]
