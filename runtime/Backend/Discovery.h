//===- Discovery.h - Finding each back end's devices ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_DISCOVERY_H
#define HEDDLE_RUNTIME_BACKEND_DISCOVERY_H

#include "Backend/Backend.h"

#include <span>

namespace heddle::backend {

struct Survey {
  DeviceList Devices;
  /// A line for each GPU that is present but unusable, with the reason.
  std::vector<std::string> Problems;
};

struct BackendInfo {
  /// As HEDDLE_DEVICE names it.
  const char *Name;
  bool IsGPU;
  /// A GPU back end lists only what CUDA_VISIBLE_DEVICES lets it.
  Survey (*Find)();
};

/// In order of preference.
std::span<const BackendInfo> allBackends();

Survey surveyCPU();

/// Keeps the devices that \p List names, in its order. As in CUDA, an entry is
/// an index or a prefix of "GPU-" and a UUID, and a bad one ends the list.
DeviceList selectDevices(DeviceList Devices, std::string_view List);

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_DISCOVERY_H
