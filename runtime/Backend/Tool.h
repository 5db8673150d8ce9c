//===- Tool.h - Running the toolkit's programs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_TOOL_H
#define HEDDLE_RUNTIME_BACKEND_TOOL_H

#include "Backend/File.h"

namespace heddle::backend {

/// The folder of the toolkit that this code belongs to.
const std::string &toolkit();

/// The path at which the toolkit holds a library of another project.
inline std::string externalLibrary(const std::string &Name) {
  return toolkit() + "/lib/heddle/external/lib/" + Name;
}

/// A run of a program in the toolkit's bin folder. Its standard streams are
/// files in memory, so it can neither block nor reach the user's terminal.
class ToolRun {
public:
  /// \p Command starts with the program's name. \p Setting, if there is one, is
  /// a NAME=VALUE to add to the environment.
  static Result<ToolRun> start(std::vector<std::string> Command,
                               std::string_view Input,
                               const std::string &Setting = "");

  /// Waits for the end, and returns whether the time ran out first.
  bool outlasts(int Milliseconds) const;

  struct Ending {
    std::string Output, Messages;
    /// Names the signal that ended it, if one is known to have.
    std::string Crash;
  };
  /// The program that this code is part of may reap the child first, and its
  /// status is then lost. So only checksums in the output can tell success.
  Ending finish() const;

private:
  ToolRun() = default;

  pid_t Child = 0;
  File Output = File::inMemory("heddle-output");
  File Messages = File::inMemory("heddle-messages");
};

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_TOOL_H
