// The libraries as they are shipped, optimised and with no sanitizer, against the model.
#include "checkpoint/oracle.h"
#include "checkpoint/wire/reference.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline {
namespace {

const bool vectors = support::VectorTest<oracles::Checkpoint, protocol::Checkpoint>::register_all();

TEST(Model, AgreesOnGeneratedCases) {
  support::expect_agreement<oracles::Checkpoint, protocol::Checkpoint>();
}

}  // namespace
}  // namespace plumbline
