cmake_minimum_required(VERSION 3.25)
project(Example LANGUAGES CXX CUDA)
find_package(CUDAToolkit 12 REQUIRED)
message(STATUS "Toolkit: ${CUDAToolkit_VERSION} in ${CUDAToolkit_BIN_DIR}")
message(STATUS "cuBLAS: ${CUDA_cublas_LIBRARY}")

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(maths STATIC maths.cu)
add_library(counter SHARED counter.cu)
add_library(plugin MODULE plugin.cu)
target_link_libraries(plugin PRIVATE maths)

add_executable(app main.cpp kernels.cu)
target_compile_definitions(app PRIVATE "GREETING=\"one, two\"")
target_link_libraries(app PRIVATE maths counter CUDA::cudart ${CMAKE_DL_LIBS})
