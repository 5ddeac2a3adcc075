// False on purpose. If its failure does not reach the ledger, no pass there can be trusted.
#include "flow/oracle.h"
#include "support/test.h"

namespace plumbline {
namespace {

/// The model, except that it loses what was printed.
struct Forgetful {
  static cases::Flow::Answer apply(const cases::Flow::Operation& operation) {
    oracles::Notes ignored;
    cases::Flow::Answer answer = oracles::Flow::Model::apply(operation, ignored);
    if (auto* ran = std::get_if<cases::flow::Ran>(&answer)) ran->output.clear();
    return answer;
  }
};

TEST(Canary, WrongImplementationIsCaught) {
  support::expect_agreement<oracles::Flow, Forgetful>();
  support::blame({"EVIDENCE-3"});
}

}  // namespace
}  // namespace plumbline
