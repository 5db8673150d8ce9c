//===- Matrix.cpp - Warp-wide matrix instructions -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Matrix.def explains the tiles that fragments are made of. The fragments of
// mma have those tiles by definition; those of wmma are opaque, and get them
// too.
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

using Values = SmallVector<Value *, 8>;

static constexpr StringLiteral Factors =
    "f16 bf16 tf32 f64 s8 u8 s4 u4 b1 e4m3 e5m2";

namespace {
struct Shape {
  unsigned M = 0, N = 0, K = 0;

  unsigned rowTiles() const { return M / 8; }
  unsigned columnTiles() const { return N / 8; }
  unsigned depthTiles(DataType T) const { return K / (4 * perRegister(T)); }
  /// The elements of an accumulator that each lane holds.
  unsigned sums() const { return M * N / 32; }
  static unsigned perRegister(DataType T) { return std::max(32 / T.Width, 1u); }
};
} // namespace

static Shape expectShape(Emitter &E, StringRef List) {
  StringRef Name = E.expect(List);
  Shape S;
  for (unsigned *Extent : {&S.M, &S.N, &S.K})
    (Name = Name.drop_front()).consumeInteger(10, *Extent);
  return S;
}

static void expectWholeWarp(Emitter &E) {
  E.expect("sync");
  E.expect("aligned");
}

/// The type of the registers that hold \p T, and of the sums of its products.
static DataType registerType(DataType T) { return T == F64 ? F64 : B32; }
static DataType sumType(DataType T) {
  return T == F64 ? F64 : T.isFloat() ? F32 : S32;
}

static Values readRegisters(Emitter &E, unsigned Index, unsigned Count,
                            DataType T) {
  Values List;
  for (const Operand &Op : E.elements(E[Index], Count))
    List.push_back(E.read(Op, T));
  return List;
}

static void writeRegisters(Emitter &E, ArrayRef<Value *> List) {
  for (auto [Op, V] : zip(E.elements(E[0], List.size()), List))
    E.write(Op, V);
}

/// Reads \p Count elements of an accumulator. Halves come in pairs.
static Values readAccumulator(Emitter &E, unsigned Index, unsigned Count,
                              DataType T) {
  if (T != F16)
    return readRegisters(E, Index, Count, T);
  Values List;
  for (Value *Pair :
       readRegisters(E, Index, Count / 2, {DataType::Float, 16, 2}))
    append_range(List, unpack(E, Pair));
  return List;
}

static void writeAccumulator(Emitter &E, ArrayRef<Value *> List, DataType T) {
  if (T != F16)
    return writeRegisters(E, List);
  Values Pairs;
  for (; !List.empty(); List = List.drop_front(2))
    Pairs.push_back(pack(E, List.take_front(2)));
  writeRegisters(E, Pairs);
}

/// Calls \p Name on arrays that hold the three fragments, and updates \p C.
static void callOnFragments(Emitter &E, const Twine &Name,
                            MutableArrayRef<Value *> C, ArrayRef<Value *> A,
                            ArrayRef<Value *> B, ArrayRef<Value *> Rest) {
  Values Args;
  for (ArrayRef<Value *> Fragment : {ArrayRef<Value *>(C), A, B}) {
    Type *Ty = Fragment[0]->getType();
    Args.push_back(E.Function.createSlot(ArrayType::get(Ty, Fragment.size())));
    for (auto [I, V] : enumerate(Fragment))
      E.B.CreateStore(V, E.B.CreateConstGEP1_32(Ty, Args.back(), I));
  }
  append_range(Args, Rest);
  E.call(Name, Args);
  for (auto [I, V] : enumerate(C))
    V = E.B.CreateLoad(V->getType(),
                       E.B.CreateConstGEP1_32(V->getType(), Args[0], I));
}

