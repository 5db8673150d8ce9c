//===- ParserTest.cpp - Tests of the PTX parser ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Parser.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace heddle::ptx;

static constexpr StringLiteral Example = R"(
.version 8.7
.target sm_80, debug
.address_size 64
.extern .func (.param .b32 result) vprintf(.param .b64 a, .param .b64 b);
.visible .global .align 4 .u32 table[2][2] = {{1, 2}, {3, -4}}, count;
.global .u64 pointers[] = {generic(table) + 4, 0xff00(count)};
.extern .shared .align 16 .b8 arena[];
.visible .entry kernel(.param .u64 .ptr .global .align 8 p, .param .align 8 .b8 s[24])
.maxntid 256, 1, 1 .minnctapersm 2
{
  .reg .pred %p<3>;
  .loc 1 10 2, function_name $L__info_string0, inlined_at 1 20 4
  @!%p1 ld.global.L2::128B.v2.f32 {%f1, _}, [%rd1+-8];
$L__BB0_1:
  { // A call.
    proto: .callprototype (.param .b32 _) _ (.param .b32 _);
    call (back), %rd2, (in), proto;
  }
  tex.2d.v4.f32.f32 {a, b, c, d}|p, [t, {x, y}];
}
.file 1 "a \"file\".cu", 0, 0
.section .debug_str { $L__info_string0: .b8 95, 90, 0 }
)";

TEST(Parser, ReadsAModule) {
  ModuleSyntax M = cantFail(parseModule(Example, "example.ptx"));
  ASSERT_EQ(M.Directives.size(), 5u);
  EXPECT_EQ(M.Directives[0].Operands[0].Name, "8.7");

  ASSERT_EQ(M.Variables.size(), 4u);
  EXPECT_EQ(M.Variables[0].Initializer->Elements[1].Elements[1].Value, -4ull);
  EXPECT_EQ(M.Variables[1].Linkage, "visible");
  EXPECT_TRUE(M.Variables[1].Extents.empty());
  EXPECT_EQ(M.Variables[2].Initializer->Elements[0].Kind, Operand::Applied);
  EXPECT_EQ(M.Variables[2].Initializer->Elements[0].Value, 4u);
  EXPECT_EQ(M.Variables[3].Where, Space::Shared);

  ASSERT_EQ(M.Functions.size(), 2u);
  EXPECT_TRUE(M.Functions[0].Body.empty());
  EXPECT_EQ(M.Functions[0].Results.size(), 1u);
  const FunctionSyntax &Kernel = M.Functions[1];
  EXPECT_TRUE(Kernel.IsKernel);
  EXPECT_EQ(Kernel.Parameters[0].Alignment, 0u);
  EXPECT_EQ(Kernel.Parameters[1].Extents[0], 24u);
  EXPECT_EQ(Kernel.Directives[0].Operands[0].Value, 256u);

  ASSERT_EQ(Kernel.Body.size(), 11u);
  EXPECT_EQ(std::get<Declaration>(Kernel.Body[1]).NameCount, 3u);
  const auto &Load = std::get<InstructionSyntax>(Kernel.Body[3]);
  EXPECT_TRUE(Load.Guard->Inverted);
  EXPECT_EQ(Load.mnemonic(), "ld.global.L2::128B.v2.f32");
  EXPECT_TRUE(Load.Operands[0].Elements[1].isSink());
  EXPECT_EQ(Load.Operands[1].Elements[0].Value, -8ull);
  EXPECT_EQ(std::get<Label>(Kernel.Body[4]).Name, "$L__BB0_1");
  EXPECT_EQ(std::get<InstructionSyntax>(Kernel.Body[7]).Operands[2].Kind,
            Operand::List);
  EXPECT_EQ(std::get<InstructionSyntax>(Kernel.Body[9]).Operands[0].Kind,
            Operand::Pair);
}

TEST(Parser, ReadsFilesAsTheyAreSaved) {
  ModuleSyntax M = cantFail(parseModule(
      "\xef\xbb\xbf.version 8.0\r\n// caf\xe9\r\n.global .u32 x;\r\n", "file"));
  EXPECT_EQ(M.Variables.size(), 1u);
}

static uint64_t evaluate(const std::string &Expression) {
  std::string Text = "mov " + Expression + ";";
  return std::get<InstructionSyntax>(cantFail(parseStatements(Text))[0])
      .Operands[0]
      .Value;
}

TEST(Parser, EvaluatesConstants) {
  EXPECT_EQ(evaluate("0x10 + 010 + 0b10 + 10U"), 36u);
  EXPECT_EQ(evaluate("1 + 2 * 3 << 1 | 1"), 15u);
  EXPECT_EQ(evaluate("10 - 3 - 2"), 5u);
  EXPECT_EQ(evaluate("-8 >> 1"), -4ull);
  EXPECT_EQ(evaluate("(.u64)-8 >> 62"), 3u);
  EXPECT_EQ(evaluate("-1 < 0 ? -7 / 2 : 1"), -3ull);
  EXPECT_EQ(evaluate("-1 < 0U"), 0u);
  EXPECT_EQ(evaluate("!0 && WARP_SZ == 32"), 1u);
  EXPECT_EQ(evaluate("0xe+1"), 15u);
  EXPECT_EQ(evaluate("-0f3F800000"), 0xbf800000u);
  EXPECT_EQ(evaluate(".5e+1 / 2."), 0x4004000000000000u);
}

static std::string errorOf(const std::string &Text) {
  return toString(parseModule(".version 8.0\n" + Text, "f.ptx").takeError());
}

TEST(Parser, SaysWhereAndWhy) {
  EXPECT_EQ(errorOf(".entry k() {\n  add.u32 a, b c;\n}"),
            "f.ptx:3:16: expected ';' before 'c' in 'add.u32'");
  EXPECT_EQ(errorOf(".entry k() { ret;"),
            "f.ptx:2:18: expected '}' at the end");
  EXPECT_EQ(errorOf(".global x;"), "f.ptx:2:9: expected a type before 'x'");
  EXPECT_EQ(errorOf(".global .u32 x = 1 / 0;"), "f.ptx:2:23: division by zero");
  EXPECT_EQ(errorOf(".global .u32 x = 09;"),
            "f.ptx:2:18: '09' is not a valid number");
  EXPECT_EQ(errorOf("/* open"), "f.ptx:2:1: expected a directive before '/*'");
  EXPECT_EQ(errorOf(".bogus"), "f.ptx:2:1: unknown directive '.bogus'");
}

TEST(Parser, LimitsNesting) {
  for (char Opener : {'(', '{', '-'})
    EXPECT_TRUE(
        StringRef(errorOf(".global .u32 x = " + std::string(1 << 20, Opener)))
            .ends_with("nested too deeply"));
}
