# Finds the libraries that Heddle is built on.

find_package(LLVM 22.1 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

find_library(HEDDLE_LLVM_LIBRARY libLLVM.so.22.1
  HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
foreach(name clang-cpp lldELF lldCommon)
  find_library(HEDDLE_${name}_LIBRARY ${name}
    PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)
endforeach()
foreach(name clang++ llvm-link)
  find_program(HEDDLE_${name}_PROGRAM ${name}
    PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)
endforeach()

find_library(HEDDLE_SPIRV_LIBRARY libLLVMSPIRVLib.so.22.1 REQUIRED)
find_library(HEDDLE_OPENMP_LIBRARY libomp.so.5
  HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
find_library(HEDDLE_SLEEF_LIBRARY libsleef.so.3 REQUIRED)
find_library(HEDDLE_ZSTD_LIBRARY zstd REQUIRED)
find_library(HEDDLE_XXHASH_LIBRARY xxhash REQUIRED)
find_file(HEDDLE_OCML_BITCODE ocml.bc
  PATH_SUFFIXES lib/amdgcn/bitcode amdgcn/bitcode REQUIRED)
find_path(HEDDLE_OPENCL_INCLUDE_DIR CL/cl_ext.h REQUIRED)
find_path(HEDDLE_SPIRV_INCLUDE_DIR spirv/unified1/spirv.hpp REQUIRED)
find_path(HEDDLE_CCCL_INCLUDE_DIR thrust/version.h REQUIRED)
