//===- runtime_templates.h - The runtime API's C++ forms ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Overloads that take typed pointers, kernels and variables, and pass them on
// to the C calls. They are static because what they call depends on whether
// the file has per-thread default streams.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_RUNTIME_TEMPLATES_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_RUNTIME_TEMPLATES_H

#include "../channel_descriptor.h"
#include "../cuda_device_runtime_api.h"
#include "../driver_functions.h"
#include "../library_types.h"

#ifdef __CUDA__
#include "texture_functions.h"

// CUB's annotations would go nowhere, and are slow to compile.
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif
#endif

#ifdef __cplusplus

#include "texture_references.h"

//--- Memory

template <class _Tp>
static cudaError_t cudaMalloc(_Tp **__pointer, size_t __size) {
  return ::cudaMalloc((void **)__pointer, __size);
}

template <class _Tp>
static cudaError_t cudaMallocPitch(_Tp **__pointer, size_t *__pitch,
                                   size_t __width, size_t __height) {
  return ::cudaMallocPitch((void **)__pointer, __pitch, __width, __height);
}

template <class _Tp>
static cudaError_t cudaMallocManaged(_Tp **__pointer, size_t __size,
                                     unsigned __flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void **)__pointer, __size, __flags);
}

template <class _Tp>
static cudaError_t cudaHostAlloc(_Tp **__pointer, size_t __size,
                                 unsigned __flags) {
  return ::cudaHostAlloc((void **)__pointer, __size, __flags);
}

template <class _Tp>
static cudaError_t cudaMallocHost(_Tp **__pointer, size_t __size,
                                  unsigned __flags = 0) {
  return ::cudaHostAlloc((void **)__pointer, __size, __flags);
}

template <class _Tp>
static cudaError_t cudaHostGetDevicePointer(_Tp **__onDevice, void *__onHost,
                                            unsigned __flags) {
  return ::cudaHostGetDevicePointer((void **)__onDevice, __onHost, __flags);
}

template <class _Tp>
static cudaError_t cudaMallocAsync(_Tp **__pointer, size_t __size,
                                   cudaStream_t __stream) {
  return ::cudaMallocAsync((void **)__pointer, __size, __stream);
}

template <class _Tp>
static cudaError_t cudaMallocFromPoolAsync(_Tp **__pointer, size_t __size,
                                           cudaMemPool_t __pool,
                                           cudaStream_t __stream) {
  return ::cudaMallocFromPoolAsync((void **)__pointer, __size, __pool,
                                   __stream);
}

template <class _Tp>
static cudaError_t cudaMallocAsync(_Tp **__pointer, size_t __size,
                                   cudaMemPool_t __pool,
                                   cudaStream_t __stream) {
  return ::cudaMallocFromPoolAsync((void **)__pointer, __size, __pool,
                                   __stream);
}

template <class _Tp>
static cudaError_t
cudaStreamAttachMemAsync(cudaStream_t __stream, _Tp *__pointer,
                         size_t __size = 0,
                         unsigned __flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(__stream, (void *)__pointer, __size,
                                    __flags);
}

template <class _Tp>
static cudaError_t cudaMemAdvise(_Tp *__pointer, size_t __size,
                                 cudaMemoryAdvise __advice,
                                 cudaMemLocation __location) {
  return ::cudaMemAdvise_v2((const void *)__pointer, __size, __advice,
                            __location);
}

template <class _Tp>
static cudaError_t
cudaMemPrefetchAsync(_Tp *__pointer, size_t __size, cudaMemLocation __location,
                     unsigned __flags, cudaStream_t __stream = 0) {
  return ::cudaMemPrefetchAsync_v2((const void *)__pointer, __size, __location,
                                   __flags, __stream);
}

//--- Symbols

#define __HEDDLE_ADDRESS(__symbol) ((const void *)__builtin_addressof(__symbol))

template <class _Tp>
static cudaError_t cudaGetSymbolAddress(void **__address, const _Tp &__symbol) {
  return ::cudaGetSymbolAddress(__address, __HEDDLE_ADDRESS(__symbol));
}

template <class _Tp>
static cudaError_t cudaGetSymbolSize(size_t *__size, const _Tp &__symbol) {
  return ::cudaGetSymbolSize(__size, __HEDDLE_ADDRESS(__symbol));
}

template <class _Tp>
static cudaError_t
cudaMemcpyToSymbol(const _Tp &__symbol, const void *__from, size_t __size,
                   size_t __offset = 0,
                   cudaMemcpyKind __kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(__HEDDLE_ADDRESS(__symbol), __from, __size,
                              __offset, __kind);
}

