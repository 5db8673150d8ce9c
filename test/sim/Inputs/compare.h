// Runs one function on the host and on the GPU, and compares all its results.
// The GPU runs it twice: with operands that differ from lane to lane, which
// takes vector instructions, and with uniform ones, which takes scalar ones.
#pragma once
#include "hip.h"

#define BOTH __host__ __device__ __attribute__((always_inline))

// For an instruction that C++ cannot spell: a builtin, and what it must give.
#ifdef __HIP_DEVICE_COMPILE__
#define EITHER(DEVICE, HOST) (DEVICE)
#else
#define EITHER(DEVICE, HOST) (HOST)
#endif

using half = _Float16;
template <typename T, int N> using Vec = T __attribute__((ext_vector_type(N)));

template <typename To, typename From> BOTH inline To as(From Value) {
  To Result = {};
  __builtin_memcpy(&Result, &Value,
                   sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
  return Result;
}

struct Result {
  uint64_t Bits;
  int Line;
  /// How many units in the last place it may be off by.
  int Tolerance;
};

struct Results {
  template <typename T>
  BOTH void operator()(T Value, int Tolerance = 0,
                       int Line = __builtin_LINE()) {
    if constexpr (requires { Value.x; }) {
      for (unsigned I = 0; I != __builtin_vectorelements(T); ++I)
        (*this)(T(Value)[I], Tolerance, Line);
    } else {
      Next->Bits = Value == Value ? as<uint64_t>(Value) : UINT64_MAX;
      Next->Line = Line;
      Next++->Tolerance = Tolerance;
    }
  }
  Result *Next;
};

inline uint64_t randomBits() {
  static uint64_t State = 88172645463325252;
  State ^= State << 13;
  State ^= State >> 7;
  return State ^= State << 17;
}

/// Any value, but often a small one or one at the edge of the type's range.
template <typename T> T randomValue() {
  constexpr unsigned Bits = 8 * sizeof(T);
  uint64_t Sign = (randomBits() & 1) << (Bits - 1);
  switch (randomBits() % 8) {
  case 0:
    return T(int(randomBits() % 5) - 2);
  case 1:
    return T(int(randomBits() % 2000) - 1000) / T(8);
  case 2:
    return T(int(randomBits() % 20000) - 10000) / T(77);
  case 3: // Denormals among them.
    return as<T>(Sign | (randomBits() >> (64 - Bits) >> randomBits() % Bits));
  case 4: // The largest integers and floats, infinities and NaNs among them.
    return as<T>(
        (Sign | ((~0ull >> (65 - Bits)) & ~0ull << randomBits() % Bits)) -
        randomBits() % 2);
  default:
    return as<T>(randomBits());
  }
}

constexpr unsigned NumCases = 512, NumUniformCases = 128, MaxResults = 256;

template <typename Test, bool Uniform, typename T>
__global__ void evaluate(const T *__restrict Inputs, Result *__restrict All) {
  unsigned Case = Uniform ? blockX() : globalX();
  Results Out{All + Case * MaxResults};
  Test::run(Out, Inputs[3 * Case], Inputs[3 * Case + 1], Inputs[3 * Case + 2]);
}

/// Test::run takes the Results and three values of type T.
template <typename Test, typename T> void compare() {
  static T *Inputs = deviceArray<T>(3 * NumCases);
  static Result *Actual = pinnedArray<Result>(NumCases * MaxResults);
  T Values[3 * NumCases];
  for (T &Value : Values) {
    Value = randomValue<T>();
    // C++ leaves signalling NaNs to the implementation.
    if (Value != Value)
      Value = T(__builtin_nanf(""));
  }
  copy(Inputs, Values, 3 * NumCases);

  for (unsigned Count : (unsigned[]){NumCases, NumUniformCases}) {
    if (Count == NumCases)
      evaluate<Test, false><<<Count / 128, 128>>>(Inputs, Actual);
    else
      evaluate<Test, true><<<Count, 1>>>(Inputs, Actual);
    finish();
    for (unsigned Case = 0; Case != Count; ++Case) {
      const T *In = &Values[3 * Case];
      Result Expected[MaxResults], *Got = Actual + Case * MaxResults;
      Results Out{Expected};
      Test::run(Out, In[0], In[1], In[2]);
      for (Result *Want = Expected; Want != Out.Next; ++Want, ++Got) {
        if (Got->Line == Want->Line &&
            Got->Bits - Want->Bits + Want->Tolerance <= 2u * Want->Tolerance)
          continue;
        printf("%s, line %d, %s: (%#lx, %#lx, %#lx) gives %#lx, not %#lx\n",
               __PRETTY_FUNCTION__, Want->Line,
               Count == NumCases ? "vector" : "uniform", as<uint64_t>(In[0]),
               as<uint64_t>(In[1]), as<uint64_t>(In[2]), Got->Bits, Want->Bits);
        exit(1);
      }
    }
  }
}
