#include "prover/prover.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include "prover/machine.h"

namespace plumbline::prover {
namespace {

const llvm::Function& find_harness(const llvm::Module& module, const std::string& name) {
  const llvm::Function* harness = module.getFunction(name);
  if (!harness || harness->isDeclaration() || !harness->arg_empty()) {
    throw Undecided("there is no harness called " + name);
  }
  if (module.getDataLayout().isBigEndian() || module.getDataLayout().getPointerSize() != 8) {
    throw Undecided("only little-endian processors of 64 bits are known");
  }
  return *harness;
}

/// A harness in which nothing went wrong proves nothing if its checks were never made.
void refuse_if_vacuous(const Progress& progress) {
  for (const llvm::Function* function : progress.entered) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* site = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (!site || !site->getCalledFunction() || progress.passed.contains(site)) continue;
      const std::string word = harness_word(*site->getCalledFunction());
      if (word != "assume" && word != "check" && word != "invariant") continue;
      throw Undecided(place_of(*site) + ": no input gets past this " + word);
    }
  }
  for (const auto& [pattern, came_round] : progress.loops) {
    if (!came_round) throw Undecided("the invariant does not bind: nothing loops in " + pattern);
  }
  if (progress.checked.empty()) throw Undecided("the harness checks nothing");
}

/// EVIDENCE-21
void search_paths(const llvm::Module& module, const llvm::Function& harness, Search& search,
                  Verdict& verdict) {
  Progress progress;
  while (!search.waiting.empty()) {
    if (++verdict.paths > search.options.most_paths) throw Undecided("there are too many paths");
    Path path(search, std::move(search.waiting.back()));
    search.waiting.pop_back();
    Machine machine(module, path, search.options, progress);
    try {
      machine.run(harness);
    } catch (const Ended&) {
      continue;
    } catch (const Refuted& refuted) {
      verdict.kind = Verdict::Kind::Refuted;
      verdict.reason = machine.place() + ": " + refuted.reason;
      verdict.counterexample = refuted.inputs;
      return;
    } catch (const Undecided& undecided) {
      throw Undecided(machine.place() + ": " + undecided.what());
    }
  }
  refuse_if_vacuous(progress);
  verdict.kind = Verdict::Kind::Proved;
  verdict.assumed = progress.assumed;
  verdict.stubbed = progress.stubbed;
  verdict.checked = progress.checked;
}

}  // namespace

Verdict prove(const std::string& file, const std::string& harness, const Options& options) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic trouble;
  const auto module = llvm::parseIRFile(file, trouble, context);
  if (!module) return {.reason = "the IR cannot be read: " + trouble.getMessage().str()};
  Search search{options};
  Verdict verdict;
  try {
    search_paths(*module, find_harness(*module, harness), search, verdict);
  } catch (const std::exception& error) {
    verdict.reason = error.what();
  }
  verdict.queries = search.queries;
  return verdict;
}

std::string versions() {
  return std::string("LLVM " LLVM_VERSION_STRING " and Z3 ") + Z3_get_full_version();
}

}  // namespace plumbline::prover
