//===- Forge.h - Containers that the writer would not make ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TEST_UNIT_FATBINARY_FORGE_H
#define HEDDLE_TEST_UNIT_FATBINARY_FORGE_H

#include "FatBinary/Container.h"
#include "FatBinary/Format.h"

#include <cstring>

namespace heddle::fatbin {

/// Calls \p Change on the T at \p Offset.
template <typename T, typename Function>
void edit(std::string &Bytes, size_t Offset, Function Change) {
  T Value;
  memcpy(&Value, &Bytes[Offset], sizeof(T));
  Change(Value);
  memcpy(&Bytes[Offset], &Value, sizeof(T));
}

inline size_t sectionHeaderOffset(size_t Index) {
  return sizeof(format::FileHeader) + Index * sizeof(format::SectionHeader);
}

/// Makes all checksums right, so that a change reaches the checks behind them.
inline void reseal(std::string &Bytes) {
  if (Bytes.size() < sizeof(format::FileHeader))
    return;
  std::string_view All = Bytes;
  edit<format::FileHeader>(Bytes, 0, [&](format::FileHeader &H) {
    size_t End = sectionHeaderOffset(H.SectionCount);
    for (size_t I = 0; End <= All.size() && I != H.SectionCount; ++I)
      edit<format::SectionHeader>(
          Bytes, sectionHeaderOffset(I), [&](format::SectionHeader &S) {
            if (S.Offset <= All.size())
              S.StoredDigest = digest(All.substr(S.Offset, S.StoredSize));
          });
    H.DirectoryChecksum = checksum(All.substr(sizeof(H), End - sizeof(H)));
    H.HeaderChecksum = format::headerChecksum(H);
  });
}

/// A container with \p Sections as they are, the table first.
inline std::string forge(const std::vector<std::string> &Sections) {
  std::string Bytes(sectionHeaderOffset(Sections.size()), 0);
  for (size_t I = 0; I != Sections.size(); ++I) {
    edit<format::SectionHeader>(
        Bytes, sectionHeaderOffset(I), [&](format::SectionHeader &S) {
          S = {Bytes.size(), Sections[I].size(), Sections[I].size()};
        });
    Bytes += Sections[I];
  }
  Bytes.append(-Bytes.size() % Alignment, 0);
  edit<format::FileHeader>(Bytes, 0, [&](format::FileHeader &H) {
    H = {format::Magic,  1, 800, Bytes.size(), uint32_t(Sections.size()), 0,
         {'9', '.', '1'}};
  });
  reseal(Bytes);
  return Bytes;
}

/// Has a little of everything.
inline Module sampleModule() {
  return {.Name = "sample.cu",
          .CudaArch = 860,
          .Kernels = {{"_Z1fPfi", {{0, 8}, {8, 4}}, 12, 1024, 256}, {"g"}},
          .Symbols = {{"table", 16, 400, true}, {"count", 0, 4, false}},
          .Data = {1000, 16, std::string(100, 'd'), {8, 92}},
          .Images = {{ImageKind::Portable, "", 1, std::string(3000, 'p')},
                     {ImageKind::Native, "gfx90a:xnack-", 1, "short"},
                     {ImageKind::Relocatable, "", 1, ""}}};
}

} // namespace heddle::fatbin

#endif // HEDDLE_TEST_UNIT_FATBINARY_FORGE_H
