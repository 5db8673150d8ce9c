//===- LaneFacts.cpp - What holds in which lanes of a warp ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/LaneFacts.h"
#include "ABI/Launch.h"
#include "Portable/Operations.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::amdgpu;

static constexpr unsigned MaxDepth = 6;

LaneFacts::LaneFacts(const DominatorTree &DT, bool RowsAreWarps)
    : RowsAreWarps(RowsAreWarps) {
  Reaching[DT.getRoot()] = AllLanes;
  for (const DomTreeNode *Node : drop_begin(depth_first(DT.getRootNode()))) {
    BasicBlock *BB = Node->getBlock(), *Above = Node->getIDom()->getBlock();
    LaneMask Lanes = mayReach(Above);
    auto *Branch = dyn_cast<BranchInst>(Above->getTerminator());
    if (Branch && Branch->isConditional() && BB->getSinglePredecessor())
      Lanes &= mayBe(Branch->getCondition(), Branch->getSuccessor(0) == BB);
    Reaching[BB] = Lanes;
  }
}

LaneMask LaneFacts::mayBe(Value *Condition, bool Outcome) {
  if (Condition->getType()->isVectorTy())
    return AllLanes;
  auto [Entry, IsNew] = Outcomes.try_emplace(Condition);
  if (IsNew)
    for (unsigned Lane : seq(abi::WarpSize)) {
      KnownBits Known = evaluate(Condition, Lane, 0);
      Entry->second[0] |= LaneMask(!Known.isAllOnes()) << Lane;
      Entry->second[1] |= LaneMask(!Known.isZero()) << Lane;
    }
  return Entry->second[Outcome];
}

/// A number below 2 to the power \p Bits that leaves \p Lane when divided
/// by 32.
static KnownBits endingIn(unsigned Lane, unsigned Bits) {
  KnownBits Known =
      KnownBits::makeConstant(APInt(Log2_32(abi::WarpSize), Lane));
  return Known.anyext(Bits).zext(32);
}

KnownBits LaneFacts::evaluate(Value *V, unsigned Lane, unsigned Depth) const {
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return KnownBits::makeConstant(Number->getValue());
  unsigned Width = V->getType()->getIntegerBitWidth();
  KnownBits Unknown(Width);
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return Unknown;
  if (const Operation *Op = calledOperation(*I)) {
    if (Op->Name == "lane_id")
      return KnownBits::makeConstant(APInt(Width, Lane));
    if (RowsAreWarps && Op->Name == "thread_id_x")
      return endingIn(Lane, bit_width(abi::MaxThreadsPerBlock - 1));
    if (RowsAreWarps && Op->Name == "block_dim_x")
      return endingIn(0, bit_width(abi::MaxThreadsPerBlock));
    return Unknown;
  }
  if (!isa<BinaryOperator, CastInst, ICmpInst, SelectInst>(I) ||
      !I->getOperand(0)->getType()->isIntegerTy())
    return Unknown;

  auto Operand = [&](unsigned Index) {
    return evaluate(I->getOperand(Index), Lane, Depth + 1);
  };
  switch (I->getOpcode()) {
  case Instruction::Add:
    return KnownBits::add(Operand(0), Operand(1));
  case Instruction::Sub:
    return KnownBits::sub(Operand(0), Operand(1));
  case Instruction::Mul:
    return KnownBits::mul(Operand(0), Operand(1));
  case Instruction::Shl:
    return KnownBits::shl(Operand(0), Operand(1));
  case Instruction::SRem:
    return KnownBits::srem(Operand(0), Operand(1));
  case Instruction::And:
    return Operand(0) & Operand(1);
  case Instruction::Or:
    return Operand(0) | Operand(1);
  case Instruction::Xor:
    return Operand(0) ^ Operand(1);
  case Instruction::Trunc:
  case Instruction::ZExt:
    return Operand(0).zextOrTrunc(Width);
  case Instruction::SExt:
    return Operand(0).sext(Width);
  case Instruction::Select: {
    KnownBits Condition = Operand(0);
    return Condition.isConstant() ? Operand(Condition.isZero() ? 2 : 1)
                                  : Operand(1).intersectWith(Operand(2));
  }
  case Instruction::ICmp:
    if (std::optional<bool> Result = ICmpInst::compare(
            Operand(0), Operand(1), cast<ICmpInst>(I)->getPredicate()))
      return KnownBits::makeConstant(APInt(1, *Result));
    return Unknown;
  default:
    return Unknown;
  }
}
