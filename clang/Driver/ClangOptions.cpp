//===- ClangOptions.cpp - The Clang options that Heddle interprets --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/ClangOptions.h"
#include "Support/Resources.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"

using namespace clang::options;
using namespace llvm;
using namespace llvm::opt;
using namespace heddle;

static Expected<InputArgList> parse(ArrayRef<const char *> Args) {
  unsigned MissingIndex, MissingCount;
  InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Args, MissingIndex, MissingCount, Visibility(ClangOption));
  if (MissingCount)
    return createStringError(Twine("argument to '") + Args[MissingIndex] +
                             "' is missing");
  return Parsed;
}

Error heddle::forEachClangOption(
    ArrayRef<const char *> Args,
    function_ref<Error(const Arg &, ArrayRef<const char *>)> Visit) {
  Expected<InputArgList> Parsed = parse(Args);
  if (!Parsed)
    return Parsed.takeError();
  SmallVector<const Arg *> List(Parsed->begin(), Parsed->end());
  for (auto [Position, A] : enumerate(List)) {
    unsigned End =
        A == List.back() ? Args.size() : List[Position + 1]->getIndex();
    if (Error E = Visit(*A, Args.slice(A->getIndex(), End - A->getIndex())))
      return E;
  }
  return Error::success();
}

static void setFastMath(CudaOptions &Cuda, bool Enable) {
  Cuda.FastMath = Cuda.ApproximateDivision = Cuda.ApproximateSqrt = Enable;
}

/// Applies an option that means something to both sides to the device's.
static bool applyToDevice(const Arg &A, CudaOptions &Cuda) {
  switch (A.getOption().getID()) {
  case OPT_O0:
    Cuda.Device.OptLevel = 0;
    return true;
  case OPT_O:
  case OPT_O4:
  case OPT_Ofast:
    Cuda.Device.OptLevel = 3;
    return true;
  case OPT_ffast_math:
  case OPT_fno_fast_math:
    setFastMath(Cuda, A.getOption().matches(OPT_ffast_math));
    return true;
  case OPT_ffp_contract:
    Cuda.NoFusedMultiplyAdd = A.containsValue("off");
    return true;
  case OPT_gline_tables_only:
  case OPT_gline_directives_only:
    Cuda.Device.LineInfo = true;
    return true;
  default:
    return false;
  }
}

/// Handles the value of -Xarch_device.
static Error applyDeviceArgument(const char *Text, CudaOptions &Cuda) {
  Expected<InputArgList> Parsed = parse(Text);
  if (!Parsed)
    return Parsed.takeError();
  for (const Arg *A : *Parsed) {
    if (A->getOption().matches(OPT_D) || A->getOption().matches(OPT_U))
      Cuda.DeviceMacros.push_back(Text);
    else if (A->getOption().matches(OPT_g_Group))
      Cuda.Device.LineInfo = !A->getOption().matches(OPT_g0);
    else if (!applyToDevice(*A, Cuda))
      break;
    return Error::success();
  }
  return createStringError(
      Twine("unsupported option '-Xarch_device ") + Text +
      "': device code takes -D, -U, -O, -g, -ffast-math and -ffp-contract");
}

/// Returns whether \p A is Heddle's alone, so that Clang must not see it.
static Expected<bool> take(const Arg &A, DriverOptions &Options) {
  CudaOptions &Cuda = Options.Cuda;
  unsigned ID = A.getOption().getID();
  switch (ID) {
  case OPT_offload_arch_EQ:
    for (StringRef List : A.getValues())
      for (StringRef Name : split(List, ','))
        if (Error E = A.getAlias() ? Options.Targets.add(Name)
                                   : Options.Targets.addImage(Name))
          return E;
    return true;
  case OPT_no_offload_arch_EQ:
    for (StringRef List : A.getValues())
      for (StringRef Name : split(List, ','))
        Options.Targets.remove(Name);
    return true;
  case OPT_offload_host_only:
  case OPT_offload_device_only:
  case OPT_offload_host_device:
    Cuda.HostOnly = ID == OPT_offload_host_only;
    Cuda.DeviceOnly = ID == OPT_offload_device_only;
    return true;
  case OPT_fgpu_rdc:
  case OPT_fno_gpu_rdc:
    Cuda.Relocatable = ID == OPT_fgpu_rdc;
    return true;
  case OPT_fgpu_approx_transcendentals:
  case OPT_fno_gpu_approx_transcendentals:
    Cuda.FastMath = ID == OPT_fgpu_approx_transcendentals;
    return true;
  case OPT_fgpu_flush_denormals_to_zero:
  case OPT_fno_gpu_flush_denormals_to_zero:
    Cuda.FlushDenormals = ID == OPT_fgpu_flush_denormals_to_zero;
    return true;
  case OPT_cuda_noopt_device_debug:
  case OPT_no_cuda_noopt_device_debug:
    Cuda.Device.ForDebugger = ID == OPT_cuda_noopt_device_debug;
    return true;
  case OPT_fsanitize_EQ:
  case OPT_fno_sanitize_EQ:
    if (A.containsValue("address") || A.containsValue("all"))
      Cuda.Device.ChecksMemory = ID == OPT_fsanitize_EQ;
    return false;
  case OPT_fgpu_sanitize:
  case OPT_fno_gpu_sanitize:
    return true;
  case OPT_Xarch_device:
    if (Error E = applyDeviceArgument(A.getValue(), Cuda))
      return E;
    return true;
  case OPT_Xarch_host:
    if (!is_contained({"-D", "-U"}, StringRef(A.getValue()).take_front(2)))
      return false;
    Cuda.HostMacros.push_back(A.getValue());
    return true;
  case OPT_Xcuda_ptxas:
    Cuda.PrintResources |= A.containsValue("-v");
    return true;
  case OPT_save_temps_EQ:
    Options.TempsFolder.emplace();
    return false;
  // These concern NVIDIA's tools, or Clang's way of calling them.
  case OPT_cuda_path_EQ:
  case OPT_ptxas_path_EQ:
  case OPT_Xcuda_fatbinary:
  case OPT_cuda_include_ptx_EQ:
  case OPT_no_cuda_include_ptx_EQ:
  case OPT_offload_new_driver:
  case OPT_no_offload_new_driver:
  case OPT_offload_link:
    return true;
  default:
    if (!Options.IsNvcc)
      applyToDevice(A, Cuda);
    return false;
  }
}

