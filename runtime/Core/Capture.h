//===- Capture.h - Stream capture -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_CAPTURE_H
#define HEDDLE_RUNTIME_CORE_CAPTURE_H

#include "Core/Operation.h"

namespace heddle::runtime {

/// With a null \p Into, the capture makes a graph of its own.
Error beginCapture(const Stream::Ref &S, cudaStreamCaptureMode Mode,
                   cudaGraph_t Into, const cudaGraphNode_t *Dependencies,
                   size_t Count);
Result<cudaGraph_t> endCapture(Stream &S);
void abandonCaptures(const Device &D);
/// Only if \p S began the capture.
void abandonCaptureFrom(const Stream &S);

struct CaptureInfo {
  cudaStreamCaptureStatus Status = cudaStreamCaptureStatusNone;
  uint64_t Id = 0;
  cudaGraph_t Into = nullptr;
  /// What the stream's next operation will depend on; valid until then.
  std::span<const cudaGraphNode_t> Dependencies;
  const cudaGraphEdgeData *Edges = nullptr;
};
Result<CaptureInfo> captureInfo(Stream &S);
Error updateCaptureDependencies(Stream &S, const cudaGraphNode_t *Dependencies,
                                size_t Count, bool Replace);

/// Adds a node for a stream that is capturing.
Error capture(Stream &S, Operation Op);
/// Memory that the capture has allocated and this stream has freed, or null.
Result<GraphAllocation::Ref> takeFreedMemory(Stream &S, const Device &D,
                                             size_t Size);
/// Captures or runs, as the stream's state asks.
Error submit(Stream &S, Operation Op);
/// In a capture these become edges, or if \p IsExternal, nodes.
Error submitRecord(Stream &S, const Event::Ref &E, bool IsExternal);
Error submitWait(const Stream::Ref &S, const Event::Ref &E, bool IsExternal);

// Each of these fails if a call would do what a capture cannot record, and
// spoils that capture.

/// For a call that waits for the stream.
Error checkNotCapturing(Stream &S);
/// For a call that waits for the event.
Error checkNotCaptured(const Event &E);
/// For a call that waits for the whole device.
Error checkNoCapture(const Device &D);
Error checkLegacyStreamUse(const Device &D);
/// For a call that the capture modes govern, such as cudaMalloc.
Error checkCaptureModes();

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_CAPTURE_H
