// What the IR says beside its instructions. An optimiser believes it, so a program of which it is
// false may do anything. Each is checked, is known to bear on nothing, or is refused.
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TypeBasedAliasAnalysis.h>
#include <llvm/IR/ConstantRange.h>

#include "prover/machine.h"

namespace plumbline::prover {
namespace {

using llvm::Attribute;
using llvm::LLVMContext;

/// These say how to compile a function, or that it does not throw or loop for ever, as no path here
/// does. clang follows each call that is not to return with `unreachable`.
const std::set<Attribute::AttrKind> idle_for_a_function = {Attribute::WillReturn,
                                                           Attribute::AlwaysInline,
                                                           Attribute::Cold,
                                                           Attribute::Hot,
                                                           Attribute::InlineHint,
                                                           Attribute::MustProgress,
                                                           Attribute::NoInline,
                                                           Attribute::NoMerge,
                                                           Attribute::NoReturn,
                                                           Attribute::NoUnwind,
                                                           Attribute::UWTable,
                                                           Attribute::StackProtect,
                                                           Attribute::StackProtectStrong};

/// These say how a value is passed.
const std::set<Attribute::AttrKind> idle_for_a_value = {
    Attribute::ByVal,     Attribute::DeadOnUnwind, Attribute::SExt,
    Attribute::StructRet, Attribute::Writable,     Attribute::ZExt};

[[noreturn]] void refuse(const Attribute& attribute) {
  throw Undecided("the attribute is not known: " + attribute.getAsString());
}

}  // namespace

/// LLVM's own analysis answers, so that this cannot differ from the optimiser.
bool may_alias(AccessType one, AccessType other) {
  if (!one || !other || one == other) return true;
  static const llvm::TargetLibraryInfoImpl library_of_any_target;
  static const llvm::TargetLibraryInfo library(library_of_any_target);
  llvm::AAResults all(library);
  llvm::SimpleAAQueryInfo query(all);
  const auto place = [](AccessType type) {
    return llvm::MemoryLocation(
        nullptr, llvm::LocationSize::beforeOrAfterPointer(),
        llvm::AAMDNodes(const_cast<llvm::MDNode*>(type), nullptr, nullptr, nullptr));
  };
  return llvm::TypeBasedAAResult().alias(place(one), place(other), query, nullptr) !=
         llvm::AliasResult::NoAlias;
}

void Machine::keep_promises(llvm::AttributeSet attributes, const Term& value) {
  if (attributes.hasAttribute(Attribute::NoUndef) && !is_set(value)) {
    throw Undecided("a value that was never set is used");
  }
  for (const Attribute& attribute : attributes) {
    if (attribute.isStringAttribute()) refuse(attribute);
    const Attribute::AttrKind kind = attribute.getKindAsEnum();
    if (kind == Attribute::NonNull) {
      const auto [address, null] = memory_.comparable(value, path_.number(0), true);
      path_.require(address != null, "a pointer that must not be null is");
    } else if (kind == Attribute::Dereferenceable) {
      memory_.require_inside(value, attribute.getDereferenceableBytes());
    } else if (kind == Attribute::Alignment) {
      memory_.require_aligned(value, attribute.getAlignment().valueOrOne().value());
    } else if (kind == Attribute::NoAlias) {
      // clang gives a result room of its own. What a programmer says with `restrict` may be false.
      if (!attributes.hasAttribute(Attribute::StructRet)) refuse(attribute);
    } else if (kind != Attribute::NoUndef && !idle_for_a_value.contains(kind)) {
      refuse(attribute);
    }
  }
}

void Machine::keep_promises(const llvm::AttributeList& attributes,
                            const std::vector<Term>& arguments) {
  // Those with texts for names describe the processor, and floating point.
  for (const Attribute& attribute : attributes.getFnAttrs()) {
    if (attribute.isStringAttribute()) continue;
    // `call` holds a function to these two.
    const bool is_pure = attribute.hasAttribute(Attribute::Memory) &&
                         (attribute.getMemoryEffects() == llvm::MemoryEffects::none() ||
                          attribute.getMemoryEffects() == llvm::MemoryEffects::readOnly());
    if (!is_pure && !idle_for_a_function.contains(attribute.getKindAsEnum())) refuse(attribute);
  }
  for (unsigned i = 0; i < arguments.size(); ++i) {
    keep_promises(attributes.getParamAttrs(i), arguments[i]);
  }
}

void Machine::keep_promises(const llvm::LoadInst& load, const Term& value) {
  const llvm::MDNode* ranges = load.getMetadata(LLVMContext::MD_range);
  if (!ranges && !load.hasMetadata(LLVMContext::MD_noundef)) return;
  if (!is_set(value)) throw Undecided("a value that was never set is used");
  if (!ranges) return;
  const llvm::ConstantRange range = llvm::getConstantRangeFromMetadata(*ranges);
  if (ranges->getNumOperands() != 2 || range != llvm::ConstantRange({8, 0}, {8, 2})) {
    throw Undecided("only a bool's range is known");
  }
  if (!memory_.is_given(value)) {
    return path_.require(z3::ule(value, 1), "a bool is neither 0 nor 1");
  }
  path_.assume(z3::ule(value, 1));
  progress_.assumed.insert("a bool in an object that is given is true or false");
}

void Machine::refuse_unknown_notes(const llvm::Instruction& instruction) {
  llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> notes;
  instruction.getAllMetadataOtherThanDebugLoc(notes);
  for (const auto& [kind, note] : notes) {
    const bool is_of_a_load = kind == LLVMContext::MD_range || kind == LLVMContext::MD_noundef;
    if (!(is_of_a_load && llvm::isa<llvm::LoadInst>(instruction)) && kind != LLVMContext::MD_tbaa &&
        kind != LLVMContext::MD_tbaa_struct && kind != LLVMContext::MD_loop &&
        kind != LLVMContext::MD_prof && kind != LLVMContext::MD_nosanitize) {
      throw Undecided("an instruction's metadata is not known");
    }
  }
}

}  // namespace plumbline::prover
