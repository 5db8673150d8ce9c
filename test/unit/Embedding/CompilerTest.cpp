//===- CompilerTest.cpp - Tests of the embedding library ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <gtest/gtest.h>
#include <heddle/Compiler.h>
#include <heddle/CompilerC.h>

#include <csignal>
#include <future>
#include <random>

using namespace heddle::api;

static constexpr char Source[] = R"(
__constant__ int Weights[3] = {1, 2, 3};
extern "C" __global__ void weigh(char Tag, int *X) {
  __shared__ int Tile[64];
  Tile[threadIdx.x] = X[threadIdx.x] * Weights[Tag];
  __syncthreads();
  X[threadIdx.x] = Tile[63 - threadIdx.x];
}
extern "C" __global__ void idle() {}
)";

namespace {
/// Holds every test to the promise that nothing is printed.
class Embedding : public testing::Test {
  void SetUp() override {
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
  }
  void TearDown() override {
    EXPECT_EQ(testing::internal::GetCapturedStdout() +
                  testing::internal::GetCapturedStderr(),
              "");
  }
};
} // namespace

/// The message of the first error.
template <typename T> static std::string failureOf(const Result<T> &R) {
  for (const Diagnostic &D : R.Diagnostics)
    if (D.Kind == Diagnostic::Error && !R)
      return D.Message;
  return "no failure";
}

#define EXPECT_FAILS(Call, Words)                                              \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, Words, failureOf(Call))

static std::string placeOf(const Diagnostic &D) {
  return D.File + ':' + std::to_string(D.Line) + ':' + std::to_string(D.Column);
}

TEST_F(Embedding, DescribesTheModule) {
  setenv("HEDDLE_OFFLOAD_ARCH", "gfx906", /*replace=*/1);
  Result<Module> M = compileSource(Source, "a b/weigh.cu");
  unsetenv("HEDDLE_OFFLOAD_ARCH");
  ASSERT_TRUE(M) << failureOf(M);
  EXPECT_TRUE(M.Diagnostics.empty());
  EXPECT_EQ(M->Name, "a b/weigh.cu");
  ASSERT_EQ(M->Kernels.size(), 2u);
  EXPECT_EQ(M->Kernels[0].Name, "weigh");
  EXPECT_EQ(M->Kernels[0].Parameters.at(1).Offset, 8u);
  EXPECT_EQ(M->Kernels[0].StaticSharedBytes, 256u);
  EXPECT_EQ(M->Symbols.at(0).Size, 12u);
  ASSERT_EQ(M->Images.size(), 1u);
  EXPECT_TRUE(M->Images[0].Bytes.starts_with("\x03\x02\x23\x07"));
}

TEST_F(Embedding, ThreadsGetTheDriversImages) {
  const std::vector<std::string> Targets = {"gfx1100", "gfx942", "cpu",
                                            "spirv64", "sm_90"};
  std::vector<std::string> Options;
  for (const std::string &Target : Targets)
    Options.push_back("--offload-arch=" + Target);
  Result<Module> Whole = compileSource(Source, "k.cu", Options);
  ASSERT_TRUE(Whole) << failureOf(Whole);

  std::vector<std::future<Result<Image>>> Jobs;
  for (const std::string &Target : Targets)
    Jobs.push_back(std::async(std::launch::async, [&] {
      return compileImage(
          compileSource(Source, "k.cu").Value.value().Images[0].Bytes, Target);
    }));
  Module Joined = *Whole;
  Joined.Images.resize(1);
  for (auto &Job : Jobs)
    Joined.Images.push_back(Job.get().Value.value());
  EXPECT_TRUE(writeFatBinary(Joined).Value.value() ==
              writeFatBinary(*Whole).Value.value());
}

TEST_F(Embedding, DiagnosticsHaveTheirPlaces) {
  Result<Module> M = compileSource("\xEF\xBB\xBF#warning caf\xE9\r\n"
                                   "__device__ void f(int);\r\n"
                                   "__global__ void k() { f(); }\r\n",
                                   "k.cu");
  EXPECT_FALSE(M);
  ASSERT_EQ(M.Diagnostics.size(), 3u);
  EXPECT_EQ(M.Diagnostics[0].Kind, Diagnostic::Warning);
  EXPECT_EQ(M.Diagnostics[1].Message, "no matching function for call to 'f'");
  EXPECT_EQ(placeOf(M.Diagnostics[1]), "k.cu:3:23");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "{ f(); }", M.Diagnostics[1].Text);
  EXPECT_EQ(M.Diagnostics[2].Kind, Diagnostic::Note);
  EXPECT_EQ(placeOf(M.Diagnostics[2]), "k.cu:2:17");

  // These come after Clang has finished.
  for (std::string Name : {"k.cu", "/no/such/k.cu", "@/dev/null", "-o"}) {
    M = compileSource("__global__ void k() {\n  asm(\"bogus;\");\n}", Name);
    EXPECT_FAILS(M, "bogus");
    EXPECT_EQ(M.Diagnostics.at(0).File, Name);
    EXPECT_EQ(M.Diagnostics.at(0).Line, 2u);
  }

  M = compileSource("#warning mind", "k.cu");
  EXPECT_TRUE(M);
  EXPECT_EQ(M.Diagnostics.at(0).Message, "mind");
}

