//===- Executables.cpp - Loads code objects and finds their symbols -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HSA/Runtime.h"
#include "Machine/CodeObject.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"

using namespace llvm;
using namespace heddle::sim;

/// HIP loads one code object into each executable.
using Executable = RegionRef;

hsa_status_t
hsa_code_object_reader_create_from_memory(const void *Bytes, size_t Size,
                                          hsa_code_object_reader_t *Out) {
  return answer(Out, new std::string(static_cast<const char *>(Bytes), Size));
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t Reader) {
  delete &fromHandle<std::string>(Reader);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_create_alt(hsa_profile_t,
                                       hsa_default_float_rounding_mode_t,
                                       const char *, hsa_executable_t *Out) {
  return answer(Out, new Executable);
}

hsa_status_t hsa_executable_destroy(hsa_executable_t Handle) {
  Executable &Image = fromHandle<Executable>(Handle);
  if (Image)
    freeRegion(Image->Base);
  delete &Image;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_load_agent_code_object(
    hsa_executable_t Handle, hsa_agent_t Agent, hsa_code_object_reader_t Reader,
    const char *, hsa_loaded_code_object_t *Out) {
  Executable &Image = fromHandle<Executable>(Handle);
  if (Image || Out)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  Image = CodeObject::load(*gpuOf(Agent), fromHandle<std::string>(Reader));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_freeze(hsa_executable_t Handle, const char *) {
  return fromHandle<Executable>(Handle) ? HSA_STATUS_SUCCESS
                                        : HSA_STATUS_ERROR_INVALID_EXECUTABLE;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t Handle,
                                               const char *Name,
                                               const hsa_agent_t *,
                                               hsa_executable_symbol_t *Out) {
  const StringMap<Symbol> &Symbols =
      fromHandle<Executable>(Handle)->Code->symbols();
  auto Found = Symbols.find(Name);
  return Found == Symbols.end() ? HSA_STATUS_ERROR_INVALID_SYMBOL_NAME
                                : answer(Out, &Found->second);
}

hsa_status_t hsa_executable_iterate_symbols(
    hsa_executable_t Handle,
    hsa_status_t (*Visit)(hsa_executable_t, hsa_executable_symbol_t, void *),
    void *Data) {
  return visitAll(
      fromHandle<Executable>(Handle)->Code->symbols(), [&](auto &Entry) {
        return Visit(Handle, toHandle<hsa_executable_symbol_t>(&Entry.second),
                     Data);
      });
}

hsa_status_t
hsa_executable_symbol_get_info(hsa_executable_symbol_t Handle,
                               hsa_executable_symbol_info_t Attribute,
                               void *Out) {
  const Symbol &Sym = fromHandle<const Symbol>(Handle);
  switch (Attribute) {
  case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
    return answer(Out, Sym.isKernel() ? HSA_SYMBOL_KIND_KERNEL
                                      : HSA_SYMBOL_KIND_VARIABLE);
  case HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH:
    return answer<uint32_t>(Out, Sym.Name.size());
  case HSA_EXECUTABLE_SYMBOL_INFO_NAME:
    Sym.Name.copy(static_cast<char *>(Out), Sym.Name.size());
    return HSA_STATUS_SUCCESS;
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS:
    return answer<uint64_t>(Out, Sym.Address);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE:
    return answer<uint32_t>(Out, Sym.Size);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST: {
    RegionRef Image = findRegion(Sym.Address);
    return answer(Out, !Sym.isKernel() && Image &&
                           Sym.Address - Image->Base < Image->ReadOnlyPrefix);
  }
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
    return answer<bool>(
        Out, Sym.isKernel() &&
                 (reinterpret_cast<amdhsa::kernel_descriptor_t *>(Sym.Address)
                      ->kernel_code_properties &
                  amdhsa::KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK));
  default:
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_system_get_major_extension_table(uint16_t Extension, uint16_t,
                                                  size_t Size, void *Out) {
  if (Extension != HSA_EXTENSION_AMD_LOADER)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  std::memset(Out, 0, Size);
  static_cast<hsa_ven_amd_loader_1_00_pfn_t *>(Out)
      ->hsa_ven_amd_loader_query_host_address = [](const void *Address,
                                                   const void **HostAddress) {
    // The host can read a loaded code object in place.
    return answer(HostAddress, Address);
  };
  return HSA_STATUS_SUCCESS;
}
