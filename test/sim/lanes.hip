// Each way to move values between lanes takes them from the lanes that AMD's
// manuals name, and treats disabled lanes as they say.
//
// RUN: %{hip} -O2 %{all-archs}
// RUN: %{run-on-all}

#include "hip.h"

// Lane L holds 100 + L, and `Old` where nothing is written.
constexpr int Old = -1, MaxChecks = 32;
constexpr uint64_t Enabled = 0xf7ff'7ffd'ffbf'fdef;

struct Check {
  int Line, Actual, Expected;
};

__global__ void moveLanes(Check *All, int *Count) {
  int Size = __builtin_amdgcn_wavefrontsize(), L = threadX();
  if (L >= Size)
    return;
  int Value = 100 + L, Row = L & ~15, N = 0;
  // Keeps the value in every lane, also in those that are about to leave.
  asm volatile("" : "+v"(Value));
  if (!(Enabled >> L & 1))
    return;

  auto Expect = [&](int Actual, int Expected, int Line = __builtin_LINE()) {
    All[L * MaxChecks + N++] = {Line, Actual, Expected};
  };
  auto From = [&](int Lane, int Otherwise, bool Exists = true) {
    return Exists && (Enabled >> Lane & 1) ? 100 + Lane : Otherwise;
  };
#define DPP(CONTROL, ROWS, BANKS, ZERO)                                        \
  __builtin_amdgcn_update_dpp(Old, Value, CONTROL, ROWS, BANKS, ZERO)

  Expect(DPP(0x1b, 15, 15, false), From(L ^ 3, Old));
  Expect(DPP(0x102, 15, 15, false), From(L + 2, Old, L % 16 < 14));
  Expect(DPP(0x113, 15, 15, true), From(L - 3, 0, L % 16 >= 3));
  Expect(DPP(0x125, 15, 15, false), From(Row + (L + 11) % 16, Old));
  Expect(DPP(0x140, 15, 15, false), From(Row + 15 - L % 16, Old));
  Expect(DPP(0x141, 0b1010, 0b0110, true),
         (L & 16) && L % 16 >= 4 && L % 16 < 12 ? From(L ^ 7, 0) : Old);
  // Folds into v_add_u32_dpp.
  Expect(L + __builtin_amdgcn_update_dpp(0, Value, 0x111, 15, 15, true),
         L + From(L - 1, 0, L % 16));
#ifdef __GFX9__
  Expect(DPP(0x130, 15, 15, false), From(L + 1, Old, L != 63));
  Expect(DPP(0x13c, 15, 15, false), From((L + 63) % 64, Old));
  Expect(DPP(0x142, 0b1010, 15, false), From(Row - 1, Old, L & 16));
  Expect(DPP(0x143, 0b1100, 15, false), From(31, Old, L >= 32));
#elif defined(__HIP_DEVICE_COMPILE__)
  Expect(DPP(0x156, 15, 15, false), From(Row + 6, Old));
  Expect(DPP(0x165, 15, 15, false), From(L ^ 5, Old));
  Expect(__builtin_amdgcn_mov_dpp8(Value, 007654321),
         From(L / 8 * 8 + (L + 1) % 8, 0));
  Expect(__builtin_amdgcn_permlane16(Old, Value, 0x89abcdef, 0x01234567, false,
                                     false),
         From(L ^ 15, Old));
  Expect(__builtin_amdgcn_permlanex16(Old, Value, 0x76543210, 0xfedcba98, true,
                                      false),
         100 + (L ^ 16));
#endif

  Expect(__builtin_amdgcn_ds_swizzle(Value, 0x0c1f), From(L ^ 3, 0));
  Expect(__builtin_amdgcn_ds_swizzle(Value, 0x0058), From((L & ~7) | 2, 0));
  Expect(__builtin_amdgcn_ds_swizzle(Value, 0x8039),
         From(L / 4 * 4 + (L + 1) % 4, 0));
  Expect(__builtin_amdgcn_ds_swizzle(Value, 0xc020),
         From((L & 32) + (L + 1) % 32, 0));
  Expect(__builtin_amdgcn_ds_bpermute(4 * (L * 5 + 3), Value),
         From((L * 5 + 3) % Size, 0));
  Expect(__builtin_amdgcn_ds_permute(4 * (L + 7), Value),
         From((L + Size - 7) % Size, 0));
  Expect(__builtin_amdgcn_readlane(Value, 17), 117);
  Expect(__builtin_amdgcn_readfirstlane(Value), 100);

  uint64_t Odd = __builtin_amdgcn_ballot_w64(L & 1);
  uint64_t ExpectedOdd = Enabled & 0xaaaa'aaaa'aaaa'aaaa & ~0ull >> (64 - Size);
  Expect(Odd ^ Odd >> 31, ExpectedOdd ^ ExpectedOdd >> 31);
  Expect(
      __builtin_amdgcn_mbcnt_hi(Odd >> 32, __builtin_amdgcn_mbcnt_lo(Odd, 1)),
      1 + __builtin_popcountll(ExpectedOdd & ((1ull << L) - 1)));
  Count[L] = N;
}

int main() {
  Check *All = pinnedArray<Check>(64 * MaxChecks);
  int *Count = pinnedArray<int>(64);
  moveLanes<<<1, 64>>>(All, Count);
  finish();
  EXPECT(Count[0] > 20 && Count[4] == 0);
  for (int Lane = 0; Lane != 64; ++Lane)
    for (int I = 0; I != Count[Lane]; ++I)
      if (auto [Line, Actual, Expected] = All[Lane * MaxChecks + I];
          Actual != Expected) {
        printf("line %d, lane %d: %d, not %d\n", Line, Lane, Actual, Expected);
        return 1;
      }
}
