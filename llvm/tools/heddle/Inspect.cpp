//===- Inspect.cpp - The inspect command ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The report is built as JSON, and the text is drawn from that, so the two
// agree.
//
//===----------------------------------------------------------------------===//

#include "ABI/Launch.h"
#include "ABI/Version.h"
#include "Backend/Log.h"
#include "Commands.h"
#include "Input.h"
#include "Occupancy.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace heddle;
using namespace llvm;

/// Names are bytes in a fat binary, but must be UTF-8 in JSON.
static std::string text(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

static json::Object describe(const fatbin::Kernel &K) {
  json::Array Parameters;
  for (const fatbin::Parameter &P : K.Parameters)
    Parameters.push_back(json::Object{{"offset", P.Offset}, {"size", P.Size}});
  return json::Object{{"name", text(K.Name)},
                      {"demangled", text(backend::demangle(K.Name))},
                      {"parameters", std::move(Parameters)},
                      {"parameter_bytes", K.ParameterBytes},
                      {"shared_bytes", K.StaticSharedBytes},
                      {"max_threads", K.MaxThreads}};
}

static json::Object describe(const fatbin::Symbol &S) {
  return json::Object{{"name", text(S.Name)},
                      {"demangled", text(backend::demangle(S.Name))},
                      {"offset", S.Offset},
                      {"size", S.Size},
                      {"constant", S.IsConstant}};
}

template <typename Range> static json::Array describeAll(const Range &Items) {
  json::Array All;
  for (const auto &Item : Items)
    All.push_back(describe(Item));
  return All;
}

namespace {
class ImageDescriber {
public:
  ImageDescriber(const fatbin::Reader &R, unsigned Threads)
      : R(R), Threads(Threads) {
    for (const fatbin::Kernel &K : R.kernels())
      Bounds[K.Name] = K.MaxThreads;
  }

  /// The module's images, and those that the JIT would make for \p Wanted.
  Expected<json::Array> run(SmallVector<Arch> Wanted) {
    std::string SPIRV;
    for (const fatbin::ImageEntry &Image : R.images()) {
      Expected<std::string> Bytes = tool::toExpected(R.readImage(Image));
      if (!Bytes)
        return Bytes.takeError();
      if (Error E = add(Image, *Bytes))
        return E;
      erase_if(Wanted, [&](const Arch &A) { return A.name() == Image.Arch; });
      if (Image.Kind == fatbin::ImageKind::Portable)
        SPIRV = std::move(*Bytes);
    }
    if (SPIRV.empty() && !Wanted.empty())
      return createStringError(R.name() + " has no portable image to compile");
    for (const Arch &Target : Wanted) {
      Expected<std::string> Bytes = lower(SPIRV, Target);
      if (!Bytes)
        return Bytes.takeError();
      if (Error E = add({fatbin::ImageKind::Native, Target.name(),
                         NativeABIVersion, Bytes->size()},
                        *Bytes))
        return E;
    }
    return std::move(Images);
  }

private:
  Error add(const fatbin::ImageEntry &Image, StringRef Bytes) {
    constexpr const char *KindNames[] = {"portable", "native", "relocatable"};
    json::Object Facts{{"kind", KindNames[uint32_t(Image.Kind)]},
                       {"version", Image.Version},
                       {"bytes", Image.Size},
                       {"stored_bytes", Image.StoredSize}};
    if (Image.Kind == fatbin::ImageKind::Native)
      Facts["arch"] = text(Image.Arch);
    // A later Heddle may know more targets.
    if (std::optional<Arch> Target =
            expectedToOptional(Arch::parse(Image.Arch))) {
      auto Resources = readKernelResources(Bytes, *Target);
      if (!Resources)
        return Resources.takeError();
      json::Array Kernels;
      for (const KernelResources &K : *Resources)
        Kernels.push_back(describeKernel(K, *Target));
      Facts["kernels"] = std::move(Kernels);
    }
    Images.push_back(std::move(Facts));
    return Error::success();
  }

  json::Object describeKernel(const KernelResources &K, const Arch &Target) {
    constexpr unsigned UsualThreads = 256;
    StringRef Name = K.Name;
    bool IsTwin = Name.consume_back(abi::SmallBlockSuffix);
    unsigned Bound = IsTwin ? abi::SmallBlockThreads : Bounds.lookup(Name);
    unsigned Block = Threads ? Threads : Bound ? Bound : UsualThreads;
    Block = Bound ? std::min(Block, Bound) : Block;
    tool::Occupancy Held = tool::computeOccupancy(Target, K, Block);
    return json::Object{{"name", text(Name)},
                        {"demangled", text(backend::demangle(Name.str()))},
                        {"small_blocks_only", IsTwin},
                        {"vector_registers", K.VectorRegisters},
                        {"scalar_registers", K.ScalarRegisters},
                        {"shared_bytes", K.SharedBytes},
                        {"scratch_bytes", K.ScratchBytes},
                        {"spills", K.Spills},
                        {"occupancy", double(Held.Waves) / Held.MaxWaves},
                        {"occupancy_limit", Held.Limit},
                        {"block_size", Block},
                        {"waves", Held.Waves},
                        {"max_waves", Held.MaxWaves}};
  }

  const fatbin::Reader &R;
  const unsigned Threads;
  /// From __launch_bounds__, by kernel.
  StringMap<unsigned> Bounds;
  json::Array Images;
};
} // namespace

static Expected<json::Object> describeModule(const tool::Input::Module &M,
                                             ArrayRef<Arch> Wanted,
                                             unsigned Threads) {
  const fatbin::Reader &R = M.Reader;
  if (auto Data = tool::toExpected(R.readData()); !Data)
    return Data.takeError();
  json::Array Images;
  if (Error E =
          ImageDescriber(R, Threads).run(to_vector(Wanted)).moveInto(Images))
    return E;
  json::Object Facts{{"name", text(R.name())},
                     {"producer", R.producer()},
                     {"cuda_arch", R.cudaArch()},
                     {"bytes", R.size()},
                     {"data_bytes", R.dataSize()},
                     {"kernels", describeAll(R.kernels())},
                     {"symbols", describeAll(R.symbols())},
                     {"images", std::move(Images)}};
  if (!M.Member.empty())
    Facts["member"] = text(M.Member);
  return Facts;
}

namespace {

/// Reads the report back, without the checks that foreign JSON would need.
struct Facts {
  Facts(const json::Value &V) : O(*V.getAsObject()) {}
  StringRef string(StringRef Key) const {
    return O.getString(Key).value_or("");
  }
  int64_t number(StringRef Key) const { return *O.getInteger(Key); }
  bool flag(StringRef Key) const { return *O.getBoolean(Key); }
  std::vector<Facts> list(StringRef Key) const {
    const json::Array *Items = O.getArray(Key);
    return Items ? std::vector<Facts>(Items->begin(), Items->end())
                 : std::vector<Facts>();
  }

  const json::Object &O;
};

} // namespace

static void printResources(const Facts &K) {
  outs() << formatv("    {0}{1}: {2} VGPRs, {3} SGPRs, {4} bytes shared, {5} "
                    "bytes scratch, {6} spills\n",
                    K.string("demangled"),
                    K.flag("small_blocks_only") ? " [small blocks]" : "",
                    K.number("vector_registers"), K.number("scalar_registers"),
                    K.number("shared_bytes"), K.number("scratch_bytes"),
                    K.number("spills"));
  outs() << formatv("      occupancy {0}% ({1} of {2} waves) in blocks of {3}",
                    100 * K.number("waves") / K.number("max_waves"),
                    K.number("waves"), K.number("max_waves"),
                    K.number("block_size"));
  if (StringRef Limit = K.string("occupancy_limit"); !Limit.empty())
    outs() << ", limited by " << Limit;
  outs() << '\n';
}

static void printImage(const Facts &Image) {
  StringRef Kind = Image.string("kind");
  outs() << formatv("  image {0}: {1} bytes, ",
                    Kind == "native" ? Image.string("arch") : Kind,
                    Image.number("bytes"));
  if (int64_t Stored = Image.number("stored_bytes"))
    outs() << Stored << " compressed";
  else
    outs() << "from the JIT";
  if (Kind != "native")
    outs() << ", operation set " << Image.number("version");
  outs() << '\n';
  for_each(Image.list("kernels"), printResources);
}

static void printModule(size_t Index, const Facts &M) {
  outs() << "module " << Index << ": " << M.string("name");
  if (!M.string("member").empty())
    outs() << " in " << M.string("member");
  outs() << formatv(" (Heddle {0}, __CUDA_ARCH__ {1}, {2} bytes)\n",
                    M.string("producer"), M.number("cuda_arch"),
                    M.number("bytes"));
  for (const Facts &K : M.list("kernels")) {
    outs() << formatv("  kernel {0}: {1} bytes of parameters, {2} bytes shared",
                      K.string("demangled"), K.number("parameter_bytes"),
                      K.number("shared_bytes"));
    if (K.number("max_threads"))
      outs() << ", at most " << K.number("max_threads") << " threads";
    outs() << '\n';
  }
  for (const Facts &S : M.list("symbols"))
    outs() << formatv("  {0} {1}: {2} bytes\n",
                      S.flag("constant") ? "constant" : "variable",
                      S.string("demangled"), S.number("size"));
  for (const Facts &Image : M.list("images"))
    printImage(Image);
}

Error tool::inspect(const InspectRequest &Request) {
  if (Request.Threads > abi::MaxThreadsPerBlock)
    return createStringError("a block has at most " +
                             Twine(abi::MaxThreadsPerBlock) + " threads");
  SmallVector<Arch> Wanted;
  for (StringRef Name : Request.ArchNames)
    if (Error E = Arch::parse(Name).moveInto(Wanted.emplace_back()))
      return E;
  StringRef Path = Request.Input;
  Expected<Input> In = Input::open(Path);
  if (!In)
    return createFileError(Path, In.takeError());
  json::Array Modules;
  for (const Input::Module &M : In->modules()) {
    Expected<json::Object> Module = describeModule(M, Wanted, Request.Threads);
    if (!Module)
      return createFileError(Path, Module.takeError());
    Modules.push_back(std::move(*Module));
  }

  if (Request.AsJSON)
    outs() << formatv(
        "{0:2}\n", json::Value(json::Object{{"modules", std::move(Modules)}}));
  else
    for (auto [Index, M] : enumerate(Modules))
      printModule(Index, M);
  return Error::success();
}
