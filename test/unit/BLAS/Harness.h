//===- Harness.h - cuBLAS beside the reference BLAS -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One list of arguments goes to a routine of cuBLAS and to Netlib's routine of
// the same name. Then every array is compared whole, its padding included.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TEST_UNIT_BLAS_HARNESS_H
#define HEDDLE_TEST_UNIT_BLAS_HARNESS_H

#include "cublas_v2.h"
#include "cuda_runtime_api.h"

#include <algorithm>
#include <complex>
#include <gtest/gtest.h>
#include <random>
#include <sstream>
#include <vector>

namespace heddle::test {

using Wide = std::complex<double>;

template <typename T>
constexpr bool IsComplex =
    std::is_same_v<T, cuComplex> || std::is_same_v<T, cuDoubleComplex>;

template <typename T> Wide widen(T Value) {
  if constexpr (IsComplex<T>)
    return {Value.x, Value.y};
  else
    return double(Value);
}

template <typename T> T narrow(Wide Value) {
  if constexpr (IsComplex<T>)
    return {decltype(T::x)(Value.real()), decltype(T::x)(Value.imag())};
  else
    return T(Value.real());
}

/// The one of four alternatives, in BLAS's order, that is for T.
template <typename T> constexpr auto pick(auto... Alternatives) {
  constexpr int Place =
      2 * IsComplex<T> + (sizeof(T) == (IsComplex<T> ? 16 : 8));
  return std::get<Place>(std::tuple(Alternatives...));
}
#define ROUTINE_ALONE(name)                                                    \
  pick<TypeParam>(cublasS##name, cublasD##name, cublasC##name, cublasZ##name)
#define ROUTINE(name) #name, ROUTINE_ALONE(name)

template <typename T>
using RealOf = decltype(pick<T>(float(), double(), float(), double()));

/// The gap between 1 and the next number.
template <typename T> double epsilonOf() {
  if constexpr (std::is_integral_v<T>)
    return 0;
  else if constexpr (sizeof(T) <= 2)
    return std::is_same_v<T, __half> ? 0x1p-10 : 0x1p-7;
  else
    return std::numeric_limits<RealOf<T>>::epsilon();
}

//--- Seeded choices

std::mt19937 &generator();
/// From \p Least to \p Most.
int between(int Least, int Most);
template <typename T> T oneOf(std::initializer_list<T> Choices) {
  return Choices.begin()[between(0, Choices.size() - 1)];
}
/// Each part is between -1 and 1.
Wide anyNumber();
/// Now and then 0 or 1.
Wide anyFactor();
/// Zero, tiny, or near the edge of a tile.
int anySize(int Most = 70);
inline int anyLeading(int Rows) {
  return std::max(Rows, 1) + oneOf({0, 0, 1, 4});
}
inline int anyIncrement() { return oneOf({1, 1, 2, -1, -3}); }
inline auto anyOperation() { return cublasOperation_t(between(0, 2)); }
inline auto anyFill() { return cublasFillMode_t(between(0, 1)); }
inline auto anySide() { return cublasSideMode_t(between(0, 1)); }
inline auto anyDiagonal() { return cublasDiagType_t(between(0, 1)); }

//--- Arguments

/// Memory on the device, with a copy on the host for the reference to work on.
class Buffer {
public:
  Buffer(const Buffer &) = delete;

protected:
  Buffer(size_t Bytes, size_t Shift);
  ~Buffer();
  void *upload(const void *From) const;
  void download(void *To) const;
  /// Elements are NaN together, or within the bound for a number of their size.
  static void compare(const std::vector<Wide> &Got,
                      const std::vector<Wide> &Expected, double Tolerance);

  char *Allocation, *Device;
  size_t Bytes;
};

template <typename T> struct Array : Buffer {
  /// Filled with random numbers, and sometimes off the alignment of a vector.
  explicit Array(size_t Size, bool IsAligned = between(0, 3))
      : Buffer(Size * sizeof(T), IsAligned ? 0 : sizeof(T)), Host(Size) {
    for (T &Element : Host)
      Element = narrow<T>(anyNumber() * (std::is_integral_v<T> ? 127.0 : 1));
  }

  static Array vector(int Length, int Increment) {
    return Array(std::max(Length, 1) * std::max(std::abs(Increment), 1));
  }

  void fill(Wide Value) { std::ranges::fill(Host, narrow<T>(Value)); }
  void poisonIf(bool Condition) {
    if constexpr (!std::is_integral_v<T>)
      if (Condition)
        fill({NAN, NAN});
  }

  T *send() const { return static_cast<T *>(upload(Host.data())); }
  T *device() const { return reinterpret_cast<T *>(Device); }
  std::vector<T> receive() const {
    std::vector<T> Result(Host.size());
    download(Result.data());
    return Result;
  }

  void check(double Tolerance) const {
    std::vector<Wide> Got, Expected;
    std::ranges::transform(receive(), std::back_inserter(Got), widen<T>);
    std::ranges::transform(Host, std::back_inserter(Expected), widen<T>);
    compare(Got, Expected, Tolerance);
  }

  std::vector<T> Host;
};

/// The pointers to each matrix of a batch, last first.
template <typename T> struct Pointers : Buffer {
  Pointers(const Array<T> &All, size_t Step, int Count)
      : Buffer(Count * sizeof(T *), 0) {
    std::vector<T *> Each;
    for (T *First = All.send(); Count--;)
      Each.push_back(First + Count * Step);
    upload(Each.data());
  }
  T **send() const { return reinterpret_cast<T **>(Device); }
};

/// Whether the handle's pointer mode is the device's.
extern bool ScalarsAreOnDevice;

/// Scalars or results, which lie where the pointer mode says.
template <typename T> struct Numbers : Array<T> {
  explicit Numbers(Wide Value = anyFactor(), int Count = 1) : Array<T>(Count) {
    this->fill(Value);
  }
  T *send() {
    Given = this->Host;
    return ScalarsAreOnDevice ? Array<T>::send() : Given.data();
  }
  void check(double Tolerance) const {
    if (!ScalarsAreOnDevice)
      this->upload(Given.data());
    Array<T>::check(Tolerance);
  }
  Wide value() const { return widen(this->Host[0]); }
  bool isZero() const { return value() == 0.0; }

  std::vector<T> Given;
};

//--- The reference

void *findReference(const std::string &Name);

inline const void *toFortran(const int &Value) { return &Value; }
inline const void *toFortran(const void *Address) { return Address; }
inline const void *toFortran(cublasOperation_t Value) { return &"NTC"[Value]; }
inline const void *toFortran(cublasFillMode_t Value) { return &"LU"[Value]; }
inline const void *toFortran(cublasSideMode_t Value) { return &"LR"[Value]; }
inline const void *toFortran(cublasDiagType_t Value) { return &"NU"[Value]; }
template <typename T> const void *toFortran(const Array<T> &Value) {
  return Value.Host.data();
}

/// Calls Netlib's routine for T. A name with a ! before it gets no letter.
template <typename T, typename Result = void>
Result reference(std::string Name, const auto &...Arguments) {
  Name = Name[0] == '!' ? Name.substr(1) : pick<T>('s', 'd', 'c', 'z') + Name;
  // The lengths of up to four strings come last.
  auto *Routine =
      reinterpret_cast<Result (*)(decltype(toFortran(Arguments))..., size_t,
                                  size_t, size_t, size_t)>(findReference(Name));
  return Routine(toFortran(Arguments)..., 1, 1, 1, 1);
}

class BLASTest : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  /// Counts the rounds of a test, and picks a pointer mode for each.
  /// HEDDLE_TEST_ROUNDS gives a multiple of the \p Usual number.
  bool nextRound(int Usual);

  cublasHandle_t Handle = nullptr;
  cudaStream_t Stream = nullptr;
  int Round = 0;
};

#define EXPECT_OK(...) EXPECT_EQ(int(__VA_ARGS__), 0)

template <typename T> class TypedBLASTest : public BLASTest {
protected:
  /// For a sum of this many products of numbers below 1.
  static double tolerance(int Terms) {
    return 8 * epsilonOf<T>() * std::sqrt(Terms + 4.0);
  }

  void run(auto *Routine, auto &&...Arguments) {
    auto ToDevice = [](auto &Argument) {
      if constexpr (requires { Argument.send(); })
        return Argument.send();
      else
        return Argument;
    };
    EXPECT_OK(Routine(Handle, ToDevice(Arguments)...));
  }

  void compare(int Terms, const std::string &Name, auto *Routine,
               auto &&...Arguments) {
    std::ostringstream Call;
    auto Describe = [&](auto &Argument) {
      if constexpr (requires { Argument.value(); })
        Call << ' ' << Argument.value();
      else if constexpr (!requires { Argument.send(); })
        Call << ' ' << Argument;
    };
    (Describe(Arguments), ...);
    SCOPED_TRACE(Name + Call.str());
    run(Routine, Arguments...);
    reference<T>(Name, Arguments...);
    auto Check = [&](auto &Argument) {
      if constexpr (requires { Argument.send(); })
        Argument.check(tolerance(Terms));
    };
    (Check(Arguments), ...);
  }
};

/// Shrinks the elements, then puts numbers near 2 on the \p N places from
/// \p First on that \p Step gives. That keeps a triangle well conditioned.
template <typename T>
void makeDominant(Array<T> &A, int N, size_t First, auto Step) {
  for (T &Element : A.Host)
    Element = narrow<T>(widen(Element) / (N + 1.0));
  for (int I = 0; I < N; First += Step(I++))
    A.Host[First] = narrow<T>(2.0 + anyNumber());
}

struct TypeLetter {
  template <typename T> static std::string GetName(int) { // NOLINT
    return pick<T>("S", "D", "C", "Z");
  }
};

#define BLAS_SUITE(name)                                                       \
  template <typename T> using name = TypedBLASTest<T>;                         \
  TYPED_TEST_SUITE(name, AllTypes, TypeLetter)
using AllTypes = testing::Types<float, double, cuComplex, cuDoubleComplex>;

} // namespace heddle::test

#endif // HEDDLE_TEST_UNIT_BLAS_HARNESS_H
