//===- Stop.cpp - Ends the simulated program ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Machine/Stop.h"
#include "llvm/ADT/StringExtras.h"
#include <cstdio>
#include <cstdlib>

using namespace heddle;

void sim::stop(const llvm::Twine &Reason) {
  std::fflush(stdout);
  std::fprintf(stderr, "heddle-sim: error: %s\n", Reason.str().c_str());
  // Exit handlers would wait for the GPU, which is the caller.
  std::_Exit(StopStatus);
}

std::string sim::hex(uint64_t Value) {
  return "0x" + llvm::utohexstr(Value, /*LowerCase=*/true);
}
