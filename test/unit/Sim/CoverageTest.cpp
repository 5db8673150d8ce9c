//===- CoverageTest.cpp - The simulator knows LLVM's instructions ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Disassembles every opcode of every encoding. The simulator must decode each
// mnemonic that it does not leave out on purpose.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Decode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"
#include <map>

using namespace llvm;
using namespace heddle::sim;

/// LLVM selects these only for an intrinsic of their own, if at all.
static const char *const LeftOut[] = {
    // Graphics, images and ray tracing.
    "^(image_|tbuffer_|exp|v_interp|v_cube|v_mullit|v_screen|lds_)",
    "_format_|_load$|_gs_reg_|_bvh_|_ordered_|^s_setkill|^v_cvt_pkaccum",
    // Debuggers, trap handlers and deliberately invalid code.
    "^s_(cbranch_cdbg|rfe|endpgm_saved|sendmsghalt|code_end|atc_|setvskip)",
    "^v_(illegal|clrexcp)",
    // Other ways to branch, to index registers and to allocate them.
    "^s_(cbranch_.*(fork|join)|subvector|set_gpr_idx_(idx|mode)|alloc_vgpr)",
    "movrelsd_2|swaprel",
    // Barriers other than the block's own.
    "^ds_gws|^s_(barrier_(init|join|leave)|get_barrier_state)",
    // Scalar access other than loads.
    "^s_(buffer_|atomic_|store_|scratch_)",
    // Rare ways to reach LDS and memory.
    "_src2_|addtid|xchg(2|_2addr|32)|^ds_wrap|_lds_|_block$|_load_tr_",
    // Sparse matrices, stochastic rounding and the widest sum of differences.
    "^v_(smfmac|swmmac|cvt_sr_|mqsad_u32)|xf32$",
    // Simulated, but only with operands that this test does not come upon.
    "^s_([gs]etreg|sendmsg|barrier_)",
};

using Encoding = std::array<uint32_t, 3>;

/// The opcode is in the first word, so only a few second words need trying:
/// they give two or three VGPRs, or switch off an address.
static std::vector<Encoding> encodings(const Target &GPU) {
  std::vector<Encoding> All;
  for (uint32_t Opcode = 0; Opcode != 256; ++Opcode)
    for (uint32_t Word : {0x7e000000 | Opcode << 9, 0x7c000000 | Opcode << 17,
                          Opcode % 64 << 25})
      All.insert(All.end(),
                 {{Word}, {Word | 0x100}, {0xbe800000 | Opcode << 8}});
  for (uint32_t Top = 0x8000; Top != 0x10000; ++Top) {
    if (Top < 0xb000 && Top % 0x80)
      continue;
    for (uint32_t Second : {0, 0x100, 0x20100, 0x1c020100})
      All.push_back({Top << 16, Second});
    // VOP3P and the memory instructions have fields in the word's lower half.
    if (Top >> 8 == 0xcc)
      All.push_back({Top << 16 | 0x4000, 0x1c020100});
    if (Top >> 10 == 0x37)
      All.insert(All.end(), {{Top << 16 | 0x4000}, {Top << 16 | 0x8000}});
    if (GPU.Generation == Family::RDNA4 &&
        is_contained({0xc4, 0xec, 0xed, 0xee, 0xf4}, Top >> 8))
      for (uint32_t Low = 0; Low != 8; ++Low)
        All.push_back({Top << 16 | Low << 13 | (Top < 0xf400 ? 0x7c : 0)});
  }
  return All;
}

class Coverage : public testing::TestWithParam<const char *> {};

TEST_P(Coverage, DecodesEachMnemonic) {
  Target GPU = parseTargets(GetParam()).front();
  // A mnemonic's problem is empty once any encoding of it has been decoded.
  std::map<std::string, std::string> Problems;
  for (const Encoding &Words : encodings(GPU)) {
    Disassembly Code = disassemble(
        GPU, GPU.waveSize(),
        {reinterpret_cast<const uint8_t *>(Words.data()), sizeof(Words)});
    auto [Entry, IsNew] =
        Problems.try_emplace(Code.Text.substr(0, Code.Text.find(' ')));
    std::string Problem;
    if (Code.Size && (IsNew || !Entry->second.empty()))
      Entry->second = decode(GPU, GPU.waveSize(), Code, Problem)
                          ? ""
                          : Code.Text + ": " + Problem;
  }

  EXPECT_GT(Problems.size(), 1100u);
  Regex Excused(join(std::begin(LeftOut), std::end(LeftOut), "|"));
  for (const auto &[Mnemonic, Problem] : Problems)
    EXPECT_TRUE(Problem.empty() || Excused.match(Mnemonic)) << Problem;
}

INSTANTIATE_TEST_SUITE_P(Targets, Coverage,
                         testing::Values("gfx906", "gfx90a", "gfx942",
                                         "gfx1030", "gfx1100", "gfx1201"));
