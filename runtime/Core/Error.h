//===- Error.h - How the core reports failure -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_ERROR_H
#define HEDDLE_RUNTIME_CORE_ERROR_H

#include "Backend/Error.h"
#include "Backend/Log.h"
#include "Core/ThreadState.h"

namespace heddle::runtime {

/// True if it is a failure, like llvm::Error.
class [[nodiscard]] Error {
public:
  Error() = default;
  explicit Error(cudaError_t Code) : Code(Code) {}
  /// Prints the message, since many programs check no codes.
  Error(const backend::Error &Cause) : Code(cudaError_t(Cause.Code)) {
    if (!Cause.Message.empty())
      backend::report("%s", Cause.Message.c_str());
  }

  explicit operator bool() const { return Code != cudaSuccess; }
  cudaError_t code() const { return Code; }

  /// Only entry points return a cudaError_t. So this is where a failure leaves
  /// the runtime, and becomes the thread's last error.
  operator cudaError_t() const {
    if (Code != cudaSuccess && Code != cudaErrorNotReady)
      ThisThread.LastError = Code;
    return Code;
  }

private:
  cudaError_t Code = cudaSuccess;
};

template <typename T> using Result = BasicResult<T, Error>;

const char *nameError(cudaError_t Code);
const char *describeError(cudaError_t Code);

inline Error refuse(cudaError_t Code = cudaErrorInvalidValue) {
  return Error(Code);
}

/// Says on standard error that Heddle lacks \p Feature.
inline Error unsupported(const char *Feature) {
  return backend::Error(backend::ErrorCode::NotSupported,
                        std::string(Feature) + " is not supported");
}

/// Takes a value from the program.
template <typename T> Result<T> load(const T *In) {
  if (!In)
    return refuse();
  return *In;
}

/// Hands a value to the program.
template <typename T, typename U> Error store(T *Out, const U &Value) {
  if (!Out)
    return refuse();
  *Out = Value;
  return {};
}

/// The same for a value that the program need not ask for.
template <typename T, typename U> void storeIfWanted(T *Out, const U &Value) {
  if (Out)
    *Out = Value;
}

namespace detail {
inline Error errorOf(Error E) { return E; }
template <typename T, typename E> Error errorOf(const BasicResult<T, E> &R) {
  return R ? Error() : Error(R.error());
}
inline void valueOf(const Error &) {}
inline void valueOf(const backend::Error &) {}
template <typename T, typename E> T valueOf(BasicResult<T, E> &R) {
  return std::move(*R);
}
} // namespace detail

} // namespace heddle::runtime

/// The value of a Result, or nothing for an Error. On failure, returns it from
/// the enclosing function.
#define HEDDLE_TRY(...)                                                        \
  __extension__({                                                              \
    auto TriedOutcome = (__VA_ARGS__);                                         \
    if (auto TriedError = ::heddle::runtime::detail::errorOf(TriedOutcome))    \
      return TriedError;                                                       \
    ::heddle::runtime::detail::valueOf(TriedOutcome);                          \
  })

/// Unless the condition holds, returns the given code or cudaErrorInvalidValue.
#define HEDDLE_REQUIRE(Condition, ...)                                         \
  do {                                                                         \
    if (!(Condition))                                                          \
      return ::heddle::runtime::refuse(__VA_ARGS__);                           \
  } while (false)

#endif // HEDDLE_RUNTIME_CORE_ERROR_H
