//===- Machine.cpp - The devices and cache commands -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backend/Discovery.h"
#include "Commands.h"
#include "Image/Cache.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace heddle;
using namespace llvm;

static void printDevice(size_t Index, const backend::Properties &P) {
  outs() << formatv("{0} {1}: {2} ({3}), {4} multiprocessors, {5:f1} GiB, {6} "
                    "KiB shared per block\n",
                    P.Backend, Index, P.Name, P.Arch, P.Multiprocessors,
                    P.MemoryBytes / double(1 << 30),
                    P.SharedBytesPerBlock / 1024);
}

Error tool::listArchs() {
  std::vector<std::string> Archs;
  for (const backend::BackendInfo &Backend : backend::allBackends())
    if (Backend.isGPU())
      for (backend::Survey Found = Backend.Find(); auto &D : Found.Devices)
        if (!is_contained(Archs, D->properties().Arch))
          outs() << Archs.emplace_back(D->properties().Arch) << '\n';
  return Error::success();
}

Error tool::listDevices() {
  std::vector<std::pair<StringRef, std::string>> Absent;
  std::vector<std::string> Problems;
  backend::BusSurvey Bus;
  for (const backend::BackendInfo &Backend : backend::allBackends()) {
    backend::Survey Found = Backend.Find();
    Bus.add(Backend, Found);
    append_range(Problems, Found.Problems);
    for (auto [Index, Device] : enumerate(Found.Devices))
      printDevice(Index, Device->properties());
    if (Found.Devices.empty() && Found.Problems.empty())
      Absent.emplace_back(Backend.Name,
                          Found.WhyNone.empty()
                              ? "CUDA_VISIBLE_DEVICES, or its like, hides them"
                              : Found.WhyNone);
  }
  append_range(Problems, Bus.problems());
  for (const std::string &Problem : Problems)
    outs() << Problem << '\n';
  // In a container or a virtual machine, the bus may not show a GPU.
  for (auto &[Backend, Why] : Absent)
    if (none_of(Problems, [&](StringRef Said) { return Said.ends_with(Why); }))
      outs() << "no " << Backend << " device: " << Why << '\n';
  return Error::success();
}

/// The compiler's precompiled headers, which lie beside the runtime's entries.
static std::vector<std::string> headerFiles() {
  std::string Folder = backend::Cache::folder() + "/headers/";
  std::vector<std::string> Paths;
  for (const std::string &Name : backend::listFolder(Folder))
    if (Name.starts_with("llvmcache-"))
      Paths.push_back(Folder + Name);
  return Paths;
}

Error tool::showCache() {
  backend::Cache Store = backend::Cache::open();
  if (!Store.problem().empty())
    return createStringError(Store.problem());
  uint64_t Entries = 0, Bytes = 0;
  for (const backend::Cache::FileInfo &File : Store.list()) {
    Entries += !File.IsTemporary;
    Bytes += File.Bytes;
  }
  outs() << formatv("folder:  {0}\nentries: {1}\nsize:    {2:f1} of {3} MiB\n",
                    backend::Cache::folder(), Entries, Bytes / double(1 << 20),
                    backend::Cache::maxBytes() >> 20);
  uint64_t HeaderBytes = 0;
  for (const std::string &Path : headerFiles())
    if (uint64_t Size; !sys::fs::file_size(Path, Size))
      HeaderBytes += Size;
  outs() << formatv("headers: {0:f1} MiB\n", HeaderBytes / double(1 << 20));
  return Error::success();
}

Error tool::clearCache() {
  backend::Cache Store = backend::Cache::open();
  if (!Store.problem().empty())
    return createStringError(Store.problem());
  if (backend::Error Failure = Store.clear())
    return createStringError(Failure.Message);
  for (const std::string &Path : headerFiles())
    if (std::error_code EC = sys::fs::remove(Path))
      return createFileError(Path, EC);
  return Error::success();
}
