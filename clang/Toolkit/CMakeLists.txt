# The rest of what build systems expect to find in a CUDA toolkit.

set(include_dir "${PROJECT_BINARY_DIR}/include")
set(lib_dir "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
file(MAKE_DIRECTORY "${include_dir}" "${PROJECT_BINARY_DIR}/nvvm/libdevice")
file(CREATE_LINK . "${lib_dir}/stubs" SYMBOLIC)
foreach(library cub cuda nv thrust)
  file(CREATE_LINK "${HEDDLE_CCCL_INCLUDE_DIR}/${library}"
    "${include_dir}/${library}" SYMBOLIC)
endforeach()
configure_file(ccache.h "${include_dir}/heddle/ccache.h" COPYONLY)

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

# A program that g++ links has no run path to the toolkit, and may have GCC's
# OpenMP library where its CUDA objects need LLVM's. So libcudart finds both.
find_library(HEDDLE_OPENMP_LIBRARY libomp.so.5
  PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)
forward_library(cuda "$<TARGET_SONAME_FILE:heddle-runtime>" ".*")
forward_library(openmp "${HEDDLE_OPENMP_LIBRARY}"
  "^(__kmpc_|GOMP_|omp_).*[^_]$")
add_library(cudart_static STATIC Resolve.c cuda.o openmp.o)
set_target_properties(cudart_static PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY "${lib_dir}")

foreach(name cuda cudart nvidia-ml nvToolsExt)
  file(CONFIGURE OUTPUT "${lib_dir}/lib${name}.so"
    CONTENT "INPUT(libcudart_static.a)\n")
endforeach()
foreach(name cudadevrt culibos)
  file(CONFIGURE OUTPUT "${lib_dir}/lib${name}.a" CONTENT "!<arch>\n")
endforeach()

# A search for a library that the toolkit lacks would go on to find NVIDIA's.
foreach(name cublas cublasLt cudnn cufft cufftw cupti curand cusolver cusparse
    nccl nppc nvJitLink nvjpeg nvrtc)
  file(CONFIGURE OUTPUT "${lib_dir}/lib${name}.so"
    CONTENT "/* Heddle has no ${name}; this file keeps NVIDIA's out. */\n")
endforeach()
