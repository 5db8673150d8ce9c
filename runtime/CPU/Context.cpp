//===- Context.cpp - Switching stacks on x86-64 ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A context is resumed by a jump, not a return. A thread that arrives at one
// barrier resumes a thread that waits at the previous one, so the processor's
// return predictor would be wrong each time, whereas the jump's target repeats.
//
//===----------------------------------------------------------------------===//

#include "CPU/Context.h"

asm(R"(
  .macro heddle_function name
    .p2align 6
    .globl \name
    .hidden \name
    .type \name, @function
  \name:
    .cfi_startproc
    .cfi_undefined rip
  .endm

  .macro heddle_end name
    .cfi_endproc
    .size \name, . - \name
  .endm

  .macro heddle_suspend
    push %rbp
    push %rbx
    push %r12
    push %r13
    push %r14
    push %r15
    mov %rsp, (%rdi)
  .endm

  .macro heddle_resume load, result
    mov (\load), %rsp
    mov \result, %rax
    pop %r15
    pop %r14
    pop %r13
    pop %r12
    pop %rbx
    pop %rbp
    pop %rcx
    jmp *%rcx
  .endm

  .pushsection .text

  heddle_function heddleSwitchContext
    heddle_suspend
    heddle_resume %rsi, %rdx
  heddle_end heddleSwitchContext

  heddle_function heddleResumeContext
    heddle_resume %rdi, %rsi
  heddle_end heddleResumeContext

  heddle_function heddleStartContext
    heddle_suspend
    mov %rsi, %rsp
    mov %rcx, %rdi
    xor %ebp, %ebp
    call *%rdx
    ud2
  heddle_end heddleStartContext

  .popsection
)");
