// Induction. The invariant must hold when the loop is first reached. Then the variables that the
// loop assigns become anything that it allows, and one pass is run. A path that comes round must
// satisfy it again, and ends. A path that leaves the loop goes on, and stands for every way out.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/ValueSymbolTable.h>

#include "prover/machine.h"

namespace plumbline::prover {

void Machine::find_loop(Frame& frame) {
  if (!induction_ || induction_->frame != nullptr) return;
  if (!matches(induction_->pattern, name_of(*frame.function))) return;
  // LLVM takes a function that it could change, and does not.
  const llvm::DominatorTree dominators(const_cast<llvm::Function&>(*frame.function));
  const llvm::LoopInfo loops(dominators);
  const auto all = loops.getLoopsInPreorder();
  if (all.size() != 1 || !all[0]->getHeader()->phis().empty()) {
    throw Undecided("the invariant does not bind: " + induction_->pattern +
                    " must have one loop, with its state in variables");
  }
  induction_->frame = &frame;
  induction_->header = all[0]->getHeader();
  for (const llvm::BasicBlock* block : all[0]->blocks()) {
    for (const llvm::Instruction& instruction : *block) {
      const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      if (!store) continue;
      const llvm::Value* target = llvm::getUnderlyingObject(store->getPointerOperand());
      if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(target)) {
        induction_->changing.push_back(variable);
      }
    }
  }
}

void Machine::reach_header() {
  Induction& loop = *induction_;
  const Term rank = run(*loop.holds);
  if (loop.rank) {
    // So a write that `find_loop` did not foresee is an error, and never a false proof.
    if (!memory_.has_kept_the_rest()) {
      throw Undecided("the loop changes more than the variables that it assigns");
    }
    path_.require(z3::ult(rank, *loop.rank), "the loop may not end");
    progress_.loops[loop.pattern] = true;
    throw Ended{};
  }
  std::vector<Term> changing;
  changing.reserve(loop.changing.size());
  for (const llvm::AllocaInst* variable : loop.changing) changing.push_back(value_of(variable));
  memory_.begin_pass(changing);
  loop.is_assuming = true;
  loop.rank = run(*loop.holds);
  loop.is_assuming = false;
  run(*loop.before_pass);
}

Term Machine::local(const std::string& name) {
  const Frame* frame = induction_ ? induction_->frame : nullptr;
  const auto* variable = llvm::dyn_cast_or_null<llvm::AllocaInst>(
      frame ? frame->function->getValueSymbolTable()->lookup(name) : nullptr);
  llvm::Type* type = variable ? variable->getAllocatedType() : nullptr;
  if (type == nullptr || !type->isIntegerTy() || bits_of(type) > 64 ||
      !memory_.is_alive(frame->values.at(variable))) {
    throw Undecided("the invariant does not bind: the loop has no integer variable " + name);
  }
  const Term value = load(frame->values.at(variable), type, nullptr);
  if (!is_set(value)) throw Undecided("the invariant does not bind: " + name + " is not set");
  return resize(value, 64);
}

}  // namespace plumbline::prover
