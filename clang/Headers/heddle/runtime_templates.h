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
#include "../cuda_runtime_api.h"
#include "../driver_functions.h"
#include "../library_types.h"

#ifdef __cplusplus

//--- Memory

template <class T> static cudaError_t cudaMalloc(T **pointer, size_t size) {
  return ::cudaMalloc((void **)pointer, size);
}

template <class T>
static cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width,
                                   size_t height) {
  return ::cudaMallocPitch((void **)pointer, pitch, width, height);
}

template <class T>
static cudaError_t cudaMallocManaged(T **pointer, size_t size,
                                     unsigned flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void **)pointer, size, flags);
}

template <class T>
static cudaError_t cudaHostAlloc(T **pointer, size_t size, unsigned flags) {
  return ::cudaHostAlloc((void **)pointer, size, flags);
}

template <class T>
static cudaError_t cudaMallocHost(T **pointer, size_t size,
                                  unsigned flags = 0) {
  return ::cudaHostAlloc((void **)pointer, size, flags);
}

template <class T>
static cudaError_t cudaHostGetDevicePointer(T **onDevice, void *onHost,
                                            unsigned flags) {
  return ::cudaHostGetDevicePointer((void **)onDevice, onHost, flags);
}

template <class T>
static cudaError_t cudaMallocAsync(T **pointer, size_t size,
                                   cudaStream_t stream) {
  return ::cudaMallocAsync((void **)pointer, size, stream);
}

template <class T>
static cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t size,
                                           cudaMemPool_t pool,
                                           cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class T>
static cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaMemPool_t pool,
                                   cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class T>
static cudaError_t
cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer, size_t size = 0,
                         unsigned flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(stream, (void *)pointer, size, flags);
}

template <class T>
static cudaError_t cudaMemAdvise(T *pointer, size_t size,
                                 cudaMemoryAdvise advice,
                                 cudaMemLocation location) {
  return ::cudaMemAdvise_v2((const void *)pointer, size, advice, location);
}

template <class T>
static cudaError_t
cudaMemPrefetchAsync(T *pointer, size_t size, cudaMemLocation location,
                     unsigned flags, cudaStream_t stream = 0) {
  return ::cudaMemPrefetchAsync_v2((const void *)pointer, size, location, flags,
                                   stream);
}

//--- Symbols

#define __HEDDLE_ADDRESS(symbol) ((const void *)__builtin_addressof(symbol))

template <class T>
static cudaError_t cudaGetSymbolAddress(void **address, const T &symbol) {
  return ::cudaGetSymbolAddress(address, __HEDDLE_ADDRESS(symbol));
}

template <class T>
static cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
  return ::cudaGetSymbolSize(size, __HEDDLE_ADDRESS(symbol));
}

template <class T>
static cudaError_t
cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size,
                   size_t offset = 0,
                   cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(__HEDDLE_ADDRESS(symbol), from, size, offset,
                              kind);
}

template <class T>
static cudaError_t cudaMemcpyToSymbolAsync(
    const T &symbol, const void *from, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return ::cudaMemcpyToSymbolAsync(__HEDDLE_ADDRESS(symbol), from, size, offset,
                                   kind, stream);
}

template <class T>
static cudaError_t
cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                     cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(to, __HEDDLE_ADDRESS(symbol), size, offset,
                                kind);
}

template <class T>
static cudaError_t cudaMemcpyFromSymbolAsync(
    void *to, const T &symbol, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(to, __HEDDLE_ADDRESS(symbol), size, offset,
                                     kind, stream);
}

template <class T>
static cudaError_t
cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                               const cudaGraphNode_t *dependencies,
                               size_t dependencyCount, const T &symbol,
                               const void *from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeToSymbol(
      node, graph, dependencies, dependencyCount, __HEDDLE_ADDRESS(symbol),
      from, size, offset, kind);
}

template <class T>
static cudaError_t cudaGraphAddMemcpyNodeFromSymbol(
    cudaGraphNode_t *node, cudaGraph_t graph,
    const cudaGraphNode_t *dependencies, size_t dependencyCount, void *to,
    const T &symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeFromSymbol(
      node, graph, dependencies, dependencyCount, to, __HEDDLE_ADDRESS(symbol),
      size, offset, kind);
}

template <class T>
static cudaError_t
cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T &symbol,
                                     const void *from, size_t size,
                                     size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsToSymbol(node, __HEDDLE_ADDRESS(symbol),
                                                from, size, offset, kind);
}

template <class T>
static cudaError_t
cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to,
                                       const T &symbol, size_t size,
                                       size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsFromSymbol(
      node, to, __HEDDLE_ADDRESS(symbol), size, offset, kind);
}

template <class T>
static cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(
    cudaGraphExec_t exec, cudaGraphNode_t node, const T &symbol,
    const void *from, size_t size, size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(
      exec, node, __HEDDLE_ADDRESS(symbol), from, size, offset, kind);
}

template <class T>
static cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(
    cudaGraphExec_t exec, cudaGraphNode_t node, void *to, const T &symbol,
    size_t size, size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(
      exec, node, to, __HEDDLE_ADDRESS(symbol), size, offset, kind);
}

#undef __HEDDLE_ADDRESS

//--- Kernels

template <class T>
static cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block,
                                    void **arguments, size_t sharedBytes = 0,
                                    cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void *)kernel, grid, block, arguments,
                            sharedBytes, stream);
}

