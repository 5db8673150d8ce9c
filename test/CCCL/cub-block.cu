// CUB's warp and block primitives agree with the standard library.
// REQUIRES: long
// RUN: %{build-and-run}
#include "Inputs/data.h"
#include <cub/cub.cuh>

constexpr int BLOCKS = 5, THREADS = 128, ITEMS = 4, TILE = THREADS * ITEMS;

/// Runs \p Step on each thread's items, and expects of each \p Span of all
/// items what \p reference does to it.
template <typename Step, typename T> __global__ void apply(T *data) {
  using Load =
      cub::BlockLoad<T, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = cub::BlockStore<T, THREADS, ITEMS, cub::BLOCK_STORE_TRANSPOSE>;
  __shared__
      typename Step::Primitive::TempStorage storage[THREADS / Step::Group];
  T items[ITEMS];
  Load().Load(data + blockIdx.x * TILE, items);
  typename Step::Primitive primitive(storage[threadIdx.x / Step::Group]);
  Step::run(primitive, items);
  Store().Store(data + blockIdx.x * TILE, items);
}

template <typename Step, typename T> void test(std::vector<T> values) {
  T *data = sharedCopy(values);
  apply<Step><<<BLOCKS, THREADS>>>(data);
  finishKernels();
  for (size_t i = 0; i < values.size(); i += Step::Group * ITEMS)
    Step::reference(&values[i], &values[i] + Step::Group * ITEMS);
  int before = failures;
  EXPECT_SAME(data, values);
  if (failures != before)
    puts(__PRETTY_FUNCTION__);
}

/// A primitive, and how many threads use it together.
template <typename P, int G> struct Using {
  using Primitive = P;
  static constexpr int Group = G;
};

template <cub::BlockScanAlgorithm A>
struct BlockScan : Using<cub::BlockScan<Affine, THREADS, A>, THREADS> {
  template <typename P>
  __device__ static void run(P &p, Affine (&items)[ITEMS]) {
    p.InclusiveScan(items, items, Compose());
  }
  static void reference(Affine *first, Affine *last) {
    std::partial_sum(first, last, first, Compose());
  }
};

template <cub::BlockReduceAlgorithm A>
struct BlockSum : Using<cub::BlockReduce<int64_t, THREADS, A>, THREADS> {
  template <typename P>
  __device__ static void run(P &p, int64_t (&items)[ITEMS]) {
    int64_t sum = p.Sum(items);
    if (threadIdx.x == 0)
      items[0] = sum;
  }
  static void reference(int64_t *first, int64_t *last) {
    *first = std::accumulate(first, last, int64_t(0));
  }
};

struct Sorts {
  template <typename T> static void reference(T *first, T *last) {
    std::sort(first, last);
  }
};

struct RadixSort : Sorts,
                   Using<cub::BlockRadixSort<float, THREADS, ITEMS>, THREADS> {
  __device__ static void run(Primitive &p, float (&items)[ITEMS]) {
    p.Sort(items);
  }
};

template <typename P, int G> struct MergeSort : Sorts, Using<P, G> {
  __device__ static void run(P &p, int (&items)[ITEMS]) {
    p.Sort(items, cuda::std::less<int>());
  }
};

struct Differences
    : Using<cub::BlockAdjacentDifference<int, THREADS>, THREADS> {
  __device__ static void run(Primitive &p, int (&items)[ITEMS]) {
    p.SubtractLeft(items, items, cuda::std::minus<int>());
  }
  static void reference(int *first, int *last) {
    std::adjacent_difference(first, last, first);
  }
};

struct Heads : Using<cub::BlockDiscontinuity<int, THREADS>, THREADS> {
  __device__ static void run(Primitive &p, int (&items)[ITEMS]) {
    int flags[ITEMS];
    p.FlagHeads(flags, items, cuda::std::not_equal_to<int>());
    memcpy(items, flags, sizeof flags);
  }
  static void reference(int *first, int *last) {
    std::adjacent_difference(first, last, first, std::not_equal_to<int>());
    *first = 1;
  }
};

