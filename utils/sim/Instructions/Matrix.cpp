//===- Matrix.cpp - MFMA and WMMA -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// D = A * B + C, where A is M by K and the others have N columns; M equals N.
// The layouts are those of AMD's matrix instruction calculator. A row of A,
// like a column of B, C or D, lies in the lanes whose number is the same modulo
// N.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Families.h"
#include "Instructions/Numbers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

namespace {
enum class Element { Int4, Int8, Int32, FP8, BF8, F16, BF16, F32, F64 };

/// Where an element is: in which lane, and how many elements from the start of
/// that lane's registers.
struct Place {
  unsigned Lane;
  unsigned Index;
};

struct Matrix {
  Element Kind;
  Operand Registers;
  bool Signed = true;
  bool Negated = false;
  /// For each block, row (of A, C and D) or column (of B), and position in it.
  std::vector<Place> Places;

  unsigned bits() const {
    static constexpr unsigned Widths[] = {4, 8, 32, 8, 8, 16, 16, 32, 64};
    return Widths[unsigned(Kind)];
  }
  bool isInteger() const { return Kind <= Element::Int32; }
  double read(Wave &W, Place At) const;
  void write(Wave &W, Place At, double Value, bool Clamp) const;
};

class MatrixMultiply final : public Instruction {
public:
  /// Returns false if \p Name, after "v_mfma_" or "v_wmma_", is unknown.
  bool parseName(StringRef Name);
  void parseOperands(Syntax &S);
  void execute(Wave &W) const override;

private:
  void layOutMFMA(Syntax &S);
  void layOutWMMA(Syntax &S);
  template <typename Callable>
  void layOut(Matrix &M, unsigned Length, Callable Locate);
  void checkCopies(Wave &W, const Matrix &M) const;

  unsigned Size, Depth, Blocks = 1;
  Matrix A, B, C, D;
  bool Clamp = false;
  /// RDNA3 wants A and B repeated in every row of 16 lanes.
  bool NeedsCopies = false;
};
} // namespace

double Matrix::read(Wave &W, Place At) const {
  unsigned Offset = At.Index * bits();
  uint64_t Bits = W.read(Registers);
  if (Registers.isVector())
    Bits = W.lanePair(Registers.Reg + Offset / 32, At.Lane) >> Offset % 32;
  switch (Kind) {
  case Element::FP8:
  case Element::BF8:
    return decodeFloat8(Bits, Kind == Element::BF8, W.Kernel->GPU->isRDNA());
  case Element::F16:
    return fromBits<Half>(Bits);
  case Element::BF16:
    return fromBits<BFloat>(Bits);
  case Element::F32:
    return fromBits<float>(Bits);
  case Element::F64:
    return Negated ? -fromBits<double>(Bits) : fromBits<double>(Bits);
  default:
    return Signed ? SignExtend64(Bits, bits())
                  : int64_t(Bits & maskTrailingOnes<uint64_t>(bits()));
  }
}

void Matrix::write(Wave &W, Place At, double Value, bool Clamp) const {
  uint64_t Bits = toBits(Value);
  if (Kind == Element::Int32)
    Bits = Clamp ? saturate<int32_t>(Value) : int64_t(Value);
  else if (Kind == Element::F16)
    Bits = toBits(Half(Value));
  else if (Kind == Element::BF16)
    Bits = toBits(BFloat::from(Value));
  else if (Kind == Element::F32)
    Bits = toBits(float(Value));

  unsigned Offset = At.Index * bits();
  uint32_t &Word = W.lane(Registers.Reg + Offset / 32, At.Lane);
  uint32_t Mask = maskTrailingOnes<uint64_t>(bits()) << Offset % 32;
  Word = (Word & ~Mask) | (Bits << Offset % 32 & Mask);
  if (Kind == Element::F64)
    W.lane(Registers.Reg + Offset / 32 + 1, At.Lane) = Bits >> 32;
}

