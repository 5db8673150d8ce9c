//===- Matmul.cpp - cuBLASLt's products and transforms --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Libraries/BLAS/Lt/Descriptors.h"
#include "Libraries/BLAS/Operations.h"
#include "Libraries/BLAS/Precision.h"
#include "cuda_runtime_api.h"

using namespace heddle::blas;
using namespace heddle::blas::lt;

namespace {

/// A matrix and its descriptor, as the program gives them.
struct Described {
  const void *Data;
  cublasLtMatrixLayout_t Shape;
};

/// The same once checked, and transposed if that is asked for.
struct Sized {
  Matrix View;
  Index Rows = 0, Columns = 0, Batch = 1;

  bool hasSize(Index M, Index N) const { return Rows == M && Columns == N; }
};

/// What cublasLtMatmul does, apart from its scalars.
struct Plan {
  Update Product;
  /// Gets the sums of the rows of A, of B's transpose or of D.
  Matrix BiasGradient;
};

} // namespace

static Sized describe(Call &Ctx, Described M, cublasOperation_t How) {
  if (!Ctx.require(M.Shape))
    return {};
  const Layout &L = contentsOf(M.Shape);
  Ctx.require(unsigned(L.Order) <= CUBLASLT_ORDER_COL32_2R_4R4 && L.Batch >= 0);
  Ctx.supports(L.Order <= CUBLASLT_ORDER_ROW && !L.PlaneOffset &&
               sizeOf(L.Type));
  Index Rows = L.Rows, Columns = L.Columns;
  Matrix View =
      Ctx.apply(How, Ctx.matrix(Operand(M.Data, L.Type).strided(L.BatchStep),
                                Rows, Columns, L.Leading,
                                L.Order == CUBLASLT_ORDER_ROW ? CUBLAS_OP_T
                                                              : CUBLAS_OP_N));
  if (How != CUBLAS_OP_N)
    std::swap(Rows, Columns);
  if (L.Batch == 1)
    View.BatchStep = 0;
  return {View, Rows, Columns, L.Batch};
}

static void setPointerMode(Call &Ctx, cublasLtPointerMode_t Mode) {
  Ctx.require(unsigned(Mode) <=
              CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST);
  Ctx.supports(Mode <= CUBLASLT_POINTER_MODE_DEVICE);
  Ctx.ScalarsAreOnDevice = Mode == CUBLASLT_POINTER_MODE_DEVICE;
}

/// Beyond those of cuBLAS, there are products of 8-bit floats, and of integers
/// that are scaled back to 8 bits.
static bool supportsTypes(const Matmul &Op, const Update &U) {
  cudaDataType Input = U.A.Type, Output = U.D.Type;
  if (isFP8(Input) && isFP8(U.B.Type))
    return Op.Compute == CUBLAS_COMPUTE_32F && Op.ScalarType == CUDA_R_32F &&
           widened(U.C.Type) == CUDA_R_32F && widened(Output) == CUDA_R_32F;
  if (Input != U.B.Type || Output != U.C.Type)
    return false;
  if (Output == CUDA_R_8I)
    return Op.ScalarType == CUDA_R_32F &&
           scalarType(Op.Compute, Input, CUDA_R_32I);
  std::optional<cudaDataType> Usual = scalarType(Op.Compute, Input, Output);
  return Usual && (Op.ScalarType == *Usual || Op.ScalarType == widened(*Usual));
}

static std::optional<Activation> activationOf(cublasLtEpilogue_t Epilogue) {
  switch (Epilogue) {
  case CUBLASLT_EPILOGUE_DEFAULT:
  case CUBLASLT_EPILOGUE_BIAS:
  case CUBLASLT_EPILOGUE_BGRADA:
  case CUBLASLT_EPILOGUE_BGRADB:
    return Activation::None;
  case CUBLASLT_EPILOGUE_RELU:
  case CUBLASLT_EPILOGUE_RELU_BIAS:
  case CUBLASLT_EPILOGUE_RELU_AUX:
  case CUBLASLT_EPILOGUE_RELU_AUX_BIAS:
    return Activation::ReLU;
  case CUBLASLT_EPILOGUE_GELU:
  case CUBLASLT_EPILOGUE_GELU_BIAS:
  case CUBLASLT_EPILOGUE_GELU_AUX:
  case CUBLASLT_EPILOGUE_GELU_AUX_BIAS:
    return Activation::GELU;
  case CUBLASLT_EPILOGUE_DRELU:
  case CUBLASLT_EPILOGUE_DRELU_BGRAD:
    return Activation::ReLUDerivative;
  case CUBLASLT_EPILOGUE_DGELU:
  case CUBLASLT_EPILOGUE_DGELU_BGRAD:
    return Activation::GELUDerivative;
  }
  return std::nullopt;
}

// Bits of a cublasLtEpilogue_t.
constexpr int WithGradientOfD = 16, WithAuxiliary = 128;
constexpr int WithGradient =
    WithGradientOfD | CUBLASLT_EPILOGUE_BGRADA | CUBLASLT_EPILOGUE_BGRADB;

