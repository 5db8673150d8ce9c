// Random data, and comparison with what the standard library makes of it.
#pragma once
#include "Inputs/check.h"
#include <algorithm>
#include <numeric>
#include <vector>

/// Many tiles of every algorithm, and a partial one.
constexpr int N = 50021;

template <typename T>
std::vector<T> randomVector(size_t count, uint64_t limit) {
  std::vector<T> values(count);
  for (T &value : values)
    value = T(random64() % limit);
  return values;
}

/// Expects the first elements of \p got to be those of the vector \p want.
#define EXPECT_SAME(got, want)                                                 \
  EXPECT(0,                                                                    \
         std::mismatch((want).begin(), (want).end(), got).first -              \
             (want).begin(),                                                   \
         (want).size())

template <typename T> T *sharedCopy(const std::vector<T> &values) {
  T *memory = shared<T>(values.size());
  std::copy(values.begin(), values.end(), memory);
  return memory;
}

struct IsOdd {
  template <typename T> __host__ __device__ bool operator()(T value) const {
    return value % 2;
  }
};

/// x -> scale * x + offset. Composing these is associative but does not
/// commute.
struct Affine {
  unsigned scale, offset, steps;
  bool operator==(const Affine &other) const {
    return scale == other.scale && offset == other.offset &&
           steps == other.steps;
  }
};

struct Compose {
  __host__ __device__ Affine operator()(Affine f, Affine g) const {
    return {f.scale * g.scale, f.offset * g.scale + g.offset,
            f.steps + g.steps};
  }
};

static std::vector<Affine> randomMaps(size_t count) {
  std::vector<Affine> maps(count);
  for (Affine &map : maps)
    map = {unsigned(random64()) | 1, unsigned(random64()), 1};
  return maps;
}