template <class _Tp>
static cudaError_t cudaMemcpyToSymbolAsync(
    const _Tp &__symbol, const void *__from, size_t __size, size_t __offset = 0,
    cudaMemcpyKind __kind = cudaMemcpyHostToDevice, cudaStream_t __stream = 0) {
  return ::cudaMemcpyToSymbolAsync(__HEDDLE_ADDRESS(__symbol), __from, __size,
                                   __offset, __kind, __stream);
}

template <class _Tp>
static cudaError_t
cudaMemcpyFromSymbol(void *__to, const _Tp &__symbol, size_t __size,
                     size_t __offset = 0,
                     cudaMemcpyKind __kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(__to, __HEDDLE_ADDRESS(__symbol), __size,
                                __offset, __kind);
}

template <class _Tp>
static cudaError_t cudaMemcpyFromSymbolAsync(
    void *__to, const _Tp &__symbol, size_t __size, size_t __offset = 0,
    cudaMemcpyKind __kind = cudaMemcpyDeviceToHost, cudaStream_t __stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(__to, __HEDDLE_ADDRESS(__symbol), __size,
                                     __offset, __kind, __stream);
}

template <class _Tp>
static cudaError_t
cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *__node, cudaGraph_t __graph,
                               const cudaGraphNode_t *__dependencies,
                               size_t __dependencyCount, const _Tp &__symbol,
                               const void *__from, size_t __size,
                               size_t __offset, cudaMemcpyKind __kind) {
  return ::cudaGraphAddMemcpyNodeToSymbol(
      __node, __graph, __dependencies, __dependencyCount,
      __HEDDLE_ADDRESS(__symbol), __from, __size, __offset, __kind);
}

template <class _Tp>
static cudaError_t
cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *__node, cudaGraph_t __graph,
                                 const cudaGraphNode_t *__dependencies,
                                 size_t __dependencyCount, void *__to,
                                 const _Tp &__symbol, size_t __size,
                                 size_t __offset, cudaMemcpyKind __kind) {
  return ::cudaGraphAddMemcpyNodeFromSymbol(
      __node, __graph, __dependencies, __dependencyCount, __to,
      __HEDDLE_ADDRESS(__symbol), __size, __offset, __kind);
}

template <class _Tp>
static cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(
    cudaGraphNode_t __node, const _Tp &__symbol, const void *__from,
    size_t __size, size_t __offset, cudaMemcpyKind __kind) {
  return ::cudaGraphMemcpyNodeSetParamsToSymbol(
      __node, __HEDDLE_ADDRESS(__symbol), __from, __size, __offset, __kind);
}

template <class _Tp>
static cudaError_t
cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t __node, void *__to,
                                       const _Tp &__symbol, size_t __size,
                                       size_t __offset, cudaMemcpyKind __kind) {
  return ::cudaGraphMemcpyNodeSetParamsFromSymbol(
      __node, __to, __HEDDLE_ADDRESS(__symbol), __size, __offset, __kind);
}

template <class _Tp>
static cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(
    cudaGraphExec_t __exec, cudaGraphNode_t __node, const _Tp &__symbol,
    const void *__from, size_t __size, size_t __offset, cudaMemcpyKind __kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(
      __exec, __node, __HEDDLE_ADDRESS(__symbol), __from, __size, __offset,
      __kind);
}

template <class _Tp>
static cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(
    cudaGraphExec_t __exec, cudaGraphNode_t __node, void *__to,
    const _Tp &__symbol, size_t __size, size_t __offset,
    cudaMemcpyKind __kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(
      __exec, __node, __to, __HEDDLE_ADDRESS(__symbol), __size, __offset,
      __kind);
}

#undef __HEDDLE_ADDRESS

//--- Kernels

template <class _Tp>
static cudaError_t cudaLaunchKernel(_Tp *__func, dim3 __gridDim,
                                    dim3 __blockDim, void **__arguments,
                                    size_t __sharedBytes = 0,
                                    cudaStream_t __stream = 0) {
  return ::cudaLaunchKernel((const void *)__func, __gridDim, __blockDim,
                            __arguments, __sharedBytes, __stream);
}

template <class _Tp>
static cudaError_t
cudaLaunchCooperativeKernel(_Tp *__func, dim3 __gridDim, dim3 __blockDim,
                            void **__arguments, size_t __sharedBytes = 0,
                            cudaStream_t __stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void *)__func, __gridDim,
                                       __blockDim, __arguments, __sharedBytes,
                                       __stream);
}

#if __cplusplus >= 201103L
// Calling this converts the arguments to the types of the kernel's parameters.
template <class... _Parameters>
static cudaError_t __heddle_launch(const cudaLaunchConfig_t *__config,
                                   const void *__func,
                                   _Parameters... __arguments) {
  void *__pointers[] = {(void *)__builtin_addressof(__arguments)..., nullptr};
  return ::cudaLaunchKernelExC(__config, __func, __pointers);
}

