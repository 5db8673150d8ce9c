# A project as one writes it for NVIDIA's nvcc.
cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_ARCHITECTURES 70)
project(Dot LANGUAGES CXX CUDA)

add_executable(dot dot.cu)
