// For programs that stop at their first wrong value.
#pragma once
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#define CHECK(call) expect(#call, 0, (call), cudaSuccess)

// A long double holds every double and every 64-bit integer exactly.
static void expect(const char *what, int index, long double got,
                   long double want, double tolerance = 0) {
  if (fabsl(got - want) <= tolerance)
    return;
  printf("%s [%d]: got %.20Lg, want %.20Lg\n", what, index, got, want);
  exit(1);
}
