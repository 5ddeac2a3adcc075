// What nearly every test file wants.
#pragma once

#include <ostream>

#include <gmock/gmock.h>

#include "plumbline/error.h"
#include "support/files.h"
#include "support/record.h"

namespace plumbline {

using support::covers;
using support::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline void PrintTo(Code code, std::ostream* out) { *out << name(code); }

/// For a `Result`.
MATCHER_P(IsRefused, code, "") {
  if (arg) return false;
  *result_listener << name(arg.error().code) << ": " << arg.error().message;
  return arg.error().code == code;
}

}  // namespace plumbline
