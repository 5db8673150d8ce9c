//===- Memory.cpp - Loads, stores and copies ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

bool ptx::takeCacheHints(Emitter &E) {
  E.take("L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last "
         "L1::no_allocate");
  E.take("L2::evict_normal L2::evict_first L2::evict_last");
  E.take("L2::64B L2::128B L2::256B");
  return E.take("L2::cache_hint");
}

namespace {

/// What ld and st have in common.
struct Access {
  Access(Emitter &E, bool IsLoad);

  DataType Element;
  unsigned Count = 1;
  Value *Pointer;
  bool IsVolatile = false;
  AtomicOrdering Ordering = AtomicOrdering::NotAtomic;
  SyncScope::ID Scope = SyncScope::System;

  unsigned bytes() const { return Element.size() / 8 * Count; }
  /// Whether another thread may be using the location at the same time. Such an
  /// access is done in one piece even if it is a vector: the ISA does not
  /// promise that, but the hardware does it, and CUB's scans rely on it.
  bool isStrong() const {
    return IsVolatile || Ordering != AtomicOrdering::NotAtomic;
  }
  Type *type(Emitter &E) const {
    return Count == 1 ? E.typeOf(Element)
                      : FixedVectorType::get(E.typeOf(Element), Count);
  }
};

} // namespace

Access::Access(Emitter &E, bool IsLoad) {
  Element =
      E.expectType("b8 b16 b32 b64 b128 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64");
  if (StringRef Vector = E.takeOneOf("v2 v4"); !Vector.empty())
    Count = Vector[1] - '0';
  if (bytes() > 16) {
    E.fail("is not supported for more than 128 bits");
    Count = 1;
  }
  Pointer =
      E.address(IsLoad, E.takeSpace(IsLoad ? "global shared local const param"
                                           : "global shared local param"));
  if (takeCacheHints(E))
    E.read(2, B64);

  std::optional<ops::Scope> Observers;
  StringRef Semantics = E.takeOneOf(IsLoad ? "weak volatile relaxed acquire"
                                           : "weak volatile relaxed release");
  if (Semantics == "volatile") {
    IsVolatile = true;
  } else if (!Semantics.empty() && Semantics != "weak") {
    IsVolatile = Semantics == "relaxed" && E.take("mmio");
    Ordering = orderingOf(Semantics);
    Observers = takeScope(E);
    if (!Observers)
      E.fail("needs a scope");
  } else {
    // Programs from before the memory model communicate with the cache
    // operators that go past the multiprocessor's own cache.
    bool IsReadOnly = IsLoad && E.take("nc");
    StringRef Caching = E.takeOneOf(IsLoad ? "ca cg cs lu cv" : "wb cg cs wt");
    if (!IsReadOnly && E.Function.isVolatile() &&
        is_contained({"cg", "cv", "wt"}, Caching)) {
      Ordering = AtomicOrdering::Monotonic;
      Observers = Caching == "cg" ? ops::DeviceScope : ops::SystemScope;
    }
  }
  if (Observers)
    Scope = syncScopeOf(E.B.getContext(), *Observers);
}

static Value *load(Emitter &E, const Access &A) {
  IRBuilderBase &B = E.B;
  Align Alignment(A.bytes());
  if (!A.isStrong())
    return B.CreateAlignedLoad(A.type(E), A.Pointer, Alignment);
  if (A.bytes() <= 8) {
    LoadInst *Load = B.CreateAlignedLoad(B.getIntNTy(8 * A.bytes()), A.Pointer,
                                         Alignment, A.IsVolatile);
    Load->setAtomic(A.Ordering, A.Scope);
    return B.CreateBitCast(Load, A.type(E));
  }
  Value *Slot = E.Function.createSlot(B.getInt64Ty());
  Value *Low = E.call("volatile_load_128", {A.Pointer, Slot});
  if (A.Ordering == AtomicOrdering::Acquire)
    B.CreateFence(A.Ordering, A.Scope);
  return B.CreateBitCast(pack(E, {Low, B.CreateLoad(B.getInt64Ty(), Slot)}),
                         A.type(E));
}

static void store(Emitter &E, const Access &A, Value *V) {
  IRBuilderBase &B = E.B;
  Align Alignment(A.bytes());
  if (!A.isStrong()) {
    B.CreateAlignedStore(V, A.Pointer, Alignment);
  } else if (A.bytes() <= 8) {
    V = B.CreateBitCast(V, B.getIntNTy(8 * A.bytes()));
    B.CreateAlignedStore(V, A.Pointer, Alignment, A.IsVolatile)
        ->setAtomic(A.Ordering, A.Scope);
  } else {
    if (A.Ordering == AtomicOrdering::Release)
      B.CreateFence(A.Ordering, A.Scope);
    auto Halves =
        unpack(E, B.CreateBitCast(V, FixedVectorType::get(B.getInt64Ty(), 2)));
    E.call("volatile_store_128", {A.Pointer, Halves[0], Halves[1]});
  }
}

