//===- CompilerC.h - The C interface of Heddle's compiler -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Installed as <heddle/CompilerC.h>. It wraps <heddle/Compiler.h>, which
// describes the functions and the fields.
//
// A function that fails returns NULL or false, after it has passed an error to
// its handler. A pointer in a structure is valid until its module is changed or
// freed. Several threads may use one module, as long as none changes it.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_EMBEDDING_COMPILERC_H
#define HEDDLE_EMBEDDING_COMPILERC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef enum { HeddleNote, HeddleWarning, HeddleError } HeddleSeverity;

typedef struct {
  HeddleSeverity Kind;
  const char *Message, *File;
  unsigned Line, Column;
  const char *Function, *Text;
} HeddleDiagnostic;

/// Gets a call's diagnostics, on the caller's thread. They last only until
/// Handle returns. In place of a handler, NULL drops them.
typedef struct {
  void (*Handle)(const HeddleDiagnostic *Diagnostic, void *Context);
  void *Context;
} HeddleHandler;

typedef enum {
  HeddlePortableImage,
  HeddleNativeImage,
  HeddleRelocatableImage
} HeddleImageKind;

typedef struct {
  HeddleImageKind Kind;
  const char *Arch;
  uint32_t Version;
  const void *Bytes;
  size_t Size;
} HeddleImage;

typedef struct {
  uint32_t Offset, Size;
} HeddleParameter;

typedef struct {
  const char *Name;
  const HeddleParameter *Parameters;
  size_t ParameterCount;
  uint32_t ParameterBytes, StaticSharedBytes, MaxThreads;
} HeddleKernel;

typedef struct {
  const char *Name;
  uint64_t Offset, Size;
  bool IsConstant;
} HeddleSymbol;

typedef struct {
  uint64_t Size;
  uint32_t Alignment;
  const void *Initial;
  size_t InitialSize;
  const uint64_t *Relocations;
  size_t RelocationCount;
} HeddleDataSegment;

typedef struct HeddleModule HeddleModule;

HeddleModule *heddleCompileSource(const char *Source, size_t Size,
                                  const char *Name, const char *const *Options,
                                  size_t OptionCount,
                                  const HeddleHandler *Handler);

/// Returns a module that holds only the image. \p Kernel may be NULL.
HeddleModule *heddleCompileImage(const void *SPIRV, size_t Size,
                                 const char *Target, const char *Kernel,
                                 const HeddleHandler *Handler);

/// Returns an array of modules that ends with NULL. The caller frees each
/// module, and then the array with free().
HeddleModule **heddleReadFatBinaries(const void *Bytes, size_t Size,
                                     const HeddleHandler *Handler);

/// The caller frees the result with free().
void *heddleWriteFatBinary(const HeddleModule *Module, size_t *Size,
                           const HeddleHandler *Handler);

/// Adds a copy of \p Image.
bool heddleAddImage(HeddleModule *Module, const HeddleImage *Image,
                    const HeddleHandler *Handler);

/// These return false if \p Index is past the last entry.
bool heddleGetImage(const HeddleModule *Module, size_t Index,
                    HeddleImage *Image);
bool heddleGetKernel(const HeddleModule *Module, size_t Index,
                     HeddleKernel *Kernel);
bool heddleGetSymbol(const HeddleModule *Module, size_t Index,
                     HeddleSymbol *Symbol);

HeddleDataSegment heddleGetDataSegment(const HeddleModule *Module);
const char *heddleGetModuleName(const HeddleModule *Module);

/// \p Module may be NULL.
void heddleFreeModule(HeddleModule *Module);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif // HEDDLE_EMBEDDING_COMPILERC_H
