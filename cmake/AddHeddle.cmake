# Compiler settings, and the functions that declare Heddle's targets.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Deprecations are off since libstdc++ 12's own stable_sort sets one off.
set(HEDDLE_WARNINGS -Wall -Wextra -Wno-unused-parameter
  -Wno-deprecated-declarations
  -Wno-missing-field-initializers)
if(HEDDLE_WERROR)
  list(APPEND HEDDLE_WARNINGS -Werror)
endif()
add_compile_options(${HEDDLE_WARNINGS})
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_link_options(-fuse-ld=lld)
  # Lets a compiler cache reuse objects that were built on a precompiled header.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

# heddle_use_llvm(<target>): builds the target on libLLVM, with the precompiled
# header of LLVM's common declarations.
function(heddle_use_llvm target)
  target_link_libraries(${target} PUBLIC HeddleSupport)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    # The precompiled header is built with -fPIC, which -fPIE would override.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE -fPIC)
  endif()
  target_precompile_headers(${target} REUSE_FROM HeddleSupport)
endfunction()

# add_heddle_llvm_library(<name> <source>... [LINK <library>...])
function(add_heddle_llvm_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  heddle_use_llvm(${name})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
endfunction()
