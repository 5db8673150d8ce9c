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
#include "Commands.h"
#include "Input.h"
#include "llvm/Demangle/Demangle.h"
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
                      {"demangled", text(demangle(K.Name))},
                      {"parameters", std::move(Parameters)},
                      {"parameter_bytes", K.ParameterBytes},
                      {"shared_bytes", K.StaticSharedBytes},
                      {"max_threads", K.MaxThreads}};
}

static json::Object describe(const fatbin::Symbol &S) {
  return json::Object{{"name", text(S.Name)},
                      {"demangled", text(demangle(S.Name))},
                      {"offset", S.Offset},
                      {"size", S.Size},
                      {"constant", S.IsConstant}};
}

static json::Object describe(const KernelResources &K) {
  StringRef Name = K.Name;
  bool IsTwin = Name.consume_back(abi::SmallBlockSuffix);
  return json::Object{{"name", text(Name)},
                      {"demangled", text(demangle(Name))},
                      {"small_blocks_only", IsTwin},
                      {"vector_registers", K.VectorRegisters},
                      {"scalar_registers", K.ScalarRegisters},
                      {"shared_bytes", K.SharedBytes},
                      {"scratch_bytes", K.ScratchBytes},
                      {"spills", K.Spills}};
}

template <typename Range> static json::Array describeAll(const Range &Items) {
  json::Array All;
  for (const auto &Item : Items)
    All.push_back(describe(Item));
  return All;
}

static Expected<json::Object> describeImage(const fatbin::Reader &R,
                                            const fatbin::ImageEntry &Image) {
  Expected<std::string> Bytes = tool::toExpected(R.readImage(Image));
  if (!Bytes)
    return Bytes.takeError();
  constexpr const char *KindNames[] = {"portable", "native", "relocatable"};
  json::Object Facts{{"kind", KindNames[uint32_t(Image.Kind)]},
                     {"version", Image.Version},
                     {"bytes", Image.Size},
                     {"stored_bytes", Image.StoredSize}};
  if (Image.Kind != fatbin::ImageKind::Native)
    return Facts;

  Facts["arch"] = text(Image.Arch);
  // A later Heddle may know more targets.
  if (std::optional<Arch> Target =
          expectedToOptional(Arch::parse(Image.Arch))) {
    auto Resources = readKernelResources(*Bytes, *Target);
    if (!Resources)
      return Resources.takeError();
    Facts["kernels"] = describeAll(*Resources);
  }
  return Facts;
}

static Expected<json::Object> describeModule(const tool::Input::Module &M) {
  const fatbin::Reader &R = M.Reader;
  if (auto Data = tool::toExpected(R.readData()); !Data)
    return Data.takeError();
  json::Array Images;
  for (const fatbin::ImageEntry &Image : R.images()) {
    Expected<json::Object> Facts = describeImage(R, Image);
    if (!Facts)
      return Facts.takeError();
    Images.push_back(std::move(*Facts));
  }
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

static void printImage(const Facts &Image) {
  StringRef Kind = Image.string("kind");
  outs() << formatv("  image {0}: {1} bytes, {2} compressed",
                    Kind == "native" ? Image.string("arch") : Kind,
                    Image.number("bytes"), Image.number("stored_bytes"));
  if (Kind != "native")
    outs() << ", operation set " << Image.number("version");
  outs() << '\n';
  for (const Facts &K : Image.list("kernels"))
    outs() << formatv("    {0}{1}: {2} VGPRs, {3} SGPRs, {4} bytes shared, {5} "
                      "bytes scratch, {6} spills\n",
                      K.string("demangled"),
                      K.flag("small_blocks_only") ? " [small blocks]" : "",
                      K.number("vector_registers"),
                      K.number("scalar_registers"), K.number("shared_bytes"),
                      K.number("scratch_bytes"), K.number("spills"));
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

Error tool::inspect(StringRef Path, bool AsJSON) {
  Expected<Input> In = Input::open(Path);
  if (!In)
    return createFileError(Path, In.takeError());
  json::Array Modules;
  for (const Input::Module &M : In->modules()) {
    Expected<json::Object> Module = describeModule(M);
    if (!Module)
      return createFileError(Path, Module.takeError());
    Modules.push_back(std::move(*Module));
  }

  if (AsJSON)
    outs() << formatv(
        "{0:2}\n", json::Value(json::Object{{"modules", std::move(Modules)}}));
  else
    for (auto [Index, M] : enumerate(Modules))
      printModule(Index, M);
  return Error::success();
}
