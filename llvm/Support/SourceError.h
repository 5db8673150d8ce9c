//===- SourceError.h - An error in the user's device code -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_SUPPORT_SOURCEERROR_H
#define HEDDLE_SUPPORT_SOURCEERROR_H

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace heddle {

/// An error with a place in the source. Several are joined in an ErrorList.
class SourceError : public llvm::ErrorInfo<SourceError> {
public:
  static char ID;

  SourceError(std::string File, unsigned Line, unsigned Column,
              std::string Message)
      : File(std::move(File)), Line(Line), Column(Column),
        Message(std::move(Message)) {}

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

  std::string File;
  /// 0 where it is not known.
  unsigned Line, Column;
  std::string Message;
};

/// An error at the source of \p I. Code that was inlined from a wrapper marked
/// `nodebug`, as the CUDA headers' are, counts as being at the call.
llvm::Error errorAt(const llvm::Instruction &I, const llvm::Twine &Message);

/// An error at the definition of \p F.
llvm::Error errorAt(const llvm::Function &F, const llvm::Twine &Message);

/// Adds \p New to the errors in \p All.
inline void addError(llvm::Error &All, llvm::Error New) {
  All = llvm::joinErrors(std::move(All), std::move(New));
}

} // namespace heddle

#endif // HEDDLE_SUPPORT_SOURCEERROR_H
