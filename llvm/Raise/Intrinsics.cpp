//===- Intrinsics.cpp - NVVM's intrinsics ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Nearly every one of these is a PTX instruction by another name. It is
// rewritten as that instruction, in an asm statement, so that its meaning is
// defined once.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Unsupported.h"
#include "Raise/Steps.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace heddle;

namespace {
/// The first row whose name starts an intrinsic's, in whole words, applies. In
/// its text
///   *  is the rest of the intrinsic's name, as modifiers;
///   ~  is the same, where a rounding mode rounds to an integer;
///   #  is the width of the result;
///   $N are the result, if there is one, and then the arguments;
///   ... is all further operands, which a text with none gets as well.
struct Spelling {
  StringLiteral Name, Text;
};
} // namespace

// clang-format off
static constexpr Spelling Spellings[] = {
    {"add", "add*"}, {"mul", "mul*"}, {"fma", "fma*"}, {"rcp", "rcp*"},
    {"div.full", "div.full*.f32"}, {"div", "div*"},
    {"sqrt.f", "sqrt.rn.f32"}, {"sqrt", "sqrt*"}, {"rsqrt", "rsqrt*"},
    {"sin", "sin*"}, {"cos", "cos*"}, {"lg2", "lg2*"}, {"ex2", "ex2*.f#"},
    {"fmin", "min*"}, {"fmax", "max*"}, {"fabs", "abs*.f#"}, {"neg", "neg*"},
    {"floor", "cvt.rmi*.f#"}, {"ceil", "cvt.rpi*.f#"}, {"trunc", "cvt.rzi*.f#"},
    {"round", "cvt.rni*.f#"}, {"saturate", "cvt.sat*.f#"},

    {"mulhi", "mul.hi*"}, {"mul24", "mul24.lo*"}, {"sad", "sad*"},
    {"prmt", "prmt.b32*"}, {"fns", "fns.b32"}, {"bmsk", "bmsk*.b32"},
    {"sext", "szext*.s32"}, {"zext", "szext*.u32"},

    {"d2i.lo", "mov.b64 {$0, _}, $1"}, {"d2i.hi", "mov.b64 {_, $0}, $1"},
    {"lohi.i2d", "mov.b64 $0, {$1, $2}"},
    {"f2i", "cvt~.s32.f32"}, {"f2ui", "cvt~.u32.f32"},
    {"f2ll", "cvt~.s64.f32"}, {"f2ull", "cvt~.u64.f32"},
    {"d2i", "cvt~.s32.f64"}, {"d2ui", "cvt~.u32.f64"},
    {"d2ll", "cvt~.s64.f64"}, {"d2ull", "cvt~.u64.f64"},
    {"i2f", "cvt*.f32.s32"}, {"ui2f", "cvt*.f32.u32"},
    {"ll2f", "cvt*.f32.s64"}, {"ull2f", "cvt*.f32.u64"},
    {"i2d", "cvt*.f64.s32"}, {"ui2d", "cvt*.f64.u32"},
    {"ll2d", "cvt*.f64.s64"}, {"ull2d", "cvt*.f64.u64"},
    {"d2f", "cvt*.f32.f64"}, {"f2h", "cvt*.f16.f32"}, {"f2f16", "cvt*.f16.f32"},
    {"f2bf16", "cvt*.bf16.f32"}, {"f2tf32", "cvt*.tf32.f32"},
    {"ff2f16x2", "cvt*.f16x2.f32"}, {"ff2bf16x2", "cvt*.bf16x2.f32"},

    {"read.ptx.sreg.warpsize", "mov.u32 $0, WARP_SZ"},
    {"read.ptx.sreg.globaltimer.lo", "mov.u32 $0, %globaltimer_lo"},
    {"read.ptx.sreg.lanemask.eq", "mov.u32 $0, %lanemask_eq"},
    {"read.ptx.sreg.lanemask.le", "mov.u32 $0, %lanemask_le"},
    {"read.ptx.sreg.lanemask.lt", "mov.u32 $0, %lanemask_lt"},
    {"read.ptx.sreg.lanemask.ge", "mov.u32 $0, %lanemask_ge"},
    {"read.ptx.sreg.lanemask.gt", "mov.u32 $0, %lanemask_gt"},
    {"read.ptx.sreg", "mov.u# $0, %*"},

    {"bar.warp", "bar.warp*"},
    {"barrier.cta.red.popc", "barrier.red.popc*.u32"},
    {"barrier.cta.red", "barrier.red*.pred"}, {"barrier.cta", "barrier*"},
    {"membar", "membar*"}, {"fence", "fence*"},
    {"mbarrier.arrive.drop", "mbarrier.arrive_drop*.b64 $0, [$1], ..."},
    {"mbarrier.arrive", "mbarrier.arrive*.b64 $0, [$1], ..."},
    {"mbarrier.test.wait", "mbarrier.test_wait*.b64 $0, [$1], $2"},
    {"mbarrier.pending.count", "mbarrier.pending_count.b64"},
    {"mbarrier", "mbarrier*.b64 [$0], ..."},

    {"shfl.sync", "shfl.sync*.b32 $0, $2, $3, $4, $1"},
    {"shfl", "shfl*.b32 $0, $1, $2, $3"},
    {"vote.ballot.sync", "vote.sync.ballot.b32 $0, $2, $1"},
    {"vote.all.sync", "vote.sync.all.pred $0, $2, $1"},
    {"vote.any.sync", "vote.sync.any.pred $0, $2, $1"},
    {"vote.uni.sync", "vote.sync.uni.pred $0, $2, $1"},
    {"vote.ballot", "vote.ballot.b32"}, {"vote.all", "vote.all.pred"},
    {"vote", "vote*.pred"},
    {"match.any.sync.i32", "match.any.sync.b32 $0, $2, $1"},
    {"match.any.sync.i64", "match.any.sync.b64 $0, $2, $1"},
    {"match.all.sync.i32p", "match.all.sync.b32 $0, $2, $1"},
    {"match.all.sync.i64p", "match.all.sync.b64 $0, $2, $1"},
    {"redux.sync.umin", "redux.sync.min.u32"}, {"redux.sync.min", "redux.sync.min.s32"},
    {"redux.sync.umax", "redux.sync.max.u32"}, {"redux.sync.max", "redux.sync.max.s32"},
    {"redux.sync.add", "redux.sync.add.s32"}, {"redux", "redux*.b32"},
    {"activemask", "activemask.b32"},

    {"atomic.add.gen.f", "atom*.add.f# $0, [$1], $2"},
    {"atomic.add.gen.i", "atom*.add.u# $0, [$1], $2"},
    {"atomic.inc.gen.i", "atom*.inc.u# $0, [$1], $2"},
    {"atomic.dec.gen.i", "atom*.dec.u# $0, [$1], $2"},
    {"atomic.min.gen.i", "atom*.min.s# $0, [$1], $2"},
    {"atomic.max.gen.i", "atom*.max.s# $0, [$1], $2"},
    {"atomic.and.gen.i", "atom*.and.b# $0, [$1], ..."},
    {"atomic.or.gen.i", "atom*.or.b# $0, [$1], ..."},
    {"atomic.xor.gen.i", "atom*.xor.b# $0, [$1], ..."},
    {"atomic.exch.gen.i", "atom*.exch.b# $0, [$1], ..."},
    {"atomic.cas.gen.i", "atom*.cas.b# $0, [$1], ..."},
    {"ldu.global.f", "ldu.global.b# $0, [$1]"},
    {"ldu.global.i", "ldu.global.b# $0, [$1]"},
    {"isspacep", "isspacep*"},
    {"cp.async.ca.shared.global.4", "cp.async.ca.shared.global [$0], [$1], 4, ..."},
    {"cp.async.ca.shared.global.8", "cp.async.ca.shared.global [$0], [$1], 8, ..."},
    {"cp.async.ca.shared.global.16", "cp.async.ca.shared.global [$0], [$1], 16, ..."},
    {"cp.async.cg.shared.global.16", "cp.async.cg.shared.global [$0], [$1], 16, ..."},
    {"cp.async.mbarrier", "cp.async.mbarrier*.b64 [$0]"},
    {"cp.async.commit.group", "cp.async.commit_group"},
    {"cp.async.wait.group", "cp.async.wait_group"},
    {"cp.async.wait.all", "cp.async.wait_all"},

    {"nanosleep", "nanosleep.u32"}, {"exit", "exit"},
};
// clang-format on

