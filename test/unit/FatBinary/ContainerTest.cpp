//===- ContainerTest.cpp - Reading and writing fat binaries ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ABI/Version.h"
#include "Forge.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

using namespace heddle;
using namespace heddle::fatbin;
using format::FileHeader;
using format::SectionHeader;

static std::optional<Error> failureOf(std::string_view Bytes) {
  Result<Reader> R = Reader::open(Bytes);
  if (!R)
    return R.error();
  if (Result<Module> M = R->readModule(); !M)
    return M.error();
  return std::nullopt;
}

static testing::AssertionResult
failsAs(std::string_view Bytes, Error::Cause Kind, std::string_view Text = "") {
  std::optional<Error> E = failureOf(Bytes);
  if (E && E->Kind == Kind && E->Message.find(Text) != Text.npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << (E ? E->Message : "it was read");
}

// Tables, spelt out from docs/fat-binary.md.
static std::string u32(uint32_t Value) {
  return std::string(format::bytesOf(Value));
}
static std::string u64(uint64_t Value) {
  return std::string(format::bytesOf(Value));
}
static std::string text(const std::string &Bytes) {
  return u32(Bytes.size()) + Bytes;
}
static std::string record(uint32_t Type, const std::string &Fields) {
  return u32(Type) + text(Fields);
}
static const std::string NoData = record(4, u64(0) + u32(1) + u32(1) + u32(0));
static std::string image(uint32_t Kind, uint32_t Version, uint32_t Section) {
  return record(5, u32(Kind) + u32(Version) + u32(Section) + text(""));
}

TEST(Container, KeepsAModule) {
  std::string Bytes = *write(sampleModule());
  EXPECT_EQ(Bytes.size() % Alignment, 0u);
  EXPECT_LT(Bytes.size(), 1000u);
  EXPECT_EQ(readHeader(Bytes.data())->CudaArch, 860u);

  Reader R = *Reader::openRegistered(Bytes.data());
  EXPECT_EQ(R.producer(), Version);
  Module M = *R.readModule();
  EXPECT_EQ(M.Name, "sample.cu");
  EXPECT_EQ(M.Kernels[0].Parameters[1].Offset, 8u);
  EXPECT_EQ(M.Kernels[0].MaxThreads, 256u);
  EXPECT_TRUE(M.Symbols[0].IsConstant);
  EXPECT_EQ(M.Data.Relocations, (std::vector<uint64_t>{8, 92}));
  EXPECT_EQ(M.Images[0].Bytes, std::string(3000, 'p'));
  EXPECT_EQ(M.Images[1].Arch, "gfx90a:xnack-");
  EXPECT_EQ(*write(M), Bytes);
  EXPECT_EQ(Reader::openAll(Bytes + Bytes + std::string(8, 0) + Bytes)->size(),
            3u);
}

TEST(Container, ReadsTheDocumentedLayout) {
  std::string Bytes =
      forge({record(1, text("a.cu")) +
                 record(2, text("k") + u32(12) + u32(64) + u32(128) + u32(1) +
                               u32(8) + u32(4)) +
                 record(3, text("v") + u64(16) + u64(4) + u32(1)) +
                 record(4, u64(20) + u32(16) + u32(2) + u32(1) + u64(1)) +
                 record(5, u32(1) + u32(7) + u32(1) + text("gfx906")),
             "code", "123456789"});
  Module Expected = {"a.cu",
                     800,
                     {{"k", {{8, 4}}, 12, 64, 128}},
                     {{"v", 16, 4, true}},
                     {20, 16, "123456789", {1}},
                     {{ImageKind::Native, "gfx906", 7, "code"}}};
  EXPECT_EQ(*write(*Reader::open(Bytes)->readModule()), *write(Expected));
}

TEST(Container, NoticesEveryCutAndFlippedBit) {
  std::string Bytes = *write(sampleModule());
  for (size_t At = 0; At != Bytes.size(); ++At) {
    ASSERT_TRUE(failsAs(Bytes.substr(0, At), Error::Damaged, "cut short"))
        << At;
    for (int Bit = 0; Bit != 8; ++Bit) {
      Bytes[At] ^= 1 << Bit;
      ASSERT_TRUE(failsAs(Bytes, Error::Damaged)) << At;
      Bytes[At] ^= 1 << Bit;
    }
  }
}

TEST(Container, ReadsOnlyTheImageAskedFor) {
  std::string Bytes = *write(sampleModule());
  Bytes[Bytes.rfind("short")] = 'S';
  Reader R = *Reader::open(Bytes);
  EXPECT_TRUE(R.readImage(R.images()[0]));
  EXPECT_FALSE(R.readImage(R.images()[1]));
}

TEST(Container, RefusesTablesThatLeadOutOfBounds) {
  for (auto Spoil : std::initializer_list<void (*)(Module &)>{
           [](Module &M) { M.Kernels[0].Parameters[1] = {~0u, 2}; },
           [](Module &M) { M.Kernels[0].ParameterBytes = 40000; },
           [](Module &M) { M.Kernels[0].Name[2] = 0; },
           [](Module &M) { M.Symbols[0].Offset = ~0ull; },
           [](Module &M) { M.Data.Relocations[0] = 93; },
           [](Module &M) { M.Data.Alignment = 3; },
           [](Module &M) { M.Data.Initial.resize(1001); }}) {
    Module M = sampleModule();
    Spoil(M);
    EXPECT_TRUE(failsAs(*write(M), Error::Damaged));
  }
  for (const std::string &Table :
       {std::string(), NoData + "x", NoData + NoData, NoData + image(0, 1, 1),
        NoData + image(0, 1, 2), NoData + record(1, u32(~0u))})
    EXPECT_TRUE(failsAs(forge({Table, ""}), Error::Damaged));
}

TEST(Container, PassesOverLaterAdditions) {
  std::string Bytes =
      forge({record(99, "new") + record(1, text("a.cu") + "more") + NoData +
                 image(77, 1, 2) + image(0, 1, 3),
             "", "new kind", "spirv", "unnamed section"});
  Module M = *Reader::open(Bytes)->readModule();
  EXPECT_EQ(M.Name, "a.cu");
  ASSERT_EQ(M.Images.size(), 1u);
  EXPECT_EQ(M.Images[0].Bytes, "spirv");
}

TEST(Container, SaysWhichHeddleItNeeds) {
  const char *Need = "needs Heddle 9.1 or later";
  EXPECT_TRUE(failsAs(forge({NoData + record(99 | 1u << 31, ""), ""}),
                      Error::TooNew, Need));

  std::string Sound =
      forge({NoData + image(0, OperationSetVersion + 1, 2), "", "spirv"});
  Reader R = *Reader::open(Sound);
  EXPECT_NE(R.checkOperations(R.images()[0]).error().Message.find(Need),
            std::string::npos);

  std::string Format = Sound, Codec = Sound;
  edit<FileHeader>(Format, 0, [](FileHeader &H) { H.Version = 2; });
  edit<SectionHeader>(Codec, sectionHeaderOffset(2),
                      [](SectionHeader &S) { S.Encoding = format::Codec(5); });
  for (std::string *Bytes : {&Format, &Codec}) {
    reseal(*Bytes);
    EXPECT_TRUE(failsAs(*Bytes, Error::TooNew, Need));
  }
}

TEST(Container, KnowsOtherCompilers) {
  EXPECT_TRUE(failsAs(u32(0xba55ed50) + u32(0x100001) + u64(0), Error::Foreign,
                      "NVIDIA"));
  EXPECT_TRUE(failsAs("__CLANG_OFFLOAD_BUNDLE__", Error::Foreign, "HIP"));
}

/// An image that truly decompresses to \p Size zeros: a zstd frame of
/// run-length blocks.
static std::string bomb(uint64_t Size) {
  constexpr uint32_t BlockBytes = 128 << 10;
  std::string Frame = u32(0xfd2fb528) + "\xc0\x38" + u64(Size);
  for (uint64_t Left = Size / BlockBytes; Left--;)
    Frame += u32(BlockBytes << 3 | 2 | (Left == 0));
  std::string Bytes = forge({NoData + image(0, 1, 2), "", Frame});
  edit<SectionHeader>(Bytes, sectionHeaderOffset(2), [&](SectionHeader &S) {
    S.Size = Size;
    S.Encoding = format::Codec::Zstd;
  });
  reseal(Bytes);
  return Bytes;
}

TEST(Container, RefusesTooMuchUnderAMemoryCap) {
  rlimit Original;
  getrlimit(RLIMIT_AS, &Original);
  rlimit Cap = {256 << 20, Original.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_AS, &Cap), 0);
  EXPECT_FALSE(failureOf(bomb(1 << 20)));
  EXPECT_TRUE(
      failsAs(bomb(MaxImageBytes), Error::TooLarge, "too little memory"));
  EXPECT_TRUE(
      failsAs(bomb(2 * MaxImageBytes), Error::TooLarge, "limit of 1024 MiB"));
  setrlimit(RLIMIT_AS, &Original);

  std::string Huge = forge({NoData, ""});
  edit<FileHeader>(Huge, 0,
                   [](FileHeader &H) { H.Size = MaxContainerBytes + 8; });
  reseal(Huge);
  EXPECT_TRUE(failsAs(Huge, Error::TooLarge, "limit of 2048 MiB"));
}
