#include "support/proof/proof.h"

#include <algorithm>
#include <iostream>

namespace plumbline::support {
namespace {

using Kind = prover::Verdict::Kind;

/// Nothing if the compiled code does not go wrong on the counterexample.
std::optional<std::string> confirmation(Harness& harness, const Proof& proof,
                                        const prover::Verdict& verdict) {
  const Ran ran = harness.run(proof.function, verdict.counterexample);
  if (ran.exit.succeeded() || ran.exit.timed_out) return std::nullopt;
  return ran.errors.empty() ? "it " + ran.exit.describe()
                            : ran.errors.substr(0, ran.errors.find('\n'));
}

/// Null if the proof is too weak to notice the defect.
Json refute(const Proof& proof, const Defect& defect) {
  Harness planted(proof.file, defect);
  const prover::Verdict verdict = planted.prove(proof.function);
  if (verdict.kind != Kind::Refuted) {
    checked_too_little("it does not refute " + defect.name + ". " + verdict.reason);
    return {};
  }
  const std::string inputs = describe(verdict.counterexample);
  const auto natively = confirmation(planted, proof, verdict);
  if (!natively) {
    checked_too_little("with " + defect.name + ", nothing goes wrong natively for " + inputs);
    return {};
  }
  std::cout << "Refuted " << defect.name << ":\n  " << verdict.reason << "\n  for " << inputs
            << "\n  natively: " << *natively << '\n';
  return {{"defect", defect.name},
          {"refuted", verdict.reason},
          {"counterexample", inputs},
          {"natively", *natively}};
}

}  // namespace

/// EVIDENCE-21
void expect_proved(const Proof& proof) {
  use_method("proof");
  count_cases(1);
  const std::string text = contents(os::Path(PLUMBLINE_SOURCE) / proof.file);
  const std::string before = text.substr(0, text.find("void " + proof.function + "()"));
  note_place(proof.file, 1 + static_cast<std::size_t>(std::ranges::count(before, '\n')));
  Harness harness(proof.file);
  const prover::Verdict verdict = harness.prove(proof.function);
  if (verdict.kind == Kind::Error) return checked_too_little(verdict.reason);
  if (verdict.kind == Kind::Refuted) {
    const std::string found = verdict.reason + ", for " + describe(verdict.counterexample);
    const auto natively = confirmation(harness, proof, verdict);
    if (natively) FAIL() << found << "\nnatively: " << *natively;
    return checked_too_little(found + ". Natively it holds, so an invariant may be out of date");
  }

  Json refuted = Json::array();
  for (const Defect& defect : proof.defects) {
    if (!refuted.emplace_back(refute(proof, defect)).is_object()) return;
  }
  describe_proof({{"proved", proof.statement},
                  {"checked", verdict.checked},
                  {"assumed", verdict.assumed},
                  {"stubbed", verdict.stubbed},
                  {"trusted", "the harness, evidence/prover, clang, " + prover::versions()},
                  {"planted", refuted},
                  {"paths", verdict.paths},
                  {"queries", verdict.queries}});
}

}  // namespace plumbline::support