static std::string modifiers(StringRef Words, bool RoundsToInteger) {
  std::string Text;
  for (StringRef Word : split(Words, '.')) {
    Word = StringSwitch<StringRef>(Word)
               .Case("f", "f32")
               .Case("d", "f64")
               .Case("s", "s16")
               .Case("us", "u16")
               .Case("i", "s32")
               .Case("ui", "u32")
               .Case("ll", "s64")
               .Case("ull", "u64")
               .Case("nan", "NaN")
               // These only tell variants apart that have different operands.
               .Cases({"all", "count", "i32", "i32p", "f32", "f32p"}, "")
               .Default(Word);
    if (!Word.empty())
      Text +=
          ("." + Word + (RoundsToInteger && Word[0] == 'r' ? "i" : "")).str();
  }
  return Text;
}

/// The instruction that \p Call stands for, with the operands of an asm
/// statement.
static std::string spell(const CallInst &Call, const Spelling &Row,
                         StringRef Rest) {
  Type *Result = Call.getType();
  unsigned Results = Result->isStructTy() ? Result->getStructNumElements()
                                          : !Result->isVoidTy();
  // The table counts a result and its predicate as one operand.
  unsigned Operands = (Results != 0) + Call.arg_size(), Used = 0;
  auto Operand = [&](unsigned Index) {
    Used = std::max(Used, Index + 1);
    return "$" + utostr(Index + (Index && Results == 2));
  };

  StringRef Template = Row.Text;
  bool TakesTheRest = Template.consume_back(", ...") || !Template.contains(' ');
  std::string Text;
  for (size_t I = 0; I != Template.size(); ++I) {
    char C = Template[I];
    if (C == '*' || C == '~')
      Text += modifiers(Rest, C == '~').substr(Text.back() == '%');
    else if (C == '#')
      Text += utostr(Result->getScalarSizeInBits()) +
              (Result->isVectorTy() ? "x2" : "");
    else if (C == '$' && Template[++I] == '0')
      Text += Operand(0) + (Results == 2 ? "|$1" : "");
    else
      Text += C == '$' ? Operand(Template[I] - '0') : std::string(1, C);
  }
  while (TakesTheRest && Used < Operands) {
    Text += Used ? ", " : " ";
    Text += Operand(Used);
  }
  return Text + ';';
}

