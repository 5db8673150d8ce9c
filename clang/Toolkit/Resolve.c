//===- Resolve.c - Finds the library behind libcudart ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The function \p Name of the library that was at \p Path when the toolkit was
/// built. One that the system can find by name comes first, since it may be
/// newer. \p Slot remembers the result.
void *__heddle_resolve(void *_Atomic *Slot, const char *Path,
                       const char *Name) {
  void *Function = *Slot;
  if (Function)
    return Function;
  const char *FileName = strrchr(Path, '/') + 1;
  void *Library = dlopen(FileName, RTLD_NOW);
  if (!Library)
    Library = dlopen(Path, RTLD_NOW);
  if (!Library || !(Function = dlsym(Library, Name))) {
    fprintf(stderr, "heddle: this program needs %s from %s: %s\n", Name,
            FileName, dlerror());
    _Exit(127);
  }
  return *Slot = Function;
}
