//===- Tables.cpp - Direction vectors and Poisson tables ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Libraries/Random/Tables.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

// The primitive polynomials and first direction numbers of Stephen Joe and
// Frances Kuo's search criterion 6. These are NumPy files, without their
// 128-byte headers.
asm(".pushsection .rodata\n"
    ".balign 8\n"
    "Polynomials: .incbin \"poly.npy\", 128\n"
    "FirstNumbers: .incbin \"vinit.npy\", 128\n"
    ".popsection");
static constexpr unsigned ListedDimensions = 21201;
#pragma GCC visibility push(hidden)
extern "C" const uint64_t Polynomials[ListedDimensions];
extern "C" const uint64_t FirstNumbers[][ListedDimensions];
#pragma GCC visibility pop

template <typename Word>
std::vector<Word> heddle::random::makeDirectionVectors(unsigned Dimensions) {
  constexpr int Bits = 8 * sizeof(Word);
  std::vector<Word> Table(Dimensions * Bits);
  for (unsigned Dimension = 0; Dimension < Dimensions; ++Dimension) {
    Word *V = &Table[Dimension * Bits];
    uint64_t Polynomial = Polynomials[Dimension];
    int Degree = std::bit_width(Polynomial) - 1;
    for (int I = 0; I < Bits; ++I) {
      // The first dimension has no recurrence.
      if (I < Degree || !Degree) {
        V[I] = Word(Degree ? FirstNumbers[I][Dimension] : 1) << (Bits - 1 - I);
        continue;
      }
      V[I] = V[I - Degree] >> Degree;
      for (int Lag = 1; Lag <= Degree; ++Lag)
        V[I] ^= V[I - Lag] * (Polynomial >> (Degree - Lag) & 1);
    }
  }
  return Table;
}

template std::vector<unsigned> heddle::random::makeDirectionVectors(unsigned);
template std::vector<unsigned long long>
heddle::random::makeDirectionVectors(unsigned);

std::vector<unsigned> heddle::random::makePoissonTable(double Lambda) {
  // What lies further from the mean is too rare for 32 bits to pick.
  double Reach = 7 * std::sqrt(Lambda);
  unsigned Least = std::max(0.0, Lambda - Reach), Most = Lambda + Reach + 12;
  std::vector<double> Sums;
  double Mass = 1, Total = 0;
  for (unsigned Value = Least; Value <= Most; Mass *= Lambda / ++Value)
    Sums.push_back(Total += Mass);

  std::vector<unsigned> Table = {Least, 0};
  for (double Sum : Sums)
    if (double Threshold = std::round(Sum / Total * 0x1p32); Threshold < 0x1p32)
      Table.push_back(Threshold);
  Table[1] = Table.size() - 2;
  return Table;
}
