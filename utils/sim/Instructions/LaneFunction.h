//===- LaneFunction.h - What an ALU does in one lane ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An arithmetic instruction is defined by a C++ function of one lane, whose
// signature gives the types of its operands. That one definition serves every
// family and every form: VOP1 to VOP3, SDWA, DPP, packed, dual and scalar.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_INSTRUCTIONS_LANEFUNCTION_H
#define HEDDLE_UTILS_SIM_INSTRUCTIONS_LANEFUNCTION_H

#include "Machine/Wave.h"
#include "llvm/ADT/StringMap.h"
#include <algorithm>
#include <limits>
#include <optional>

namespace heddle::sim {

using Half = _Float16;

struct BFloat {
  uint16_t Bits;

  operator float() const { return std::bit_cast<float>(uint32_t(Bits) << 16); }
  /// Rounds to nearest even.
  static BFloat from(float Value) {
    uint32_t Wide = std::bit_cast<uint32_t>(Value);
    if (Value != Value)
      return {uint16_t(Wide >> 16 | 0x40)};
    return {uint16_t((Wide + 0x7fff + (Wide >> 16 & 1)) >> 16)};
  }
};

template <typename T> struct Pair {
  T Low, High;
};

/// A result, and a bit of a lane mask such as a carry.
template <typename T> struct Flagged {
  T Value;
  bool Flag;
};

/// An exact result, which wraps to T unless `clamp` makes it saturate.
template <typename T> struct Exact {
  int64_t Value;
};

template <typename T> inline constexpr Type TypeOf = Type::None;
template <> inline constexpr Type TypeOf<bool> = Type::Mask;
template <> inline constexpr Type TypeOf<uint8_t> = Type::U8;
template <> inline constexpr Type TypeOf<uint16_t> = Type::U16;
template <> inline constexpr Type TypeOf<int16_t> = Type::I16;
template <> inline constexpr Type TypeOf<Half> = Type::F16;
template <> inline constexpr Type TypeOf<BFloat> = Type::BF16;
template <> inline constexpr Type TypeOf<Pair<Half>> = Type::PairF16;
template <> inline constexpr Type TypeOf<Pair<BFloat>> = Type::PairBF16;
template <> inline constexpr Type TypeOf<Pair<int16_t>> = Type::PairI16;
template <> inline constexpr Type TypeOf<Pair<uint16_t>> = Type::PairI16;
template <> inline constexpr Type TypeOf<uint32_t> = Type::U32;
template <> inline constexpr Type TypeOf<int32_t> = Type::I32;
template <> inline constexpr Type TypeOf<float> = Type::F32;
template <> inline constexpr Type TypeOf<uint64_t> = Type::U64;
template <> inline constexpr Type TypeOf<int64_t> = Type::I64;
template <> inline constexpr Type TypeOf<double> = Type::F64;
template <> inline constexpr Type TypeOf<Pair<float>> = Type::U64;
template <typename T> inline constexpr Type TypeOf<Flagged<T>> = TypeOf<T>;
template <typename T> inline constexpr Type TypeOf<Exact<T>> = TypeOf<T>;

/// The unsigned integer as wide as T.
template <typename T>
using BitsOf =
    std::conditional_t<sizeof(T) <= 2,
                       std::conditional_t<sizeof(T) == 1, uint8_t, uint16_t>,
                       std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;

template <typename T> BitsOf<T> toBits(T Value) {
  return __builtin_bit_cast(BitsOf<T>, Value);
}
template <typename T> T fromBits(uint64_t Bits) {
  return __builtin_bit_cast(T, BitsOf<T>(Bits));
}

template <typename T> T saturate(int64_t Value) {
  return std::clamp<int64_t>(Value, std::numeric_limits<T>::min(),
                             std::numeric_limits<T>::max());
}

inline constexpr unsigned MaxSources = 4;

/// Computes 32 lanes. A 64-bit value takes two rows, and a mask one row of
/// zeros and ones. Lanes outside \p Exec may get any result.
using RowFunction = void(Row *Result, Row *Flags, const Row *const *Sources,
                         uint32_t Exec);

struct LaneFunction {
  RowFunction *Run;
  /// The function under `clamp`, for integers.
  RowFunction *Saturating;
  Type Result;
  bool HasFlag;
  uint8_t NumSources;
  std::array<Type, MaxSources> Sources;
  /// A constant last source, by which several instructions share a function.
  std::optional<uint32_t> Selector;
  /// Whether sources keep their denormals in every mode.
  bool ReadsDenormals = false;

