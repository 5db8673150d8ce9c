//===- WriteFile.cpp - Writes an output, all or nothing -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/WriteFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

static Error writeAll(raw_fd_ostream &OS, StringRef Path, StringRef Bytes) {
  OS << Bytes;
  OS.flush();
  // Left in the stream, an error would be fatal.
  std::error_code EC = OS.error();
  OS.clear_error();
  return EC ? createFileError(Path, EC) : Error::success();
}

Error heddle::writeFile(const Twine &Name, StringRef Bytes) {
  std::string Path = Name.str();
  sys::fs::file_status Status;
  if (Path != "-" && (sys::fs::status(Path, Status, /*follow=*/false) ||
                      sys::fs::is_regular_file(Status)))
    return writeToOutput(Path, [&](raw_ostream &OS) {
      return writeAll(static_cast<raw_fd_ostream &>(OS), Path, Bytes);
    });
  // A pipe, a device or a link must not be replaced by a new file.
  std::error_code EC;
  raw_fd_ostream OS(Path, EC);
  return EC ? createFileError(Path, EC) : writeAll(OS, Path, Bytes);
}
