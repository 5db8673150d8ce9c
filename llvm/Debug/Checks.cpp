//===- Checks.cpp - Inserting checks of memory accesses -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Target/CPU/Library/Checks.cpp defines the functions that these call.
//
//===----------------------------------------------------------------------===//

#include "ABI/Debug.h"
#include "Debug/Steps.h"
#include "Portable/Kernels.h"
#include "Portable/Passes.h"
#include "Portable/SPIRV.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace heddle;
using abi::debug::RedZoneBytes;

void debug::separateVariables(Module &M) {
  for (GlobalVariable &V : make_early_inc_range(M.globals())) {
    if (V.isDeclaration() || V.getAddressSpace() == SharedSpace ||
        V.hasGlobalUnnamedAddr() || V.getName().starts_with("llvm."))
      continue;
    // Variables that start as zero are laid out apart from the others.
    Constant *Initial = V.getInitializer();
    std::vector<uint8_t> Bytes(RedZoneBytes, !Initial->isNullValue() &&
                                                 !isa<UndefValue>(Initial));
    Constant *Filling = ConstantDataArray::get(M.getContext(), Bytes);
    M.insertGlobalVariable(std::next(V.getIterator()),
                           new GlobalVariable(Filling->getType(), false,
                                              GlobalValue::InternalLinkage,
                                              Filling, "heddle.red.zone"));
  }
}

static std::string sourceName(StringRef Symbol) {
  Symbol.consume_front(LocalPrefix);
  return demangle(fatbin::withoutSourceID(Symbol));
}

static std::string quotedName(StringRef Symbol) {
  return "'" + sourceName(Symbol) + "'";
}

static std::string placeOf(const Instruction &I) {
  const DILocation *At = I.getDebugLoc();
  const DISubprogram *In =
      At ? At->getScope()->getSubprogram() : I.getFunction()->getSubprogram();
  if (!In)
    return "an unknown line of " + quotedName(I.getFunction()->getName());
  if (!At || !At->getLine())
    return formatv("{0}:{1} in {2}", In->getFilename(), In->getLine(),
                   In->getName());
  return formatv("{0}:{1}:{2} in {3}", At->getFilename(), At->getLine(),
                 At->getColumn(), In->getName());
}

namespace {
class Checker {
public:
  explicit Checker(Module &M) : M(M), B(M.getContext()) {
    for (GlobalVariable &V : M.globals())
      SharedBytes[&V] = M.getDataLayout().getTypeAllocSize(V.getValueType());
  }

  void checkAccess(Instruction &I) {
    B.SetInsertPoint(&I);
    if (auto *Block = dyn_cast<MemIntrinsic>(&I)) {
      Value *Bytes = B.CreateZExt(Block->getLength(), B.getInt64Ty());
      if (auto *Copy = dyn_cast<MemTransferInst>(Block))
        check(I, Copy->getRawSource(), Bytes, /*IsWrite=*/false);
      check(I, Block->getRawDest(), Bytes, /*IsWrite=*/true);
    } else if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I)) {
      MemoryLocation Place = MemoryLocation::get(&I);
      check(I, const_cast<Value *>(Place.Ptr),
            B.getInt64(Place.Size.getValue()), !isa<LoadInst>(I));
    }
  }

  /// Has each kernel start by naming the variables that it may use.
  void announceKernels(std::vector<fatbin::Symbol> Variables,
                       uint64_t DataBytes) {
    sort(Variables,
         [](const auto &X, const auto &Y) { return X.Offset < Y.Offset; });
    SmallVector<Constant *> Rows;
    for (const fatbin::Symbol &S : Variables)
      Rows.push_back(variable(S.Offset, S.Size, S.Name));
    Constant *Data = table(Rows);

    for (Function *Kernel : kernels(M)) {
      SmallVector<GlobalVariable *> Used = sharedVariablesOf(*Kernel);
      Rows.clear();
      for (GlobalVariable *V : Used)
        Rows.push_back(variable(0, SharedBytes[V], V->getName()));
      Constant *Shared = table(Rows);
      B.SetInsertPoint(Kernel->getEntryBlock().getTerminator()->getPrevNode());
      for (auto [I, V] : enumerate(Used))
        call("heddle_place_shared",
             {B.CreateConstGEP1_64(variableType(), Shared, I),
              B.Insert(new AddrSpaceCastInst(V, B.getPtrTy()))});
      call("heddle_enter_kernel",
           record({text(sourceName(Kernel->getName())), Shared,
                   B.getInt64(Used.size()), Data, B.getInt64(Variables.size()),
                   B.getInt64(DataBytes)}));
    }
  }

  /// Gives up the red zones if a kernel has no room for them.
  void separateSharedVariables() {
    auto Resize = [&](uint64_t Extra) {
      for (auto [V, Bytes] : SharedBytes)
        V->replaceInitializer(
            UndefValue::get(ArrayType::get(B.getInt8Ty(), Bytes + Extra)));
    };
    Resize(RedZoneBytes);
    // The layout of all kernels' variables together may have larger gaps.
    if (any_of(kernels(M), [](Function *Kernel) {
          return describeKernel(*Kernel).StaticSharedBytes >
                 abi::cpu::MaxSharedBytes / 2;
        }))
      Resize(0);
  }

