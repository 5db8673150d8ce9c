//===- Host.cpp - The machine as a device ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Host.h"
#include "ABI/CPU.h"
#include "Backend/File.h"
#include "FatBinary/Digest.h"

#include <algorithm>
#include <cstdlib>
#include <sched.h>
#include <unistd.h>

using namespace heddle;
using namespace heddle::backend;

/// The value on the line "Key : value" of a file in /proc.
static std::string fieldOf(const std::string &Text, const std::string &Key) {
  size_t Start =
      Text.find_first_not_of(": ", Text.find(':', Text.find('\n' + Key)));
  return Start == Text.npos
             ? ""
             : Text.substr(Start, Text.find('\n', Start) - Start);
}

static const char *hostArch() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4"))
    return "cpu:x86-64-v4";
  if (__builtin_cpu_supports("x86-64-v3"))
    return "cpu:x86-64-v3";
  if (__builtin_cpu_supports("x86-64-v2"))
    return "cpu:x86-64-v2";
  return "cpu:x86-64";
}

/// A number in a file of the process's container; 0 if there is no limit.
static uint64_t containerLimit(const std::string &Text, size_t At = 0) {
  return At < Text.size() ? strtoull(&Text[At], nullptr, 10) : 0;
}

static uint64_t usableMemory() {
  uint64_t Bytes = uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  uint64_t Limit = containerLimit(readStart("/sys/fs/cgroup/memory.max"));
  return Limit ? std::min(Bytes, Limit) : Bytes;
}

static unsigned usableCores() {
  cpu_set_t Sets[8];
  if (sched_getaffinity(0, sizeof(Sets), Sets) != 0)
    return 1;
  uint64_t Cores = CPU_COUNT_S(sizeof(Sets), Sets);
  std::string Share = readStart("/sys/fs/cgroup/cpu.max");
  uint64_t Quota = containerLimit(Share),
           Period = containerLimit(Share, Share.find(' '));
  return Quota && Period ? std::min(Cores, (Quota + Period - 1) / Period)
                         : Cores;
}

Properties cpu::describeHost() {
  std::string Info = readStart("/proc/cpuinfo");
  Properties P;
  P.Backend = "cpu";
  P.Name = fieldOf(Info, "model name");
  if (P.Name.empty())
    P.Name = "CPU";
  P.Arch = hostArch();
  P.UUID = fatbin::digest(P.Name);
  // Linux derives this from the time-stamp counter, which is the kernels'
  // clock.
  P.ClockKHz = atof(fieldOf(Info, "bogomips").c_str()) * 500;

  P.Multiprocessors = usableCores();
  P.MaxThreadsPerMultiprocessor = 2048;
  // Resident blocks beyond one a core only take turns. Small machines still
  // allow the cooperative grids that programs take for granted.
  P.MaxBlocksPerMultiprocessor = std::clamp(64 / P.Multiprocessors, 1u, 32u);
  P.RegistersPerMultiprocessor = P.RegistersPerBlock = 65536;
  P.SharedBytesPerMultiprocessor = P.SharedBytesPerBlock =
      abi::cpu::MaxSharedBytes;

  P.MemoryBytes = usableMemory();
  P.L2CacheBytes = uint64_t(atoi(fieldOf(Info, "cache size").c_str())) * 1024;
  P.CopyEngines = 2;
  P.GreatestPriority = -1;
  P.IsIntegrated = P.AccessesPageableMemory = P.HostAccessesDeviceMemory = true;
  P.HasHostAtomics = P.HasCooperativeLaunch = P.CanShareMemory = true;
  return P;
}

uint64_t cpu::availableMemory() {
  return uint64_t(atoll(
             fieldOf(readStart("/proc/meminfo"), "MemAvailable").c_str())) *
         1024;
}
