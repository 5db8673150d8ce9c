// Compares expressions on the device with references on the host.
//
// A test writes `void cases(Results &R, Input In)` once. Compiled for the
// device, each CASE in it records its expression's value; compiled for the
// host, it compares that with its reference. A first argument scales the sample
// counts.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

struct Results {
  unsigned long long *Next;
  int Sample;

  template <typename T> __device__ void record(T Value) {
    unsigned long long Bits = 0;
    memcpy(&Bits, &Value, sizeof(T));
    *Next++ = Bits;
  }
  template <typename T> T take() {
    T Value;
    memcpy((void *)&Value, Next++, sizeof(T));
    return Value;
  }
};

inline int Failures;
/// Describes the sample being checked.
inline std::string (*Describe)(int Sample);

/// Reports the first few failures of each expression.
inline void fail(const Results &R, const char *What, long double Got,
                 long double Want) {
  static std::map<std::string, int> Counts;
  ++Failures;
  if (++Counts[What] <= 2)
    printf("%s of %s: got %.21Lg, want %.21Lg\n", What,
           Describe(R.Sample).c_str(), Got, Want);
}

/// Equality that tells zeros apart, but not NaNs.
template <typename T> void expectSame(Results &R, const char *What, T Want) {
  long double Got = R.take<T>(), Wanted = Want;
  if (Got != Got ? Wanted == Wanted
                 : Got != Wanted || signbit(Got) != signbit(Wanted))
    fail(R, What, Got, Wanted);
}

// The reference is converted to the type given, which the expression must have.
#ifdef __CUDA_ARCH__
#define ON_DEVICE(type, expression, check)                                     \
  {                                                                            \
    auto Value = expression;                                                   \
    static_assert(std::is_same<decltype(Value), type>::value, #expression);    \
    R.record(Value);                                                           \
  }
#define CASES __device__ __forceinline__
#else
#define ON_DEVICE(type, expression, check) check;
#define CASES __host__ __device__
#endif
#define CASE(type, expression, reference)                                      \
  ON_DEVICE(type, expression, expectSame<type>(R, #expression, reference))

template <typename Input, typename Suite>
__global__ void evaluate(const Input *Inputs, unsigned long long *Out,
                         int Count, int Stride) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  Results R{Out + size_t(I) * Stride, I};
  if (I < Count)
    Suite::cases(R, Inputs[I]);
}

/// Runs Suite::cases, which has at most \p Stride, on each input.
template <typename Suite, typename Input>
void run(const std::vector<Input> &Inputs, int Stride = 512) {
  static const std::vector<Input> *Current;
  Current = &Inputs;
  Describe = [](int Sample) { return describe((*Current)[Sample]); };

  int Count = Inputs.size();
  std::vector<unsigned long long> Values(size_t(Count) * Stride);
  Input *In;
  unsigned long long *Out;
  cudaMalloc(&In, Count * sizeof(Input));
  cudaMalloc(&Out, Values.size() * 8);
  cudaMemcpy(In, Inputs.data(), Count * sizeof(Input), cudaMemcpyDefault);
  evaluate<Input, Suite><<<(Count + 63) / 64, 64>>>(In, Out, Count, Stride);
  cudaMemcpy(Values.data(), Out, Values.size() * 8, cudaMemcpyDefault);
  cudaFree(In);
  cudaFree(Out);
  if (cudaError_t Error = cudaGetLastError()) {
    puts(cudaGetErrorString(Error));
    exit(1);
  }
#ifndef __CUDA_ARCH__
  for (int I = 0; I < Count; ++I) {
    Results R{&Values[size_t(I) * Stride], I};
    Suite::cases(R, Inputs[I]);
    assert(R.Next <= Values.data() + size_t(I + 1) * Stride);
  }
#endif
}

inline std::mt19937_64 Random(1);

inline int samples(int Usual, int Count, char **Arguments) {
  return Count > 1 ? Usual * atoi(Arguments[1]) : Usual;
}

inline int finish() {
  puts(Failures ? "FAIL" : "PASS");
  return Failures != 0;
}
