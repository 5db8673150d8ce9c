//===- Limits.h - Refusing what is too large ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_FATBINARY_LIMITS_H
#define HEDDLE_FATBINARY_LIMITS_H

#include "FatBinary/Container.h"

#include <optional>

namespace heddle::fatbin {

inline std::optional<Error> checkLimit(const char *What, uint64_t Bytes,
                                       uint64_t Limit) {
  if (Bytes <= Limit)
    return std::nullopt;
  return Error{Error::TooLarge, std::string(What) + " takes " +
                                    std::to_string(Bytes) +
                                    " bytes, past the limit of " +
                                    std::to_string(Limit >> 20) + " MiB"};
}

} // namespace heddle::fatbin

#endif // HEDDLE_FATBINARY_LIMITS_H
