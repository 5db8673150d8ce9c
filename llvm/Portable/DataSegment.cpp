//===- DataSegment.cpp - Lays out a module's variables --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// SPIR-V cannot be trusted with initialisers, and each device has its own way
// of naming variables. So they become offsets in one block of memory, which the
// runtime sets up from the fat binary in the same way for all devices.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include "Portable/Subset.h"
#include "Portable/Unsupported.h"
#include "Support/Functions.h"
#include "Support/SourceError.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace heddle;

namespace {
using Offsets = MapVector<GlobalVariable *, uint64_t>;

class InitializerWriter {
public:
  InitializerWriter(const DataLayout &DL, const Offsets &Layout,
                    fatbin::DataSegment &Segment)
      : DL(DL), Layout(Layout), Segment(Segment) {}

  /// Returns false if \p C is not a value that a loader can compute.
  bool write(Constant *C, uint64_t At) {
    if (C->isNullValue() || isa<UndefValue>(C))
      return true;
    if (auto *Data = dyn_cast<ConstantDataSequential>(C)) {
      copy(Data->getRawDataValues(), Segment.Initial.begin() + At);
      return true;
    }
    Type *Ty = C->getType();
    if (Ty->isAggregateType() || Ty->isVectorTy())
      return all_of(seq(elementCount(Ty)), [&](unsigned I) {
        return write(C->getAggregateElement(I), At + elementOffset(DL, Ty, I));
      });
    if (auto *Int = dyn_cast<ConstantInt>(C))
      return write(Int->getValue(), At);
    if (auto *Float = dyn_cast<ConstantFP>(C))
      return write(Float->getValue().bitcastToAPInt(), At);
    return DL.getTypeStoreSize(Ty) == 8 &&
           writeAddress(ConstantFoldConstant(C, DL), At, 0);
  }

private:
  bool write(const APInt &Bits, uint64_t At) {
    StoreIntToMemory(Bits, reinterpret_cast<uint8_t *>(&Segment.Initial[At]),
                     divideCeil(Bits.getBitWidth(), 8));
    return true;
  }

  bool writeAddress(Constant *C, uint64_t At, uint64_t Addend) {
    if (auto *Int = dyn_cast<ConstantInt>(C))
      return write(Int->getValue().zextOrTrunc(64) + Addend, At);
    if (isa<ConstantPointerNull>(C))
      return write(APInt(64, Addend), At);
    if (auto *Variable = dyn_cast<GlobalVariable>(C)) {
      Segment.Relocations.push_back(At);
      return Layout.contains(Variable) &&
             write(APInt(64, Layout.lookup(Variable) + Addend), At);
    }
    auto *Expr = dyn_cast<ConstantExpr>(C);
    if (!Expr)
      return false;
    APInt Offset(64, 0);
    if (auto *GEP = dyn_cast<GEPOperator>(Expr)) {
      if (!GEP->accumulateConstantOffset(DL, Offset))
        return false;
    } else if (Expr->getOpcode() == Instruction::Add &&
               isa<ConstantInt>(Expr->getOperand(1))) {
      Offset = Expr->getOperand(1)->getUniqueInteger();
    } else if (!Expr->isCast()) {
      return false;
    }
    return writeAddress(Expr->getOperand(0), At,
                        Addend + Offset.getZExtValue());
  }

  const DataLayout &DL;
  const Offsets &Layout;
  fatbin::DataSegment &Segment;
};
} // namespace

static bool isConstant(const GlobalVariable &V) {
  return V.isConstant() || V.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_CONST;
}

static uint64_t sizeOf(const GlobalVariable &V) {
  return V.getDataLayout().getTypeAllocSize(V.getValueType());
}

static Offsets layOut(Module &M, fatbin::DataSegment &Segment) {
  SmallVector<GlobalVariable *> Variables;
  for (GlobalVariable &V : M.globals())
    if (!V.isDeclaration() && V.getAddressSpace() != SharedSpace)
      Variables.push_back(&V);
  // Those that start as zero go last, and so take no room in the fat binary.
  auto HasBytes = [](GlobalVariable *V) {
    return !V->getInitializer()->isNullValue() &&
           !isa<UndefValue>(V->getInitializer());
  };
  std::stable_partition(Variables.begin(), Variables.end(), HasBytes);

  Offsets Layout;
  uint64_t InitialSize = 0;
  for (GlobalVariable *V : Variables) {
    // Programs read arrays of scalars as vectors, which NVIDIA's layout
    // permits.
    Align Alignment = std::max(M.getDataLayout().getPreferredAlign(V),
                               Align(sizeOf(*V) >= 16 ? 16 : 1));
    Segment.Alignment =
        std::max<uint32_t>(Segment.Alignment, Alignment.value());
    Layout[V] = alignTo(Segment.Size, Alignment);
    Segment.Size = Layout[V] + std::max<uint64_t>(sizeOf(*V), 1);
    if (HasBytes(V))
      InitialSize = Segment.Size;
  }
  Segment.Initial.resize(InitialSize);
  return Layout;
}

static void replaceDeclaration(GlobalVariable &V) {
  if (V.getAddressSpace() == SharedSpace) {
    replaceInFunctions(V, [&](IRBuilderBase &B) {
      Value *Alignment =
          B.getInt32(std::max<uint64_t>(V.getAlign().valueOrOne().value(), 16));
      return B.CreateAddrSpaceCast(
          callOperation(B, "dynamic_shared", Alignment), V.getType());
    });
    return;
  }
  convertUsersOfConstantsToInstructions(&V);
  for (User *U : V.users())
    if (auto *I = dyn_cast<Instruction>(U)) {
      IRBuilder<> B(isa<PHINode>(I) ? I->getParent()->getTerminator() : I);
      markUnsupported(B, "undefined reference to device variable '" +
                             demangle(V.getName()) + "'");
    }
}

static Error badInitializer(GlobalVariable &V) {
  std::string Message = "the initializer of device variable '" +
                        demangle(V.getName()) +
                        "' needs the address of a label, of shared memory or "
                        "of something undefined";
  // Only instructions have lines.
  convertUsersOfConstantsToInstructions(&V);
  for (User *U : V.users())
    if (auto *I = dyn_cast<Instruction>(U))
      return errorAt(*I, Message);
  return make_error<SourceError>(V.getParent()->getSourceFileName(), 0, 0,
                                 Message);
}

Error heddle::buildDataSegment(Module &M, fatbin::Module &Contents) {
  Offsets Layout = layOut(M, Contents.Data);
  InitializerWriter Writer(M.getDataLayout(), Layout, Contents.Data);
  for (auto [V, Offset] : Layout) {
    if (!Writer.write(V->getInitializer(), Offset))
      return badInitializer(*V);
    V->setInitializer(nullptr);
    if (V->isExternallyInitialized())
      Contents.Symbols.push_back(
          {V->getName().str(), Offset, sizeOf(*V), isConstant(*V)});
  }

  for (GlobalVariable &V : make_early_inc_range(M.globals())) {
    if (Layout.contains(&V))
      replaceInFunctions(V, [&](IRBuilderBase &B) {
        Value *Base =
            callOperation(B, isConstant(V) ? "constant_data" : "data");
        return B.CreateAddrSpaceCast(
            B.CreateInBoundsPtrAdd(Base, B.getInt64(Layout.lookup(&V))),
            V.getType());
      });
    else if (V.isDeclaration())
      replaceDeclaration(V);
    else
      continue;
    V.replaceAllUsesWith(PoisonValue::get(V.getType()));
    V.eraseFromParent();
  }
  return Error::success();
}
