#include "prover/machine.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "prover/operations.h"

namespace plumbline::prover {
namespace {

using llvm::cast;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

constexpr std::size_t most_frames = 200;

bool has_lifetime_marks(const Instruction& variable) {
  return llvm::any_of(variable.users(), [](const llvm::User* user) {
    return cast<Instruction>(user)->isLifetimeStartOrEnd();
  });
}

}  // namespace

std::string place_of(const Instruction& instruction) {
  const llvm::DILocation* location = instruction.getDebugLoc();
  if (!location || location->getLine() == 0) return {};
  return location->getFilename().str() + ":" + std::to_string(location->getLine());
}

std::string Machine::place() const {
  for (const Frame& frame : llvm::reverse(frames_)) {
    std::string found = frame.at ? place_of(*frame.at) : "";
    if (!found.empty() && !found.contains("/include/c++/")) return found;
  }
  return "the harness";
}

Term Machine::run(const llvm::Function& function, const std::vector<Term>& arguments) {
  if (frames_.size() == most_frames) throw Undecided("calls nest too deeply");
  if (function.isInterposable()) {
    throw Undecided("the linker may take another " + name_of(function));
  }
  progress_.entered.insert(&function);
  keep_promises(function.getAttributes(), arguments);
  Frame& frame = frames_.emplace_back(&function);
  for (const llvm::Argument& parameter : function.args()) {
    Term argument = arguments.at(parameter.getArgNo());
    if (llvm::Type* copied = parameter.getParamByValType()) {
      const auto bytes = memory_.read(argument, layout_.getTypeAllocSize(copied));
      argument = allocate(copied, parameter.getParamAlign().valueOrOne());
      memory_.write(argument, bytes);
    }
    frame.values.emplace(&parameter, argument);
  }
  find_loop(frame);

  const llvm::BasicBlock* from = nullptr;
  for (const llvm::BasicBlock* block = &function.getEntryBlock(); block;) {
    enter(*block, from);
    for (const Instruction& instruction : *block) {
      frame.at = &instruction;
      if (++steps_ > options_.most_steps_of_a_path) throw Undecided("a path has too many steps");
      refuse_unknown_notes(instruction);
      if (isa<llvm::PHINode>(instruction)) continue;
      if (instruction.isTerminator() && !isa<llvm::InvokeInst>(instruction)) break;
      frame.values.insert_or_assign(&instruction, evaluate(instruction));
    }
    from = std::exchange(block, successor(*frame.at));
  }

  const llvm::Value* returned = cast<llvm::ReturnInst>(frame.at)->getReturnValue();
  Term result = returned ? value_of(returned) : path_.number(0, 1);
  for (const Term& object : frame.objects) memory_.set_alive(object, false);
  keep_promises(function.getAttributes().getRetAttrs(), result);
  if (induction_ && induction_->frame == &frame) induction_.reset();
  frames_.pop_back();
  return result;
}

void Machine::enter(const llvm::BasicBlock& block, const llvm::BasicBlock* from) {
  // All are read before any is set.
  std::vector<std::pair<const llvm::Value*, Term>> merged;
  for (const llvm::PHINode& phi : block.phis()) {
    merged.emplace_back(&phi, value_of(phi.getIncomingValueForBlock(from)));
  }
  for (const auto& [phi, value] : merged) frames_.back().values.insert_or_assign(phi, value);
  if (induction_ && induction_->frame == &frames_.back() && induction_->header == &block) {
    reach_header();
  }
}

/// Null after a return.
const llvm::BasicBlock* Machine::successor(const Instruction& terminator) {
  if (isa<llvm::ReturnInst>(terminator)) return nullptr;
  if (isa<llvm::UnreachableInst>(terminator)) path_.refute("unreachable code is reached");
  // To throw is to call a function that has no body here, so no call that returns has thrown.
  if (const auto* site = dyn_cast<llvm::InvokeInst>(&terminator)) return site->getNormalDest();
  if (const auto* branch = dyn_cast<llvm::BranchInst>(&terminator)) {
    const bool holds = branch->isUnconditional() || path_.decide(use(branch->getCondition()) == 1);
    return branch->getSuccessor(holds ? 0 : 1);
  }
  if (const auto* choice = dyn_cast<llvm::SwitchInst>(&terminator)) {
    const Term chosen = use(choice->getCondition());
    for (const auto& arm : choice->cases()) {
      if (path_.decide(chosen == value_of(arm.getCaseValue()))) {
        return arm.getCaseSuccessor();
      }
    }
    return choice->getDefaultDest();
  }
  throw Undecided(std::string("the instruction is not known: ") + terminator.getOpcodeName());
}

Term Machine::evaluate(const Instruction& instruction) {
  const auto moved = [&](unsigned i) { return value_of(instruction.getOperand(i)); };
  const auto operand = [&](unsigned i) { return use(instruction.getOperand(i)); };
  const AccessType access = instruction.getMetadata(llvm::LLVMContext::MD_tbaa);
  const unsigned bits = bits_of(instruction.getType());
  if (const auto* site = dyn_cast<llvm::CallBase>(&instruction)) return call(*site);
  if (const auto* operation = dyn_cast<llvm::BinaryOperator>(&instruction)) {
    return calculate(path_, *operation, operand(0), operand(1));
  }
  if (const auto* indexing = dyn_cast<llvm::GEPOperator>(&instruction)) return element(*indexing);
  if (instruction.hasPoisonGeneratingFlags() || instruction.isAtomic() ||
      instruction.isVolatile()) {
    throw Undecided("an instruction's flag is not known");
  }
  switch (instruction.getOpcode()) {
    case Instruction::Alloca: {
      const auto& variable = cast<llvm::AllocaInst>(instruction);
      if (variable.isArrayAllocation() || variable.isUsedWithInAlloca()) break;
      Term pointer = allocate(variable.getAllocatedType(), variable.getAlign());
      if (has_lifetime_marks(variable)) memory_.set_alive(pointer, false);
      return pointer;
    }
    case Instruction::Load: {
      memory_.require_aligned(operand(0), cast<llvm::LoadInst>(instruction).getAlign().value());
      Term value = load(operand(0), instruction.getType(), access);
      keep_promises(cast<llvm::LoadInst>(instruction), value);
      return value;
    }
    case Instruction::Store:
      memory_.require_aligned(operand(1), cast<llvm::StoreInst>(instruction).getAlign().value());
      store(operand(1), moved(0), instruction.getOperand(0)->getType(), access);
      return path_.number(0, 1);
    case Instruction::ICmp:
      return as_bit(compare_operands(cast<llvm::ICmpInst>(instruction)));
    case Instruction::Trunc:
    case Instruction::ZExt:
      return resize(moved(0), bits);
    case Instruction::PtrToInt:
      return resize(memory_.address_of(operand(0)), bits);
    case Instruction::SExt:
      return resize(operand(0), bits, true);
    case Instruction::Select:
      // A pointer's object must be known on each path.
      if (instruction.getType()->isIntegerTy()) {
        return z3::ite(operand(0) == 1, operand(1), operand(2));
      }
      return moved(path_.decide(operand(0) == 1) ? 1 : 2);
    case Instruction::ExtractValue:
      return member(instruction, cast<llvm::ExtractValueInst>(instruction).getIndices());
    default:
      break;
  }
  throw Undecided(std::string("the instruction is not known: ") + instruction.getOpcodeName());
}

Term Machine::member(const Instruction& instruction, llvm::ArrayRef<unsigned> indexes) {
  auto* type = dyn_cast<llvm::StructType>(instruction.getOperand(0)->getType());
  if (!type || indexes.size() != 1) throw Undecided("only a structure's own member can be taken");
  const std::uint64_t first = layout_.getStructLayout(type)->getElementOffsetInBits(indexes[0]);
  return slice(value_of(instruction.getOperand(0)), static_cast<unsigned>(first),
               bits_of(instruction.getType()));
}

Term Machine::compare_operands(const llvm::ICmpInst& comparison) {
  std::pair both(use(comparison.getOperand(0)), use(comparison.getOperand(1)));
  if (comparison.getOperand(0)->getType()->isPointerTy()) {
    both = memory_.comparable(both.first, both.second, comparison.isEquality());
  }
  return compare(comparison.getPredicate(), both.first, both.second);
}

unsigned Machine::bits_of(llvm::Type* type) const {
  if (type->isVoidTy()) return 1;
  if (!type->isIntOrPtrTy() && !type->isAggregateType()) {
    throw Undecided("only integers, pointers and structures are known");
  }
  if (type->isPointerTy() && type->getPointerAddressSpace() != 0) {
    throw Undecided("only one address space is known");
  }
  return static_cast<unsigned>(layout_.getTypeSizeInBits(type));
}

Term Machine::value_of(const llvm::Value* value) {
  if (!isa<llvm::Constant>(value)) return frames_.back().values.at(value);
  if (const auto* global = dyn_cast<llvm::GlobalObject>(value)) return address_of(*global);
  if (const auto* alias = dyn_cast<llvm::GlobalAlias>(value); alias && !alias->isInterposable()) {
    return value_of(alias->getAliasee());
  }
  const unsigned bits = bits_of(value->getType());
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(value)) {
    return path_.z3().bv_val(llvm::toString(integer->getValue(), 10, false).c_str(), bits);
  }
  if (cast<llvm::Constant>(value)->isNullValue()) return path_.number(0, bits);
  if (isa<llvm::UndefValue>(value) && !isa<llvm::PoisonValue>(value)) return path_.unset(bits);
  if (const auto* indexing = dyn_cast<llvm::GEPOperator>(value)) return element(*indexing);
  throw Undecided("a constant's kind is not known");
}

Term Machine::use(const llvm::Value* value) {
  Term term = value_of(value);
  if (!is_set(term)) throw Undecided("a value that was never set is used");
  return term;
}

}  // namespace plumbline::prover
