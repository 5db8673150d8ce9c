//===- Generator.h - What lies behind a cuRAND handle ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_RANDOM_GENERATOR_H
#define HEDDLE_RUNTIME_LIBRARIES_RANDOM_GENERATOR_H

#include <curand.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>

namespace heddle::random {

/// Where a generator works and keeps its data.
struct Place {
  bool OnHost = false;
  cudaStream_t Stream = nullptr;
};

/// Memory of the host or of the device.
class Buffer {
public:
  /// Drops the old contents. \p Contents may be null.
  curandStatus_t assign(const Place &Where, size_t Bytes,
                        const void *Contents = nullptr);

  template <typename T> T *get() const {
    return static_cast<T *>(Memory.get());
  }
  void *release() { return Memory.release(); }

private:
  std::unique_ptr<void, void (*)(void *)> Memory{nullptr, nullptr};
};

template <typename T> struct Bits {
  T *Output;
};
template <typename T> struct Uniform {
  T *Output;
};
template <typename T> struct Normal {
  T *Output;
  T Mean, Deviation;
  bool IsLogarithm;
};
struct Discrete {
  unsigned *Output;
  const curandDiscreteDistribution_st *Table;
};
using Request =
    std::variant<Bits<unsigned>, Bits<unsigned long long>, Uniform<float>,
                 Uniform<double>, Normal<float>, Normal<double>, Discrete>;

} // namespace heddle::random

struct curandGenerator_st {
  virtual ~curandGenerator_st() = default;

  virtual curandStatus_t setSeed(uint64_t) { return CURAND_STATUS_TYPE_ERROR; }
  virtual curandStatus_t setDimensions(unsigned) {
    return CURAND_STATUS_TYPE_ERROR;
  }
  virtual curandStatus_t setOrdering(curandOrdering_t) = 0;
  virtual void setOffset(uint64_t) = 0;
  /// Does now the set-up that generate() would otherwise do.
  virtual curandStatus_t prepare() = 0;
  /// \p Count is not zero.
  virtual curandStatus_t generate(const heddle::random::Request &,
                                  size_t Count) = 0;

  heddle::random::Place Where;
  /// The table for the last Poisson distribution that was asked for.
  heddle::random::Buffer PoissonTable;
  std::optional<double> PoissonLambda;
};

namespace heddle::random {

using Generator = curandGenerator_st;

/// \p State is one of the device API's. Each has a module of its own, so a
/// program waits only for the kernels that it uses to be compiled.
template <typename State> std::unique_ptr<Generator> makeGenerator();

} // namespace heddle::random

#endif // HEDDLE_RUNTIME_LIBRARIES_RANDOM_GENERATOR_H