template <class... _Parameters, class... _Arguments>
static cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *__config,
                                      void (*__func)(_Parameters...),
                                      _Arguments &&...__arguments) {
  return ::__heddle_launch<_Parameters...>(
      __config, (const void *)__func,
      static_cast<_Arguments &&>(__arguments)...);
}
#endif

template <class _Tp>
static cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *__attributes,
                                         _Tp *__func) {
  return ::cudaFuncGetAttributes(__attributes, (const void *)__func);
}

template <class _Tp>
static cudaError_t cudaFuncSetAttribute(_Tp *__func, cudaFuncAttribute __which,
                                        int __value) {
  return ::cudaFuncSetAttribute((const void *)__func, __which, __value);
}

template <class _Tp>
static cudaError_t cudaFuncSetCacheConfig(_Tp *__func, cudaFuncCache __config) {
  return ::cudaFuncSetCacheConfig((const void *)__func, __config);
}

template <class _Tp>
static cudaError_t cudaFuncSetSharedMemConfig(_Tp *__func,
                                              cudaSharedMemConfig __config) {
  return ::cudaFuncSetSharedMemConfig((const void *)__func, __config);
}

template <class _Tp>
static cudaError_t cudaFuncGetName(const char **__name, _Tp *__func) {
  return ::cudaFuncGetName(__name, (const void *)__func);
}

template <class _Tp>
static cudaError_t cudaGetKernel(cudaKernel_t *__handle, _Tp *__func) {
  return ::cudaGetKernel(__handle, (const void *)__func);
}

//--- Occupancy

template <class _Tp>
static cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int *__blocks, _Tp __func, int __blockSize, size_t __sharedBytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      __blocks, (const void *)__func, __blockSize, __sharedBytes);
}

template <class _Tp>
static cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *__blocks, _Tp __func, int __blockSize, size_t __sharedBytes,
    unsigned __flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      __blocks, (const void *)__func, __blockSize, __sharedBytes, __flags);
}

template <class _Tp>
static cudaError_t
cudaOccupancyAvailableDynamicSMemPerBlock(size_t *__sharedBytes, _Tp *__func,
                                          int __blocks, int __blockSize) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(
      __sharedBytes, (const void *)__func, __blocks, __blockSize);
}

template <class _Tp>
static cudaError_t
cudaOccupancyMaxActiveClusters(int *__clusters, _Tp *__func,
                               const cudaLaunchConfig_t *__config) {
  return ::cudaOccupancyMaxActiveClusters(__clusters, (const void *)__func,
                                          __config);
}

template <class _Tp>
static cudaError_t
cudaOccupancyMaxPotentialClusterSize(int *__size, _Tp *__func,
                                     const cudaLaunchConfig_t *__config) {
  return ::cudaOccupancyMaxPotentialClusterSize(__size, (const void *)__func,
                                                __config);
}

// Finds the largest block size among those that keep most threads resident.
// `sharedBytes(context, n)` is the dynamic shared memory for n threads.
extern "C" __attribute__((visibility("default"))) cudaError_t
__heddleBestBlockSize(int *__gridSize, int *__blockSize, const void *__func,
                      size_t (*__sharedBytes)(void *__context, int __threads),
                      void *__context, int __limit, unsigned __flags);

template <class _Function>
static size_t __heddle_shared_bytes(void *__function, int __threads) {
  return (*static_cast<_Function *>(__function))(__threads);
}

template <class _Function, class _Tp>
static cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int *__gridSize, int *__blockSize, _Tp __func, _Function __sharedBytes,
    int __limit = 0, unsigned __flags = 0) {
  return ::__heddleBestBlockSize(__gridSize, __blockSize, (const void *)__func,
                                 __heddle_shared_bytes<_Function>,
                                 &__sharedBytes, __limit, __flags);
}

template <class _Function, class _Tp>
static cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(
    int *__gridSize, int *__blockSize, _Tp __func, _Function __sharedBytes,
    int __limit = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      __gridSize, __blockSize, __func, __sharedBytes, __limit);
}

struct __heddle_fixed_bytes {
  size_t __bytes;
  size_t operator()(int) const { return __bytes; }
};

template <class _Tp>
static cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(
    int *__gridSize, int *__blockSize, _Tp __func, size_t __sharedBytes = 0,
    int __limit = 0, unsigned __flags = 0) {
  __heddle_fixed_bytes __fixed = {__sharedBytes};
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      __gridSize, __blockSize, __func, __fixed, __limit, __flags);
}

template <class _Tp>
static cudaError_t
cudaOccupancyMaxPotentialBlockSize(int *__gridSize, int *__blockSize,
                                   _Tp __func, size_t __sharedBytes = 0,
                                   int __limit = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeWithFlags(
      __gridSize, __blockSize, __func, __sharedBytes, __limit);
}

