//===- Exports.cpp - The symbols of cuBLAS --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each row of the headers' table becomes a function that calls its family. One
// family serves all types and both widths of size, since an Operand keeps the
// type of its pointer.
//
//===----------------------------------------------------------------------===//

#include "Libraries/BLAS/Routines/Helpers.h"
#include "Libraries/BLAS/Routines/Level1.h"
#include "Libraries/BLAS/Routines/Level2.h"
#include "Libraries/BLAS/Routines/Level3.h"
#include "Libraries/BLAS/Routines/Solvers.h"

using namespace heddle::blas;

/// Most families take a Call in place of the handle.
template <typename Family, typename First, typename... Rest>
static cublasStatus_t invoke(Family Callee, First Handle, Rest... Arguments) {
  if constexpr (std::is_invocable_v<Family, First, Rest...>) {
    return Callee(Handle, Arguments...);
  } else {
    if (!Handle)
      return CUBLAS_STATUS_NOT_INITIALIZED;
    Call Ctx(*Handle);
    Callee(Ctx, Arguments...);
    return Ctx.finish();
  }
}

// The table has no list of arguments to pass on. But a friend may define a
// function that is already declared, and a template can make the list for that.
#define __HEDDLE_ROUTINE(symbol, family, ...)                                  \
  template <typename> struct symbol##Definition;                               \
  template <typename... Types>                                                 \
  struct symbol##Definition<cublasStatus_t(Types...)> {                        \
    friend cublasStatus_t symbol(Types... Arguments) {                         \
      return invoke(                                                           \
          [](auto &&...List) -> decltype(heddle::blas::family(List...)) {      \
            return heddle::blas::family(List...);                              \
          },                                                                   \
          Arguments...);                                                       \
    }                                                                          \
  };                                                                           \
  template struct symbol##Definition<cublasStatus_t(__VA_ARGS__)>;             \
  [[gnu::used]] static cublasStatus_t (*const symbol##Use)(__VA_ARGS__) =      \
      symbol;
#include "heddle/blas/routines.def"
