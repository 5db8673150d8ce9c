//===- Invocations.cpp - Clang's options for each CUDA pass ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/Invocations.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;
using namespace heddle;

/// Puts \p Macros, in -D and -U form, before the user's, which may undo them.
static void predefine(CompilerInvocation &Invocation,
                      ArrayRef<std::string> Macros) {
  auto &All = Invocation.getPreprocessorOpts().Macros;
  for (StringRef Macro : reverse(Macros))
    All.emplace(All.begin(), Macro.drop_front(2), Macro.starts_with("-U"));
}

std::vector<std::string> heddle::predefinedMacros(const CudaOptions &Options) {
  std::vector<std::string> Macros = {
      "-D__HEDDLE__", "-D__CUDACC__",
      "-D__CUDACC_VER_MAJOR__=" + utostr(CudaMajorVersion),
      "-D__CUDACC_VER_MINOR__=" + utostr(CudaMinorVersion),
      "-D__CUDACC_VER_BUILD__=0",
      // Stock Clang includes cuda.h, and CCCL counts on that for the version.
      "-DCUDA_VERSION=" +
          utostr(1000 * CudaMajorVersion + 10 * CudaMinorVersion),
      "-D__CUDA_ARCH_LIST__=" + utostr(Options.Device.CudaArch)};
  if (Options.FastMath)
    Macros.push_back("-D__HEDDLE_FAST_MATH__");
  if (Options.Relocatable)
    Macros.push_back("-D__CUDACC_RDC__");
  return Macros;
}

/// What both passes have in common.
static std::shared_ptr<CompilerInvocation>
makeInvocation(const CompilerInvocation &Base, const CudaOptions &Options) {
  auto Invocation = std::make_shared<CompilerInvocation>(Base);
  predefine(*Invocation, predefinedMacros(Options));

  // The version selects the launch and registration calls.
  Invocation->getTargetOpts().SDKVersion =
      VersionTuple(CudaMajorVersion, CudaMinorVersion);
  LangOptions &Lang = Invocation->getLangOpts();
  Lang.GPURelocatableDeviceCode = Options.Relocatable;
  Lang.OffloadingNewDriver = false;

  // Flags that come later can make these errors again.
  auto &Warnings = Invocation->getDiagnosticOpts().Warnings;
  for (StringRef Flag : AcceptedByNvcc)
    Warnings.emplace(Warnings.begin(), Flag.drop_front(strlen("-W")));

  // The dependencies of both passes go into one file, which is written later.
  Invocation->getDependencyOutputOpts().OutputFile.clear();
  return Invocation;
}

std::shared_ptr<CompilerInvocation>
heddle::makeHostInvocation(const CompilerInvocation &Base,
                           const CudaOptions &Options) {
  std::shared_ptr<CompilerInvocation> Host = makeInvocation(Base, Options);
  predefine(*Host, Options.HostMacros);
  return Host;
}

/// Sets the target and the code generation, whatever the host's flags are.
static void setDeviceTarget(CompilerInvocation &Invocation,
                            const CudaOptions &Options,
                            DiagnosticsEngine &Diags) {
  // A new processor, so that headers can use any builtin at any __CUDA_ARCH__.
  CompilerInvocation Defaults;
  CompilerInvocation::CreateFromArgs(
      Defaults,
      {"-triple", "nvptx64-nvidia-cuda", "-target-cpu", "sm_90",
       "-target-feature", "+ptx87", "-fcuda-is-device", "-x", "cuda",
       Options.Device.OptLevel && !Options.Device.ForDebugger ? "-O2" : "-O0",
       "-disable-O0-optnone", "-relaxed-aliasing", "-mrelocation-model",
       "static", "-dwarf-version=5"},
      Diags);
  clang::TargetOptions &Target = Defaults.getTargetOpts();
  Target.HostTriple = Invocation.getTargetOpts().Triple;
  Target.SDKVersion = Invocation.getTargetOpts().SDKVersion;
  Invocation.getTargetOpts() = Target;

  const CodeGenOptions &Host = Invocation.getCodeGenOpts();
  CodeGenOptions &Device = Defaults.getCodeGenOpts();
  Device.setDebugInfo(Options.Device.ForDebugger ? codegenoptions::FullDebugInfo
                      : Options.Device.LineInfo || Options.Device.ChecksMemory
                          ? codegenoptions::DebugLineTablesOnly
                          : codegenoptions::LocTrackingOnly);
  // Files then keep the names that they were opened by.
  Device.DebugCompilationDir = ".";
  Device.DebugPrefixMap = Host.DebugPrefixMap;
  Device.DiscardValueNames = Host.DiscardValueNames;
  Device.MainFileName = Host.MainFileName;
  if (Options.FlushDenormals)
    Device.FP32DenormalMode = DenormalMode::getPreserveSign();
  Invocation.getCodeGenOpts() = Device;
}

