//===- Instruction.h - Decoded instructions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_INSTRUCTION_H
#define HEDDLE_UTILS_SIM_MACHINE_INSTRUCTION_H

#include <cstdint>
#include <memory>

namespace heddle::sim {

class Wave;

/// What --stats counts.
enum class InstructionClass : uint8_t {
  VectorALU,
  ScalarALU,
  Matrix,
  VectorMemory,
  ScalarMemory,
  LDS,
  Branch,
  Other,
};
inline constexpr unsigned NumInstructionClasses = 8;

class Instruction {
public:
  virtual ~Instruction() = default;
  /// The wave's PC has already moved past the instruction.
  virtual void execute(Wave &W) const = 0;

  uint8_t Size = 0;
  InstructionClass Class = InstructionClass::Other;
  bool IsMultiplyAdd = false;
  /// How many registers the kernel must have allocated.
  uint16_t VGPRs = 0;
  uint16_t AGPRs = 0;
};

using InstructionPtr = std::unique_ptr<Instruction>;

/// Makes an instruction that calls \p Body with the wave.
template <typename Callable> InstructionPtr makeInstruction(Callable Body) {
  struct Closure final : Instruction {
    explicit Closure(Callable Body) : Body(std::move(Body)) {}
    void execute(Wave &W) const override { Body(W); }
    Callable Body;
  };
  return InstructionPtr(new Closure(std::move(Body)));
}

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_INSTRUCTION_H
