// CUB's device-wide primitives agree with the standard library.
// REQUIRES: long
// RUN: %{build-and-run}
#include "Inputs/data.h"
#include <cub/cub.cuh>

/// Asks for the size of the workspace, and then runs the algorithm.
#define RUN_CUB(algorithm, ...)                                                \
  do {                                                                         \
    size_t bytes = 0;                                                          \
    EXPECT(0, cub::algorithm(nullptr, bytes, __VA_ARGS__), cudaSuccess);       \
    EXPECT(0, cub::algorithm(shared<char>(bytes), bytes, __VA_ARGS__),         \
           cudaSuccess);                                                       \
    finishKernels();                                                           \
  } while (0)

int main() {
  const auto values = randomVector<int>(N, 1000);
  int *in = sharedCopy(values), *out = shared<int>(N), *other = shared<int>(N),
      *count = shared<int>();
  std::vector<int> want = values;

  RUN_CUB(DeviceReduce::Sum, in, out, N);
  EXPECT(0, *out, std::accumulate(values.begin(), values.end(), 0));
  auto *least = shared<cub::KeyValuePair<int, int>>();
  RUN_CUB(DeviceReduce::ArgMin, in, least, N);
  EXPECT(0, least->key,
         std::min_element(values.begin(), values.end()) - values.begin());

  RUN_CUB(DeviceScan::InclusiveSum, in, out, N);
  std::partial_sum(values.begin(), values.end(), want.begin());
  EXPECT_SAME(out, want);
  auto reals = randomVector<double>(N, 1000);
  double *sums = sharedCopy(reals);
  RUN_CUB(DeviceScan::InclusiveSum, sums, sums, N);
  std::partial_sum(reals.begin(), reals.end(), reals.begin());
  EXPECT_SAME(sums, reals);

  RUN_CUB(DeviceAdjacentDifference::SubtractLeftCopy, in, out, N);
  std::adjacent_difference(values.begin(), values.end(), want.begin());
  EXPECT_SAME(out, want);

  want.clear();
  std::copy_if(values.begin(), values.end(), std::back_inserter(want), IsOdd());
  RUN_CUB(DeviceSelect::If, in, out, count, N, IsOdd());
  EXPECT(0, *count, want.size());
  EXPECT_SAME(out, want);
  std::remove_copy_if(values.rbegin(), values.rend(), std::back_inserter(want),
                      IsOdd());
  RUN_CUB(DevicePartition::If, in, out, count, N, IsOdd());
  EXPECT_SAME(out, want);

  std::vector<int> bins(1000);
  for (int value : values)
    bins[value]++;
  RUN_CUB(DeviceHistogram::HistogramEven, in, out, 1001, 0, 1000, N);
  EXPECT_SAME(out, bins);

  want = values;
  std::sort(want.begin(), want.end());
  RUN_CUB(DeviceRadixSort::SortKeys, in, other, N);
  EXPECT_SAME(other, want);
  RUN_CUB(DeviceRunLengthEncode::Encode, other, shared<int>(N), out, count, N);
  bins.erase(std::remove(bins.begin(), bins.end(), 0), bins.end());
  EXPECT(0, *count, bins.size());
  EXPECT_SAME(out, bins);
  RUN_CUB(DeviceMergeSort::SortKeysCopy, in, out, N, cuda::std::less<int>());
  EXPECT_SAME(out, want);

  // Segments from empty to many tiles long.
  const std::vector<int> bounds = {0, 0, 1, 8, 40, 300, 2000, 12000, N};
  const int segments = bounds.size() - 1;
  int *starts = sharedCopy(bounds);
  std::vector<int> totals;
  want = values;
  for (int i = 0; i < segments; i++) {
    totals.push_back(std::accumulate(want.begin() + bounds[i],
                                     want.begin() + bounds[i + 1], 0));
    std::sort(want.begin() + bounds[i], want.begin() + bounds[i + 1]);
  }
  RUN_CUB(DeviceSegmentedReduce::Sum, in, out, segments, starts, starts + 1);
  EXPECT_SAME(out, totals);
  RUN_CUB(DeviceSegmentedSort::SortKeys, in, out, N, segments, starts,
          starts + 1);
  EXPECT_SAME(out, want);
  RUN_CUB(DeviceSegmentedRadixSort::SortKeys, in, other, N, segments, starts,
          starts + 1, 0, 10);
  EXPECT_SAME(other, want);
  return verdict();
}