static void planEpilogue(Call &Ctx, const Matmul &Op, Plan &P) {
  Update &U = P.Product;
  std::optional<Activation> Function = activationOf(Op.Epilogue);
  if (!Ctx.require(Function.has_value()))
    return;
  U.Extra = {.ScaleA = Op.ScaleA,
             .ScaleB = Op.ScaleB,
             .ScaleC = Op.ScaleC,
             .ScaleD = Op.ScaleD,
             .Largest = Op.Largest,
             .Function = *Function};
  bool HasScales =
      Op.ScaleA || Op.ScaleB || Op.ScaleC || Op.ScaleD || Op.Largest;
  int Steps = Op.Epilogue & ~CUBLASLT_EPILOGUE_DEFAULT;
  Ctx.supports(!Op.AuxiliaryScale && !Op.AuxiliaryLargest);
  if (U.Compute != CUDA_R_32F)
    Ctx.supports(!HasScales &&
                 !(Steps & ~(U.Compute == CUDA_R_64F
                                 ? CUBLASLT_EPILOGUE_RELU_BIAS | WithGradient
                                 : 0)));

  auto TypeOr = [&](int32_t Given, cudaDataType Default) {
    cudaDataType Type = Given == DefaultType ? Default : cudaDataType(Given);
    Ctx.supports(widened(Type) == U.Compute);
    return Type;
  };
  if (Steps & (CUBLASLT_EPILOGUE_BIAS | WithGradient)) {
    cudaDataType Usual = U.D.Type == CUDA_R_8I ? Op.ScalarType
                         : isFP8(U.D.Type)     ? U.C.Type
                         : isFP8(U.A.Type) && U.D.Type == CUDA_R_32F
                             ? CUDA_R_16BF
                             : U.D.Type;
    (Steps & WithGradient ? P.BiasGradient : U.Extra.Bias) =
        Operand(Op.Bias, TypeOr(Op.BiasType, Usual))
            .strided(Op.BiasBatchStep)
            .view(1, 0);
  }
  if (Steps & WithAuxiliary)
    U.Extra.Auxiliary =
        Operand(Op.Auxiliary, TypeOr(Op.AuxiliaryType, U.D.Type))
            .strided(Op.AuxiliaryBatchStep)
            .view(1, Op.AuxiliaryLeading);
}

static Plan plan(Call &Ctx, cublasLtMatmulDesc_t Descriptor, Described GivenA,
                 Described GivenB, Described GivenC, Described GivenD) {
  if (!Ctx.require(Descriptor))
    return {};
  const Matmul &Op = contentsOf(Descriptor);
  setPointerMode(Ctx, Op.PointerMode);
  if (!GivenC.Shape && !GivenC.Data)
    GivenC.Shape = GivenD.Shape;
  Sized A = describe(Ctx, GivenA, Op.HowA), B = describe(Ctx, GivenB, Op.HowB);
  Sized C = describe(Ctx, GivenC, Op.HowC);
  Sized D = describe(Ctx, GivenD, CUBLAS_OP_N);
  Ctx.require(A.Rows == D.Rows && B.hasSize(A.Columns, D.Columns) &&
              C.hasSize(D.Rows, D.Columns));
  for (const Sized &Term : {A, B, C})
    Ctx.require(Term.Batch == D.Batch || Term.Batch == 1);
  Ctx.supports(Op.Fill == CUBLAS_FILL_MODE_FULL);

  Plan P = {{D.Rows, D.Columns, A.Columns, D.Batch, 1, A.View, B.View, 0,
             C.View, D.View}};
  if (Ctx.supports(supportsTypes(Op, P.Product)))
    planEpilogue(Ctx, Op, P);
  return P;
}

static void sumBiasGradient(Call &Ctx, cublasLtEpilogue_t Which,
                            const Plan &P) {
  const Update &U = P.Product;
  Update Sums = {
      .M = U.M, .K = U.K, .Batch = U.Batch, .A = U.A, .D = P.BiasGradient};
  if (Which == CUBLASLT_EPILOGUE_BGRADB)
    Sums.M = U.N, Sums.A = U.B.transposed();
  else if (Which & WithGradientOfD)
    Sums.K = U.N, Sums.A = U.D;
  multiply(Ctx, Sums);
}

template <typename Function>
static cublasStatus_t run(cublasLtHandle_t Handle, cudaStream_t Stream,
                          Function Work) {
  if (!Handle)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  Call Ctx(*reinterpret_cast<cublasHandle_t>(Handle));
  Ctx.Stream = Stream;
  Ctx.WorkspaceBytes = 0;
  Work(Ctx);
  return Ctx.finish();
}

