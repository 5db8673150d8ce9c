// Thrust's scans, reductions and selections over many tiles. A scan of 64-bit
// values passes 16 bytes at once between blocks.
// RUN: %{build-and-run}
#include "Inputs/data.h"
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>

int main() {
  auto values = randomVector<uint64_t>(N, 1ull << 40);
  uint64_t *in = sharedCopy(values), *out = shared<uint64_t>(N);

  std::vector<uint64_t> odd;
  std::copy_if(values.begin(), values.end(), std::back_inserter(odd), IsOdd());
  EXPECT(0, thrust::copy_if(thrust::device, in, in + N, out, IsOdd()) - out,
         odd.size());
  EXPECT_SAME(out, odd);

  std::partial_sum(values.begin(), values.end(), values.begin());
  thrust::inclusive_scan(thrust::device, in, in + N, out);
  EXPECT_SAME(out, values);
  EXPECT(0, thrust::reduce(thrust::device, in, in + N), values.back());
  return verdict();
}
