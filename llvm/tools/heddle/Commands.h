//===- Commands.h - The heddle tool's commands ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TOOLS_HEDDLE_COMMANDS_H
#define HEDDLE_TOOLS_HEDDLE_COMMANDS_H

#include "Target/Lower.h"

namespace heddle::tool {

struct InspectRequest {
  std::string Input;
  bool AsJSON = false;
  /// Targets to compile for, where a module has no image for them.
  std::vector<std::string> ArchNames;
  /// The block size that occupancy is for; 0 to choose for each kernel.
  unsigned Threads = 0;
};
llvm::Error inspect(const InspectRequest &Request);

llvm::Error extract(llvm::StringRef Path, llvm::StringRef Folder);

struct CompileRequest {
  std::string Input, Output, ArchName;
  OutputKind Kind = OutputKind::Image;
  /// If set, the image is wrapped in a fat binary of this name.
  std::string WrapperName;
  /// If set, the symbol of the only kernel to compile.
  std::string Kernel;
};
llvm::Error compile(const CompileRequest &Request);

llvm::Error listDevices();
llvm::Error listArchs();
llvm::Error showCache();
llvm::Error clearCache();

} // namespace heddle::tool

#endif // HEDDLE_TOOLS_HEDDLE_COMMANDS_H
