#include <fnmatch.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>

#include "prover/machine.h"
#include "prover/operations.h"

namespace plumbline::prover {
namespace {

std::uint64_t known(const Term& term) {
  const auto number = as_number(term);
  if (!number) throw Undecided("a size must be the same for all inputs here");
  return *number;
}

}  // namespace

std::string name_of(const llvm::Function& function) {
  std::string symbol = function.getName().str();
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str())) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      demangler.getFunctionName(nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

std::string harness_word(const llvm::Function& function) {
  constexpr std::string_view scope = "plumbline::proof::";
  const std::string name = function.isDeclaration() ? name_of(function) : "";
  return name.starts_with(scope) ? name.substr(scope.size()) : "";
}

bool matches(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

Term Machine::call_outside(const llvm::Function& function, const std::vector<Term>& in) {
  const std::string name = name_of(function);
  if (name == "strlen") {
    const std::size_t length = text_at(in.at(0)).size();
    memory_.require_inside(in[0], length + 1);
    return path_.number(length);
  }
  if (function.doesNotReturn()) path_.refute("the program stops in " + name);
  throw Undecided("the function is not in the harness: " + name);
}

Term Machine::call(const llvm::CallBase& site) {
  std::vector<Term> in;
  for (const llvm::Value* argument : site.args()) in.push_back(value_of(argument));
  if (site.isInlineAsm()) throw Undecided("assembly is not known");
  if (site.hasOperandBundles()) throw Undecided("a call's bundle is not known");
  const llvm::Function* const named = &function_at(use(site.getCalledOperand()));
  const llvm::Function* callee = named;
  if (callee->isIntrinsic() || !harness_word(*callee).empty()) {
    for (const llvm::Value* argument : site.args()) use(argument);
  }
  if (callee->isIntrinsic()) {
    keep_promises(site.getAttributes(), in);
    return intrinsic(site, in);
  }

  if (const std::string word = harness_word(*callee); !word.empty()) {
    if (!site.getType()->isVoidTy()) return input(word, in);
    statement(word, site, in);
    return path_.number(0, 1);
  }
  const std::string name = name_of(*callee);
  for (const auto& [pattern, function, assumption] : replacements_) {
    if (!matches(pattern, name)) continue;
    progress_.assumed.insert(assumption);
    progress_.stubbed.insert(pattern);
    if (!function) return path_.fresh(bits_of(site.getType()));
    callee = function;
    break;
  }
  if (callee->isDeclaration()) return call_outside(*callee, in);
  if (callee->getFunctionType() != site.getFunctionType() || callee->isVarArg() ||
      callee->getCallingConv() != site.getCallingConv()) {
    throw Undecided("the call does not fit the signature of " + name_of(*callee));
  }
  // What a call promises is of the function that it names, and not of a stub.
  if (callee != named) return run(*callee, in);
  keep_promises(site.getAttributes(), in);
  if (site.onlyReadsMemory()) memory_.enter_pure(!site.doesNotAccessMemory());
  Term result = run(*callee, in);
  if (site.onlyReadsMemory()) memory_.leave_pure();
  keep_promises(site.getAttributes().getRetAttrs(), result);
  return result;
}

Term Machine::intrinsic(const llvm::CallBase& site, const std::vector<Term>& in) {
  if (const auto* checked = llvm::dyn_cast<llvm::WithOverflowInst>(&site)) {
    const Term exact = exactly(checked->getBinaryOp(), in[0], in[1], checked->isSigned());
    const Term overflows = as_bit(!fits_in_half(exact, checked->isSigned()));
    const unsigned bits = width(in[0]);
    if (bits_of(site.getType()) != 2 * bits) throw Undecided("an integer's width is not known");
    return z3::concat(resize(overflows, bits), slice(exact, 0, bits));
  }
  if (site.isVolatile()) throw Undecided("a volatile access is not known");
  switch (site.getIntrinsicID()) {
    case llvm::Intrinsic::lifetime_start:
    case llvm::Intrinsic::lifetime_end:
      if (!llvm::isa<llvm::AllocaInst>(site.getArgOperand(1))) {
        throw Undecided("only a variable's lifetime is known");
      }
      memory_.set_alive(in[1], site.getIntrinsicID() == llvm::Intrinsic::lifetime_start);
      break;
    case llvm::Intrinsic::memcpy:
      memory_.require_equal_or_apart(in[0], in[1], known(in[2]));
      [[fallthrough]];
    case llvm::Intrinsic::memmove:
      copy(site, in[0], in[1], known(in[2]));
      break;
    case llvm::Intrinsic::memset:
      memory_.write(in[0], std::vector(known(in[2]), Memory::Byte{in[1], 0}));
      break;
    case llvm::Intrinsic::expect:
      return in[0];
    case llvm::Intrinsic::ctpop: {
      Term ones = path_.number(0, width(in[0]));
      for (unsigned i = 0; i < width(ones); ++i) {
        ones = ones + resize(slice(in[0], i, 1), width(ones));
      }
      return ones;
    }
    case llvm::Intrinsic::ctlz: {
      path_.require(in[0] != 0 || in[1] == 0, "the leading zeros of 0 are counted");
      const unsigned bits = width(in[0]);
      Term zeros = path_.number(bits, bits);
      for (unsigned i = 0; i < bits; ++i) {
        zeros = z3::ite(slice(in[0], i, 1) == 1, path_.number(bits - 1 - i, bits), zeros);
      }
      return zeros;
    }
    case llvm::Intrinsic::ubsantrap:
      path_.refute("a shift or an array's index is out of range");
    default:
      throw Undecided("the intrinsic is not known: " + site.getCalledOperand()->getName().str());
  }
  return path_.number(0, 1);
}

/// The words of harness.h that give a value.
Term Machine::input(const std::string& word, const std::vector<Term>& in) {
  if (word == "is_native") return path_.number(0, 1);
  if (word == "any_bytes") {
    using enum Memory::Contents;
    return memory_.allocate(in[0], known(in[1]), known(in[2]) != 0 ? AnyValues : AnyBytes);
  }
  const std::string name = text_at(in.at(0));
  if (word == "local") return local(name);
  if (word == "in_case") {
    const bool is_taken = path_.choose();
    if (is_taken) path_.show(name, std::nullopt);
    return path_.number(is_taken ? 1 : 0, 1);
  }
  if (word != "any_bits") throw Undecided("the word is not known: " + word);
  const Term value = path_.fresh(static_cast<unsigned>(known(in[1])));
  path_.show(name, value, known(in[2]) != 0);
  if (options_.given.contains(name)) {
    path_.assume(value == resize(path_.number(options_.given.at(name)), width(value)));
  }
  return resize(value, 64);
}

/// And those that give none.
void Machine::statement(const std::string& word, const llvm::CallBase& site,
                        const std::vector<Term>& in) {
  if (word == "show") {
    path_.show(text_at(in[0]), in[1]);
  } else if (word == "replace_by") {
    replacements_.push_back({text_at(in[0]), &function_at(in[1]), text_at(in[2])});
  } else if (word == "skip") {
    replacements_.push_back({text_at(in[0]), nullptr, text_at(in[1])});
  } else if (word == "prove_loop" && !induction_) {
    induction_ = {text_at(in[0]), &function_at(in[1]), &function_at(in[2])};
    progress_.loops.emplace(induction_->pattern, false);
  } else if (word == "stop") {
    throw Ended{};
  } else if (word == "assume") {
    path_.assume(in[0] == 1);
    progress_.assumed.insert(text_at(in[1]));
  } else if (word == "invariant" && induction_ && induction_->is_assuming) {
    path_.assume(in[0] == 1);
  } else if (word == "check" || word == "invariant") {
    path_.require(in[0] == 1, "it is false that " + text_at(in[1]));
    progress_.checked.insert(text_at(in[1]));
  } else {
    throw Undecided("the word cannot be used here: " + word);
  }
  progress_.passed.insert(&site);
}

const llvm::GlobalObject* Machine::global_at(const Term& pointer) const {
  const Term simple = pointer.is_numeral() ? pointer : pointer.simplify();
  for (const auto& [global, address] : globals_) {
    if (z3::eq(address, simple)) return global;
  }
  return nullptr;
}

const llvm::Function& Machine::function_at(const Term& pointer) const {
  const auto* function = llvm::dyn_cast_or_null<llvm::Function>(global_at(pointer));
  if (!function) throw Undecided("a pointer's function is not known");
  return *function;
}

std::string Machine::text_at(const Term& pointer) const {
  const llvm::GlobalObject* global = global_at(pointer);
  llvm::StringRef text;
  if (!global || !llvm::getConstantStringInfo(global, text)) {
    throw Undecided("a text is not a string literal");
  }
  return text.str();
}

}  // namespace plumbline::prover
