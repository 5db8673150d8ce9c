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

/// A chunk of a program's matrix, which is aligned only as its elements are. As
/// a vector of words it stays whole, for the devices that can access it so.
template <typename T, int Count> struct LooseChunk {
  typedef unsigned Words __attribute__((vector_size(Count * sizeof(T))));
  typedef Words InMemory __attribute__((aligned(alignof(T))));

  static __device__ Words read(const void *From) {
    return *static_cast<const InMemory *>(From);
  }
  static __device__ Chunk<T, Count> unpack(Words Bits) {
    return __builtin_bit_cast(Chunk<T, Count>, Bits);
  }
  static __device__ void write(T *To, Chunk<T, Count> Values) {
    *reinterpret_cast<InMemory *>(To) = __builtin_bit_cast(Words, Values);
  }
};

/// Brings the panels of A, or of B's transpose, to shared memory. In each pass
/// the block takes some lines to their whole depth, a chunk for each thread.
///
/// Lines past the matrix's edge make sums that are never written, so it does
/// not matter what they hold. They are read from inside the edge, with no test.
template <typename Input, int Size, typename Core> class PanelLoader {
  using Staged = typename Core::Staged;
  static constexpr int Width = Core::Width, Depth = Core::Depth;
  static constexpr int PassLines = BlockThreads * Width / Depth;
  static constexpr int Passes = Size / PassLines;
  using Loose = LooseChunk<Input, Width>;

public:
  __device__ PanelLoader(const Matrix &M, Index Batch, Index FirstLine,
                         Index AllLines)
      : Panel(&View<Staged>(M, Batch).template at<Input>(FirstLine, 0)),
        LineStep(M.RowStep), DepthStep(M.ColumnStep),
        Lines(min(AllLines - FirstLine, Index(Size))),
        IsAlongDepth(M.RowStep != 1), IsConjugated(M.IsConjugated) {
    constexpr unsigned Deep = Depth / Width, Long = PassLines / Width;
    unsigned Rank = threadRank();
    unsigned Line = IsAlongDepth ? Rank / Deep : Rank % Long * Width;
    unsigned Level = IsAlongDepth ? Rank % Deep * Width : Rank / Long;
    unsigned Last = IsAlongDepth ? Lines - 1 : (Lines - 1) / Width * Width;
    Place = Line * Core::LineStep + Level * Core::DepthStep;
#pragma unroll
    for (int Pass = 0; Pass < Passes; ++Pass)
      Offsets[Pass] = (min(Line + Pass * PassLines, Last) * unsigned(LineStep) +
                       Level * unsigned(DepthStep)) *
                      sizeof(Input);
  }

  /// How many of the panels of a matrix \p K deep can be fetched in chunks.
  __device__ Index wholePanels(Index K) const {
    Index Pitch = IsAlongDepth ? LineStep : DepthStep;
    if (Pitch < Width || Pitch > Index(INT32_MAX / Size / sizeof(Input)))
      return 0;
    // A chunk that crosses the edge runs on into the next column.
    return (K - (!IsAlongDepth && Lines % Width)) / Depth;
  }

  /// Starts to read the next panel into registers.
  __device__ void fetch() {
#pragma unroll
    for (int Pass = 0; Pass < Passes; ++Pass)
      Fetched[Pass] =
          Loose::read(reinterpret_cast<const char *>(Panel) + Offsets[Pass]);
    Panel += Depth * DepthStep;
  }

  __device__ void stageFetched(Staged *To) const {
#pragma unroll
    for (int Pass = 0; Pass < Passes; ++Pass) {
      Chunk<Staged, Width> Values;
#pragma unroll
      for (int I = 0; I < Width; ++I)
        Values.At[I] = convert(Loose::unpack(Fetched[Pass]).At[I]);
      Staged *First = To + Place + Pass * PassLines * Core::LineStep;
      if (IsAlongDepth == (Core::DepthStep == 1)) {
        using Words = typename LooseChunk<Staged, Width>::Words;
        *reinterpret_cast<Words *>(First) = __builtin_bit_cast(Words, Values);
        continue;
      }
#pragma unroll
      for (int I = 0; I < Width; ++I)
        First[I * Core::LineStep * Core::DepthStep] = Values.At[I];
    }
  }

  /// Copies the next panel an element at a time, with zeros past \p Levels.
  __device__ void stageSlowly(Staged *To, int Levels) {
#pragma unroll 2
    for (unsigned I = 0; I < Size * Depth; I += BlockThreads) {
      unsigned Own = I + threadRank();
      int Line = IsAlongDepth ? Own / Depth : Own % Size;
      int Level = IsAlongDepth ? Own % Depth : Own / Size;
      To[Line * Core::LineStep + Level * Core::DepthStep] =
          Line < Lines && Level < Levels
              ? convert(Panel[Line * LineStep + Level * DepthStep])
              : Staged(0);
    }
    Panel += Depth * DepthStep;
  }

private:
  __device__ Staged convert(Staged Value) const {
    return IsConjugated ? conjugate(Value) : Value;
  }

  const Input *Panel;
  const Index LineStep, DepthStep;
  const int Lines;
  const bool IsAlongDepth, IsConjugated;
  /// Where this thread's first chunk goes, and the bytes to each from Panel.
  unsigned Place, Offsets[Passes];
  typename Loose::Words Fetched[Passes];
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
             !V->IsConjugated;
    };
    return FirstRow + Size <= U.M && FirstColumn + Size <= U.N &&
           U.Extra.isEmpty() && IsRegular(Finish.D) &&
           (!Finish.ReadsC || IsRegular(Finish.C));
  }

  template <typename Output>
  __device__ void writeChunks(int Number, const Sum *Slab) const {
    using Loose = LooseChunk<Output, Width>;
    constexpr int Long = Size / Width, PassColumns = BlockThreads / Long;
    int Row = threadRank() % Long * Width, Own = threadRank() / Long;
    // What differs among threads is apart from what differs among passes.
    auto Place = [&](const View<Sum> &V, int I) {
      return static_cast<Output *>(V->Data) +
             (V->Start + FirstRow + Row +
              (FirstColumn + Core::column(0, Own)) * V->ColumnStep) +
             Core::column(Number, I) * V->ColumnStep;
    };
#pragma unroll
    for (int I = 0; I < Core::SlabColumns; I += PassColumns) {
      auto Values = *reinterpret_cast<const Chunk<Sum, Width> *>(
          Slab + (I + Own) * Pitch + Row);
#pragma unroll
      for (Sum &Value : Values.At)
        Value = scale(Finish.Alpha, Value);
      if (Finish.ReadsC) {
        auto Old = Loose::unpack(Loose::read(Place(Finish.C, I)));
#pragma unroll
        for (int J = 0; J < Width; ++J)
          Values.At[J] = Values.At[J] + scale(Finish.Beta, Sum(Old.At[J]));
      }
      Chunk<Output, Width> Result;
#pragma unroll
      for (int J = 0; J < Width; ++J)
        Result.At[J] = Values.At[J];
      Loose::write(Place(Finish.D, I), Result);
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
    auto &[PanelA, PanelB] = Memory.Panels;
    // Counts of 32 bits can stay in an AMD GPU's scalar registers.
    int Whole = min(A.wholePanels(U.K), B.wholePanels(U.K));
    int Panels = divideUp(U.K, Core::Depth), Next = 0;
    if (Whole)
      A.fetch(), B.fetch();
#pragma nounroll
    do {
      __syncthreads();
      if (Next < Whole) {
        A.stageFetched(PanelA), B.stageFetched(PanelB);
      } else {
        int Levels = min(U.K - Index(Next) * Core::Depth, Index(Core::Depth));
        A.stageSlowly(PanelA, Levels), B.stageSlowly(PanelB, Levels);
      }
      __syncthreads();
      if (++Next < Whole)
        A.fetch(), B.fetch();
      Sums.add(PanelA, PanelB);
    } while (Next < Panels);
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
  if (U.K / Core::Depth >= INT32_MAX)
    return cudaErrorNotSupported;
  return launch(gemm<Input, Size, Core>,
                {divideUp(U.M, Size), divideUp(U.N, Size), U.Batch},
                {BlockSide, BlockSide}, Stream, U);
}

template cudaError_t launchTiled<Tiling<HEDDLE_VARIANT>>(const Update &,
                                                         cudaStream_t);

} // namespace heddle::blas