TEST_F(Embedding, RefusesBadRequests) {
  EXPECT_FAILS(compileSource("", "k.cu", {"--bogus"}), "'--bogus'");
  EXPECT_FAILS(compileSource("", "k.cu", {"-I"}), "'-I' is missing");
  EXPECT_FAILS(compileSource("", "k.cu", {"-fsyntax-only"}), "no fat binary");
  EXPECT_FAILS(compileImage("", "gfx110"), "gfx1100");
  EXPECT_FAILS(compileImage("not SPIR-V", "gfx1100"), "SPIR-V");
  EXPECT_FAILS(readFatBinaries(""), "no fat binary");

  Module M = {.Symbols = {{"Outside", /*Offset=*/8, /*Size=*/4}}};
  EXPECT_FALSE(writeFatBinary(M));
}

TEST_F(Embedding, NamesTheKernelThatIsTooLarge) {
  Result<Module> M = compileSource(R"(extern "C" __global__ void deep(int *X) {
    volatile int Local[1 << 17];
    Local[*X] = 1;
  })",
                                   "k.cu");
  ASSERT_TRUE(M) << failureOf(M);
  Result<Image> I = compileImage(M->Images[0].Bytes, "gfx1100");
  EXPECT_FAILS(I, "the limit is");
  EXPECT_EQ(I.Diagnostics.at(0).Function, "deep");
  EXPECT_FAILS(compileImage(M->Images[0].Bytes, "cpu", "absent"), "'absent'");
}

TEST_F(Embedding, OutlivesTheCompiler) {
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
  EXPECT_FAILS(compileSource("#pragma clang __debug crash", "k.cu"), "signal");
  Result<Module> M =
      compileSource("#pragma clang __debug llvm_fatal_error", "k.cu");
  EXPECT_FALSE(M);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "LLVM ERROR",
                      M.Diagnostics.back().Text);
}

TEST_F(Embedding, NeedsNoExitStatus) {
  auto Old = std::signal(SIGCHLD, SIG_IGN);
  EXPECT_TRUE(compileSource(Source, "k.cu"));
  EXPECT_FAILS(compileSource("int X = ;", "k.cu"), "expected expression");
  std::signal(SIGCHLD, Old);
}

TEST_F(Embedding, DamageIsAnErrorOrHarmless) {
  std::string Good = *writeFatBinary(*compileSource(Source, "k.cu"));
  EXPECT_EQ(readFatBinaries(Good + Good).Value.value().size(), 2u);
  std::mt19937 Random(1);
  for (int Round = 0; Round != 500; ++Round) {
    std::string Bad = Good;
    Bad[Random() % Bad.size()] ^= 1 << Random() % 8;
    if (Result<std::vector<Module>> Read = readFatBinaries(Bad))
      EXPECT_TRUE(*writeFatBinary(Read->front()) == Good);
    else
      EXPECT_NE(failureOf(Read), "no failure");
  }
}

TEST_F(Embedding, WorksFromC) {
  std::string Said;
  HeddleHandler Handler = {[](const HeddleDiagnostic *D, void *Log) {
                             *static_cast<std::string *>(Log) +=
                                 D->File + std::to_string(D->Line);
                           },
                           &Said};
  EXPECT_FALSE(heddleCompileSource("\n?", 2, "c.cu", nullptr, 0, &Handler));
  EXPECT_EQ(Said, "c.cu2");
  EXPECT_FALSE(heddleReadFatBinaries("?", 1, nullptr));

  const char *Options[] = {"-std=c++20"};
  HeddleModule *M = heddleCompileSource(Source, sizeof Source - 1, "c.cu",
                                        Options, 1, nullptr);
  ASSERT_TRUE(M);
  HeddleImage I;
  ASSERT_TRUE(heddleGetImage(M, 0, &I));
  HeddleModule *Native =
      heddleCompileImage(I.Bytes, I.Size, "gfx942", nullptr, nullptr);
  ASSERT_TRUE(Native && heddleGetImage(Native, 0, &I));
  ASSERT_TRUE(heddleAddImage(M, &I, nullptr));
  size_t Size;
  void *Bytes = heddleWriteFatBinary(M, &Size, nullptr);
  HeddleModule **Read = heddleReadFatBinaries(Bytes, Size, nullptr);
  ASSERT_TRUE(Read && Read[0] && !Read[1]);

  HeddleKernel Kernel;
  HeddleSymbol Symbol;
  EXPECT_STREQ(heddleGetModuleName(*Read), "c.cu");
  ASSERT_TRUE(heddleGetImage(*Read, 1, &I));
  EXPECT_STREQ(I.Arch, "gfx942");
  EXPECT_FALSE(heddleGetImage(*Read, 2, &I));
  ASSERT_TRUE(heddleGetKernel(*Read, 0, &Kernel));
  EXPECT_EQ(Kernel.Parameters[1].Size, 8u);
  ASSERT_TRUE(heddleGetSymbol(*Read, 0, &Symbol));
  EXPECT_TRUE(Symbol.IsConstant);
  EXPECT_EQ(static_cast<const char *>(
                heddleGetDataSegment(*Read).Initial)[Symbol.Offset + 4],
            2);
  for (HeddleModule *Owned : {M, Native, *Read})
    heddleFreeModule(Owned);
  std::free(Read);
  std::free(Bytes);
}
