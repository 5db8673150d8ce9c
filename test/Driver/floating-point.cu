// The host's flags do not reach device code through nvcc, and nvcc's own affect
// one kind of operation each.
// DEFINE: %{keep} = rm -rf %t && mkdir %t && nvcc -c %s -o %t/x.o -keep -keep-dir %t
// DEFINE: %{check} = FileCheck %s --input-file=%t/floating-point.raised.ll --check-prefixes

// RUN: %{keep} -O0 -Xcompiler -ffast-math,-ffp-contract=off && %{check}=FUSED,DIV,SQRT,SIN,ALL
// RUN: %{keep} --use_fast_math && %{check}=FUSED,FAST-DIV,FAST-SQRT,FAST-SIN,ALL
// RUN: %{keep} -use_fast_math -prec-div=true -fmad false && %{check}=APART,DIV,FAST-SQRT,FAST-SIN,ALL
// RUN: %{keep} --prec-sqrt=false && %{check}=FUSED,DIV,FAST-SQRT,SIN,ALL

// RUN: heddle-clang++ -ffast-math --cuda-device-only -S -emit-llvm %s -o %t/floating-point.raised.ll
// RUN: %{check}=FUSED,FAST-DIV,FAST-SQRT,FAST-SIN,ALL

__global__ void compute(float *f, double *d) {
  // FUSED: fmul contract float
  // APART: fmul float
  f[0] = f[1] * f[2] + f[3];
  // DIV: fdiv {{(contract )?}}float
  // FAST-DIV: @__heddle_div_approx_f32
  f[1] = f[2] / f[3];
  // SQRT: {{sqrt.f32}}
  // FAST-SQRT: @__heddle_sqrt_approx_f32
  f[2] = sqrtf(f[3]);
  // SIN: @__heddle_sin_f32
  // FAST-SIN: @__heddle_sin_approx_f32
  f[3] = sinf(f[4]);
  // ALL: fdiv {{(contract )?}}double
  d[0] = d[1] / d[2];
}
