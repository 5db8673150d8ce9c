//===- Binary.cpp - The words of a portable SPIR-V file -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Binary.h"
#include "Portable/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::spirv;

static constexpr uint32_t Magic = 0x07230203, Version14 = 0x10400;
static constexpr StringLiteral SealPrefix = "heddle:xxh3:";

static bool isPortableOpcode(uint16_t Opcode) {
  static constexpr std::pair<uint16_t, uint16_t> Ranges[] = {
      {1, 1},       // Undef
      {3, 3},       // Source
      {5, 5},       // Name
      {7, 8},       // String, Line
      {10, 12},     // Extension, ExtInstImport, ExtInst
      {14, 15},     // MemoryModel, EntryPoint
      {17, 17},     // Capability
      {19, 22},     // TypeVoid, TypeBool, TypeInt, TypeFloat
      {28, 28},     // TypeArray
      {32, 33},     // TypePointer, TypeFunction
      {41, 43},     // ConstantTrue, ConstantFalse, Constant
      {46, 46},     // ConstantNull
      {54, 57},     // Function, FunctionParameter, FunctionEnd, FunctionCall
      {59, 59},     // Variable
      {61, 62},     // Load, Store
      {71, 71},     // Decorate
      {109, 115},   // ConvertFToU to FConvert
      {117, 117},   // ConvertPtrToU
      {120, 121},   // ConvertUToPtr, PtrCastToGeneric
      {124, 124},   // Bitcast
      {126, 141},   // SNegate to FMod
      {162, 191},   // Ordered to FUnordGreaterThanEqual
      {194, 200},   // ShiftRightLogical to Not
      {245, 245},   // Phi
      {248, 251},   // Label, Branch, BranchConditional, Switch
      {253, 255},   // Return, ReturnValue, Unreachable
      {317, 317},   // NoLine
      {330, 330},   // ModuleProcessed
      {401, 402},   // PtrEqual, PtrNotEqual
      {4417, 4418}, // TypeUntypedPointerKHR, UntypedVariableKHR
      {4423, 4424}, // UntypedPtrAccessChainKHR and its InBounds form
  };
  return any_of(Ranges, [&](auto Range) {
    return Range.first <= Opcode && Opcode <= Range.second;
  });
}

static bool isPortableCapability(uint32_t Capability) {
  // Addresses, Linkage, Kernel, Float16Buffer, Float16, Float64, Int64, Int16,
  // GenericPointer, Int8 and UntypedPointersKHR.
  return is_contained({4u, 5u, 6u, 8u, 9u, 10u, 11u, 22u, 38u, 39u, 4473u},
                      Capability);
}

static Error outsideSubset(const Twine &What) {
  return createStringError("SPIR-V " + What +
                           " is outside the portable subset");
}

static Error checkInstruction(Words I) {
  if (!isPortableOpcode(I.opcode()))
    return outsideSubset("opcode " + Twine(I.opcode()));
  if (I.opcode() == OpCapability && !isPortableCapability(I[1]))
    return outsideSubset("capability " + Twine(I[1]));
  if (I.opcode() == OpExtension && I.stringAt(1) != "SPV_KHR_untyped_pointers")
    return outsideSubset("extension " + I.stringAt(1));
  // The translator always imports OpenCL.std; verifySubset refuses any use of
  // it.
  if (I.opcode() == OpExtInstImport &&
      !is_contained({"OpenCL.std", "OpenCL.DebugInfo.100"}, I.stringAt(2)))
    return outsideSubset("instruction set " + I.stringAt(2));
  return Error::success();
}

Expected<std::vector<Words>> spirv::splitInstructions(StringRef Binary) {
  if (Binary.size() < HeaderBytes || Words{Binary}[0] != Magic)
    return createStringError("not a SPIR-V file");
  std::vector<Words> Instructions;
  for (StringRef Rest = Binary.drop_front(HeaderBytes); !Rest.empty();) {
    size_t Size = 4 * (Words{Rest.take_front(Rest.size() & ~3)}[0] >> 16);
    if (!Size || Size > Rest.size())
      return createStringError("the SPIR-V is cut short or damaged");
    Instructions.push_back({Rest.take_front(Size)});
    Rest = Rest.drop_front(Size);
  }
  return Instructions;
}

/// The instruction that holds the checksum of \p Rest, the file without it.
static std::string sealOf(StringRef Rest) {
  std::string Seal(4, '\0');
  Seal +=
      SealPrefix.str() + utohexstr(xxh3_64bits(Rest), /*LowerCase=*/true, 16);
  Seal.resize(alignTo(Seal.size() + 1, 4));
  support::endian::write32le(Seal.data(),
                             Seal.size() / 4 << 16 | OpSourceExtension);
  return Seal;
}

static Error checkSubset(StringRef Binary, ArrayRef<Words> Instructions) {
  if (Words{Binary}[1] > Version14)
    return outsideSubset("of a version after 1.4");
  for (Words I : Instructions)
    if (Error E = checkInstruction(I))
      return E;
  return Error::success();
}

Expected<std::string> heddle::sealBinary(StringRef Output) {
  std::vector<Words> Instructions;
  if (Error E = splitInstructions(Output).moveInto(Instructions))
    return E;
  // The only execution mode is ContractionOff, which the translator infers from
  // flags that were never the program's.
  erase_if(Instructions, [](Words I) { return I.opcode() == OpExecutionMode; });
  if (Error E = checkSubset(Output, Instructions))
    return E;

  std::string Binary(Output.take_front(HeaderBytes));
  size_t DebugSection = 0;
  for (Words I : Instructions) {
    Binary += I.Bytes;
    if (I.opcode() == OpMemoryModel || I.opcode() == OpEntryPoint)
      DebugSection = Binary.size();
  }
  return Binary.insert(DebugSection, sealOf(Binary));
}

Expected<std::string> heddle::unsealBinary(StringRef Binary) {
  std::vector<Words> Instructions;
  if (Error E = splitInstructions(Binary).moveInto(Instructions))
    return E;
  auto Seal = find_if(Instructions, [](Words I) {
    return I.opcode() == OpSourceExtension &&
           I.stringAt(1).starts_with(SealPrefix);
  });
  if (Seal == Instructions.end())
    return createStringError("the SPIR-V has no Heddle checksum: it is "
                             "damaged, or was not written by Heddle");
  std::string Rest = Binary.str().erase(Seal->Bytes.begin() - Binary.begin(),
                                        Seal->Bytes.size());
  if (sealOf(Rest) != Seal->Bytes)
    return createStringError("the SPIR-V is damaged: its checksum is wrong");
  Instructions.erase(Seal);
  if (Error E = checkSubset(Binary, Instructions))
    return E;
  return Rest;
}
