// The libraries as they are shipped, optimised and with no sanitizer, against the model.
#include "playground/oracle.h"
#include "playground/wire/reference.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline {
namespace {

const bool vectors = support::VectorTest<oracles::Playground, protocol::Playground>::register_all();

TEST(Model, AgreesOnGeneratedCases) {
  support::expect_agreement<oracles::Playground, protocol::Playground>();
}

}  // namespace
}  // namespace plumbline
