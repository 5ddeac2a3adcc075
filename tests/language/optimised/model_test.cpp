// The libraries as they are shipped, optimised and with no sanitizer, against the model.
#include "language/oracle.h"
#include "language/wire/reference.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline {
namespace {

const bool vectors = support::VectorTest<oracles::Language, protocol::Language>::register_all();

TEST(Model, AgreesOnGeneratedCases) {
  support::expect_agreement<oracles::Language, protocol::Language>();
}

}  // namespace
}  // namespace plumbline