cublasStatus_t
cublasLtMatmul(cublasLtHandle_t Handle, cublasLtMatmulDesc_t Descriptor,
               const void *Alpha, const void *A, cublasLtMatrixLayout_t LayoutA,
               const void *B, cublasLtMatrixLayout_t LayoutB, const void *Beta,
               const void *C, cublasLtMatrixLayout_t LayoutC, void *D,
               cublasLtMatrixLayout_t LayoutD, const cublasLtMatmulAlgo_t *,
               void *Workspace, size_t WorkspaceBytes, cudaStream_t Stream) {
  return run(Handle, Stream, [&](Call &Ctx) {
    Ctx.Workspace = Workspace;
    Ctx.WorkspaceBytes = Workspace ? WorkspaceBytes : 0;
    Plan P = plan(Ctx, Descriptor, {A, LayoutA}, {B, LayoutB}, {C, LayoutC},
                  {D, LayoutD});
    if (!Ctx.ok())
      return;
    const Matmul &Op = contentsOf(Descriptor);
    Update &U = P.Product;
    U.Alpha = Ctx.scalar({Alpha, Op.ScalarType});
    U.Beta = Ctx.scalar({Beta, Op.ScalarType});
    // Programs may set these after they have asked for an algorithm.
    if (Op.Epilogue & (CUBLASLT_EPILOGUE_BIAS | WithGradient))
      Ctx.require(Op.Bias);
    if (Op.Epilogue & WithAuxiliary)
      Ctx.require(Op.Auxiliary && Op.AuxiliaryLeading >= U.M &&
                  (uintptr_t(Op.Auxiliary) % 4 == 0));
    if (Ctx.require(C != D || U.C == U.D || U.Beta.is(0)) && Op.Largest)
      Ctx.check(cudaMemsetAsync(Op.Largest, 0, sizeof(float), Stream));
    multiply(Ctx, U);
    if (Op.Epilogue & WithGradient)
      sumBiasGradient(Ctx, Op.Epilogue, P);
  });
}

cublasStatus_t cublasLtMatmulAlgoCheck(
    cublasLtHandle_t Handle, cublasLtMatmulDesc_t Descriptor,
    cublasLtMatrixLayout_t A, cublasLtMatrixLayout_t B,
    cublasLtMatrixLayout_t C, cublasLtMatrixLayout_t D,
    const cublasLtMatmulAlgo_t *, cublasLtMatmulHeuristicResult_t *Result) {
  return run(Handle, nullptr, [&](Call &Ctx) {
    plan(Ctx, Descriptor, {nullptr, A}, {nullptr, B}, {nullptr, C},
         {nullptr, D});
    if (Ctx.require(Result))
      *Result = {.state = CUBLAS_STATUS_SUCCESS, .wavesCount = 1};
  });
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(
    cublasLtHandle_t Handle, cublasLtMatmulDesc_t Descriptor,
    cublasLtMatrixLayout_t A, cublasLtMatrixLayout_t B,
    cublasLtMatrixLayout_t C, cublasLtMatrixLayout_t D,
    cublasLtMatmulPreference_t Preference, int Wanted,
    cublasLtMatmulHeuristicResult_t *Results, int *Count) {
  if (!Preference || Wanted < 1 || !Count)
    return CUBLAS_STATUS_INVALID_VALUE;
  cublasStatus_t Status =
      cublasLtMatmulAlgoCheck(Handle, Descriptor, A, B, C, D, nullptr, Results);
  *Count = Status == CUBLAS_STATUS_SUCCESS;
  return Status;
}

cublasStatus_t cublasLtMatrixTransform(
    cublasLtHandle_t Handle, cublasLtMatrixTransformDesc_t Descriptor,
    const void *Alpha, const void *A, cublasLtMatrixLayout_t LayoutA,
    const void *Beta, const void *B, cublasLtMatrixLayout_t LayoutB, void *C,
    cublasLtMatrixLayout_t LayoutC, cudaStream_t Stream) {
  return run(Handle, Stream, [&](Call &Ctx) {
    if (!Ctx.require(Descriptor))
      return;
    const Transform &Op = contentsOf(Descriptor);
    setPointerMode(Ctx, Op.PointerMode);
    Sized Result = describe(Ctx, {C, LayoutC}, CUBLAS_OP_N);
    Update U = {.M = Result.Rows,
                .N = Result.Columns,
                .Batch = Result.Batch,
                .Alpha = 0,
                .D = Result.View};
    // Kernels write no 8-bit complex numbers, and read no 64-bit integers.
    Ctx.supports(U.D.Type != CUDA_C_8I && widened(Op.ScalarType) == U.Compute &&
                 sizeOf(Op.ScalarType) > 1 && Op.ScalarType != CUDA_C_8I &&
                 Op.ScalarType != CUDA_R_64I);
    auto AddTerm = [&](const void *Given, Described M, cublasOperation_t How,
                       Scalar &Factor, Matrix &View) {
      if (!M.Data && !M.Shape)
        return;
      Sized Term = describe(Ctx, M, How);
      Ctx.require(Term.hasSize(U.M, U.N) &&
                  (Term.Batch == U.Batch || Term.Batch == 1));
      Ctx.supports(widened(Term.View.Type) == U.Compute);
      Factor = Ctx.scalar({Given, Op.ScalarType});
      View = Term.View;
      Ctx.require(M.Data != C || View == U.D || Factor.is(0));
    };
    AddTerm(Alpha, {A, LayoutA}, Op.HowA, U.Alpha, U.A);
    AddTerm(Beta, {B, LayoutB}, Op.HowB, U.Beta, U.C);
    combine(Ctx, U);
  });
}
