//===- SourceError.cpp - An error in the user's device code ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/SourceError.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace heddle;

char SourceError::ID;

void SourceError::log(raw_ostream &OS) const {
  OS << File;
  if (Line)
    OS << ':' << Line;
  if (Column)
    OS << ':' << Column;
  OS << ": " << Message;
}

std::error_code SourceError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

/// Clang splits a path where it parts from the working directory.
static std::string pathOf(const DIScope &Scope) {
  SmallString<256> Path(Scope.getFilename()), Working;
  if (sys::fs::current_path(Working) || Working != Scope.getDirectory())
    sys::path::make_absolute(Scope.getDirectory(), Path);
  return std::string(Path);
}

Error heddle::errorAt(const Instruction &I, const Twine &Message) {
  const DILocation *Loc = I.getDebugLoc();
  if (!Loc || !Loc->getLine())
    return errorAt(*I.getFunction(), Message);
  return make_error<SourceError>(pathOf(*Loc->getScope()), Loc->getLine(),
                                 Loc->getColumn(), Message.str());
}

Error heddle::errorAt(const Function &F, const Twine &Message) {
  if (const DISubprogram *SP = F.getSubprogram())
    return make_error<SourceError>(pathOf(*SP), SP->getLine(), 0,
                                   Message.str());
  // A wrapper without locations of its own is reported where it is called.
  for (const User *U : F.users())
    if (const auto *Call = dyn_cast<Instruction>(U);
        Call && Call->getFunction()->getSubprogram())
      return errorAt(*Call, Message);
  return make_error<SourceError>(F.getParent()->getSourceFileName(), 0, 0,
                                 Message.str());
}