static bool parseElement(StringRef Text, Element &Kind) {
  using enum Element;
  auto Found = StringSwitch<std::optional<Element>>(Text)
                   .Case("iu4", Int4)
                   .Cases({"i8", "iu8"}, Int8)
                   .Case("i32", Int32)
                   .Case("fp8", FP8)
                   .Case("bf8", BF8)
                   .Case("f16", F16)
                   .Case("bf16", BF16)
                   .Case("f32", F32)
                   .Case("f64", F64)
                   .Default(std::nullopt);
  Kind = Found.value_or(F32);
  return Found.has_value();
}

bool MatrixMultiply::parseName(StringRef Name) {
  // As in f32_16x16x4_4b_f16, f32_16x16x4bf16_1k and f32_16x16x32_fp8_bf8.
  auto [Sum, Rest] = Name.split('_');
  Rest = Rest.split('x').second;
  if (Rest.consumeInteger(10, Size) || !Rest.consume_front("x") ||
      Rest.consumeInteger(10, Depth))
    return false;
  Rest.consume_back("_1k");
  Rest.consume_front("_");
  // The number of blocks also follows from the size of D.
  if (isDigit(Rest.front()))
    Rest = Rest.split('_').second;
  auto [First, Second] = Rest.split('_');
  return parseElement(Sum, C.Kind) && parseElement(Sum, D.Kind) &&
         parseElement(First, A.Kind) &&
         parseElement(Second.empty() ? First : Second, B.Kind);
}

template <typename Callable>
void MatrixMultiply::layOut(Matrix &M, unsigned Length, Callable Locate) {
  for (unsigned Block = 0; Block != Blocks; ++Block)
    for (unsigned Line = 0; Line != Size; ++Line)
      for (unsigned Position = 0; Position != Length; ++Position)
        M.Places.push_back(Locate(Block, Line, Position));
}

/// The lane that supplies B in place of \p Lane, under the modifier blgp.
static unsigned routeB(unsigned Lane, unsigned Pattern) {
  switch (Pattern) {
  case 0:
    return Lane;
  case 1:
  case 2:
    return Lane % 32 + 32 * (Pattern - 1);
  case 3:
    return (Lane + 16) % 64;
  default:
    return Lane % 16 + 16 * (Pattern - 4);
  }
}

void MatrixMultiply::layOutMFMA(Syntax &S) {
  Blocks = D.Registers.Count * 32 * 64 / (D.bits() * Size * Size);
  // One block of A may stand in for a group of 2^cbsz.
  unsigned Group = 1 << S.number("cbsz"), Chosen = S.number("abid");
  unsigned Pattern = S.number("blgp"), Negated = S.bits("neg");
  A.Negated = Negated & 1;
  B.Negated = Negated & 2;
  C.Negated = Negated & 4;

  unsigned PerLane = Depth * Size * Blocks / 64;
  auto Input = [&](unsigned Block, unsigned Line, unsigned K) {
    return Place{(K / PerLane * Blocks + Block) * Size + Line, K % PerLane};
  };
  layOut(A, Depth, [&](unsigned Block, unsigned I, unsigned K) {
    return Input(Block / Group * Group + Chosen % Group, I, K);
  });
  layOut(B, Depth, [&](unsigned Block, unsigned J, unsigned K) {
    Place At = Input(Block, J, K);
    return Place{routeB(At.Lane, Pattern), At.Index};
  });

  // A lane holds a few consecutive rows of a column, then skips the others'.
  unsigned Run = D.Kind == Element::F64 ? 1 : 4;
  unsigned RunsPerRegister = 64 / Size;
  unsigned BlocksPerRegister = divideCeil(64 * Run, Size * Size);
  layOut(D, Size, [&](unsigned Block, unsigned I, unsigned J) {
    unsigned Slot = I / Run % RunsPerRegister * BlocksPerRegister +
                    Block % BlocksPerRegister;
    return Place{Slot * Size + J, Block * (Size * Size / 64) +
                                      I / (Run * RunsPerRegister) * Run +
                                      I % Run};
  });
}

