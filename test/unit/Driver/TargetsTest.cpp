//===- TargetsTest.cpp - Finding the GPUs that are present ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Targets.h"
#include "Support/WriteFile.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace heddle;

TEST(PresentGPUs, ComeFromTheKernelsTopology) {
  SmallString<64> Nodes;
  ASSERT_FALSE(sys::fs::createUniqueDirectory("nodes", Nodes));
  EXPECT_TRUE(findPresentGPUs(Nodes).empty());

  // A CPU, three GPUs, and one from the future.
  for (StringRef Version : {"0", "90010", "110000", "100301", "990000"}) {
    std::string Node = (Nodes + "/" + Version).str();
    ASSERT_FALSE(sys::fs::create_directory(Node));
    cantFail(writeFile(
        Node + "/properties",
        ("simd_count 4\ngfx_target_version " + Version + "\nvendor_id 4098\n")
            .str()));
  }
  std::string Names;
  for (const Arch &Target : findPresentGPUs(Nodes))
    Names += Target.name() + " ";
  EXPECT_EQ(Names, "gfx1031 gfx1100 gfx90a ");

  ASSERT_FALSE(sys::fs::remove_directories(Nodes));
  EXPECT_TRUE(findPresentGPUs(Nodes).empty());
}