/// Whether Heddle's headers are left out, as by -nocudainc.
static bool omitsHeaders(const ArgList &Args) {
  return !Args.hasFlag(OPT_offload_inc, OPT_no_offload_inc, true);
}

static std::vector<std::string> leadingArguments(const DriverOptions &Options) {
  return {Options.IsCXX ? "--driver-mode=g++" : "--driver-mode=gcc",
          "--start-no-unused-arguments", "--cuda-host-only",
          "--no-offload-new-driver", "--no-cuda-version-check", "-fuse-ld=lld",
          // Not a CUDA installation, which ends the search for NVIDIA's.
          "--cuda-path=" + toolkitPath("lib/heddle"), "-fuse-cuid=none",
          "--end-no-unused-arguments"};
}

static std::vector<std::string> trailingArguments(const ArgList &Args) {
  std::vector<std::string> Result = {"--start-no-unused-arguments",
                                     "-nocudainc", "-nocudalib"};
  if (!omitsHeaders(Args))
    append_range(
        Result, std::array<std::string, 2>{"-isystem", toolkitPath("include")});
  Result.push_back("--end-no-unused-arguments");
  return Result;
}

/// To Clang, -G is an option for MIPS that takes the next word.
static SmallVector<const char *>
respellDeviceDebug(ArrayRef<const char *> Args) {
  SmallVector<const char *> Result(Args);
  InputArgList List(Args.begin(), Args.end());
  for (unsigned Index = 0; Index < Args.size();)
    if (StringRef(Args[Index]) == "-G")
      Result[Index++] = "--cuda-noopt-device-debug";
    else if (!Args[Index] || !*Args[Index])
      ++Index;
    else
      clang::getDriverOptTable().ParseOneArg(List, Index,
                                             Visibility(ClangOption));
  return Result;
}

Expected<std::vector<std::string>>
heddle::translateClangOptions(ArrayRef<const char *> UserArgs,
                              DriverOptions &Options) {
  SmallVector<const char *> Args = respellDeviceDebug(UserArgs);
  std::vector<std::string> Result = leadingArguments(Options);
  auto Sort = [&](const Arg &A, ArrayRef<const char *> Words) -> Error {
    Expected<bool> Taken = take(A, Options);
    if (Taken && !*Taken)
      append_range(Result, Words);
    return Taken.takeError();
  };
  if (Error E = forEachClangOption(Args, Sort))
    return E;
  InputArgList Parsed = cantFail(parse(Args));
  append_range(Result, trailingArguments(Parsed));

  CompileOptions &Device = Options.Cuda.Device;
  Device.ChecksMemory &=
      Parsed.hasFlag(OPT_fgpu_sanitize, OPT_fno_gpu_sanitize, true);
  Device.LineInfo |= Device.ForDebugger;
  if (Device.ForDebugger && !Options.IsNvcc)
    Device.OptLevel = 0;
  Options.ForceInclude = !omitsHeaders(Parsed);
  if (Parsed.hasArg(OPT_nostdlib, OPT_r, OPT_static, OPT_static_pie) ||
      !Parsed.hasFlag(OPT_offloadlib, OPT_no_offloadlib, true))
    Options.LinkRuntime = false;
  // A later link has more of the program.
  if (Parsed.hasArg(OPT_r))
    Options.LinkDeviceCode = false;
  if (Error E = Options.Targets.resolve(Options.Cuda.Device))
    return E;
  return Result;
}
