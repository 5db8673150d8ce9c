//===- CompilerC.cpp - The C interface of Heddle's compiler ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CompilerC.h"
#include "API/Compiler.h"

#include <cstdlib>
#include <cstring>
#include <memory>

using namespace heddle;
using namespace heddle::api;

struct HeddleModule : Module {};

static_assert(HeddleError == int(Diagnostic::Error));
static_assert(HeddleRelocatableImage == int(ImageKind::Relocatable));
static_assert(sizeof(HeddleParameter) == sizeof(fatbin::Parameter));

static void pass(const HeddleDiagnostic &D, const HeddleHandler *Handler) {
  if (Handler)
    Handler->Handle(&D, Handler->Context);
}

/// Passes on the diagnostics of what \p Call returns, and converts its value.
static auto wrap(const HeddleHandler *Handler, auto Call, auto Convert)
    -> decltype(Convert(std::move(*Call()))) try {
  auto Outcome = Call();
  for (const Diagnostic &D : Outcome.Diagnostics)
    pass({HeddleSeverity(D.Kind), D.Message.c_str(), D.File.c_str(), D.Line,
          D.Column, D.Function.c_str(), D.Text.c_str()},
         Handler);
  if (!Outcome)
    return {};
  return Convert(std::move(*Outcome));
} catch (const std::bad_alloc &) {
  pass({HeddleError, "out of memory", "", 0, 0, "", "error: out of memory\n"},
       Handler);
  return {};
}

static std::string_view view(const void *Bytes, size_t Size) {
  return {static_cast<const char *>(Bytes), Size};
}

static HeddleModule *adopt(Module M) { return new HeddleModule{std::move(M)}; }

template <typename T> static T *allocate(size_t Count) {
  if (void *Memory = std::calloc(Count, sizeof(T)))
    return static_cast<T *>(Memory);
  throw std::bad_alloc();
}

HeddleModule *heddleCompileSource(const char *Source, size_t Size,
                                  const char *Name, const char *const *Options,
                                  size_t OptionCount,
                                  const HeddleHandler *Handler) {
  auto Call = [&] {
    return compileSource({Source, Size}, Name,
                         {Options, Options + OptionCount});
  };
  return wrap(Handler, Call, adopt);
}

HeddleModule *heddleCompileImage(const void *SPIRV, size_t Size,
                                 const char *Target, const char *Kernel,
                                 const HeddleHandler *Handler) {
  auto Call = [&] {
    return compileImage(view(SPIRV, Size), Target, Kernel ? Kernel : "");
  };
  return wrap(Handler, Call, [](Image Compiled) {
    Module Holder;
    Holder.Images.push_back(std::move(Compiled));
    return adopt(std::move(Holder));
  });
}

HeddleModule **heddleReadFatBinaries(const void *Bytes, size_t Size,
                                     const HeddleHandler *Handler) {
  auto Call = [&] { return readFatBinaries(view(Bytes, Size)); };
  return wrap(Handler, Call, [](std::vector<Module> Modules) {
    // Nothing leaks if memory runs out on the way.
    std::vector<std::unique_ptr<HeddleModule>> Owners(Modules.size());
    for (size_t I = 0; I != Modules.size(); ++I)
      Owners[I].reset(adopt(std::move(Modules[I])));
    auto **Array = allocate<HeddleModule *>(Owners.size() + 1);
    for (size_t I = 0; I != Owners.size(); ++I)
      Array[I] = Owners[I].release();
    return Array;
  });
}

void *heddleWriteFatBinary(const HeddleModule *M, size_t *Size,
                           const HeddleHandler *Handler) {
  auto Call = [&] { return writeFatBinary(*M); };
  return wrap(Handler, Call, [&](const std::string &Bytes) {
    *Size = Bytes.size();
    return std::memcpy(allocate<char>(*Size), Bytes.data(), *Size);
  });
}

bool heddleAddImage(HeddleModule *M, const HeddleImage *I,
                    const HeddleHandler *Handler) {
  auto Call = [&] {
    return Result<Image>{Image{ImageKind(I->Kind), I->Arch, I->Version,
                               std::string(view(I->Bytes, I->Size))}};
  };
  return wrap(Handler, Call, [&](Image Copy) {
    M->Images.push_back(std::move(Copy));
    return true;
  });
}

bool heddleGetImage(const HeddleModule *M, size_t Index, HeddleImage *Out) {
  if (Index >= M->Images.size())
    return false;
  const Image &I = M->Images[Index];
  *Out = {HeddleImageKind(I.Kind), I.Arch.c_str(), I.Version, I.Bytes.data(),
          I.Bytes.size()};
  return true;
}

bool heddleGetKernel(const HeddleModule *M, size_t Index, HeddleKernel *Out) {
  if (Index >= M->Kernels.size())
    return false;
  const fatbin::Kernel &K = M->Kernels[Index];
  *Out = {K.Name.c_str(),
          reinterpret_cast<const HeddleParameter *>(K.Parameters.data()),
          K.Parameters.size(),
          K.ParameterBytes,
          K.StaticSharedBytes,
          K.MaxThreads};
  return true;
}

bool heddleGetSymbol(const HeddleModule *M, size_t Index, HeddleSymbol *Out) {
  if (Index >= M->Symbols.size())
    return false;
  const fatbin::Symbol &S = M->Symbols[Index];
  *Out = {S.Name.c_str(), S.Offset, S.Size, S.IsConstant};
  return true;
}

HeddleDataSegment heddleGetDataSegment(const HeddleModule *M) {
  const fatbin::DataSegment &D = M->Data;
  return {D.Size,           D.Alignment,          D.Initial.data(),
          D.Initial.size(), D.Relocations.data(), D.Relocations.size()};
}

const char *heddleGetModuleName(const HeddleModule *M) {
  return M->Name.c_str();
}

void heddleFreeModule(HeddleModule *M) { delete M; }
