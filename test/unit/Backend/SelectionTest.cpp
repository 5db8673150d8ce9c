//===- SelectionTest.cpp - Which images suit a device ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Image/Choice.h"

#include <gtest/gtest.h>

using namespace heddle::backend;

TEST(Images, NeedTheExactProcessor) {
  EXPECT_TRUE(rateImage("gfx1030", "gfx1030"));
  EXPECT_FALSE(rateImage("gfx1030", "gfx1031"));
  EXPECT_FALSE(rateImage("gfx90", "gfx90a"));
  EXPECT_FALSE(rateImage("", "gfx90a"));
  EXPECT_FALSE(rateImage("cpu:x86-64", "gfx90a"));
  EXPECT_FALSE(rateImage("gfx90a", "cpu:x86-64-v4"));
}

TEST(Images, MayLeaveAFeatureOpen) {
  const char *Device = "gfx90a:sramecc+:xnack-";
  EXPECT_FALSE(rateImage("gfx90a:xnack+", Device));
  EXPECT_FALSE(rateImage("gfx90a:sramecc-:xnack-", Device));
  EXPECT_GT(rateImage("gfx90a", Device), 0u);
  EXPECT_GT(rateImage("gfx90a:xnack-", Device), rateImage("gfx90a", Device));
  EXPECT_GT(rateImage(Device, Device), rateImage("gfx90a:xnack-", Device));
}

TEST(Images, RunOnLaterCPUs) {
  EXPECT_FALSE(rateImage("cpu:x86-64-v4", "cpu:x86-64-v3"));
  EXPECT_FALSE(rateImage("cpu:x86-64-v5", "cpu:x86-64-v4"));
  EXPECT_GT(rateImage("cpu:x86-64", "cpu:x86-64-v3"), 0u);
  EXPECT_GT(rateImage("cpu:x86-64-v3", "cpu:x86-64-v4"),
            rateImage("cpu:x86-64-v2", "cpu:x86-64-v4"));
}
