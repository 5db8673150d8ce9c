//===- Library.h - Device code that a program loads as it runs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_LIBRARY_H
#define HEDDLE_RUNTIME_CORE_LIBRARY_H

#include "Core/Handle.h"
#include "Core/Module.h"

#include <map>

namespace heddle::runtime {

/// A module that no host code belongs to. Serial numbers stand in for the host
/// addresses of its kernels and variables.
class Library : public HandleObject<Library, cudaLibrary_t> {
public:
  using Addresses = std::map<std::string_view, void *>;

  /// These copy the fat binary and check its tables.
  static Result<Ref> loadData(const void *Container);
  static Result<Ref> loadFile(const char *Path);
  ~Library();

  const Addresses &kernels() const { return Kernels; }
  const Addresses &variables() const { return Variables; }

private:
  static Result<Ref> load(std::string Bytes);

  std::string Bytes;
  std::optional<fatbin::Reader> Tables;
  Module *Registered = nullptr;
  Addresses Kernels, Variables;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_LIBRARY_H
