// The device pass skips the C++ library's host code, but not where that leads
// to a kernel's instantiation.
// RUN: heddle-clang++ %s -o %t && %t | FileCheck %s
// CHECK:      4
// CHECK-NEXT: 8
// CHECK-NEXT: 2

#include <algorithm>
#include <vector>

template <class T> __global__ void size() { printf("%d\n", int(sizeof(T))); }

template <class T> struct Launcher {
  Launcher() { size<T><<<1, 1>>>(); }
};

int main() {
  std::vector<int> numbers(1);
  std::for_each(numbers.begin(), numbers.end(),
                [](auto n) { size<decltype(n)><<<1, 1>>>(); });
  std::vector<Launcher<double>> launchers(1);
  std::vector<std::pair<int, Launcher<short>>> nested(1);
  return cudaDeviceSynchronize();
}
