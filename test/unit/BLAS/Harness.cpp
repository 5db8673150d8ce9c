//===- Harness.cpp - cuBLAS beside the reference BLAS ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

#include <dlfcn.h>

using namespace heddle;
using namespace heddle::test;

bool test::ScalarsAreOnDevice;

std::mt19937 &test::generator() {
  static std::mt19937 Generator;
  return Generator;
}

int test::between(int Least, int Most) {
  return Least + generator()() % (Most - Least + 1);
}

Wide test::anyNumber() {
  return {generator()() * 0x1p-31 - 1, generator()() * 0x1p-31 - 1};
}

Wide test::anyFactor() {
  return oneOf<Wide>({0, 1, anyNumber(), anyNumber(), anyNumber()});
}

int test::anySize(int Most) {
  if (between(0, 15) == 0)
    return 0;
  return oneOf({between(1, 9), between(10, Most), between(25, Most),
                std::min(Most, 32 * between(1, 4))});
}

Buffer::Buffer(size_t Bytes, size_t Shift) : Bytes(Bytes) {
  EXPECT_OK(cudaMalloc(reinterpret_cast<void **>(&Allocation),
                       std::max<size_t>(Bytes + Shift, 1)));
  Device = Allocation + Shift;
}

Buffer::~Buffer() { EXPECT_OK(cudaFree(Allocation)); }

void *Buffer::upload(const void *From) const {
  EXPECT_OK(cudaMemcpy(Device, From, Bytes, cudaMemcpyHostToDevice));
  return Device;
}

void Buffer::download(void *To) const {
  EXPECT_OK(cudaMemcpy(To, Device, Bytes, cudaMemcpyDeviceToHost));
}

void Buffer::compare(const std::vector<Wide> &Got,
                     const std::vector<Wide> &Expected, double Tolerance) {
  for (size_t I = 0; I != Got.size(); ++I)
    if (Got[I] != Expected[I] &&
        !(std::isnan(Got[I].real()) && std::isnan(Expected[I].real())) &&
        !(std::abs(Got[I] - Expected[I]) <=
          Tolerance * std::max(1.0, std::abs(Expected[I]))))
      FAIL() << "element " << I << " of " << Got.size() << " is " << Got[I]
             << ", not " << Expected[I];
}

/// By its path, since the system's libblas may be OpenBLAS. LAPACK then finds
/// the same one.
void *test::findReference(const std::string &Name) {
  static void *LAPACK = dlopen(REFERENCE_BLAS, RTLD_NOW)
                            ? dlopen(REFERENCE_LAPACK, RTLD_NOW)
                            : nullptr;
  void *Routine = LAPACK ? dlsym(LAPACK, (Name + "_").c_str()) : nullptr;
  if (!Routine) {
    std::cerr << "no reference for " << Name << '\n';
    std::abort();
  }
  return Routine;
}

void BLASTest::SetUp() {
  generator().seed(1 + GTEST_FLAG_GET(random_seed));
  ScalarsAreOnDevice = false;
  ASSERT_EQ(cublasCreate(&Handle), CUBLAS_STATUS_SUCCESS);
  EXPECT_OK(cudaStreamCreate(&Stream));
  EXPECT_OK(cublasSetStream(Handle, Stream));
}

void BLASTest::TearDown() {
  EXPECT_OK(cublasDestroy(Handle));
  EXPECT_OK(cudaStreamDestroy(Stream));
  EXPECT_OK(cudaGetLastError());
}

bool BLASTest::nextRound(int Usual) {
  const char *Multiple = std::getenv("HEDDLE_TEST_ROUNDS");
  ScalarsAreOnDevice = between(0, 1);
  EXPECT_OK(
      cublasSetPointerMode(Handle, cublasPointerMode_t(ScalarsAreOnDevice)));
  return Round++ < Usual * (Multiple ? std::atof(Multiple) : 1) &&
         !HasFailure();
}