/// C += A * B, in as many calls as it takes with two tiles each way.
static void multiplyTiles(Emitter &E, Shape S, DataType AType, DataType BType,
                          MutableArrayRef<Value *> C, ArrayRef<Value *> A,
                          ArrayRef<Value *> B) {
  unsigned Rows = S.rowTiles(), Columns = S.columnTiles(),
           Depth = S.depthTiles(AType);
  unsigned M = std::min(Rows, 2u), N = std::min(Columns, 2u);
  Values Rest = {E.B.getInt32(M), E.B.getInt32(N), E.B.getInt32(Depth)};
  std::string Name = "mma_";
  if (AType.Width == 1) {
    Name += "b1";
    Rest.push_back(E.B.getInt1(E.expect("xor and") == "xor"));
    E.expect("popc");
  } else if (AType.Width <= 8) {
    Name += (AType.isFloat() ? "f" : "i") + std::to_string(AType.Width);
    for (DataType T : {AType, BType})
      Rest.push_back(E.B.getInt1(T.isSigned() || T.Kind == DataType::E5M2));
  } else {
    Name += AType == F16        ? "f16"
            : AType == F64      ? "f64"
            : AType.Width == 16 ? "bf16"
                                : "tf32";
  }

  for (unsigned Row = 0; Row != Rows; Row += M) {
    Values Band;
    for (unsigned K : seq(Depth))
      append_range(Band, A.slice(K * Rows + Row, M));
    // With more than two tiles one way there is only one the other way, so the
    // sums of each call lie together.
    for (unsigned Column = 0; Column != Columns; Column += N)
      callOnFragments(E, Name, C.slice(2 * (Column * Rows + Row), 2 * M * N),
                      Band, B.slice(Column * Depth, N * Depth), Rest);
  }
}

namespace {
/// The types of a product, which must fit together.
struct ProductTypes {
  DataType D, A, B, C;

  bool check(Emitter &E) const {
    bool IsSmall = A.Width <= 8,
         MayUseHalves = A == F16 || (IsSmall && A.isFloat());
    auto Fits = [&](DataType T) {
      return T == sumType(A) || (MayUseHalves && T == F16);
    };
    if (Fits(C) && Fits(D) &&
        (IsSmall ? A.Width == B.Width && A.isFloat() == B.isFloat() : A == B))
      return true;
    E.fail("is not supported with this combination of types");
    return false;
  }
};
} // namespace

static ProductTypes expectProductTypes(Emitter &E) {
  constexpr StringLiteral Sums = "f32 f16 s32 f64";
  return {E.expectType(Sums), E.expectType(Factors), E.expectType(Factors),
          E.expectType(Sums)};
}

static void castFloats(Emitter &E, MutableArrayRef<Value *> List, DataType To) {
  if (To.isFloat())
    for (Value *&V : List)
      V = E.B.CreateFPCast(V, E.typeOf(To));
}

/// The part that mma and wmma.mma share, once the factors are read.
static void multiply(Emitter &E, Shape S, ProductTypes T, ArrayRef<Value *> A,
                     ArrayRef<Value *> B) {
  Values C = readAccumulator(E, 3, S.sums(), T.C);
  castFloats(E, C, sumType(T.A));
  if (T.A == F64)
    E.take("rn");
  if (T.A.isInteger() && E.take("satfinite")) {
    // The products alone cannot overflow.
    Values Products(C.size(), E.B.getInt32(0));
    multiplyTiles(E, S, T.A, T.B, Products, A, B);
    for (auto [Sum, Product] : zip(C, Products))
      Sum = E.B.CreateBinaryIntrinsic(Intrinsic::sadd_sat, Sum, Product);
  } else {
    multiplyTiles(E, S, T.A, T.B, C, A, B);
  }
  castFloats(E, C, T.D);
  writeAccumulator(E, C, T.D);
}

/// Converts an m8n8k4 accumulator between the layouts for halves and for
/// floats, which differ by a swap of bit 1 between the lane and the element's
/// index.
static void swapVoltaLayout(Emitter &E, MutableArrayRef<Value *> C) {
  IRBuilderBase &B = E.B;
  Value *IsUpper = B.CreateIsNotNull(B.CreateAnd(E.call("lane_id"), 2));
  for (unsigned I : {0, 1, 4, 5}) {
    Value *Sent = B.CreateBitCast(B.CreateSelect(IsUpper, C[I], C[I + 2]),
                                  B.getInt32Ty());
    Value *Received =
        B.CreateBitCast(E.call("shuffle_xor", {B.getInt32(~0u), Sent,
                                               B.getInt32(2), B.getInt32(32)}),
                        B.getFloatTy());
    C[I] = B.CreateSelect(IsUpper, Received, C[I]);
    C[I + 2] = B.CreateSelect(IsUpper, C[I + 2], Received);
  }
}

static void emitVoltaMma(Emitter &E, ProductTypes T) {
  Value *Layouts[] = {E.B.getInt1(E.expect("row col") == "col"),
                      E.B.getInt1(E.expect("row col") == "row")};
  Values A = readRegisters(E, 1, 2, B32), B = readRegisters(E, 2, 2, B32);
  Values C = readAccumulator(E, 3, 8, T.C);
  castFloats(E, C, F32);
  if (T.C == F16)
    swapVoltaLayout(E, C);
  callOnFragments(E, "mma_m8n8k4_f16", C, A, B, Layouts);
  if (T.D == F16)
    swapVoltaLayout(E, C);
  castFloats(E, C, T.D);
  writeAccumulator(E, C, T.D);
}

