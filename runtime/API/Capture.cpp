//===- Capture.cpp - Stream capture ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Common.h"

using namespace heddle::runtime;

// Every edge is a full dependency, which is at least what its data asks for.

cudaError_t cudaStreamBeginCapture(cudaStream_t Handle,
                                   cudaStreamCaptureMode Mode) {
  return beginCapture(HEDDLE_TRY(Stream::resolve(Handle)), Mode, nullptr,
                      nullptr, 0);
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t Handle, cudaGraph_t Into,
                                          const cudaGraphNode_t *Dependencies,
                                          const cudaGraphEdgeData *,
                                          size_t Count,
                                          cudaStreamCaptureMode Mode) {
  HEDDLE_REQUIRE(Into);
  return beginCapture(HEDDLE_TRY(Stream::resolve(Handle)), Mode, Into,
                      Dependencies, Count);
}

cudaError_t cudaStreamEndCapture(cudaStream_t Handle, cudaGraph_t *Made) {
  storeIfWanted(Made, nullptr);
  Stream::Ref S = HEDDLE_TRY(Stream::resolve(Handle));
  storeIfWanted(Made, HEDDLE_TRY(endCapture(*S)));
  return cudaSuccess;
}

cudaError_t cudaStreamGetCaptureInfo_v3(cudaStream_t Handle,
                                        cudaStreamCaptureStatus *Status,
                                        unsigned long long *Id,
                                        cudaGraph_t *Into,
                                        const cudaGraphNode_t **Dependencies,
                                        const cudaGraphEdgeData **Edges,
                                        size_t *Count) {
  Stream::Ref S = HEDDLE_TRY(Stream::resolve(Handle));
  CaptureInfo Info = HEDDLE_TRY(captureInfo(*S));
  storeIfWanted(Id, Info.Id);
  storeIfWanted(Into, Info.Into);
  storeIfWanted(Dependencies, Info.Dependencies.data());
  storeIfWanted(Edges, Info.Edges);
  storeIfWanted(Count, Info.Dependencies.size());
  return store(Status, Info.Status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t Handle,
                                     cudaStreamCaptureStatus *Status,
                                     unsigned long long *Id, cudaGraph_t *Into,
                                     const cudaGraphNode_t **Dependencies,
                                     size_t *Count) {
  return cudaStreamGetCaptureInfo_v3(Handle, Status, Id, Into, Dependencies,
                                     nullptr, Count);
}

[[gnu::alias("cudaStreamGetCaptureInfo")]] decltype(cudaStreamGetCaptureInfo)
    cudaStreamGetCaptureInfo_v2;

cudaError_t cudaStreamIsCapturing(cudaStream_t Handle,
                                  cudaStreamCaptureStatus *Status) {
  return cudaStreamGetCaptureInfo(Handle, Status);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t Handle,
                                                cudaGraphNode_t *Dependencies,
                                                size_t Count, unsigned Flags) {
  HEDDLE_REQUIRE(Flags <= cudaStreamSetCaptureDependencies);
  return updateCaptureDependencies(*HEDDLE_TRY(Stream::resolve(Handle)),
                                   Dependencies, Count, /*Replace=*/Flags);
}

cudaError_t cudaStreamUpdateCaptureDependencies_v2(
    cudaStream_t Handle, cudaGraphNode_t *Dependencies,
    const cudaGraphEdgeData *, size_t Count, unsigned Flags) {
  return cudaStreamUpdateCaptureDependencies(Handle, Dependencies, Count,
                                             Flags);
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *Mode) {
  HEDDLE_REQUIRE(Mode && unsigned(*Mode) <= cudaStreamCaptureModeRelaxed);
  std::swap(*Mode, ThisThread.CaptureMode);
  return cudaSuccess;
}
