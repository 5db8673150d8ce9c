//===- Tiled.cu - The family of GEMM kernels ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A block walks along the depth of its tile of D. While its core multiplies two
// panels in shared memory, the next two are on their way to registers.
//
// Transposes, edges, types of output and epilogues are all settled at run
// time, outside the core's loop. So one kernel serves each type of input.
//
//===----------------------------------------------------------------------===//

// First, so that the compiler keeps them precompiled.
#include <cuda_fp8.h>
#include <mma.h>

#include "Libraries/BLAS/Kernels/Cores.h"
#include "Libraries/BLAS/Kernels/Finisher.h"

namespace heddle::blas {

constexpr int BlockSide = 16;

static __device__ unsigned threadRank() {
  return threadIdx.y * BlockSide + threadIdx.x;
}

static __device__ bool isAligned(const void *Start, Index StepBytes,
                                 size_t Alignment) {
  return (reinterpret_cast<uintptr_t>(Start) | StepBytes) % Alignment == 0;
}

/// Brings the panels of A, or of B's transpose, to shared memory. In each pass
/// the block takes some lines to their whole depth, a chunk for each thread.
template <typename Input, int Size, typename Core> class PanelLoader {
  using Staged = typename Core::Staged;
  static constexpr int Width = Core::Width, Depth = Core::Depth;
  static constexpr int PassLines = BlockThreads * Width / Depth;
  static constexpr int Passes = Size / PassLines;

public:
  __device__ PanelLoader(const Matrix &M, Index Batch, Index FirstLine,
                         Index AllLines)
      : LineStep(M.RowStep), DepthStep(M.ColumnStep),
        Lines(min(AllLines - FirstLine, Index(Size))),
        IsAlongDepth(M.RowStep != 1), IsConjugated(M.IsConjugated) {
    Panel = &View<Staged>(M, Batch).template at<Input>(FirstLine, 0);
    unsigned Rank = threadRank();
    constexpr unsigned Deep = Depth / Width, Long = PassLines / Width;
    Line = IsAlongDepth ? Rank / Deep : Rank % Long * Width;
    Level = IsAlongDepth ? Rank % Deep * Width : Rank / Long;
    Index PitchBytes = (IsAlongDepth ? LineStep : DepthStep) * sizeof(Input);
    IsRegular = Lines == Size && uint64_t(PitchBytes) < UINT32_MAX / 2 / Size &&
                isAligned(Panel, PitchBytes, sizeof(Fetched[0]));
    OwnBytes = (Line * LineStep + Level * DepthStep) * sizeof(Input);
  }

  /// Starts to read the next panel. \p Left is the depth that remains.
  __device__ void fetch(Index Left) {
    if (IsRegular && Left >= Depth) {
#pragma unroll
      for (int Pass = 0; Pass < Passes; ++Pass)
        Fetched[Pass] = *reinterpret_cast<const Chunk<Input, Width> *>(
            reinterpret_cast<const char *>(Panel +
                                           Pass * PassLines * LineStep) +
            OwnBytes);
    } else {
      fetchAtEdge(min(Left, Index(Depth)));
    }
    Panel += Depth * DepthStep;
  }

  __device__ void stage(Staged *To) const {
    To += Line * Core::LineStep + Level * Core::DepthStep;
#pragma unroll
    for (int Pass = 0; Pass < Passes; ++Pass) {
      Chunk<Staged, Width> Values;
#pragma unroll
      for (int I = 0; I < Width; ++I) {
        Staged Value = Fetched[Pass].At[I];
        Values.At[I] = IsConjugated ? conjugate(Value) : Value;
      }
      Staged *First = To + Pass * PassLines * Core::LineStep;
      if (IsAlongDepth == (Core::DepthStep == 1)) {
        *reinterpret_cast<decltype(Values) *>(First) = Values;
        continue;
      }
#pragma unroll
      for (int I = 0; I < Width; ++I)
        First[I * Core::LineStep * Core::DepthStep] = Values.At[I];
    }
  }

private:
  __device__ void fetchAtEdge(int Levels) {
#pragma unroll
    for (int Pass = 0; Pass < Passes; ++Pass) {
      int Own = Line + Pass * PassLines;
      const Input *From = Panel + Own * LineStep + Level * DepthStep;
      int Inside = Own >= Lines || Level >= Levels ? 0
                   : IsAlongDepth                  ? Levels - Level
                                                   : Lines - Own;
#pragma unroll
      for (int I = 0; I < Width; ++I)
        Fetched[Pass].At[I] = I < Inside ? From[I] : Input(0);
    }
  }

  const Input *Panel;
  const Index LineStep, DepthStep;
  const int Lines;
  const bool IsAlongDepth, IsConjugated;
  /// Whole chunks can be read, at offsets of 32 bits.
  bool IsRegular;
  /// The place of this thread's first chunk in a panel.
  int Line, Level;
  unsigned OwnBytes;
  Chunk<Input, Width> Fetched[Passes];
};

/// Takes a core's sums to D by way of shared memory, from where a small loop
/// can write whole columns.
template <typename Input, int Size, typename Core> class TileWriter {
  using Sum = typename Core::Sum;
  static constexpr int Width = WidestAccess / sizeof(Sum);

public:
  static constexpr int Pitch = Size + Width;

  __device__ TileWriter(const Update &U, Index Batch, Index Row, Index Column)
      : U(U), Finish(U, Batch), FirstRow(Row), FirstColumn(Column) {}

  __device__ __forceinline__ void write(const Core &Sums, Sum *Slab) {
    bool AsSums = canWriteChunks<Sum>();
    bool AsInputs = sizeof(Input) == 2 && canWriteChunks<Input>();
#pragma nounroll
    for (int Number = 0; Number < Core::Slabs; ++Number) {
      __syncthreads();
      unload(Sums, Number, Slab);
      __syncthreads();
      if (AsSums)
        writeChunks<Sum>(Number, Slab);
      else if (AsInputs)
        writeChunks<Input>(Number, Slab);
      else
        writeElements(Number, Slab);
    }
  }

private:
  /// Registers cannot be indexed, so each slab has code of its own.
  template <int First = 0>
  static __device__ __forceinline__ void unload(const Core &Sums, int Number,
                                                Sum *Slab) {
    if (Number == First)
      Sums.unload(First, Slab, Pitch);
    else if constexpr (First + 1 < Core::Slabs)
      unload<First + 1>(Sums, Number, Slab);
  }

  template <typename Output> __device__ bool canWriteChunks() const {
    auto IsRegular = [&](const View<Sum> &V) {
      return V->Type == TypeOf<Output> && V->isColumnMajor(U.M, U.N) &&
             !V->IsConjugated &&
             isAligned(&V.template at<Output>(0, 0),
                       V->ColumnStep * sizeof(Output), Width * sizeof(Output));
    };
    return FirstRow + Size <= U.M && FirstColumn + Size <= U.N &&
           U.Extra.isEmpty() && IsRegular(Finish.D) &&
           (!Finish.ReadsC || IsRegular(Finish.C));
  }

  template <typename Output>
  __device__ void writeChunks(int Number, const Sum *Slab) const {
    constexpr int Long = Size / Width, PassColumns = BlockThreads / Long;
    int Row = threadRank() % Long * Width, Own = threadRank() / Long;
    auto Place = [&](const View<Sum> &V, int I) {
      // Only the first term differs among threads, and only the last in passes.
      Index Column = FirstColumn + Core::column(0, Own);
      return reinterpret_cast<Chunk<Output, Width> *>(
          static_cast<Output *>(V->Data) + V->Start + FirstRow + Row +
          Column * V->ColumnStep + Core::column(Number, I) * V->ColumnStep);
    };
#pragma unroll
    for (int I = 0; I < Core::SlabColumns; I += PassColumns) {
      auto Values = *reinterpret_cast<const Chunk<Sum, Width> *>(
          Slab + (I + Own) * Pitch + Row);
      Chunk<Output, Width> Result;
#pragma unroll
      for (Sum &Value : Values.At)
        Value = scale(Finish.Alpha, Value);
      if (Finish.ReadsC) {
        Result = *Place(Finish.C, I);
#pragma unroll
        for (int J = 0; J < Width; ++J)
          Values.At[J] = Values.At[J] + scale(Finish.Beta, Sum(Result.At[J]));
      }
#pragma unroll
      for (int J = 0; J < Width; ++J)
        Result.At[J] = Values.At[J];
      *Place(Finish.D, I) = Result;
    }
  }

  __device__ void writeElements(int Number, const Sum *Slab) {
#pragma nounroll
    for (int I = threadIdx.y; I < Core::SlabColumns; I += BlockSide) {
      Index Column = FirstColumn + Core::column(Number, I);
#pragma nounroll
      for (int First = 0; First < Size; First += BlockSide) {
        int Row = First + threadIdx.x;
        if (FirstRow + Row < U.M && Column < U.N)
          Finish(FirstRow + Row, Column, Slab[I * Pitch + Row]);
      }
    }
  }

  const Update &U;
  Finisher<Sum> Finish;
  const Index FirstRow, FirstColumn;
};

template <typename Input, int Size, typename Core>
__global__ __launch_bounds__(BlockThreads) void gemm(const Grid Blocks,
                                                     const Update U) {
  using Writer = TileWriter<Input, Size, Core>;
  using Sum = typename Core::Sum;
  __shared__ union alignas(WidestAccess) {
    typename Core::Staged Panels[2][Core::PanelSize];
    Sum Slab[Core::SlabColumns * Writer::Pitch];
  } Memory;

  auto [Down, Across, Batch] = Blocks.place();
  Index Row = Down * Size, Column = Across * Size;
  if (Row - Column - Size >= U.D.Below || Column - Row - Size >= U.D.Above)
    return;

  Core Sums;
  if (!isZero(valueOf<Sum>(U.Alpha))) {
    PanelLoader<Input, Size, Core> A(U.A, Batch, Row, U.M);
    PanelLoader<Input, Size, Core> B(U.B.transposed(), Batch, Column, U.N);
    Index Left = U.K;
    A.fetch(Left), B.fetch(Left);
#pragma nounroll
    do {
      __syncthreads();
      A.stage(Memory.Panels[0]), B.stage(Memory.Panels[1]);
      __syncthreads();
      Left -= Core::Depth;
      if (Left > 0)
        A.fetch(Left), B.fetch(Left);
      Sums.add(Memory.Panels[0], Memory.Panels[1]);
    } while (Left > 0);
  }
  Writer(U, Batch, Row, Column).write(Sums, Memory.Slab);
}

template <typename Config>
cudaError_t launchTiled(const Update &U, cudaStream_t Stream) {
  using Input = typename Config::Input;
  constexpr int Size = Config::Size;
  using Core =
      std::conditional_t<Config::UsesMatrixCores, MatrixCore<Input, Size>,
                         VectorCore<Input, Size>>;
  return launch(gemm<Input, Size, Core>,
                {divideUp(U.M, Size), divideUp(U.N, Size), U.Batch},
                {BlockSide, BlockSide}, Stream, U);
}

template cudaError_t launchTiled<Tiling<HEDDLE_VARIANT>>(const Update &,
                                                         cudaStream_t);

} // namespace heddle::blas
