//===- cuda_awbarrier_primitives.h - Barriers in shared memory ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_AWBARRIER_PRIMITIVES_H
#define HEDDLE_CLANG_HEADERS_CUDA_AWBARRIER_PRIMITIVES_H

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#ifdef __CUDA__
#define __HEDDLE_BARRIER "r"(uint32_t(__cvta_generic_to_shared(__barrier)))

__HEDDLE_HOST_DEVICE uint32_t __mbarrier_maximum_count() {
  return (1u << 20) - 1;
}

__HEDDLE_DEVICE void __mbarrier_init(__mbarrier_t *__barrier,
                                     uint32_t __count) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;"
               :
               : __HEDDLE_BARRIER, "r"(__count)
               : "memory");
}

__HEDDLE_DEVICE void __mbarrier_inval(__mbarrier_t *__barrier) {
  asm volatile("mbarrier.inval.shared.b64 [%0];"
               :
               : __HEDDLE_BARRIER
               : "memory");
}

#define __HEDDLE_DEFINE(name, opcode)                                          \
  __HEDDLE_DEVICE __mbarrier_token_t name(__mbarrier_t *__barrier) {           \
    __mbarrier_token_t __token;                                                \
    asm volatile("mbarrier." opcode ".shared.b64 %0, [%1];"                    \
                 : "=l"(__token)                                               \
                 : __HEDDLE_BARRIER                                            \
                 : "memory");                                                  \
    return __token;                                                            \
  }
__HEDDLE_DEFINE(__mbarrier_arrive, "arrive")
__HEDDLE_DEFINE(__mbarrier_arrive_and_drop, "arrive_drop")
#undef __HEDDLE_DEFINE

// Trying may return at once, so it is the same as testing.
#define __HEDDLE_DEFINE(suffix, qualifier, Phase, operand)                     \
  __HEDDLE_DEVICE bool __mbarrier_test_wait##suffix(__mbarrier_t *__barrier,   \
                                                    Phase __phase) {           \
    uint32_t __is_over;                                                        \
    asm volatile("{ .reg .pred p; mbarrier.test_wait" qualifier                \
                 ".shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"            \
                 : "=r"(__is_over)                                             \
                 : __HEDDLE_BARRIER, operand(+__phase)                         \
                 : "memory");                                                  \
    return __is_over;                                                          \
  }                                                                            \
  __HEDDLE_DEVICE bool __mbarrier_try_wait##suffix(__mbarrier_t *__barrier,    \
                                                   Phase __phase, uint32_t) {  \
    return __mbarrier_test_wait##suffix(__barrier, __phase);                   \
  }
__HEDDLE_DEFINE(, "", __mbarrier_token_t, "l")
__HEDDLE_DEFINE(_parity, ".parity", bool, "r")
#undef __HEDDLE_DEFINE

__HEDDLE_DEVICE
uint32_t __mbarrier_token_pending_count(__mbarrier_token_t __token) {
  uint32_t __count;
  asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(__count) : "l"(__token));
  return __count;
}

#undef __HEDDLE_BARRIER
#endif

#endif // HEDDLE_CLANG_HEADERS_CUDA_AWBARRIER_PRIMITIVES_H
