//===- toolkit_path.h - Where the toolkit was -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A program that another compiler links has no run path to the toolkit, and
// the toolkit cannot know where it was unpacked. So each object records this
// header's path, from which libcudart finds the runtime.
//
// The linker keeps one variable of each name. Heddle's own compiler has a name
// to itself because its path is never relative.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_TOOLKIT_PATH_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_TOOLKIT_PATH_H

#ifndef __CUDA_ARCH__
#ifdef __cplusplus
extern
#endif
    __attribute__((weak, visibility("hidden"), section(".rodata.heddle_path")))
#ifdef __CUDACC__
    const char __heddle_cuda_header_path[] = __FILE__;
#else
const char __heddle_host_header_path[] = __FILE__;
#endif
#endif

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_TOOLKIT_PATH_H