static void emitMma(Emitter &E) {
  expectWholeWarp(E);
  ProductTypes T = expectProductTypes(E);
  if (T.A == F16 && E.take("m8n8k4")) {
    if (T.check(E))
      emitVoltaMma(E, T);
    return;
  }
  Shape S = expectShape(E, T.A.Width == 1    ? "m8n8k128 m16n8k128 m16n8k256"
                           : T.A.Width == 4  ? "m8n8k32 m16n8k32 m16n8k64"
                           : T.A.Width == 8  ? "m8n8k16 m16n8k16 m16n8k32"
                           : T.A.Width == 16 ? "m16n8k8 m16n8k16"
                           : T.A.Width == 32 ? "m16n8k4 m16n8k8"
                                             : "m8n8k4");
  if (E.expect("row col") != "row" || E.expect("col row") != "col")
    E.fail("is not supported with layouts other than .row.col");
  if (!T.check(E))
    return;
  Values A =
      readRegisters(E, 1, S.rowTiles() * S.depthTiles(T.A), registerType(T.A));
  multiply(E, S, T, A,
           readRegisters(E, 2, S.depthTiles(T.A), registerType(T.A)));
}

//===----------------------------------------------------------------------===//
// wmma
//===----------------------------------------------------------------------===//

static StringRef wmmaShapes(DataType Factor) {
  return Factor.Width == 1    ? "m8n8k128"
         : Factor.Width == 4  ? "m8n8k32"
         : Factor.Width == 32 ? "m16n16k8"
         : Factor.Width == 64 ? "m8n8k4"
                              : "m16n16k16 m8n32k16 m32n8k16";
}

static constexpr StringLiteral AccumulatorShapes =
    "m16n16k16 m8n32k16 m32n8k16 m16n16k8 m8n8k4 m8n8k32 m8n8k128";

/// A fragment of halves always has eight registers; its tiles repeat in them.
static unsigned factorRegisters(DataType T, unsigned Tiles) {
  return T == F16 ? 8 : Tiles;
}

namespace {
/// A matrix in memory, as one lane sees it.
class StoredMatrix {
public:
  /// The address is operand \p Index. \p Rows and \p Columns give the default
  /// stride. With \p Transposed, callers swap rows and columns.
  StoredMatrix(Emitter &E, unsigned Index, DataType T, unsigned Rows,
               unsigned Columns, bool Transposed = false)
      : E(E), Width(T.Width),
        Base(E.address(Index, E.takeSpace("global shared"))),
        HasAdjacentColumns((E.expect("row col") == "row") != Transposed),
        Stride(E.numOperands() > 2
                   ? E.read(2, B32)
                   : E.B.getInt32(HasAdjacentColumns ? Columns : Rows)),
        Lane(E.call("lane_id")) {}

  bool hasAdjacentColumns() const { return HasAdjacentColumns; }

  /// Element \p Index of this lane's \p PerLane in the given tile.
  Value *element(unsigned RowTile, unsigned ColumnTile, unsigned PerLane,
                 unsigned Index) const {
    IRBuilderBase &B = E.B;
    Value *Outer = B.CreateAdd(B.CreateLShr(Lane, 2), B.getInt32(8 * RowTile));
    Value *Inner =
        B.CreateAdd(B.CreateMul(B.CreateAnd(Lane, 3), B.getInt32(PerLane)),
                    B.getInt32(4 * PerLane * ColumnTile + Index));
    if (!HasAdjacentColumns)
      std::swap(Outer, Inner);
    auto Wide = [&](Value *V) { return B.CreateZExt(V, B.getInt64Ty()); };
    Value *Start = Wide(Outer), *Offset = B.CreateMul(Start, Wide(Stride));
    Offset = B.CreateAdd(Offset, Wide(Inner));
    return B.CreatePtrAdd(
        Base, Width < 8 ? B.CreateUDiv(Offset, B.getInt64(8 / Width))
                        : B.CreateMul(Offset, B.getInt64(Width / 8)));
  }

  /// The elements of an accumulator, in the order of its fragment.
  Values accumulator(Shape S) const {
    Values List;
    for (unsigned I : seq(S.sums()))
      List.push_back(
          element(I / 2 % S.rowTiles(), I / 2 / S.rowTiles(), 2, I % 2));
    return List;
  }

private:
  Emitter &E;
  unsigned Width;
  Value *Base;
  bool HasAdjacentColumns;
  Value *Stride, *Lane;
};
} // namespace

