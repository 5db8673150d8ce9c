// Thrust's sorts, scans, reductions and selections match the standard ones.
// REQUIRES: long
// RUN: %{build-and-run}
#include "Inputs/data.h"
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

template <typename T> using Device = thrust::device_vector<T>;
#define EXPECT_VECTOR(got, want)                                               \
  EXPECT_SAME(thrust::host_vector<decltype(want)::value_type>(got).begin(),    \
              want)

struct ByLastDigit {
  __host__ __device__ bool operator()(int l, int r) const {
    return l % 10 < r % 10;
  }
};

static void sorts() {
  auto reals = randomVector<float>(N, 1 << 20);
  for (float &value : reals)
    value = (value - 500000) / 7;
  Device<float> sorted = reals;
  thrust::sort(sorted.begin(), sorted.end());
  std::sort(reals.begin(), reals.end());
  EXPECT_VECTOR(sorted, reals);

  auto keys = randomVector<uint64_t>(N, 1000);
  for (uint64_t &key : keys)
    key *= 0x0123456789abcdef;
  Device<uint64_t> deviceKeys = keys;
  Device<int> deviceOrder(N);
  thrust::sequence(deviceOrder.begin(), deviceOrder.end());
  thrust::stable_sort_by_key(deviceKeys.begin(), deviceKeys.end(),
                             deviceOrder.begin(), thrust::greater<uint64_t>());
  std::vector<int> order(N);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int l, int r) { return keys[l] > keys[r]; });
  EXPECT_VECTOR(deviceOrder, order);

  thrust::stable_sort(deviceOrder.begin(), deviceOrder.end(), ByLastDigit());
  std::stable_sort(order.begin(), order.end(), ByLastDigit());
  EXPECT_VECTOR(deviceOrder, order);
}

static void scans() {
  auto wide = randomVector<uint64_t>(N, 1ull << 40);
  Device<uint64_t> sums = wide;
  thrust::exclusive_scan(sums.begin(), sums.end(), sums.begin(), uint64_t(5));
  std::exclusive_scan(wide.begin(), wide.end(), wide.begin(), uint64_t(5));
  EXPECT_VECTOR(sums, wide);

  auto maps = randomMaps(N);
  Device<Affine> composed = maps;
  thrust::inclusive_scan(composed.begin(), composed.end(), composed.begin(),
                         Compose());
  std::partial_sum(maps.begin(), maps.end(), maps.begin(), Compose());
  EXPECT_VECTOR(composed, maps);
}

static void reductions() {
  auto values = randomVector<double>(N, 100000);
  Device<double> device = values;
  EXPECT(0, thrust::reduce(device.begin(), device.end()),
         std::accumulate(values.begin(), values.end(), 0.0));
  EXPECT(
      0,
      thrust::inner_product(device.begin(), device.end(), device.begin(), 0.0),
      std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
  EXPECT(0, thrust::max_element(device.begin(), device.end()) - device.begin(),
         std::max_element(values.begin(), values.end()) - values.begin());
}

static void byKey() {
  auto keys = randomVector<int>(N, 300), values = randomVector<int>(N, 100);
  std::sort(keys.begin(), keys.end());
  std::vector<int> running = values, totals;
  for (int i = 0; i < N; i++) {
    if (i && keys[i] == keys[i - 1])
      running[i] += running[i - 1];
    if (i + 1 == N || keys[i] != keys[i + 1])
      totals.push_back(running[i]);
  }
  Device<int> deviceKeys = keys, deviceValues = values, outKeys(N), out(N);
  thrust::inclusive_scan_by_key(deviceKeys.begin(), deviceKeys.end(),
                                deviceValues.begin(), out.begin());
  EXPECT_VECTOR(out, running);
  auto ends =
      thrust::reduce_by_key(deviceKeys.begin(), deviceKeys.end(),
                            deviceValues.begin(), outKeys.begin(), out.begin());
  EXPECT(0, ends.second - out.begin(), totals.size());
  EXPECT_VECTOR(out, totals);
}

static void selections() {
  auto values = randomVector<int>(N, 7);
  Device<int> in = values, out(2 * N);
  std::vector<int> want;
  std::copy_if(values.begin(), values.end(), std::back_inserter(want), IsOdd());
  EXPECT(0,
         thrust::copy_if(in.begin(), in.end(), out.begin(), IsOdd()) -
             out.begin(),
         want.size());
  EXPECT_VECTOR(out, want);
  EXPECT(0, thrust::count_if(in.begin(), in.end(), IsOdd()), want.size());

  thrust::stable_partition(in.begin(), in.end(), IsOdd());
  std::stable_partition(values.begin(), values.end(), IsOdd());
  EXPECT_VECTOR(in, values);

  in.erase(thrust::unique(in.begin(), in.end()), in.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  EXPECT(0, in.size(), values.size());
  EXPECT_VECTOR(in, values);

  in.erase(thrust::remove(in.begin(), in.end(), 3), in.end());
  values.erase(std::remove(values.begin(), values.end(), 3), values.end());
  EXPECT_VECTOR(in, values);
}

static void sortedRanges() {
  auto left = randomVector<int>(N, N), right = randomVector<int>(N, N);
  std::sort(left.begin(), left.end());
  std::sort(right.begin(), right.end());
  Device<int> l = left, r = right, out(2 * N);
  std::vector<int> want;
  std::merge(left.begin(), left.end(), right.begin(), right.end(),
             std::back_inserter(want));
  thrust::merge(l.begin(), l.end(), r.begin(), r.end(), out.begin());
  EXPECT_VECTOR(out, want);

  want.clear();
  std::set_intersection(left.begin(), left.end(), right.begin(), right.end(),
                        std::back_inserter(want));
  EXPECT(0,
         thrust::set_intersection(l.begin(), l.end(), r.begin(), r.end(),
                                  out.begin()) -
             out.begin(),
         want.size());
  EXPECT_VECTOR(out, want);

  want.clear();
  for (int value : right)
    want.push_back(std::lower_bound(left.begin(), left.end(), value) -
                   left.begin());
  thrust::lower_bound(l.begin(), l.end(), r.begin(), r.end(), out.begin());
  EXPECT_VECTOR(out, want);
}

int main() {
  sorts();
  scans();
  reductions();
  byKey();
  selections();
  sortedRanges();
  return verdict();
}