template <cub::BlockHistogramAlgorithm A>
struct Histogram
    : Using<cub::BlockHistogram<int, THREADS, ITEMS, 64, A>, THREADS> {
  template <typename P> __device__ static void run(P &p, int (&items)[ITEMS]) {
    __shared__ int bins[64];
    int samples[ITEMS];
    memcpy(samples, items, sizeof samples);
    p.Histogram(samples, bins);
    __syncthreads();
    for (int &item : items)
      item = bins[item];
  }
  static void reference(int *first, int *last) {
    std::vector<int> all(first, last);
    for (; first != last; ++first)
      *first = std::count(all.begin(), all.end(), *first);
  }
};

template <typename T, int G> struct WarpScan : Using<cub::WarpScan<T, G>, G> {
  template <typename P> __device__ static void run(P &p, T (&items)[ITEMS]) {
    p.InclusiveSum(items[0], items[0]);
  }
  static void reference(T *first, T *last) {
    for (first += ITEMS; first != last; first += ITEMS)
      *first += first[-ITEMS];
  }
};

template <typename T, int G> struct WarpSum : Using<cub::WarpReduce<T, G>, G> {
  template <typename P> __device__ static void run(P &p, T (&items)[ITEMS]) {
    T sum = p.Sum(items[0]);
    if (threadIdx.x % G == 0)
      items[0] = sum;
  }
  static void reference(T *first, T *last) {
    for (T *item = first + ITEMS; item != last; item += ITEMS)
      *first += *item;
  }
};

template <cub::WarpExchangeAlgorithm A>
struct Transpose : Using<cub::WarpExchange<int, ITEMS, ITEMS, 0, A>, ITEMS> {
  template <typename P> __device__ static void run(P &p, int (&items)[ITEMS]) {
    p.BlockedToStriped(items, items);
  }
  static void reference(int *first, int *) {
    for (int i = 0; i < ITEMS; i++)
      for (int j = 0; j < i; j++)
        std::swap(first[i * ITEMS + j], first[j * ITEMS + i]);
  }
};

template <typename T> std::vector<T> upTo(uint64_t limit) {
  return randomVector<T>(BLOCKS * TILE, limit);
}

int main() {
  test<BlockScan<cub::BLOCK_SCAN_RAKING>>(randomMaps(BLOCKS * TILE));
  test<BlockScan<cub::BLOCK_SCAN_WARP_SCANS>>(randomMaps(BLOCKS * TILE));
  test<BlockSum<cub::BLOCK_REDUCE_RAKING>>(upTo<int64_t>(1ull << 50));
  test<BlockSum<cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>>(
      upTo<int64_t>(1ull << 50));
  test<BlockSum<cub::BLOCK_REDUCE_WARP_REDUCTIONS>>(upTo<int64_t>(1ull << 50));
  test<RadixSort>(upTo<float>(1 << 30));
  test<MergeSort<cub::BlockMergeSort<int, THREADS, ITEMS>, THREADS>>(
      upTo<int>(1000));
  test<MergeSort<cub::WarpMergeSort<int, ITEMS, 8>, 8>>(upTo<int>(1000));
  test<Differences>(upTo<int>(1000));
  test<Heads>(upTo<int>(3));
  test<Histogram<cub::BLOCK_HISTO_ATOMIC>>(upTo<int>(64));
  test<Histogram<cub::BLOCK_HISTO_SORT>>(upTo<int>(64));
  test<WarpScan<int, 32>>(upTo<int>(1000));
  test<WarpScan<double, 8>>(upTo<double>(1000));
  test<WarpSum<unsigned, 32>>(upTo<unsigned>(1000));
  test<WarpSum<float, 16>>(upTo<float>(1000));
  test<Transpose<cub::WARP_EXCHANGE_SMEM>>(upTo<int>(1000));
  test<Transpose<cub::WARP_EXCHANGE_SHUFFLE>>(upTo<int>(1000));
  return verdict();
}