static char constraintFor(Type *Ty) {
  if (Ty->isPointerTy())
    return 'l';
  unsigned Width = Ty->getPrimitiveSizeInBits();
  return Width == 1 ? 'b' : Width <= 16 ? 'h' : Width == 32 ? 'r' : 'l';
}

static Value *emitAsAsm(IRBuilderBase &B, CallInst &Call, StringRef Text) {
  Type *Result = Call.getType();
  SmallVector<std::string> Constraints;
  if (!Result->isVoidTy())
    for (Type *Ty :
         Result->isStructTy() ? Result->subtypes() : ArrayRef(Result))
      Constraints.push_back({'=', constraintFor(Ty)});
  SmallVector<Value *> Args;
  SmallVector<Type *> Params;
  for (Value *Arg : Call.args()) {
    if (auto *Pointer = dyn_cast<PointerType>(Arg->getType())) {
      Arg = B.CreateAddrSpaceCast(Arg, B.getPtrTy());
      if (Pointer->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED)
        Arg = callOperation(B, "shared_address", Arg);
    }
    Constraints.push_back(
        {isa<ConstantInt>(Arg) && Arg->getType()->isIntegerTy(32)
             ? 'n'
             : constraintFor(Arg->getType())});
    Args.push_back(Arg);
    Params.push_back(Arg->getType());
  }
  return B.CreateCall(
      InlineAsm::get(FunctionType::get(Result, Params, /*isVarArg=*/false),
                     Text, join(Constraints, ","), /*hasSideEffects=*/true),
      Args);
}

/// Answers a library's question about the compilation.
static Value *reflect(IRBuilderBase &B, CallInst &Call) {
  StringRef Question;
  if (!getConstantStringInfo(Call.getArgOperand(0)->stripPointerCasts(),
                             Question)) {
    markUnsupported(B, "'__nvvm_reflect' needs a string literal");
    return nullptr;
  }
  if (Question == "__CUDA_FTZ")
    return mdconst::extract_or_null<ConstantInt>(
        Call.getModule()->getModuleFlag("nvvm-reflect-ftz"));
  StringRef Processor =
      Call.getFunction()->getFnAttribute("target-cpu").getValueAsString();
  unsigned Version = 0;
  if (Question == "__CUDA_ARCH" && Processor.consume_front("sm_"))
    Processor.consumeInteger(10, Version);
  return B.getInt32(10 * Version);
}

static Value *raiseIntrinsic(IRBuilderBase &B, CallInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  StringRef FullName =
      ID ? Intrinsic::getBaseName(ID) : Call.getCalledOperand()->getName();
  if (ID == Intrinsic::nvvm_reflect || FullName == "__nvvm_reflect")
    return reflect(B, Call);
  // The runtime keeps the handle of a texture or surface in its variable.
  if (ID == Intrinsic::nvvm_texsurf_handle_internal)
    return B.CreateLoad(
        Call.getType(),
        B.CreateAddrSpaceCast(Call.getArgOperand(0), B.getPtrTy()));

  for (const Spelling &Row : Spellings) {
    StringRef Rest = FullName;
    if (ID && Rest.consume_front("llvm.nvvm.") &&
        Rest.consume_front(Row.Name) && (Rest.empty() || Rest[0] == '.'))
      return emitAsAsm(B, Call, spell(Call, Row, Rest));
  }
  markUnsupported(B, "the intrinsic '" + FullName + "' is not supported");
  return nullptr;
}

void heddle::raiseIntrinsics(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (!F.getName().starts_with("llvm.nvvm.") &&
        !(F.getName() == "__nvvm_reflect" && F.isDeclaration() &&
          F.arg_size() == 1 && F.getReturnType()->isIntegerTy(32)))
      continue;
    for (CallInst *Call : directCalls(F))
      replaceWith(*Call,
                  [&](IRBuilderBase &B) { return raiseIntrinsic(B, *Call); });
    if (F.use_empty())
      F.eraseFromParent();
  }
}
