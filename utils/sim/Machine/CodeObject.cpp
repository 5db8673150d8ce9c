//===- CodeObject.cpp - Loaded AMDGPU executables -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Machine/CodeObject.h"
#include "Machine/Stop.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace heddle::sim;

using File = object::ELF64LEFile;

template <typename T> static T check(Expected<T> Value) {
  if (!Value)
    stop("malformed code object: " + toString(Value.takeError()));
  return std::move(*Value);
}

static void checkHeader(const File::Elf_Ehdr &Header, const Target &GPU) {
  if (!Header.checkMagic() || Header.e_machine != EM_AMDGPU ||
      Header.e_type != ET_DYN ||
      Header.e_ident[EI_OSABI] != ELFOSABI_AMDGPU_HSA)
    stop("the code object is not a linked AMDHSA executable");

  unsigned ABI = Header.e_ident[EI_ABIVERSION];
  if (ABI != ELFABIVERSION_AMDGPU_HSA_V4 && ABI != ELFABIVERSION_AMDGPU_HSA_V5)
    stop("the code object has version " + Twine(ABI + 2) +
         ", but only 4 and 5 load on every ROCm from 6.0");

  unsigned Flags = Header.e_flags;
  auto Refuse = [&](StringRef Wanted) {
    stop("the code object is for " + Wanted + ", but the GPU is " +
         GPU.fullName());
  };
  if ((Flags & EF_AMDGPU_MACH) != GPU.ELFMachine)
    Refuse(processorName(Flags & EF_AMDGPU_MACH));
  if ((Flags & EF_AMDGPU_FEATURE_XNACK_V4) ==
      (GPU.Xnack ? EF_AMDGPU_FEATURE_XNACK_OFF_V4
                 : EF_AMDGPU_FEATURE_XNACK_ON_V4))
    Refuse(GPU.Xnack ? "xnack-" : "xnack+");
  if ((Flags & EF_AMDGPU_FEATURE_SRAMECC_V4) ==
      (GPU.SramEcc ? EF_AMDGPU_FEATURE_SRAMECC_OFF_V4
                   : EF_AMDGPU_FEATURE_SRAMECC_ON_V4))
    Refuse(GPU.SramEcc ? "sramecc-" : "sramecc+");
}

static void relocate(const File &ELF, const File::Elf_Shdr &Section,
                     Region &Memory) {
  const File::Elf_Shdr *Table = check(ELF.getSection(Section.sh_link));
  for (const File::Elf_Rela &Entry : check(ELF.relas(Section))) {
    unsigned Type = Entry.getType(/*isMips64EL=*/false);
    if (Type != R_AMDGPU_RELATIVE64 && Type != R_AMDGPU_ABS64)
      stop("unsupported relocation " + ELF.getRelocationTypeName(Type));
    uint64_t Value = Memory.Base + Entry.r_addend;
    if (const File::Elf_Sym *Sym = check(ELF.getRelocationSymbol(Entry, Table)))
      Value += Sym->st_value;
    if (Entry.r_offset > Memory.Size - sizeof(Value))
      stop("malformed code object: a relocation lies outside it");
    std::memcpy(Memory.Bytes + Entry.r_offset, &Value, sizeof(Value));
  }
}

RegionRef CodeObject::load(const Target &GPU, StringRef Image) {
  File ELF = check(File::create(Image));
  checkHeader(ELF.getHeader(), GPU);

  auto Segments = make_filter_range(
      check(ELF.program_headers()),
      [](const File::Elf_Phdr &Segment) { return Segment.p_type == PT_LOAD; });
  uint64_t Size = 0;
  for (const File::Elf_Phdr &Segment : Segments)
    Size = std::max(Size, SaturatingAdd<uint64_t>(
                              Segment.p_vaddr,
                              std::max(Segment.p_memsz, Segment.p_filesz)));
  RegionRef Memory =
      allocateRegion(Size, &GPU, /*FineGrained=*/false, HostAccess::Direct);
  if (!Memory)
    stop("the code object does not fit in the GPU's memory");
  Memory->Code = std::make_shared<CodeObject>();
  CodeObject &Code = *Memory->Code;
  Memory->ReadOnlyPrefix = Size;

  for (const File::Elf_Phdr &Segment : Segments) {
    copy(check(ELF.getSegmentContents(Segment)),
         Memory->Bytes + Segment.p_vaddr);
    if (Segment.p_flags & PF_W)
      Memory->ReadOnlyPrefix =
          std::min<uint64_t>(Memory->ReadOnlyPrefix, Segment.p_vaddr);
    if (Segment.p_flags & PF_X) {
      Code.TextBegin = Memory->Base + Segment.p_vaddr;
      Code.TextSize = Segment.p_filesz;
    }
  }

  for (const File::Elf_Shdr &Section : check(ELF.sections())) {
    if (Section.sh_type == SHT_RELA && (Section.sh_flags & SHF_ALLOC))
      relocate(ELF, Section, *Memory);
    if (Section.sh_type != SHT_DYNSYM && Section.sh_type != SHT_SYMTAB)
      continue;
    StringRef Strings = check(ELF.getStringTableForSymtab(Section));
    for (const File::Elf_Sym &Sym : drop_begin(check(ELF.symbols(&Section)))) {
      StringRef Name = check(Sym.getName(Strings));
      if (Sym.isUndefined() && Sym.getBinding() == STB_GLOBAL)
        stop("the code object uses '" + Name + "', which it does not define");
      Symbol New{Name.str(), Memory->Base + Sym.st_value, Sym.st_size};
      if (Name.consume_back(".kd") || Sym.getType() == STT_FUNC)
        Code.Names[New.Address] = Name;
      if (Sym.getType() == STT_OBJECT && Sym.isExternal())
        Code.Symbols.try_emplace(New.Name, New);
    }
  }
  return Memory;
}

StringRef CodeObject::nameAt(uint64_t Address) const {
  auto Found = Names.find(Address);
  return Found == Names.end() ? StringRef() : Found->second;
}

std::string CodeObject::locate(uint64_t Address) const {
  auto Next = Names.upper_bound(Address);
  if (Next == Names.begin())
    return hex(Address);
  const auto &[Start, Name] = *std::prev(Next);
  return Name + "+" + hex(Address - Start);
}

ArrayRef<uint8_t> CodeObject::textFrom(uint64_t Address) const {
  return ArrayRef(reinterpret_cast<const uint8_t *>(TextBegin), TextSize)
      .drop_front(Address - TextBegin);
}

MutableArrayRef<InstructionPtr> CodeObject::instructions(unsigned WaveSize) {
  std::vector<InstructionPtr> &Slots = Decoded[WaveSize == 64];
  Slots.resize(TextSize / 4);
  return Slots;
}
