// AMD's maths library agrees with the host's, which it can only if the
// approximate instructions and the reduction of huge angles are right.
//
// RUN: %{hip} -O2 %{all-archs} --offloadlib \
// RUN:   --rocm-device-lib-path=%{deps}/build/lib/amdgcn/bitcode
// RUN: %{run-on-all}

#include "compare.h"

#define FUNCTION(NAME)                                                         \
  extern "C" __device__ float __ocml_##NAME##_f32(float);                      \
  extern "C" __device__ double __ocml_##NAME##_f64(double);                    \
  BOTH inline float NAME##Of(float X) {                                        \
    return EITHER(__ocml_##NAME##_f32(X), __builtin_##NAME(X));                \
  }                                                                            \
  BOTH inline double NAME##Of(double X) {                                      \
    return EITHER(__ocml_##NAME##_f64(X), __builtin_##NAME##l(X));             \
  }
FUNCTION(sin)
FUNCTION(exp)
FUNCTION(log)
FUNCTION(cbrt)
FUNCTION(atan)

struct Library {
  template <typename T> BOTH static void run(Results &Out, T A, T B, T) {
    Out(sinOf(A), 2);
    Out(expOf(A), 2);
    Out(logOf(B), 3);
    Out(cbrtOf(A), 2);
    Out(atanOf(B), 2);
  }
};

struct Native {
  BOTH static void run(Results &Out, int16_t A, int16_t, int16_t) {
    // Away from the zeros, where an error in the last place means little.
    float Turns = A / 8 + (A % 8 + 16) / 128.f;
    Out(EITHER(__builtin_amdgcn_sinf(Turns),
               float(__builtin_sin(Turns * 6.283185307179586))),
        1);
    Out(EITHER(__builtin_amdgcn_cosf(Turns),
               float(__builtin_cos(Turns * 6.283185307179586))),
        1);
    Out(EITHER(__builtin_amdgcn_rsqf(A), float(1 / __builtin_sqrt(A))), 1);
    Out(EITHER(__builtin_amdgcn_fractf(Turns),
               Turns - __builtin_floorf(Turns)));
  }
};

int main() {
  compare<Library, float>();
  compare<Library, double>();
  compare<Native, int16_t>();
}
