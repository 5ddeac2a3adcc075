// The libraries as they are shipped, optimised and with no sanitizer, against the model.
#include "lesson/oracle.h"
#include "lesson/wire/reference.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline {
namespace {

const bool vectors = support::VectorTest<oracles::Lesson, protocol::Lesson>::register_all();

TEST(Model, AgreesOnGeneratedCases) {
  support::expect_agreement<oracles::Lesson, protocol::Lesson>();
}

}  // namespace
}  // namespace plumbline
