// The source of the frozen files beside it. Nothing builds it any more.

#include <cuda.h>
#include <mma.h>
#include <stdio.h>

using namespace nvcuda::wmma;

extern "C" __global__ void twice(int *Value) { *Value *= 2; }

#ifndef MODULE
/// C += A * B, with A by rows, B by \p Layout, and C by rows or by columns.
template <class Factor, class Sum, int Side, int Depth, class Layout>
__global__ void multiply(const Factor *A, const Factor *B, Sum *C,
                         layout_t Order) {
  fragment<matrix_a, Side, Side, Depth, Factor, row_major> Left;
  fragment<matrix_b, Side, Side, Depth, Factor, Layout> Right;
  fragment<accumulator, Side, Side, Depth, Sum> Sums;
  load_matrix_sync(Left, A, 16);
  load_matrix_sync(Right, B, 16);
  load_matrix_sync(Sums, C, 16, Order);
  mma_sync(Sums, Left, Right, Sums);
  store_matrix_sync(C, Sums, 16, Order);
}

template <class Factor, class Sum, int Side, int Depth, class Layout>
static bool check(layout_t Order) {
  struct Matrices {
    Factor A[256], B[256];
    Sum C[256];
  } *All;
  cudaMallocManaged(&All, sizeof *All);
  auto Element = [](int I, int Salt) { return I * Salt % 7 - 3; };
  for (int I = 0; I != 256; ++I) {
    All->A[I] = Element(I, 3);
    All->B[I] = Element(I, 5);
    All->C[I] = I;
  }
  multiply<Factor, Sum, Side, Depth, Layout>
      <<<1, 32>>>(All->A, All->B, All->C, Order);
  bool IsRight = cudaDeviceSynchronize() == cudaSuccess;
  constexpr bool ByColumns = std::is_same<Layout, col_major>::value;
  for (int Row = 0; Row != Side; ++Row)
    for (int Column = 0; Column != Side; ++Column) {
      int At = Order == mem_row_major ? Row * 16 + Column : Column * 16 + Row;
      int Expected = At;
      for (int K = 0; K != Depth; ++K)
        Expected += Element(Row * 16 + K, 3) *
                    Element(ByColumns ? Column * 16 + K : K * 16 + Column, 5);
      IsRight &= float(All->C[At]) == Expected;
    }
  return IsRight;
}

static bool checkText(const char *Path) {
  CUmodule Module;
  CUfunction Twice;
  int *Value;
  cudaMallocManaged(&Value, sizeof *Value);
  *Value = 21;
  void *Arguments[] = {&Value};
  return !cuInit(0) && !cuModuleLoad(&Module, Path) &&
         !cuModuleGetFunction(&Twice, Module, "twice") &&
         !cuLaunchKernel(Twice, 1, 1, 1, 1, 1, 1, 0, 0, Arguments, 0) &&
         !cuCtxSynchronize() && *Value == 42;
}

int main() {
  bool IsRight = check<half, float, 16, 16, col_major>(mem_row_major) &&
                 check<half, half, 16, 16, row_major>(mem_col_major) &&
                 check<signed char, int, 16, 16, row_major>(mem_row_major) &&
                 check<double, double, 8, 4, col_major>(mem_col_major) &&
                 checkText("module.ptx");
  puts(IsRight ? "PASS" : "FAIL");
}
#endif
