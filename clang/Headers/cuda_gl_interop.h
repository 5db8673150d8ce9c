//===- cuda_gl_interop.h - Sharing with OpenGL ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Heddle does not support these. They are here so that a program which can
// also run without a window still builds.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_GL_INTEROP_H
#define HEDDLE_CLANG_HEADERS_CUDA_GL_INTEROP_H

#include "cuda_runtime_api.h"

#include <GL/gl.h>

typedef enum cudaGLDeviceList {
  cudaGLDeviceListAll = 1,
  cudaGLDeviceListCurrentFrame,
  cudaGLDeviceListNextFrame
} cudaGLDeviceList;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

//--- OpenGL

cudaError_t cudaGLGetDevices(unsigned *__count, int *__devices, unsigned __size,
                             cudaGLDeviceList __list);
cudaError_t cudaGLSetGLDevice(int __device);
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *__resource,
                                         GLuint __buffer, unsigned __flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *__resource,
                                        GLuint __image, GLenum __target,
                                        unsigned __flags);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif // HEDDLE_CLANG_HEADERS_CUDA_GL_INTEROP_H