void MatrixMultiply::layOutWMMA(Syntax &S) {
  if (S.WaveSize != 32)
    S.reject("WMMA is simulated only in wave32");
  if (A.isInteger()) {
    unsigned Signs = S.bits("neg_lo");
    A.Signed = Signs & 1;
    B.Signed = Signs & 2;
    Clamp = S.flag("clamp");
  }

  NeedsCopies = S.GPU.Generation == Family::RDNA3;
  // RDNA4 deals runs of k to the two rows of lanes in turn.
  unsigned Run = A.bits() == 16 ? 4 : Depth / 2;
  auto Input = [&](unsigned, unsigned Line, unsigned K) {
    if (NeedsCopies)
      return Place{Line, K};
    return Place{K / Run % 2 * 16 + Line, K / (2 * Run) * Run + K % Run};
  };
  layOut(A, Depth, Input);
  layOut(B, Depth, Input);

  // RDNA3 gives even a 16-bit sum a register, of which op_sel picks the half.
  unsigned HighHalf = NeedsCopies && D.bits() == 16 ? S.bits("op_sel") >> 2 : 0;
  layOut(D, Size, [&](unsigned, unsigned I, unsigned J) {
    if (NeedsCopies)
      return Place{I % 2 * 16 + J, I / 2 * (32 / D.bits()) + HighHalf};
    return Place{I / 8 * 16 + J, I % 8};
  });
}

void MatrixMultiply::parseOperands(Syntax &S) {
  D.Registers = S.vector();
  A.Registers = S.vector();
  B.Registers = S.vector();
  C.Registers = S.source(C.Kind == Element::F16    ? Type::F16
                         : C.Kind == Element::BF16 ? Type::BF16
                         : C.Kind == Element::F64  ? Type::F64
                                                   : Type::U32);
  if (S.GPU.isRDNA())
    layOutWMMA(S);
  else
    layOutMFMA(S);
  C.Places = D.Places;
}

void MatrixMultiply::checkCopies(Wave &W, const Matrix &M) const {
  for (unsigned Word = 0; Word != M.Registers.Count; ++Word) {
    const uint32_t *Lanes = &W.lane(M.Registers.Reg + Word, 0);
    if (!std::equal(Lanes, Lanes + 16, Lanes + 16))
      W.fault("lanes 16 to 31 must repeat the A and B of lanes 0 to 15");
  }
}

void MatrixMultiply::execute(Wave &W) const {
  // MFMA ignores EXEC.
  if (W.Kernel->GPU->isRDNA() && W.exec() != UINT32_MAX) {
    if (W.exec())
      W.fault("WMMA needs every lane enabled");
    return;
  }
  if (NeedsCopies) {
    checkCopies(W, A);
    checkCopies(W, B);
  }

  auto ReadAll = [&](const Matrix &M) {
    std::vector<double> Values(M.Places.size());
    for (auto [Value, At] : zip_equal(Values, M.Places))
      Value = M.read(W, At);
    return Values;
  };
  std::vector<double> Rows = ReadAll(A), Columns = ReadAll(B),
                      Sums = ReadAll(C);
  for (auto [Position, Sum] : enumerate(Sums)) {
    unsigned Row = Position / Size,
             Column = Row / Size * Size + Position % Size;
    for (unsigned K = 0; K != Depth; ++K)
      Sum = std::fma(Rows[Row * Depth + K], Columns[Column * Depth + K], Sum);
    D.write(W, D.Places[Position], Sum, Clamp);
  }
}

InstructionPtr sim::decodeMatrix(Syntax &S) {
  StringRef Name = S.Name;
  if (!Name.consume_front("v_mfma_") && !Name.consume_front("v_wmma_"))
    return nullptr;
  auto Multiply = std::make_unique<MatrixMultiply>();
  if (!Multiply->parseName(Name))
    return nullptr;
  Multiply->parseOperands(S);
  return Multiply;
}