  /// The sources that come from the instruction.
  unsigned numOperands() const { return NumSources - Selector.has_value(); }
};

namespace detail {

template <typename T> T loadLane(const Row *Rows, unsigned I) {
  if constexpr (std::is_same_v<T, bool>)
    return Rows->Lane[I];
  else if constexpr (sizeof(T) == 8)
    return fromBits<T>(Rows[0].Lane[I] | uint64_t(Rows[1].Lane[I]) << 32);
  else
    return fromBits<T>(Rows->Lane[I]);
}

/// Puts one lane's result into rows.
template <bool Saturating> struct LaneStore {
  Row *Result, *Flags;
  unsigned I;

  void operator()(bool Flag) { Flags->Lane[I] = Flag; }
  template <typename T> void operator()(T Value) {
    Result[0].Lane[I] = toBits(Value);
    if constexpr (sizeof(T) == 8)
      Result[1].Lane[I] = toBits(Value) >> 32;
  }
  template <typename T> void operator()(Flagged<T> Both) {
    (*this)(Both.Value);
    (*this)(Both.Flag);
  }
  template <typename T> void operator()(Exact<T> Wide) {
    (*this)(Saturating ? saturate<T>(Wide.Value) : T(Wide.Value));
  }
};

template <typename Lambda, bool Sparse, bool Saturating, typename... Arguments>
struct RowLoop {
  template <size_t... Index>
  static void run(Row *Result, Row *Flags, const Row *const *Sources,
                  uint32_t Exec) {
    const Row *In[] = {Sources[Index]...};
    auto Body = [&](unsigned I) {
      [[clang::always_inline]] LaneStore<Saturating>{Result, Flags, I}(
          Lambda()(loadLane<Arguments>(In[Index], I)...));
    };
    if constexpr (Sparse)
      forLanes(Exec, Body);
    else
      forRow(Body);
  }
};

template <bool Sparse, typename Lambda, typename Result, typename... Arguments,
          size_t... Index>
LaneFunction describe(Result (Lambda::*)(Arguments...) const,
                      std::index_sequence<Index...>) {
  RowFunction *Saturating = nullptr;
  if constexpr (requires(Result R) { []<typename T>(Exact<T>) {}(R); })
    Saturating =
        RowLoop<Lambda, true, true, Arguments...>::template run<Index...>;
  return {RowLoop<Lambda, Sparse, false, Arguments...>::template run<Index...>,
          Saturating,
          TypeOf<Result>,
          TypeOf<Result> == Type::Mask || requires(Result R) { R.Flag; },
          sizeof...(Arguments),
          {TypeOf<Arguments>...}};
}

template <bool Sparse, typename Lambda, typename Result, typename... Arguments>
LaneFunction describe(Result (Lambda::*Call)(Arguments...) const) {
  return describe<Sparse>(Call, std::index_sequence_for<Arguments...>());
}

} // namespace detail

/// Computes all lanes at once, with the host's vector instructions.
template <typename Lambda> LaneFunction dense(Lambda) {
  return detail::describe<false>(&Lambda::operator());
}

/// Computes only the enabled lanes, for what is slow or rare.
template <typename Lambda> LaneFunction sparse(Lambda) {
  return detail::describe<true>(&Lambda::operator());
}

class LaneFunctionTable {
public:
  /// Defines each of the space-separated \p Names, in which # stands for
  /// Suffix. A name has no "v_" or "s_".
  void add(llvm::StringRef Names, const LaneFunction &Function);
  const LaneFunction *find(llvm::StringRef Name) const;

  llvm::StringRef Suffix;

private:
  llvm::StringMap<LaneFunction> Functions;
};

void defineIntegerFunctions(LaneFunctionTable &Table);
void defineFloatFunctions(LaneFunctionTable &Table);
void defineDivisionFunctions(LaneFunctionTable &Table);
void defineConversions(LaneFunctionTable &Table);
void defineComparisons(LaneFunctionTable &Table);
void defineDotProducts(LaneFunctionTable &Table);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_INSTRUCTIONS_LANEFUNCTION_H
