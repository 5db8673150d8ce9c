//===- HostLibrary.h - Work that the device pass can leave out ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The device pass reads host code only to learn which kernels it launches and
// which device variables it names. A host function of the C++ library can do
// neither, unless a type of the user's leads it back to the user's code.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_HOSTLIBRARY_H
#define HEDDLE_CLANG_FRONTEND_HOSTLIBRARY_H

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace heddle {

/// Whether the device pass has no use for the body of \p F.
bool isSelfContainedHostLibraryCode(const clang::FunctionDecl &F);

/// Cancels the pending instantiations of such functions.
void dropHostLibraryInstantiations(clang::Sema &S);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_HOSTLIBRARY_H
