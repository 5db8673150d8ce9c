// What the cases need of a runtime. A program links one file that defines it.

#ifndef HEDDLE_UTILS_BENCH_KERNEL_PROGRAMS_DEVICE_H
#define HEDDLE_UTILS_BENCH_KERNEL_PROGRAMS_DEVICE_H

#include <cstddef>
#include <string>
#include <vector>

namespace device {

struct Extent {
  unsigned X, Y = 1;
};

struct Argument {
  void *Address;
  size_t Size;
};

struct Launch {
  Extent Grid, Block;
  std::vector<Argument> Arguments;
};

void *upload(const void *From, size_t Bytes);
void download(void *To, void *Buffer, size_t Bytes);
void release(void *Buffer);

/// Does all that need not be repeated for each run, and returns the kernel.
void *prepare(const std::string &Name, const Launch &How);
/// Launches the kernel and waits for it.
void run(void *Kernel, const Launch &How);

[[noreturn]] void fail(const std::string &Message);

} // namespace device

#endif // HEDDLE_UTILS_BENCH_KERNEL_PROGRAMS_DEVICE_H
