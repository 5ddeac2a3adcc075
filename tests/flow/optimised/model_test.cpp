// The libraries as they are shipped, optimised and with no sanitizer, against the model.
#include "flow/oracle.h"
#include "flow/wire/reference.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline {
namespace {

const bool vectors =
    support::VectorTest<oracles::Flow, protocol::PlainFlow, protocol::FastFlow>::register_all();

TEST(Model, AgreesOnGeneratedCases) {
  covers("FLOW-29");
  support::expect_agreement<oracles::Flow, protocol::PlainFlow, protocol::FastFlow>();
}

}  // namespace
}  // namespace plumbline