static void emitLoadFactor(Emitter &E, bool IsB) {
  DataType T = E.expectType("f16 bf16 tf32 f64 s8 u8 s4 u4 b1");
  Shape S = expectShape(E, wmmaShapes(T));
  unsigned Extent = IsB ? S.N : S.M, Depth = S.depthTiles(T),
           PerLane = Shape::perRegister(T);
  StoredMatrix Matrix(E, 1, T, Extent, S.K, IsB);
  if (T.Width < 8 && !Matrix.hasAdjacentColumns())
    return E.fail("is not supported with this layout");

  Values Tiles;
  Type *Register = E.typeOf(registerType(T));
  for (unsigned I : seq(Extent / 8 * Depth)) {
    unsigned Tile = IsB ? I / Depth : I % (Extent / 8),
             K = IsB ? I % Depth : I / (Extent / 8);
    bool AtOnce = Matrix.hasAdjacentColumns();
    Values Parts;
    for (unsigned J : seq(AtOnce ? 1 : PerLane))
      Parts.push_back(E.B.CreateLoad(AtOnce ? Register : E.typeOf(T),
                                     Matrix.element(Tile, K, PerLane, J)));
    Tiles.push_back(E.B.CreateBitCast(pack(E, Parts), Register));
  }
  Values Registers;
  for (unsigned I : seq(factorRegisters(T, Tiles.size())))
    Registers.push_back(Tiles[I % Tiles.size()]);
  writeRegisters(E, Registers);
}

static void emitMoveAccumulator(Emitter &E, bool IsLoad) {
  DataType T = E.expectType("f32 f16 s32 f64");
  Shape S = expectShape(E, AccumulatorShapes);
  Values Elements = StoredMatrix(E, IsLoad, T, S.M, S.N).accumulator(S);
  if (!IsLoad) {
    for (auto [V, Pointer] : zip(readAccumulator(E, 1, S.sums(), T), Elements))
      E.B.CreateStore(V, Pointer);
    return;
  }
  for (Value *&Element : Elements)
    Element = E.B.CreateLoad(E.typeOf(T), Element);
  writeAccumulator(E, Elements, T);
}

static void emitWmmaProduct(Emitter &E) {
  // Factors that are halves are not named.
  ProductTypes T = E.has("bf16 tf32 f64 s8 u8 s4 u4 b1")
                       ? expectProductTypes(E)
                       : ProductTypes{E.expectType("f32 f16"), F16, F16,
                                      E.expectType("f32 f16")};
  Shape S = expectShape(E, wmmaShapes(T.A));
  E.expect("row col");
  E.expect("row col");
  if (!T.check(E))
    return;
  auto ReadFactor = [&](unsigned Index, unsigned Tiles) {
    Tiles *= S.depthTiles(T.A);
    Values List =
        readRegisters(E, Index, factorRegisters(T.A, Tiles), registerType(T.A));
    List.truncate(Tiles);
    return List;
  };
  Values A = ReadFactor(1, S.rowTiles());
  multiply(E, S, T, A, ReadFactor(2, S.columnTiles()));
}

static void emitWmma(Emitter &E) {
  E.expect("sync");
  E.take("aligned");
  StringRef Kind = E.expect("load store mma");
  if (Kind == "mma")
    return emitWmmaProduct(E);
  StringRef Fragment = E.expect(Kind == "load" ? "a b c" : "d");
  if (Fragment == "a" || Fragment == "b")
    emitLoadFactor(E, Fragment == "b");
  else
    emitMoveAccumulator(E, Fragment == "c");
}

//===----------------------------------------------------------------------===//
// Moving 8 by 8 matrices
//===----------------------------------------------------------------------===//

static void expectSmallMatrix(Emitter &E) {
  expectWholeWarp(E);
  E.expect("m8n8");
  E.expectType("b16");
}

static void emitLoadMatrix(Emitter &E) {
  expectSmallMatrix(E);
  unsigned Count = E.expect("x1 x2 x4")[1] - '0';
  Value *Transpose = E.B.getInt1(E.take("trans"));
  Value *Row =
      E.addressValue(E.address(1, E.takeSpace("shared")), Space::Shared, B32);
  Values Registers;
  for (unsigned I : seq(Count))
    Registers.push_back(
        E.call("load_matrix", {Row, E.B.getInt32(I), Transpose}));
  writeRegisters(E, Registers);
}

static void emitTranspose(Emitter &E) {
  expectSmallMatrix(E);
  E.expect("trans");
  E.write(0, E.call("transpose_matrix", E.read(1, B32)));
}

Handler ptx::findMatrixInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Case("mma", emitMma)
      .Case("wmma", emitWmma)
      .Case("ldmatrix", emitLoadMatrix)
      .Case("movmatrix", emitTranspose)
      .Default(nullptr);
}