static void setDeviceLanguage(LangOptions &Lang, const CudaOptions &Options) {
  Lang.CUDAIsDevice = true;
  Lang.ConvergentFunctions = true;
  Lang.ThreadsafeStatics = false;
  Lang.OpenMP = 0;
  Lang.OpenMPSimd = false;
  Lang.Sanitize.clear();
  Lang.setStackProtector(LangOptions::SSPOff);
  Lang.setTrivialAutoVarInit(
      LangOptions::TrivialAutoVarInitKind::Uninitialized);
  Lang.FunctionAlignment = 0;

  Lang.MathErrno = false;
  Lang.FastMath = Lang.UnsafeFPMath = Lang.ApproxFunc = false;
  Lang.AllowFPReassoc = Lang.AllowRecip = Lang.NoSignedZero = false;
  Lang.NoHonorInfs = Lang.NoHonorNaNs = Lang.RoundingMath = false;
  Lang.setFPExceptionMode(LangOptions::FPE_Default);
  Lang.setFPEvalMethod(LangOptions::FEM_UnsetOnCommandLine);
  Lang.setDefaultFPContractMode(Options.NoFusedMultiplyAdd
                                    ? LangOptions::FPM_Off
                                    : LangOptions::FPM_FastHonorPragmas);
}

std::shared_ptr<CompilerInvocation>
heddle::makeDeviceInvocation(const CompilerInvocation &Base,
                             const CudaOptions &Options,
                             DiagnosticsEngine &Diags) {
  std::shared_ptr<CompilerInvocation> Device = makeInvocation(Base, Options);

  const clang::TargetOptions &Host = Base.getTargetOpts();
  FrontendOptions &Frontend = Device->getFrontendOpts();
  Frontend.AuxTriple = Host.Triple;
  Frontend.AuxTargetCPU = Host.CPU;
  Frontend.AuxTargetFeatures = Host.FeaturesAsWritten;
  Frontend.AddPluginActions.clear();

  predefine(*Device, Options.DeviceMacros);
  predefine(*Device, {"-U__CUDA_ARCH__",
                      "-D__CUDA_ARCH__=" + utostr(Options.Device.CudaArch)});
  // Both passes must see the same code. With a later version, omp.h would
  // need the pragmas that this pass ignores.
  if (Base.getLangOpts().OpenMP)
    predefine(*Device, {"-D_OPENMP=201511"});
  // The C library's checking wrappers would hide printf and memcpy.
  Device->getPreprocessorOpts().addMacroUndef("_FORTIFY_SOURCE");

  setDeviceLanguage(Device->getLangOpts(), Options);
  setDeviceTarget(*Device, Options, Diags);

  // Reports that are not diagnostics come from the host pass alone.
  if (!Options.DeviceOnly) {
    Device->getHeaderSearchOpts().Verbose = false;
    Device->getDependencyOutputOpts() = DependencyOutputOptions();
  }
  Device->getDiagnosticOpts().Warnings.push_back("no-source-uses-openmp");
  return Device;
}