template <class T>
static cudaError_t
cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                            size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void *)kernel, grid, block,
                                       arguments, sharedBytes, stream);
}

#if __cplusplus >= 201103L
// Calling this converts the arguments to the types of the kernel's parameters.
template <class... Parameters>
static cudaError_t __heddle_launch(const cudaLaunchConfig_t *config,
                                   const void *kernel,
                                   Parameters... arguments) {
  void *pointers[] = {(void *)__builtin_addressof(arguments)..., nullptr};
  return ::cudaLaunchKernelExC(config, kernel, pointers);
}

template <class... Parameters, class... Arguments>
static cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                      void (*kernel)(Parameters...),
                                      Arguments &&...arguments) {
  return ::__heddle_launch<Parameters...>(
      config, (const void *)kernel, static_cast<Arguments &&>(arguments)...);
}
#endif

template <class T>
static cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes,
                                         T *kernel) {
  return ::cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T>
static cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute,
                                        int value) {
  return ::cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T>
static cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void *)kernel, config);
}

template <class T>
static cudaError_t cudaFuncSetSharedMemConfig(T *kernel,
                                              cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void *)kernel, config);
}

template <class T>
static cudaError_t cudaFuncGetName(const char **name, T *kernel) {
  return ::cudaFuncGetName(name, (const void *)kernel);
}

template <class T>
static cudaError_t cudaGetKernel(cudaKernel_t *handle, T *kernel) {
  return ::cudaGetKernel(handle, (const void *)kernel);
}

//--- Occupancy

template <class T>
static cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int *blocks, T kernel, int blockSize, size_t sharedBytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, (const void *)kernel, blockSize, sharedBytes);
}

template <class T>
static cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, T kernel, int blockSize, size_t sharedBytes, unsigned flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, (const void *)kernel, blockSize, sharedBytes, flags);
}

template <class T>
static cudaError_t
cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, T *kernel,
                                          int blocks, int blockSize) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(
      sharedBytes, (const void *)kernel, blocks, blockSize);
}

template <class T>
static cudaError_t
cudaOccupancyMaxActiveClusters(int *clusters, T *kernel,
                               const cudaLaunchConfig_t *config) {
  return ::cudaOccupancyMaxActiveClusters(clusters, (const void *)kernel,
                                          config);
}

template <class T>
static cudaError_t
cudaOccupancyMaxPotentialClusterSize(int *size, T *kernel,
                                     const cudaLaunchConfig_t *config) {
  return ::cudaOccupancyMaxPotentialClusterSize(size, (const void *)kernel,
                                                config);
}

// Finds the largest block size among those that keep most threads resident.
// `sharedBytes(context, n)` is the dynamic shared memory for n threads.
extern "C" __attribute__((visibility("default"))) cudaError_t
__heddleBestBlockSize(int *gridSize, int *blockSize, const void *kernel,
                      size_t (*sharedBytes)(void *context, int threads),
                      void *context, int limit, unsigned flags);

template <class Function>
static size_t __heddle_shared_bytes(void *function, int threads) {
  return (*static_cast<Function *>(function))(threads);
}

template <class Function, class T>
static cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int *gridSize, int *blockSize, T kernel, Function sharedBytes,
    int limit = 0, unsigned flags = 0) {
  return ::__heddleBestBlockSize(gridSize, blockSize, (const void *)kernel,
                                 __heddle_shared_bytes<Function>, &sharedBytes,
                                 limit, flags);
}

template <class Function, class T>
static cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize,
                                               T kernel, Function sharedBytes,
                                               int limit = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      gridSize, blockSize, kernel, sharedBytes, limit);
}

struct __heddle_fixed_bytes {
  size_t bytes;
  size_t operator()(int) const { return bytes; }
};

template <class T>
static cudaError_t
cudaOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize,
                                            T kernel, size_t sharedBytes = 0,
                                            int limit = 0, unsigned flags = 0) {
  __heddle_fixed_bytes fixed = {sharedBytes};
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      gridSize, blockSize, kernel, fixed, limit, flags);
}

template <class T>
static cudaError_t
cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, T kernel,
                                   size_t sharedBytes = 0, int limit = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeWithFlags(
      gridSize, blockSize, kernel, sharedBytes, limit);
}

//--- Events and graphs

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return ::cudaEventCreateWithFlags(event, flags);
}

// CUDA 11's forms of these two calls.
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec,
                                        cudaGraph_t graph,
                                        cudaGraphNode_t *errorNode, char *log,
                                        size_t logSize) {
  if (errorNode)
    *errorNode = 0;
  if (log && logSize)
    *log = 0;
  return ::cudaGraphInstantiate(exec, graph, 0);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                       cudaGraphNode_t *errorNode,
                                       cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
  cudaError_t error = ::cudaGraphExecUpdate(exec, graph, &info);
  if (errorNode)
    *errorNode = info.errorNode;
  if (result)
    *result = info.result;
  return error;
}

template <class T> static void __heddle_delete(void *object) {
  delete static_cast<T *>(object);
}

template <class T>
static cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, T *owned,
                                        unsigned references, unsigned flags) {
  return ::cudaUserObjectCreate(object, owned, __heddle_delete<T>, references,
                                flags);
}

#endif // __cplusplus

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_RUNTIME_TEMPLATES_H
