//===- Statistics.cpp - Counts executed instructions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Machine/Statistics.h"
#include "Machine/Settings.h"
#include "Machine/Wave.h"
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>

using namespace heddle;
using namespace heddle::sim;

/// Launches, all instructions, those of each InstructionClass, and the
/// multiply-adds among the vector ALU's.
static constexpr const char *Columns[] = {"launches", "total", "valu", "salu",
                                          "matrix",   "vmem",  "smem", "lds",
                                          "branch",   "other", "fma"};
static_assert(std::size(Columns) == 3 + NumInstructionClasses);

using Counts = std::array<uint64_t, std::size(Columns)>;

static const bool Enabled = std::getenv(StatsVariable);
static std::mutex Lock;
static auto &Kernels = *new std::map<std::string, Counts>;
static Counts AllKernels;

void sim::recordStatistics(const Launch &Kernel) {
  if (!Enabled)
    return;
  std::lock_guard Guard(Lock);
  for (Counts *Sum : {&Kernels[Kernel.KernelName.str()], &AllKernels}) {
    ++(*Sum)[0];
    Sum->back() += Kernel.MultiplyAdds;
    for (unsigned Class = 0; Class != NumInstructionClasses; ++Class) {
      (*Sum)[1] += Kernel.Executed[Class];
      (*Sum)[2 + Class] += Kernel.Executed[Class];
    }
  }
}

static void printRow(const Counts &Values, const std::string &Name) {
  for (uint64_t Value : Values)
    std::fprintf(stderr, "%10" PRIu64 " ", Value);
  std::fprintf(stderr, "%s\n", Name.c_str());
}

[[gnu::destructor]] static void printStatistics() {
  if (!Enabled)
    return;
  std::lock_guard Guard(Lock);
  std::fprintf(stderr, "heddle-sim: wave instructions executed\n");
  for (const char *Column : Columns)
    std::fprintf(stderr, "%10s ", Column);
  std::fprintf(stderr, "kernel\n");
  for (const auto &[Name, Values] : Kernels)
    printRow(Values, Name);
  printRow(AllKernels, "(all)");
}
