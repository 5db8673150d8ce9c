# The rest of what build systems expect to find in a CUDA toolkit.

heddle_add_link(compiler lib64 lib)
heddle_add_link(compiler lib/stubs .)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/nvvm/libdevice")
install(DIRECTORY DESTINATION nvvm/libdevice COMPONENT compiler)
foreach(library cub cuda nv thrust)
  heddle_add_external(compiler include/${library}
    "${HEDDLE_CCCL_INCLUDE_DIR}/${library}")
endforeach()
configure_file(ccache.h "${PROJECT_BINARY_DIR}/include/heddle/ccache.h" COPYONLY)
configure_file(Runtimes.h.in Runtimes.h)

# add_stand_in_library(<file> <text>): a file in lib/ that the linker takes for
# one of NVIDIA's libraries.
function(add_stand_in_library file text)
  set(path "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${file}")
  file(CONFIGURE OUTPUT "${path}" CONTENT "${text}\n")
  install(FILES "${path}" DESTINATION lib COMPONENT compiler)
endfunction()

# forward_library(<name> <library> <pattern>): makes <name>.o, which defines
# each of the library's functions that matches, and loads it at the first call.
function(forward_library name library pattern)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteForwarders.cmake")
  add_custom_command(OUTPUT ${name}.o
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARY=${library}"
      "-DPATTERN=${pattern}" -DOUTPUT=${name}.ll -P "${script}"
    COMMAND "${HEDDLE_clang++_PROGRAM}" -c -fPIC -Wno-override-module ${name}.ll
    DEPENDS "${script}" "${library}" VERBATIM)
endfunction()

# add_forwarding_archive(<name> <object>...): lib<name>.a, from objects that
# forward_library() made. It knows where its toolkit is meant to be, so there is
# one for the build folder and another to install.
function(add_forwarding_archive name)
  add_custom_target(${name}-objects DEPENDS ${ARGN})
  foreach(target ${name} ${name}-installed)
    add_library(${target} STATIC ${ARGN}
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Resolve.c")
    add_dependencies(${target} ${name}-objects)
    target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/clang")
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name} C_VISIBILITY_PRESET hidden)
  endforeach()
  set_target_properties(${name} PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
  target_compile_definitions(${name} PRIVATE HEDDLE_HOME="${PROJECT_BINARY_DIR}")
  target_compile_definitions(${name}-installed PRIVATE
    HEDDLE_HOME="${CMAKE_INSTALL_PREFIX}")
  install(TARGETS ${name}-installed DESTINATION lib COMPONENT compiler)
endfunction()

# A program that g++ links has no run path to the toolkit, and may have GCC's
# OpenMP library where its CUDA objects need LLVM's. So libcudart finds both.
forward_library(cuda "$<TARGET_SONAME_FILE:heddle-runtime>" ".*")
forward_library(openmp "${HEDDLE_OPENMP_LIBRARY}"
  "^(__kmpc_|GOMP_|omp_).*[^_]$")
add_forwarding_archive(cudart_static cuda.o openmp.o)

foreach(name cuda cudart nvidia-ml nvToolsExt)
  add_stand_in_library(lib${name}.so "INPUT(libcudart_static.a)")
endforeach()
foreach(name cudadevrt culibos)
  add_stand_in_library(lib${name}.a "!<arch>")
endforeach()

# A search for a library that the toolkit lacks would go on to find NVIDIA's.
foreach(name cudnn cufft cufftw cupti cusolver cusparse
    nccl nppc nvJitLink nvjpeg nvrtc)
  add_stand_in_library(lib${name}.so
    "/* Heddle has no ${name}; this file keeps NVIDIA's out. */")
endforeach()
