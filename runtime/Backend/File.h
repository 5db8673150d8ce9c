//===- File.h - An owned file descriptor ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_FILE_H
#define HEDDLE_RUNTIME_BACKEND_FILE_H

#include "Backend/Error.h"

#include <fcntl.h>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace heddle::backend {

/// A call that fails leaves its cause in errno.
class File {
public:
  explicit File(int Descriptor = -1) : Descriptor(Descriptor) {}
  File(File &&Other) : Descriptor(std::exchange(Other.Descriptor, -1)) {}
  File &operator=(File Other) {
    std::swap(Descriptor, Other.Descriptor);
    return *this;
  }
  ~File();

  /// A file with no path, whose descriptor is none of the standard three.
  static File inMemory(const char *Name);

  explicit operator bool() const { return Descriptor >= 0; }
  int descriptor() const { return Descriptor; }

  bool resize(uint64_t Bytes) const;
  /// Neither uses the file's position.
  bool write(std::string_view Bytes, uint64_t Offset = 0) const;
  std::optional<std::string> read(uint64_t MaxBytes) const;

private:
  int Descriptor;
};

/// The first 4 KiB of a file in /proc or /sys; empty if there is none.
std::string readStart(const std::string &Path);

/// The names in a folder that are not hidden, sorted; none if it cannot be
/// read.
std::vector<std::string> listFolder(const std::string &Path,
                                    int RelativeTo = AT_FDCWD);

/// \p What, followed by the meaning of errno.
Error systemError(const std::string &What);

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_FILE_H
