//===- Atomic.cpp - Atomic updates of memory and LDS ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Numbers.h"
#include "Instructions/Transfer.h"
#include "Machine/Stop.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace heddle::sim;

namespace {
class AtomicTable {
public:
  /// Defines each of the space-separated \p Names, with Suffix after it, by a
  /// function of the old value and one or two operands.
  template <typename T, typename Lambda> void add(StringRef Names, Lambda) {
    static constexpr bool HasSecond = std::is_invocable_v<Lambda, T, T, T>;
    auto Update = [](uint64_t Old, uint64_t A, uint64_t B) -> uint64_t {
      if constexpr (HasSecond)
        return toBits<T>(
            Lambda()(fromBits<T>(Old), fromBits<T>(A), fromBits<T>(B)));
      else
        return toBits<T>(Lambda()(fromBits<T>(Old), fromBits<T>(A)));
    };
    add(Names, {Update, sizeof(T), !std::is_integral_v<T>, HasSecond});
  }

  StringRef Suffix;
  StringMap<Atomic> Atomics;

private:
  void add(StringRef Names, Atomic Entry) {
    for (StringRef Name : split(Names, ' ')) {
      Entry.CrossesPCIe = is_contained({"add_u", "swap_b", "cmpswap_b"}, Name);
      Atomics[(Name + Suffix).str()] = Entry;
    }
  }
};
} // namespace

template <typename T, typename Float>
static void defineWidth(AtomicTable &Table, StringRef Bits) {
  using Signed = std::make_signed_t<T>;
  static constexpr auto Min = [](auto Old, auto A) { return std::min(Old, A); };
  static constexpr auto Max = [](auto Old, auto A) { return std::max(Old, A); };
  static constexpr auto Sum = [](auto Old, auto A) { return Old + A; };
  static constexpr auto SwapIfEqual = [](auto Old, auto New, auto Expected) {
    return Old == Expected ? New : Old;
  };
  Table.Suffix = Bits;
  Table.add<T>("swap_b", [](T, T A) { return A; });
  Table.add<T>("cmpswap_b", SwapIfEqual);
  Table.add<T>("add_u", Sum);
  Table.add<T>("sub_u", [](T Old, T A) { return Old - A; });
  Table.add<T>("rsub_u", [](T Old, T A) { return A - Old; });
  Table.add<T>("and_b", [](T Old, T A) { return Old & A; });
  Table.add<T>("or_b", [](T Old, T A) { return Old | A; });
  Table.add<T>("xor_b", [](T Old, T A) { return Old ^ A; });
  Table.add<T>("mskor_b", [](T Old, T Mask, T A) { return (Old & ~Mask) | A; });
  Table.add<T>("min_u", Min);
  Table.add<T>("max_u", Max);
  Table.add<Signed>("min_i", Min);
  Table.add<Signed>("max_i", Max);
  Table.add<T>("inc_u",
               [](T Old, T Limit) { return Old >= Limit ? 0 : Old + 1; });
  Table.add<T>("dec_u", [](T Old, T Limit) {
    return Old == 0 || Old > Limit ? Limit : Old - 1;
  });
  Table.add<T>("csub_u sub_clamp_u",
               [](T Old, T A) { return Old < A ? 0 : Old - A; });
  Table.add<T>("cond_sub_u",
               [](T Old, T A) { return Old < A ? Old : Old - A; });
  Table.add<Float>("add_f", Sum);
  Table.add<Float>("cmpswap_f", SwapIfEqual);
  Table.add<Float>("min_f min_num_f", [](Float Old, Float A) {
    return extremeNumber<false>(Old, A);
  });
  Table.add<Float>("max_f max_num_f", [](Float Old, Float A) {
    return extremeNumber<true>(Old, A);
  });
}

static const AtomicTable &atomics() {
  static const AtomicTable &Table = *[] {
    auto *New = new AtomicTable;
    New->add<Pair<Half>>("pk_add_f16", [](Pair<Half> Old, Pair<Half> A) {
      return Pair<Half>{Old.Low + A.Low, Old.High + A.High};
    });
    New->add<Pair<BFloat>>("pk_add_bf16", [](Pair<BFloat> Old, Pair<BFloat> A) {
      return Pair<BFloat>{BFloat::from(Old.Low + A.Low),
                          BFloat::from(Old.High + A.High)};
    });
    New->add<float>("add_f32.flushing", [](float Old, float A) {
      return flushDenormal(flushDenormal(Old) + flushDenormal(A));
    });
    defineWidth<uint32_t, float>(*New, "32");
    defineWidth<uint64_t, double>(*New, "64");
    return New;
  }();
  return Table;
}

/// Spells a mnemonic from before RDNA3 as RDNA3 does.
static std::string modernName(StringRef Text) {
  StringRef Old = Text;
  const char *Bits = Old.consume_back("_x2") ? "64" : "32";
  if (Old.contains('_'))
    return Text.str();
  if (Old.consume_front("f"))
    return (Old + "_f" + Bits).str();
  if (Old.ends_with("min") || Old.ends_with("max"))
    return (Old.drop_front() + (Old.front() == 's' ? "_i" : "_u") + Bits).str();
  bool IsBitwise = is_contained({"swap", "cmpswap", "and", "or", "xor"}, Old);
  return (Old + (IsBitwise ? "_b" : "_u") + Bits).str();
}

std::optional<Atomic> Atomic::parse(StringRef Text) {
  auto Found = atomics().Atomics.find(modernName(Text));
  if (Found == atomics().Atomics.end())
    return std::nullopt;
  return Found->second;
}

/// The host may be updating the same bytes.
template <typename T>
static T update(const Atomic &Op, char *Place, T Data, T Second,
                bool &Changed) {
  std::atomic_ref Word(*reinterpret_cast<T *>(Place));
  T Old = Word.load(std::memory_order_relaxed), New;
  do
    New = Op.Update(Old, Data, Second);
  while (New != Old && !Word.compare_exchange_weak(Old, New));
  Changed |= New != Old;
  return Old;
}

void Atomic::apply(Wave &W, uint64_t Lanes, const LaneBytes &Places,
                   const Operand &Result, unsigned DataReg,
                   unsigned SecondReg) const {
  bool &Changed = W.Kernel->Progressed;
  forLanes(Lanes, [&](unsigned Lane) {
    char *Place = Places[Lane];
    if (reinterpret_cast<uintptr_t>(Place) % Bytes)
      W.fault("an atomic's address is not a multiple of " + Twine(Bytes));
    uint64_t Data = W.lanePair(DataReg, Lane);
    uint64_t Second = W.lanePair(SecondReg, Lane);
    uint64_t Old = Bytes == 4
                       ? update<uint32_t>(*this, Place, Data, Second, Changed)
                       : update<uint64_t>(*this, Place, Data, Second, Changed);
    for (unsigned Word = 0; !Result.isOff() && Word != Bytes / 4; ++Word)
      W.lane(Result.Reg + Word, Lane) = Old >> 32 * Word;
  });
}
