//===- Cache.cpp - Remembers what comgr compiles --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// At start-up HIP compiles its copy and fill kernels from OpenCL C, which takes
// five times as long as all else. This library takes the name of AMD's compiler
// library, comgr, and depends on the real one, which so supplies every function
// but the one here. Results are kept beside the library, in a folder for each
// HIP version.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include <dlfcn.h>

#pragma GCC visibility push(default)
#include <amd_comgr/amd_comgr.h>
#pragma GCC visibility pop

using namespace llvm;

// An entry is a list of fields, each a size and then its bytes.
static void appendField(std::string &Entry, StringRef Field) {
  uint32_t Size = Field.size();
  Entry.append(reinterpret_cast<char *>(&Size), sizeof(Size)).append(Field);
}

/// Calls one of comgr's getters, which first tell the size of their answer.
template <typename Getter, typename... Arguments>
static std::string getBytes(Getter Get, Arguments... Subject) {
  size_t Size = 0;
  Get(Subject..., &Size, nullptr);
  std::string Bytes(Size, '\0');
  Get(Subject..., &Size, Bytes.data());
  return Bytes;
}

/// Lists the kind, name and contents of each member of \p Set.
static std::string serialize(amd_comgr_data_set_t Set) {
  std::string Entry;
  for (unsigned I = AMD_COMGR_DATA_KIND_SOURCE; I <= AMD_COMGR_DATA_KIND_LAST;
       ++I) {
    auto Kind = amd_comgr_data_kind_t(I);
    amd_comgr_data_t Data;
    for (size_t Index = 0;
         !amd_comgr_action_data_get_data(Set, Kind, Index, &Data); ++Index) {
      Entry += char(Kind);
      appendField(Entry, getBytes(amd_comgr_get_data_name, Data));
      appendField(Entry, getBytes(amd_comgr_get_data, Data));
      amd_comgr_release_data(Data);
    }
  }
  return Entry;
}

static void deserialize(StringRef Entry, amd_comgr_data_set_t Set) {
  DataExtractor Reader(Entry, sys::IsLittleEndianHost, sizeof(void *));
  uint64_t Offset = 0;
  auto TakeField = [&] {
    uint32_t Size = Reader.getU32(&Offset);
    return Reader.getBytes(&Offset, Size);
  };
  while (Reader.isValidOffset(Offset)) {
    amd_comgr_data_t Data;
    amd_comgr_create_data(amd_comgr_data_kind_t(Reader.getU8(&Offset)), &Data);
    amd_comgr_set_data_name(Data, TakeField().str().c_str());
    // comgr refuses to make empty data, such as the log of a clean build.
    StringRef Bytes = TakeField();
    if (!amd_comgr_set_data(Data, Bytes.size(), Bytes.data()))
      amd_comgr_data_set_add(Set, Data);
    amd_comgr_release_data(Data);
  }
}

static std::string entryPath(amd_comgr_action_kind_t Action,
                             amd_comgr_action_info_t Info,
                             amd_comgr_data_set_t Inputs) {
  amd_comgr_language_t Language;
  amd_comgr_action_info_get_language(Info, &Language);
  std::string Key = serialize(Inputs) + char(Action) + char(Language);
  appendField(Key, getBytes(amd_comgr_action_info_get_isa_name, Info));
  size_t NumOptions = 0;
  amd_comgr_action_info_get_option_list_count(Info, &NumOptions);
  for (size_t I = 0; I != NumOptions; ++I)
    appendField(Key,
                getBytes(amd_comgr_action_info_get_option_list_item, Info, I));

  Dl_info Self;
  dladdr(reinterpret_cast<void *>(&entryPath), &Self);
  return (sys::path::parent_path(Self.dli_fname) + "/cache/" +
          utohexstr(xxh3_64bits(Key)))
      .str();
}

amd_comgr_status_t amd_comgr_do_action(amd_comgr_action_kind_t Action,
                                       amd_comgr_action_info_t Info,
                                       amd_comgr_data_set_t Inputs,
                                       amd_comgr_data_set_t Results) {
  static auto *Real = reinterpret_cast<decltype(&amd_comgr_do_action)>(
      dlsym(dlopen("libamd_comgr.so", RTLD_LAZY | RTLD_NOLOAD), __func__));
  if (Action != AMD_COMGR_ACTION_COMPILE_SOURCE_WITH_DEVICE_LIBS_TO_BC &&
      Action != AMD_COMGR_ACTION_COMPILE_SOURCE_TO_BC &&
      Action != AMD_COMGR_ACTION_LINK_BC_TO_BC &&
      Action != AMD_COMGR_ACTION_CODEGEN_BC_TO_RELOCATABLE &&
      Action != AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_EXECUTABLE)
    return Real(Action, Info, Inputs, Results);

  std::string Path = entryPath(Action, Info, Inputs);
  if (auto Entry = MemoryBuffer::getFile(Path)) {
    deserialize((*Entry)->getBuffer(), Results);
    return AMD_COMGR_STATUS_SUCCESS;
  }
  amd_comgr_status_t Status = Real(Action, Info, Inputs, Results);
  // The entry appears whole or not at all; failing to write it costs only time.
  if (Status == AMD_COMGR_STATUS_SUCCESS)
    consumeError(writeToOutput(Path, [&](raw_ostream &Out) {
      Out << serialize(Results);
      return Error::success();
    }));
  return Status;
}
