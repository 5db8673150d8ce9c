// All headers, in the oldest and newest C++ and in C, under macros that
// programs often define, and without a warning.
// DEFINE: %{strict} = -fsyntax-only -Wall -Wextra -Werror %s
// RUN: heddle-clang++ -std=c++11 -DN=4 -DM=4 -DK=4 -DX=1 %{strict}
// RUN: heddle-clang++ -std=c++23 %{strict}
// RUN: clang++ -std=c++11 -I%{build}/include -x c++ %{strict}
// RUN: clang -I%{build}/include -x c %{strict}
#include <cuda_runtime.h>

#define T float
#define min(a, b) lesser
#define max(a, b) greater

#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda_fp4.h>
#include <cuda_pipeline.h>
#include <device_launch_parameters.h>
#include <math_constants.h>
#include <mma.h>

float4 Vector = {CUDART_PI_F, 0, 0, 0};
__half_raw Bits = {0x3c00};
