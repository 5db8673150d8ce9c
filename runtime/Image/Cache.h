//===- Cache.h - The JIT's results, kept on disk --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_IMAGE_CACHE_H
#define HEDDLE_RUNTIME_IMAGE_CACHE_H

#include "Backend/File.h"

#include <vector>

namespace heddle::backend {

/// A folder of entries, each a fat binary that holds one native image and has
/// its key for a name. A cache that cannot be used finds and keeps nothing.
class Cache {
public:
  /// Empty if the user has no home.
  static std::string folder();
  static uint64_t maxBytes();

  /// Creates the folder if need be.
  static Cache open();

  /// The image in \p Entry, if that is intact and belongs to \p Key.
  static std::optional<std::string> unwrap(std::string_view Entry,
                                           const std::string &Key);

  /// Why the cache cannot be used; empty if it can.
  const std::string &problem() const { return Problem; }

  std::optional<std::string> load(const std::string &Key) const;
  void store(const std::string &Key, std::string_view Entry) const;

  /// Holds \p Key against other processes while this object lives, unless one
  /// holds it for too long. Returns false if the cache cannot be used.
  bool lock(const std::string &Key);

  struct FileInfo {
    std::string Name;
    uint64_t Bytes;
    /// When it was last used, in nanoseconds since 1970.
    int64_t Time;
    /// Still being written, or left by a process that was killed.
    bool IsTemporary;
  };
  /// The cache's own files, and none that the user has put beside them.
  std::vector<FileInfo> list() const;
  Error clear() const;

private:
  void trim() const;

  File Folder, Lock;
  std::string Problem;
};

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_IMAGE_CACHE_H
