//===- Discovery.cpp - Finding each back end's devices --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backend/Discovery.h"
#include "Backend/Log.h"

#include <charconv>
#include <cstdlib>

using namespace heddle;
using namespace heddle::backend;

std::span<const BackendInfo> backend::allBackends() {
  static constexpr BackendInfo Backends[] = {{"cpu", false, surveyCPU}};
  return Backends;
}

static std::string uuidText(const Device &D) {
  std::string Text = fatbin::toHex(D.properties().UUID);
  for (size_t At : {20, 16, 12, 8})
    Text.insert(At, "-");
  return "GPU-" + Text;
}

/// Null if \p Entry names no device, several, or one that is taken.
static std::unique_ptr<Device> takeDevice(DeviceList &Devices,
                                          std::string_view Entry) {
  size_t Index = Devices.size();
  if (Entry.starts_with("GPU-")) {
    for (size_t I = 0, Matches = 0; I != Devices.size(); ++I)
      if (Devices[I] && uuidText(*Devices[I]).starts_with(Entry))
        Index = Matches++ ? Devices.size() : I;
  } else {
    std::from_chars(Entry.begin(), Entry.end(), Index);
  }
  return Index < Devices.size() ? std::move(Devices[Index]) : nullptr;
}

DeviceList backend::selectDevices(DeviceList Devices, std::string_view List) {
  DeviceList Chosen;
  for (size_t At = 0; (At = List.find_first_not_of(' ', At)) != List.npos;) {
    size_t End = std::min(List.find(',', At), List.size());
    std::unique_ptr<Device> D = takeDevice(Devices, List.substr(At, End - At));
    if (!D)
      break;
    Chosen.push_back(std::move(D));
    At = End + 1;
  }
  return Chosen;
}

Result<DeviceList> backend::discoverDevices() {
  const char *Wanted = getenv("HEDDLE_DEVICE");
  bool IsForced = Wanted && *Wanted;
  std::string Names;
  for (const BackendInfo &Backend : allBackends()) {
    Names += (Names.empty() ? "" : ", ") + std::string(Backend.Name);
    if (IsForced && Backend.Name != std::string_view(Wanted))
      continue;

    Survey Found = Backend.Find();
    for (const std::string &Problem : Found.Problems)
      report("%s", Problem.c_str());
    const char *Visible = getenv("CUDA_VISIBLE_DEVICES");
    if (Visible && !Backend.IsGPU)
      Found.Devices = selectDevices(std::move(Found.Devices), Visible);

    if (!Found.Devices.empty()) {
      if (!IsForced && !Backend.IsGPU)
        report("no usable GPU, so kernels run on the CPU; HEDDLE_DEVICE=cpu "
               "hides this line");
      for (const auto &D : Found.Devices)
        HEDDLE_LOG("device: %s (%s)", D->properties().Name.c_str(),
                   D->properties().Arch.c_str());
      return std::move(Found.Devices);
    }
    if (Visible && (IsForced || !Backend.IsGPU))
      return Error(
          ErrorCode::NoDevice,
          format("no device is left by CUDA_VISIBLE_DEVICES='%s'", Visible));
    if (IsForced)
      return Error(
          ErrorCode::NoDevice,
          format("HEDDLE_DEVICE=%s, but no such device is usable", Wanted));
  }
  return Error(ErrorCode::NoDevice,
               format("HEDDLE_DEVICE=%s names no back end; this Heddle has %s",
                      Wanted, Names.c_str()));
}