//--- Events and graphs

inline cudaError_t cudaEventCreate(cudaEvent_t *__event, unsigned __flags) {
  return ::cudaEventCreateWithFlags(__event, __flags);
}

// CUDA 11's forms of these two calls.
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *__exec,
                                        cudaGraph_t __graph,
                                        cudaGraphNode_t *__errorNode,
                                        char *__log, size_t __logSize) {
  if (__errorNode)
    *__errorNode = 0;
  if (__log && __logSize)
    *__log = 0;
  return ::cudaGraphInstantiate(__exec, __graph, 0);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t __exec,
                                       cudaGraph_t __graph,
                                       cudaGraphNode_t *__errorNode,
                                       cudaGraphExecUpdateResult *__result) {
  cudaGraphExecUpdateResultInfo __info = {cudaGraphExecUpdateError, 0, 0};
  cudaError_t __error = ::cudaGraphExecUpdate(__exec, __graph, &__info);
  if (__errorNode)
    *__errorNode = __info.errorNode;
  if (__result)
    *__result = __info.result;
  return __error;
}

// CUDA 13's forms of the calls that can take edge data.

static inline cudaError_t
cudaGraphAddNode(cudaGraphNode_t *__node, cudaGraph_t __graph,
                 const cudaGraphNode_t *__dependencies,
                 const cudaGraphEdgeData *__edges, size_t __count,
                 cudaGraphNodeParams *__params) {
  return ::cudaGraphAddNode_v2(__node, __graph, __dependencies, __edges,
                               __count, __params);
}

static inline cudaError_t
cudaGraphAddDependencies(cudaGraph_t __graph, const cudaGraphNode_t *__from,
                         const cudaGraphNode_t *__to,
                         const cudaGraphEdgeData *__edges, size_t __count) {
  return ::cudaGraphAddDependencies_v2(__graph, __from, __to, __edges, __count);
}

static inline cudaError_t
cudaGraphRemoveDependencies(cudaGraph_t __graph, const cudaGraphNode_t *__from,
                            const cudaGraphNode_t *__to,
                            const cudaGraphEdgeData *__edges, size_t __count) {
  return ::cudaGraphRemoveDependencies_v2(__graph, __from, __to, __edges,
                                          __count);
}

static inline cudaError_t cudaGraphGetEdges(cudaGraph_t __graph,
                                            cudaGraphNode_t *__from,
                                            cudaGraphNode_t *__to,
                                            cudaGraphEdgeData *__edges,
                                            size_t *__count) {
  return ::cudaGraphGetEdges_v2(__graph, __from, __to, __edges, __count);
}

static inline cudaError_t
cudaGraphNodeGetDependencies(cudaGraphNode_t __node, cudaGraphNode_t *__nodes,
                             cudaGraphEdgeData *__edges, size_t *__count) {
  return ::cudaGraphNodeGetDependencies_v2(__node, __nodes, __edges, __count);
}

static inline cudaError_t
cudaGraphNodeGetDependentNodes(cudaGraphNode_t __node, cudaGraphNode_t *__nodes,
                               cudaGraphEdgeData *__edges, size_t *__count) {
  return ::cudaGraphNodeGetDependentNodes_v2(__node, __nodes, __edges, __count);
}

static inline cudaError_t
cudaStreamGetCaptureInfo(cudaStream_t __stream,
                         cudaStreamCaptureStatus *__status,
                         unsigned long long *__id, cudaGraph_t *__graph,
                         const cudaGraphNode_t **__dependencies,
                         const cudaGraphEdgeData **__edges, size_t *__count) {
  return ::cudaStreamGetCaptureInfo_v3(__stream, __status, __id, __graph,
                                       __dependencies, __edges, __count);
}

static inline cudaError_t cudaStreamUpdateCaptureDependencies(
    cudaStream_t __stream, cudaGraphNode_t *__dependencies,
    const cudaGraphEdgeData *__edges, size_t __count, unsigned __flags) {
  return ::cudaStreamUpdateCaptureDependencies_v2(__stream, __dependencies,
                                                  __edges, __count, __flags);
}

template <class _Tp> static void __heddle_delete(void *__object) {
  delete static_cast<_Tp *>(__object);
}

template <class _Tp>
static cudaError_t cudaUserObjectCreate(cudaUserObject_t *__object,
                                        _Tp *__owned, unsigned __references,
                                        unsigned __flags) {
  return ::cudaUserObjectCreate(__object, __owned, __heddle_delete<_Tp>,
                                __references, __flags);
}

#endif // __cplusplus

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_RUNTIME_TEMPLATES_H
