// Runs a harness along one path. Each of its parts is in the file that is named below.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include "prover/memory.h"

namespace plumbline::prover {

/// What the paths have done between them, by which a pass is judged.
struct Progress {
  std::set<const llvm::Function*> entered;
  /// The calls of `assume`, `check` and `invariant` that some input got past.
  std::set<const llvm::CallBase*> passed;
  /// The pattern of each loop to prove, and whether some input came round it.
  std::map<std::string, bool> loops;
  std::set<std::string> assumed;
  std::set<std::string> checked;
  /// The pattern of each replacement that was used.
  std::set<std::string> stubbed;
};

/// Qualified, with no parameters and no result.
[[nodiscard]] std::string name_of(const llvm::Function& function);
/// The function's name if it is one of harness.h's that have no body, and otherwise empty.
[[nodiscard]] std::string harness_word(const llvm::Function& function);
[[nodiscard]] bool matches(const std::string& pattern, const std::string& name);
/// As "FILE:LINE", or empty.
[[nodiscard]] std::string place_of(const llvm::Instruction& instruction);

class Machine {
 public:
  Machine(const llvm::Module& module, Path& path, const Options& options, Progress& progress)
      : layout_(module.getDataLayout()), path_(path), options_(options), progress_(progress) {}

  /// A function that returns nothing gives one bit.
  Term run(const llvm::Function& function, const std::vector<Term>& arguments = {});

  /// Where it stopped: the innermost line that is not a system header's.
  [[nodiscard]] std::string place() const;

 private:
  struct Frame {
    const llvm::Function* function;
    std::map<const llvm::Value*, Term> values{};
    std::vector<Term> objects{};
    const llvm::Instruction* at = nullptr;
  };
  struct Replacement {
    std::string pattern;
    /// Null to skip the call.
    const llvm::Function* function;
    std::string assumption;
  };
  struct Induction {
    std::string pattern;
    const llvm::Function* holds;
    const llvm::Function* before_pass;
    // Once its function is running.
    Frame* frame = nullptr;
    const llvm::BasicBlock* header = nullptr;
    std::vector<const llvm::AllocaInst*> changing{};
    /// What `holds` gave at the start of the pass.
    std::optional<Term> rank{};
    bool is_assuming = false;
  };

  // machine.cpp
  [[nodiscard]] unsigned bits_of(llvm::Type* type) const;
  Term value_of(const llvm::Value* value);
  /// The same, but all of it must be set.
  Term use(const llvm::Value* value);
  Term evaluate(const llvm::Instruction& instruction);
  Term member(const llvm::Instruction& instruction, llvm::ArrayRef<unsigned> indexes);
  const llvm::BasicBlock* successor(const llvm::Instruction& terminator);
  void enter(const llvm::BasicBlock& block, const llvm::BasicBlock* from);

  Term compare_operands(const llvm::ICmpInst& comparison);

  // objects.cpp
  Term allocate(llvm::Type* type, llvm::Align alignment);
  Term address_of(const llvm::GlobalObject& global);
  void initialise(const Term& pointer, const llvm::Constant& constant);
  Term element(const llvm::GEPOperator& indexing);
  Term load(const Term& pointer, llvm::Type* type, AccessType access);
  void store(const Term& pointer, const Term& value, llvm::Type* type, AccessType access);
  void copy(const llvm::CallBase& site, const Term& to, const Term& from, std::uint64_t count);

  // promises.cpp
  void keep_promises(llvm::AttributeSet attributes, const Term& value);
  void keep_promises(const llvm::AttributeList& attributes, const std::vector<Term>& arguments);
  void keep_promises(const llvm::LoadInst& load, const Term& value);
  static void refuse_unknown_notes(const llvm::Instruction& instruction);

  // calls.cpp
  Term call(const llvm::CallBase& site);
  Term call_outside(const llvm::Function& function, const std::vector<Term>& in);
  Term intrinsic(const llvm::CallBase& site, const std::vector<Term>& in);
  Term input(const std::string& word, const std::vector<Term>& in);
  void statement(const std::string& word, const llvm::CallBase& site, const std::vector<Term>& in);
  const llvm::GlobalObject* global_at(const Term& pointer) const;
  const llvm::Function& function_at(const Term& pointer) const;
  std::string text_at(const Term& pointer) const;

  // loops.cpp
  void find_loop(Frame& frame);
  void reach_header();
  Term local(const std::string& name);

  const llvm::DataLayout& layout_;
  Path& path_;
  const Options& options_;
  Progress& progress_;
  Memory memory_{path_};
  std::map<const llvm::GlobalObject*, Term> globals_;
  /// It stays as it is when a path stops early.
  std::deque<Frame> frames_;
  std::vector<Replacement> replacements_;
  std::optional<Induction> induction_;
  std::size_t steps_ = 0;
};

}  // namespace plumbline::prover
