//===- ccache.h - Makes ccache look at preprocessed CUDA ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// HEDDLE_OFFLOAD_ARCH and the GPUs that are present change what a compile
// makes, but not its command line. They do show in preprocessed output, which
// ccache consults for any source that includes a file with the word __TIME__
// in it. Heddle includes this one when it only preprocesses.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_TOOLKIT_CCACHE_H
#define HEDDLE_CLANG_TOOLKIT_CCACHE_H

#endif // HEDDLE_CLANG_TOOLKIT_CCACHE_H
