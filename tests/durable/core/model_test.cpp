#include "durable/oracle.h"
#include "durable/wire/reference.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline {
namespace {

const bool vectors = support::VectorTest<oracles::Durable, protocol::Durable>::register_all();

TEST(Model, AgreesOnGeneratedHistories) {
  support::expect_agreement<oracles::Durable, protocol::Durable>(
      support::by_profile(500, 1'000, 100'000));
}

}  // namespace
}  // namespace plumbline
