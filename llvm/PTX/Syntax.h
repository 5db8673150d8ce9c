//===- Syntax.h - The syntax tree of PTX ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tree follows the grammar, and says nothing of what instructions exist.
// Its names refer into the parsed text.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PTX_SYNTAX_H
#define HEDDLE_PTX_SYNTAX_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <variant>
#include <vector>

namespace heddle::ptx {

struct DataType {
  enum Class {
    Bits,
    Unsigned,
    Signed,
    Float,
    BFloat,
    TensorFloat,
    E4M3,
    E5M2,
    Predicate,
    /// A reference to a texture, sampler or surface.
    Opaque,
  };

  Class Kind = Bits;
  /// The bits in one element.
  unsigned Width = 32;
  /// 2 for the packed types, such as f16x2.
  unsigned Lanes = 1;

  /// The type that \p Name, such as "u32", stands for.
  static std::optional<DataType> find(llvm::StringRef Name);

  unsigned size() const { return Width * Lanes; }
  bool isInteger() const { return Kind <= Signed; }
  bool isSigned() const { return Kind == Signed; }
  bool isFloat() const { return Kind >= Float && Kind <= E5M2; }
  DataType element() const { return {Kind, Width}; }
  bool operator==(const DataType &) const = default;
};

inline constexpr DataType Pred{DataType::Predicate, 1}, B16{DataType::Bits, 16},
    B32{DataType::Bits, 32}, B64{DataType::Bits, 64}, S32{DataType::Signed, 32},
    F16{DataType::Float, 16}, F32{DataType::Float, 32},
    F64{DataType::Float, 64};

enum class Space { Generic, Register, Global, Constant, Shared, Local, Param };

/// The state space that \p Name, such as "shared::cta", stands for.
std::optional<Space> findSpace(llvm::StringRef Name);

struct Operand {
  enum Form {
    /// Name, plus the offset in Value.
    Symbol,
    /// Constants, whose bits are in Value.
    Integer,
    Single,
    Double,
    /// {a, b}
    Vector,
    /// [a + 4], or [texture, {x, y}]
    Address,
    /// (a, b), in a call.
    List,
    /// a|p
    Pair,
    /// Name[a], an element of an array.
    Indexed,
    /// Name(a), in an initialiser: generic(a), or 0xff(a).
    Applied,
  };

  Form Kind = Integer;
  llvm::StringRef Name;
  /// What follows a dot: "x" in %tid.x, "b0" in r.b0.
  llvm::StringRef Selector;
  /// Whether ! or - comes first.
  bool Inverted = false, Negated = false;
  uint64_t Value = 0;
  std::vector<Operand> Elements;

  /// Whether this is _, which discards a result.
  bool isSink() const { return Kind == Symbol && Name == "_"; }
};

struct InstructionSyntax {
  std::optional<Operand> Guard;
  llvm::StringRef Opcode;
  /// Without their dots.
  llvm::SmallVector<llvm::StringRef, 4> Modifiers;
  std::vector<Operand> Operands;

  /// The opcode and its modifiers: "add.cc.u32".
  std::string mnemonic() const;
};

/// One register, variable or parameter.
struct Declaration {
  llvm::StringRef Name;
  /// "extern", "visible", "weak", "common" or nothing.
  llvm::StringRef Linkage;
  Space Where = Space::Register;
  DataType Type;
  unsigned VectorLength = 1;
  /// 0 for the type's own.
  uint64_t Alignment = 0;
  /// Name<N> declares Name0 up to NameN-1.
  std::optional<uint64_t> NameCount;
  /// 0 for an extent that is left open.
  llvm::SmallVector<uint64_t, 1> Extents;
  std::optional<Operand> Initializer;
};

struct Label {
  llvm::StringRef Name;
};

/// A directive that declares no storage: .loc, .maxntid, .branchtargets.
struct Directive {
  llvm::StringRef Name;
  /// The label in front, for those that need one.
  llvm::StringRef Label;
  std::vector<Operand> Operands;
};

/// Braces are statements of their own, because in inline PTX they need not be
/// balanced within one asm statement.
struct OpenScope {};
struct CloseScope {};

using Statement = std::variant<InstructionSyntax, Declaration, Label, Directive,
                               OpenScope, CloseScope>;

struct FunctionSyntax {
  llvm::StringRef Name, Linkage;
  bool IsKernel = false;
  std::vector<Declaration> Results, Parameters;
  std::vector<Directive> Directives;
  /// From the opening brace to the closing one; empty in a declaration.
  std::vector<Statement> Body;
};

struct ModuleSyntax {
  std::vector<Directive> Directives;
  std::vector<Declaration> Variables;
  std::vector<FunctionSyntax> Functions;
};

} // namespace heddle::ptx

#endif // HEDDLE_PTX_SYNTAX_H