static void emitLoad(Emitter &E) {
  Access A(E, /*IsLoad=*/true);
  for (auto [Destination, V] :
       zip(E.elements(E[0], A.Count), unpack(E, load(E, A))))
    E.writeExtended(Destination, V, A.Element);
}

static void emitStore(Emitter &E) {
  Access A(E, /*IsLoad=*/false);
  SmallVector<Value *> Values;
  for (const Operand &Source : E.elements(E[1], A.Count))
    Values.push_back(E.readLow(Source, A.Element));
  store(E, A, pack(E, Values));
}

/// The copy is done at once, which leaves nothing to commit or to wait for.
static void emitCopy(Emitter &E) {
  IRBuilderBase &B = E.B;
  E.expect("async");
  if (E.take("commit_group wait_all"))
    return;
  if (E.take("wait_group")) {
    E.immediate(0);
    return;
  }
  if (E.take("mbarrier"))
    return emitAsyncArrive(E);

  bool MayBeSmall = E.expect("ca cg") == "ca";
  E.expect("shared shared::cta");
  E.expect("global");
  Value *To = E.address(0, Space::Shared), *From = E.address(1, Space::Global);
  uint64_t Bytes = E.immediate(2);
  if (Bytes != 16 && !(MayBeSmall && (Bytes == 4 || Bytes == 8)))
    return E.fail("cannot copy " + Twine(Bytes) + " bytes");
  bool HasPolicy = takeCacheHints(E);
  bool HasSize = E.numOperands() > 3u + HasPolicy;
  if (HasPolicy)
    E.read(3 + HasSize, B64);

  Type *Ty = FixedVectorType::get(B.getInt32Ty(), Bytes / 4);
  Align Alignment(Bytes);
  auto Load = [&] { return B.CreateAlignedLoad(Ty, From, Alignment); };
  if (!HasSize) {
    B.CreateAlignedStore(Load(), To, Alignment);
    return;
  }

  // What the source does not supply is zero. It is nearly always all or
  // nothing.
  std::optional<Symbol> Register = E.findRegister(E[3]);
  Value *Supplied =
      Register && Register->Type == Pred
          ? B.CreateSelect(E.read(3, Pred), B.getInt32(0), B.getInt32(Bytes))
          : E.read(3, B32);
  Value *Slot = E.Function.createSlot(Ty);
  B.CreateStore(Constant::getNullValue(Ty), Slot);
  emitIf(B, B.CreateICmpUGE(Supplied, B.getInt32(Bytes)),
         [&] { B.CreateStore(Load(), Slot); });
  B.CreateAlignedStore(B.CreateLoad(Ty, Slot), To, Alignment);
  Value *IsPartial = B.CreateICmpULT(B.CreateSub(Supplied, B.getInt32(1)),
                                     B.getInt32(Bytes - 1));
  emitIf(B, IsPartial,
         [&] { B.CreateMemCpy(To, Alignment, From, Alignment, Supplied); });
}

/// prefetch, prefetchu, applypriority and discard only advise caches.
static void emitAdvice(Emitter &E) {
  E.address(0, E.takeSpace("global local"));
  E.expect("L1 L2 L2::evict_last L2::evict_normal");
  if (!E.opcode().starts_with("prefetch"))
    E.immediate(1);
}

/// A policy is opaque, and accesses ignore it.
static void emitCreatePolicy(Emitter &E) {
  StringRef Kind = E.expect("fractional range cvt");
  E.expectType("b64");
  if (Kind == "cvt") {
    E.expect("L2");
    E.read(1, B64);
  } else {
    E.expect(
        "L2::evict_last L2::evict_normal L2::evict_first L2::evict_unchanged");
    E.take("L2::evict_first L2::evict_unchanged");
  }
  if (Kind == "range") {
    E.address(1, E.takeSpace("global"));
    E.read(2, B32);
    E.read(3, B32);
  } else if (Kind == "fractional" && E.numOperands() > 1) {
    E.read(1, F32);
  }
  E.write(0, E.B.getInt64(0));
}

Handler ptx::findMemoryInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Cases({"ld", "ldu"}, emitLoad)
      .Case("st", emitStore)
      .Case("cp", emitCopy)
      .Cases({"prefetch", "prefetchu", "applypriority", "discard"}, emitAdvice)
      .Case("createpolicy", emitCreatePolicy)
      .Default(nullptr);
}
