// A source whose cost is the templates that it instantiates.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

int main() {
  thrust::device_vector<int> values(ELEMENTS);
  thrust::sequence(values.begin(), values.end(), ELEMENTS, -1);
  thrust::sort(values.begin(), values.end());
  int sum = thrust::reduce(values.begin(), values.end());
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  puts(values[0] == 1 && values[ELEMENTS - 1] == sum ? "PASS" : "FAIL");
  return 0;
}
