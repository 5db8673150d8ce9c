# heddle-sim is a test tool: only the target test-tools builds it.
set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)

set(deps "${PROJECT_SOURCE_DIR}/.deps")
set(folder "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/heddle-sim")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${folder}")

include_directories("${CMAKE_CURRENT_SOURCE_DIR}")
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} "${deps}/test-hip-6.3/include")
# The interpreter's lanes are the host's AVX2 lanes, with FMA only where asked.
add_compile_options(-march=x86-64-v3 -ffp-contract=off -fno-math-errno
  -fno-unroll-loops -fno-exceptions -Wno-pass-failed)
# LLVM is linked statically and hidden: comgr brings another LLVM into the
# process, and loading all of libLLVM would double the time to start.
add_link_options(LINKER:--gc-sections,--as-needed)

add_library(HeddleSimSupport STATIC Machine/Stop.cpp Machine/Target.cpp)
target_link_libraries(HeddleSimSupport PUBLIC LLVMSupport)
target_precompile_headers(HeddleSimSupport PRIVATE
  <atomic>
  <cmath>
  <condition_variable>
  <list>
  <map>
  <memory>
  <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringMap.h>
  <llvm/ADT/StringSwitch.h>
  <llvm/ADT/Twine.h>)

add_library(HeddleSimMachine OBJECT
  Instructions/Atomic.cpp
  Instructions/Branch.cpp
  Instructions/Compare.cpp
  Instructions/Control.cpp
  Instructions/Convert.cpp
  Instructions/CrossLane.cpp
  Instructions/DPP.cpp
  Instructions/DataShare.cpp
  Instructions/Decode.cpp
  Instructions/Disassemble.cpp
  Instructions/Division.cpp
  Instructions/Dot.cpp
  Instructions/Float.cpp
  Instructions/Integer.cpp
  Instructions/Matrix.cpp
  Instructions/Operation.cpp
  Instructions/ScalarALU.cpp
  Instructions/ScalarMemory.cpp
  Instructions/Syntax.cpp
  Instructions/Transfer.cpp
  Instructions/VectorALU.cpp
  Instructions/VectorMemory.cpp
  Machine/Access.cpp
  Machine/CodeObject.cpp
  Machine/Dispatch.cpp
  Machine/Memory.cpp
  Machine/Statistics.cpp
  Machine/Wave.cpp)
target_link_libraries(HeddleSimMachine PUBLIC HeddleSimSupport
  LLVMAMDGPUDisassembler LLVMObject)
target_precompile_headers(HeddleSimMachine REUSE_FROM HeddleSimSupport)

# add_stand_in(<target> <library name> <soname version> <folder> <source>...)
function(add_stand_in target name version sources)
  list(TRANSFORM ARGN PREPEND "${sources}/")
  set(exports "${CMAKE_CURRENT_SOURCE_DIR}/${sources}/Exports.map")
  add_library(${target} SHARED ${ARGN})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SOVERSION ${version} LINK_DEPENDS "${exports}")
  target_link_options(${target} PRIVATE "LINKER:--version-script,${exports}")
  target_precompile_headers(${target} REUSE_FROM HeddleSimSupport)
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL "")
endfunction()

add_stand_in(HeddleSimHSA hsa-runtime64 1 HSA
  Agents.cpp
  Copies.cpp
  Engine.cpp
  Executables.cpp
  Pools.cpp
  Queues.cpp
  Signals.cpp
  Unsupported.cpp)
target_link_libraries(HeddleSimHSA PRIVATE HeddleSimMachine Threads::Threads)

# The real comgr has the cache's soname, so the cache asks for it by its
# unversioned file name, which linking to this empty library records.
file(GENERATE OUTPUT Empty.c CONTENT "")
add_library(HeddleSimRealComgr SHARED Empty.c)
set_target_properties(HeddleSimRealComgr PROPERTIES OUTPUT_NAME amd_comgr
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_stand_in(HeddleSimComgr amd_comgr 2 Comgr Cache.cpp)
target_link_libraries(HeddleSimComgr PRIVATE LLVMSupport
  -Wl,--no-as-needed HeddleSimRealComgr -Wl,--as-needed)
set_target_properties(HeddleSimComgr PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/real")

# HIP looks for libraries beside the path that it was loaded by.
foreach(version 6.0 6.1 6.3)
  set(real "${deps}/test-hip-${version}/lib")
  set(links "${folder}/hip-${version}")
  file(MAKE_DIRECTORY "${links}/cache")
  file(CREATE_LINK "${real}" "${links}/real" SYMBOLIC)
  foreach(library real/libamdhip64.so.6 real/libnuma.so.1 real/libstdc++.so.6
      ../libamd_comgr.so.2 ../libhsa-runtime64.so.1)
    cmake_path(GET library FILENAME name)
    file(CREATE_LINK "${library}" "${links}/${name}" SYMBOLIC)
  endforeach()
endforeach()

add_executable(heddle-sim Launcher.cpp)
target_link_libraries(heddle-sim PRIVATE HeddleABI HeddleSimSupport)
add_dependencies(heddle-sim HeddleSimHSA HeddleSimComgr)
add_dependencies(test-tools heddle-sim)