private:
  void check(Instruction &I, Value *Address, Value *Bytes, bool IsWrite) {
    auto Site = [&] { return record({text(placeOf(I)), B.getInt64(IsWrite)}); };
    // An address that plainly comes from one variable must stay inside it.
    const DataLayout &DL = M.getDataLayout();
    Value *Object = getUnderlyingObject(Address, /*MaxLookup=*/0);
    auto *Local = dyn_cast<AllocaInst>(Object);
    auto *Shared = dyn_cast<GlobalVariable>(Object);
    if (!Local && !Shared)
      return call("heddle_check", {Site(), Address, Bytes});

    uint64_t Size = Local ? Local->getAllocationSize(DL)->getFixedValue()
                          : SharedBytes[Shared];
    APInt Offset(64, 0);
    auto *Count = dyn_cast<ConstantInt>(Bytes);
    if (Address->stripAndAccumulateConstantOffsets(DL, Offset, true) ==
            Object &&
        Count && Offset.uadd_sat(Count->getValue()).ule(Size))
      return;
    call(
        "heddle_check_within",
        {Site(), Address, Bytes,
         Local ? Object : B.Insert(new AddrSpaceCastInst(Shared, B.getPtrTy())),
         B.getInt64(Size),
         text(Local ? "a local variable" : quotedName(Shared->getName()))});
  }

  void call(StringRef Name, ArrayRef<Value *> Args) {
    auto Types = map_to_vector(Args, [](Value *V) { return V->getType(); });
    B.CreateCall(M.getOrInsertFunction(
                     Name, FunctionType::get(B.getVoidTy(), Types, false)),
                 Args);
  }

  Constant *store(Constant *Contents) {
    return new GlobalVariable(M, Contents->getType(), /*isConstant=*/false,
                              GlobalValue::PrivateLinkage, Contents);
  }

  Constant *text(StringRef Text) {
    Constant *&Stored = Texts[Text];
    if (!Stored)
      Stored = store(ConstantDataArray::getString(M.getContext(), Text));
    return Stored;
  }

  Constant *record(ArrayRef<Constant *> Fields) {
    return store(ConstantStruct::getAnon(Fields));
  }

  StructType *variableType() {
    return StructType::get(B.getInt64Ty(), B.getInt64Ty(), B.getPtrTy());
  }

  Constant *variable(uint64_t Offset, uint64_t Bytes, StringRef Symbol) {
    return ConstantStruct::get(variableType(), B.getInt64(Offset),
                               B.getInt64(Bytes), text(quotedName(Symbol)));
  }

  Constant *table(ArrayRef<Constant *> Rows) {
    return store(
        ConstantArray::get(ArrayType::get(variableType(), Rows.size()), Rows));
  }

  Module &M;
  IRBuilder<> B;
  /// Without the red zones.
  MapVector<GlobalVariable *, uint64_t> SharedBytes;
  StringMap<Constant *> Texts;
};
} // namespace

void debug::insertChecks(Module &M, const StringSet<> &Exempt,
                         ArrayRef<fatbin::Symbol> Variables,
                         uint64_t DataBytes) {
  restoreOperations(M);
  Checker C(M);
  for (Instruction *I : collect<Instruction>(M))
    if (!Exempt.contains(I->getFunction()->getName()))
      C.checkAccess(*I);
  C.announceKernels(Variables, DataBytes);
  C.separateSharedVariables();
}
