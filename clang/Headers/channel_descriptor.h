//===- channel_descriptor.h - Formats of C++ types ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CHANNEL_DESCRIPTOR_H
#define HEDDLE_CLANG_HEADERS_CHANNEL_DESCRIPTOR_H

#include "cuda_runtime_api.h"

#ifdef __cplusplus

template <class _Tp> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
}

#define __HEDDLE_FORMAT(T, x, y, z, w, kind)                                   \
  template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<T>() {        \
    return cudaCreateChannelDesc(x, y, z, w, cudaChannelFormatKind##kind);     \
  }
#define __HEDDLE_FORMATS(scalar, vector, bits, kind)                           \
  __HEDDLE_FORMAT(scalar, bits, 0, 0, 0, kind)                                 \
  __HEDDLE_FORMAT(vector##1, bits, 0, 0, 0, kind)                              \
  __HEDDLE_FORMAT(vector##2, bits, bits, 0, 0, kind)                           \
  __HEDDLE_FORMAT(vector##4, bits, bits, bits, bits, kind)

#ifdef __CHAR_UNSIGNED__
__HEDDLE_FORMAT(char, 8, 0, 0, 0, Unsigned)
#else
__HEDDLE_FORMAT(char, 8, 0, 0, 0, Signed)
#endif
__HEDDLE_FORMATS(signed char, char, 8, Signed)
__HEDDLE_FORMATS(unsigned char, uchar, 8, Unsigned)
__HEDDLE_FORMATS(short, short, 16, Signed)
__HEDDLE_FORMATS(unsigned short, ushort, 16, Unsigned)
__HEDDLE_FORMATS(int, int, 32, Signed)
__HEDDLE_FORMATS(unsigned, uint, 32, Unsigned)
__HEDDLE_FORMATS(float, float, 32, Float)

#undef __HEDDLE_FORMATS
#undef __HEDDLE_FORMAT

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() {
  return cudaCreateChannelDescHalf();
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return cudaCreateChannelDesc(16, 16, 0, 0, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return cudaCreateChannelDesc(16, 16, 16, 16, cudaChannelFormatKindFloat);
}

#endif // __cplusplus

#endif // HEDDLE_CLANG_HEADERS_CHANNEL_DESCRIPTOR_H
