//===- nvToolsExtCudaRt.h - Names for CUDA's objects ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_NVTX3_NVTOOLSEXTCUDART_H
#define HEDDLE_CLANG_HEADERS_NVTX3_NVTOOLSEXTCUDART_H

#include "../cuda.h"
#include "../driver_types.h"
#include "nvToolsExt.h"

// clang-format off
__HEDDLE_NVTX_TEXT(void, NameCudaDevice, , int __device, const)
__HEDDLE_NVTX_TEXT(void, NameCudaEvent, , cudaEvent_t __event, const)
__HEDDLE_NVTX_TEXT(void, NameCudaStream, , cudaStream_t __stream, const)
__HEDDLE_NVTX_TEXT(void, NameCuContext, , CUcontext __context, const)
__HEDDLE_NVTX_TEXT(void, NameCuDevice, , CUdevice __device, const)
__HEDDLE_NVTX_TEXT(void, NameCuEvent, , CUevent __event, const)
__HEDDLE_NVTX_TEXT(void, NameCuStream, , CUstream __stream, const)
// clang-format on

#define nvtxNameCudaDevice __HEDDLE_NVTX_NATIVE(nvtxNameCudaDevice)
#define nvtxNameCudaEvent __HEDDLE_NVTX_NATIVE(nvtxNameCudaEvent)
#define nvtxNameCudaStream __HEDDLE_NVTX_NATIVE(nvtxNameCudaStream)

#endif // HEDDLE_CLANG_HEADERS_NVTX3_NVTOOLSEXTCUDART_H
