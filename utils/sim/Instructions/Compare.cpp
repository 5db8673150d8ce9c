//===- Compare.cpp - Comparisons ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Numbers.h"

using namespace heddle;
using namespace heddle::sim;

namespace {
/// A predicate is the set of relations for which it holds.
enum Relation : uint32_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
} // namespace

template <typename T>
static void definePredicates(LaneFunctionTable &Table, llvm::StringRef Suffix) {
  // Indexed by the set.
  static constexpr const char *Names[] = {
      "cmp_f_#",   "cmp_lt_#",          "cmp_eq_#",  "cmp_le_#",
      "cmp_gt_#",  "cmp_lg_# cmp_ne_#", "cmp_ge_#",  "cmp_o_#",
      "cmp_u_#",   "cmp_nge_#",         "cmp_nlg_#", "cmp_ngt_#",
      "cmp_nle_#", "cmp_neq_#",         "cmp_nlt_#", "cmp_t_# cmp_tru_#"};
  LaneFunction Compare = dense([](T A, T B, uint32_t Accepted) -> bool {
    return Accepted & (A < B    ? Less
                       : A == B ? Equal
                       : A > B  ? Greater
                                : Unordered);
  });
  Table.Suffix = Suffix;
  for (uint32_t Accepted = 0; Accepted != std::size(Names); ++Accepted) {
    Compare.Selector = Accepted;
    Table.add(Names[Accepted], Compare);
  }
}

/// The bit that stands for X's class in the mask of v_cmp_class.
template <typename T> static unsigned classOf(T X) {
  if (isNaN(X))
    return !isSignaling(X);
  // Zero, denormal, normal and infinite lie outwards from bits 5 and 6.
  unsigned Magnitude = (X != 0) + (biasedExponent(X) != 0) + !isFinite(X);
  return isNegative(X) ? 5 - Magnitude : 6 + Magnitude;
}

template <typename T>
static void defineFloat(LaneFunctionTable &Table, llvm::StringRef Suffix) {
  definePredicates<T>(Table, Suffix);
  using Classes = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  LaneFunction Classify =
      dense([](T A, Classes Mask) -> bool { return Mask >> classOf(A) & 1; });
  Classify.ReadsDenormals = true;
  Table.add("cmp_class_#", Classify);
}

void sim::defineComparisons(LaneFunctionTable &Table) {
  definePredicates<int16_t>(Table, "i16");
  definePredicates<uint16_t>(Table, "u16");
  definePredicates<int32_t>(Table, "i32");
  definePredicates<uint32_t>(Table, "u32");
  definePredicates<int64_t>(Table, "i64");
  definePredicates<uint64_t>(Table, "u64");
  defineFloat<Half>(Table, "f16");
  defineFloat<float>(Table, "f32");
  defineFloat<double>(Table, "f64");
}
