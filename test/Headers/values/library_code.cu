// Vector types, complex numbers and the C++ library in device code, and a
// program's own overloads of CUDA's names.
#include "../../programs/Inputs/device_checks.h"

#include <algorithm>
#include <array>
#include <complex>
#include <cuComplex.h>

using namespace std;

// These take the place of CUDA's, or stand beside them.
__device__ double atomicAdd(double *, double) { return 42; }
inline float rsqrtf(float) { return 43; }
template <typename T> __device__ T max(T, T) { return T(44); }
__device__ int kindOf(uint3) { return 1; }
__device__ int kindOf(dim3) { return 2; }
template <typename T> __device__ auto twice(T X) -> decltype(declval<T>() * 2) {
  return X * 2;
}

#define VECTORS(name, T)                                                       \
  EXPECT(make_##name##1(One).x == 1 && make_##name##2(2, One).y == 1 &&        \
         make_##name##3(One, 2, 3).z == 3 &&                                   \
         make_##name##4(4, 3, One, 2).z == 1);                                 \
  static_assert(is_same_v<decltype(name##4 ::w), T>);

#define COMPLEX(C, f)                                                          \
  {                                                                            \
    C A = make_##C(3, 4 * One), B = make_##C(One, -2);                         \
    auto Is = [](C X, double Real, double Imaginary) {                         \
      return hypot(cuCreal##f(X) - Real, cuCimag##f(X) - Imaginary) < 1e-6;    \
    };                                                                         \
    EXPECT(Is(cuCadd##f(A, B), 4, 2) && Is(cuCsub##f(A, B), 2, 6));            \
    EXPECT(Is(cuCmul##f(A, B), 11, -2) && Is(cuCdiv##f(A, B), -1, 2));         \
    EXPECT(Is(cuConj##f(A), 3, -4) && Is(cuCfma##f(A, B, A), 14, 2));          \
    EXPECT(fabs(cuCabs##f(A) - 5) < 1e-6);                                     \
  }

__global__ void check(int One) {
  EXPECT(atomicAdd((double *)nullptr, 1.0) == 42 && rsqrtf(4.f * One) < 0.51f);
  EXPECT(::max(short(One), short(2)) == 44 && max(One, 2) == 2);
  EXPECT(min(size_t(One), sizeof(int)) == 1 && twice(One) == 2);
  EXPECT(kindOf(threadIdx) == 1 && kindOf(blockDim) == 2);
  const uint3 &Id = threadIdx;
  EXPECT(Id.y == 0 && std::min(blockDim.x, 9u) == 2 &&
         std::min(warpSize, 99) == 32);

  VECTORS(char, signed char)
  VECTORS(uchar, unsigned char)
  VECTORS(short, short)
  VECTORS(int, int)
  VECTORS(uint, unsigned)
  VECTORS(ulong, unsigned long)
  VECTORS(float, float)
  VECTORS(double, double)
  COMPLEX(cuFloatComplex, f)
  COMPLEX(cuDoubleComplex, )
  EXPECT(cuComplexFloatToDouble(make_cuComplex(One, 2)).y == 2);

  complex<float> Z(3, 4 * One);
  EXPECT(Z * Z == complex<float>(-7, 24) && abs(abs(Z) - 5) < 1e-6);
  EXPECT(abs(Z / complex<float>(1, -2) - complex<float>(-1, 2)) < 1e-6);
  EXPECT(abs(exp(complex<double>(0, M_PI * One)) + 1.0) < 1e-15);
  EXPECT(complex<double>(-4, 7.5 * One) / complex<double>(1.5, 2.5) ==
         complex<double>(1.5, 2.5));
  EXPECT(Z * 1e30f / (Z * 0x1p100f) != 0.f &&
         Z / complex<float>(INFINITY, 1) == 0.f);
  int Quotient;
  EXPECT(remquo(7.f, 2 * One, &Quotient) == -1 && std::sqrtf(One) == 1);
  array<int, 3> Three{5, One, 7};
  EXPECT(*min_element(Three.begin(), Three.end()) == 1);
  EXPECT(std::sqrt(4 * One) == 2 && std::pow(3.f, 2 * One) == 9 &&
         std::exp(One - 1.f) == 1);
  finishThread();
}

int main() {
  check<<<1, 2>>>(1);
  // CUDA's additions to the host's maths.
  if (rsqrtf(1) != 43 || rsqrt(0.25) != 2 || sinpi(1.5) != -1 ||
      min(2, 3u) != 2 || fabs(erf(erfinv(0.9)) - 0.9) > 1e-15 ||
      fabs(normcdfinv(normcdf(-3.0)) + 3) > 1e-14)
    return 1;
  return finish(2);
}
