//===- Streams.cpp - The driver API's streams and events ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Context.h"

using namespace heddle::runtime;

CUresult cuStreamCreateWithPriority(CUstream *Handle, unsigned Flags,
                                    int Priority) {
  return createOwned(cudaStreamDestroy, cudaStreamCreateWithPriority, Handle,
                     Flags, Priority);
}

CUresult cuStreamCreate(CUstream *Handle, unsigned Flags) {
  return cuStreamCreateWithPriority(Handle, Flags, 0);
}

CUresult cuStreamDestroy(CUstream Handle) {
  return destroyOwned(cudaStreamDestroy, Handle);
}

CUresult cuStreamQuery(CUstream Handle) {
  return forward(cudaStreamQuery, Handle);
}

CUresult cuStreamSynchronize(CUstream Handle) {
  return forward(cudaStreamSynchronize, Handle);
}

CUresult cuStreamWaitEvent(CUstream Handle, CUevent Awaited, unsigned Flags) {
  return forward(cudaStreamWaitEvent, Handle, Awaited, Flags);
}

CUresult cuLaunchHostFunc(CUstream Handle, CUhostFn Function, void *UserData) {
  return forward(cudaLaunchHostFunc, Handle, Function, UserData);
}

CUresult cuEventCreate(CUevent *Handle, unsigned Flags) {
  return createOwned(cudaEventDestroy, cudaEventCreateWithFlags, Handle, Flags);
}

CUresult cuEventDestroy(CUevent Handle) {
  return destroyOwned(cudaEventDestroy, Handle);
}

CUresult cuEventRecord(CUevent Handle, CUstream On) {
  return forward(cudaEventRecord, Handle, On);
}

CUresult cuEventQuery(CUevent Handle) {
  return forward(cudaEventQuery, Handle);
}

CUresult cuEventSynchronize(CUevent Handle) {
  return forward(cudaEventSynchronize, Handle);
}

CUresult cuEventElapsedTime(float *Milliseconds, CUevent Start, CUevent End) {
  return forward(cudaEventElapsedTime, Milliseconds, Start, End);
}
