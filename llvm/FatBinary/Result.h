//===- Result.h - A value or an error -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The runtime cannot link LLVM, so this stands in for llvm::Expected.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_FATBINARY_RESULT_H
#define HEDDLE_FATBINARY_RESULT_H

#include <cassert>
#include <type_traits>
#include <utility>
#include <variant>

namespace heddle {

/// True if it holds a value.
template <typename T, typename ErrorT> class [[nodiscard]] BasicResult {
public:
  template <typename U = T>
    requires std::is_convertible_v<U, T>
  BasicResult(U &&Value)
      : State(std::in_place_index<0>, std::forward<U>(Value)) {}
  BasicResult(ErrorT Failure)
      : State(std::in_place_index<1>, std::move(Failure)) {}

  explicit operator bool() const { return State.index() == 0; }

  T &operator*() {
    assert(*this && "the result is an error");
    return *std::get_if<0>(&State);
  }
  T *operator->() { return &**this; }

  const ErrorT &error() const {
    assert(!*this && "the result is a value");
    return *std::get_if<1>(&State);
  }

private:
  std::variant<T, ErrorT> State;
};

} // namespace heddle

#endif // HEDDLE_FATBINARY_RESULT_H
