//===- PerThread.cpp - Entry points for per-thread default streams --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each call that the headers mark with __HEDDLE_ON_STREAM has a twin, for which
// a null stream is the calling thread's own. A template makes the twin's code,
// and an indirect function gives that code its C name.
//
//===----------------------------------------------------------------------===//

#include "Core/ThreadState.h"
#include "cuda_runtime_api.h"

using namespace heddle::runtime;

template <auto Call, typename... Operands>
static cudaError_t onOwnStream(Operands... Values) {
  ScopedFlag Own(ThisThread.UsesOwnStream);
  return Call(Values...);
}

#define TWIN(Call)                                                             \
  extern "C" decltype(&Call) resolve_##Call() { return onOwnStream<Call>; }    \
  extern "C" [[gnu::visibility("default"),                                     \
               gnu::ifunc("resolve_" #Call)]] decltype(Call) Call##_ptsz;

// clang-format off
TWIN(cudaEventRecord)
TWIN(cudaEventRecordWithFlags)
TWIN(cudaFreeAsync)
TWIN(cudaGraphInstantiateWithParams)
TWIN(cudaGraphLaunch)
TWIN(cudaGraphUpload)
TWIN(cudaLaunchCooperativeKernel)
TWIN(cudaLaunchHostFunc)
TWIN(cudaLaunchKernel)
TWIN(cudaLaunchKernelExC)
TWIN(cudaMallocAsync)
TWIN(cudaMallocFromPoolAsync)
TWIN(cudaMemPrefetchAsync)
TWIN(cudaMemPrefetchAsync_v2)
TWIN(cudaMemcpy)
TWIN(cudaMemcpy2D)
TWIN(cudaMemcpy2DArrayToArray)
TWIN(cudaMemcpy2DAsync)
TWIN(cudaMemcpy2DFromArray)
TWIN(cudaMemcpy2DFromArrayAsync)
TWIN(cudaMemcpy2DToArray)
TWIN(cudaMemcpy2DToArrayAsync)
TWIN(cudaMemcpy3D)
TWIN(cudaMemcpy3DAsync)
TWIN(cudaMemcpy3DBatchAsync)
TWIN(cudaMemcpy3DPeer)
TWIN(cudaMemcpy3DPeerAsync)
TWIN(cudaMemcpyArrayToArray)
TWIN(cudaMemcpyAsync)
TWIN(cudaMemcpyBatchAsync)
TWIN(cudaMemcpyFromArray)
TWIN(cudaMemcpyFromArrayAsync)
TWIN(cudaMemcpyFromSymbol)
TWIN(cudaMemcpyFromSymbolAsync)
TWIN(cudaMemcpyPeer)
TWIN(cudaMemcpyPeerAsync)
TWIN(cudaMemcpyToArray)
TWIN(cudaMemcpyToArrayAsync)
TWIN(cudaMemcpyToSymbol)
TWIN(cudaMemcpyToSymbolAsync)
TWIN(cudaMemset)
TWIN(cudaMemset2D)
TWIN(cudaMemset2DAsync)
TWIN(cudaMemset3D)
TWIN(cudaMemset3DAsync)
TWIN(cudaMemsetAsync)
TWIN(cudaStreamAddCallback)
TWIN(cudaStreamAttachMemAsync)
TWIN(cudaStreamBeginCapture)
TWIN(cudaStreamBeginCaptureToGraph)
TWIN(cudaStreamCopyAttributes)
TWIN(cudaStreamEndCapture)
TWIN(cudaStreamGetAttribute)
TWIN(cudaStreamGetCaptureInfo)
TWIN(cudaStreamGetCaptureInfo_v2)
TWIN(cudaStreamGetCaptureInfo_v3)
TWIN(cudaStreamGetDevice)
TWIN(cudaStreamGetFlags)
TWIN(cudaStreamGetId)
TWIN(cudaStreamGetPriority)
TWIN(cudaStreamIsCapturing)
TWIN(cudaStreamQuery)
TWIN(cudaStreamSetAttribute)
TWIN(cudaStreamSynchronize)
TWIN(cudaStreamUpdateCaptureDependencies)
TWIN(cudaStreamUpdateCaptureDependencies_v2)
TWIN(cudaStreamWaitEvent)
// clang-format on
