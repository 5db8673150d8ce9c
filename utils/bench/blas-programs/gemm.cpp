//===- gemm.cpp - Square products for utils/bench/blas --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// gemm once TYPE SIZE TRANSPOSES   one checked product; prints its milliseconds
// gemm race SIZE TURNS             prints the median milliseconds of SGEMM in
//                                  cuBLAS and in OpenBLAS, which take turns
//
//===----------------------------------------------------------------------===//

#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string_view>
#include <utility>
#include <vector>

static void check(int Failure, const char *What) {
  if (!Failure)
    return;
  std::fprintf(stderr, "error: %s\n", What);
  std::exit(1);
}

static double millisecondsOf(auto Work) {
  auto Start = std::chrono::steady_clock::now();
  Work();
  return std::chrono::duration<double, std::milli>(
             std::chrono::steady_clock::now() - Start)
      .count();
}

/// A matrix on the device whose elements are all \p Value.
template <typename T> static T *filled(int Size, T Value) {
  std::vector<T> Host(size_t(Size) * Size, Value);
  T *Device;
  check(cudaMalloc(&Device, Host.size() * sizeof(T)) ||
            cublasSetVector(Host.size(), sizeof(T), Host.data(), 1, Device, 1),
        "no memory");
  return Device;
}

template <typename Input, typename Output, typename Factor>
static void once(cudaDataType In, cudaDataType Out, cublasComputeType_t Compute,
                 int Size, const char *Transposes) {
  Input *A = filled<Input>(Size, 1), *B = filled<Input>(Size, 1);
  Output *C = filled<Output>(Size, 0), Last;
  Factor Alpha = 2, Beta = 0;
  auto How = [&](int I) { return cublasOperation_t(Transposes[I] == 'T'); };
  double Time = millisecondsOf([&] {
    cublasHandle_t Handle;
    check(cublasCreate(&Handle) ||
              cublasGemmEx(Handle, How(0), How(1), Size, Size, Size, &Alpha, A,
                           In, Size, B, In, Size, &Beta, C, Out, Size, Compute,
                           CUBLAS_GEMM_DEFAULT) ||
              cudaDeviceSynchronize(),
          "the product failed");
  });
  check(cublasGetVector(1, sizeof(Last), C + Size * Size - 1, 1, &Last, 1) ||
            double(Last) != 2 * Size,
        "the product is wrong");
  std::printf("%g\n", Time);
}

static void race(int Size, int Turns) {
  void *Library = dlopen("libopenblas.so.0", RTLD_NOW);
  check(!Library, "OpenBLAS is not installed");
  auto *Direct = reinterpret_cast<void (*)(
      int, int, int, int, int, int, float, const float *, int, const float *,
      int, float, float *, int)>(dlsym(Library, "cblas_sgemm"));
  constexpr int ColumnMajor = 102, AsIs = 111;
  float *A = filled(Size, 1.f), *B = filled(Size, 1.f), *C = filled(Size, 0.f);
  float One = 1, Zero = 0;
  cublasHandle_t Handle;
  check(cublasCreate(&Handle), "no handle");

  std::vector<double> Ours, Theirs;
  while (Turns--) {
    Ours.push_back(millisecondsOf([&] {
      check(cublasSgemm(Handle, CUBLAS_OP_N, CUBLAS_OP_N, Size, Size, Size,
                        &One, A, Size, B, Size, &Zero, C, Size) ||
                cudaDeviceSynchronize(),
            "the product failed");
    }));
    // The CPU device's memory is the host's.
    check(std::exchange(C[Size * Size - 1], 0) != Size, "the product is wrong");
    Theirs.push_back(millisecondsOf([&] {
      Direct(ColumnMajor, AsIs, AsIs, Size, Size, Size, 1, A, Size, B, Size, 0,
             C, Size);
    }));
    C[Size * Size - 1] = 0;
  }
  for (std::vector<double> *Times : {&Ours, &Theirs}) {
    std::ranges::sort(*Times);
    std::printf("%g\n", (*Times)[Times->size() / 2]);
  }
}

int main(int Count, char **Words) {
  if (Count == 4) {
    race(std::atoi(Words[2]), std::atoi(Words[3]));
    return 0;
  }
  check(Count != 5, "wrong arguments");
  std::string_view Type = Words[2];
  int Size = std::atoi(Words[3]);
  if (Type == "float")
    once<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, Size,
                              Words[4]);
  else if (Type == "double")
    once<double, double, double>(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F,
                                 Size, Words[4]);
  else if (Type == "half")
    once<half, half, float>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, Size,
                            Words[4]);
  else if (Type == "bfloat16")
    once<nv_bfloat16, nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF,
                                          CUBLAS_COMPUTE_32F, Size, Words[4]);
  else
    once<int8_t, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, Size,
                           Words[4]);
}
