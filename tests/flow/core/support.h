// Runs listings, and matches their outcomes.
#pragma once

#include "plumbline/flow/builtin.h"
#include "plumbline/flow/dialect.h"
#include "plumbline/flow/listing.h"
#include "support/test.h"

namespace plumbline::flow {

using Variables = std::map<std::string, std::int64_t>;

struct Ran : Outcome<std::int64_t, Cause> {
  Variables variables;
  std::vector<std::int64_t> output;
};

[[nodiscard]] Listing listing_of(std::string_view text);

/// In the integer dialect, on both engines. It throws if they differ.
[[nodiscard]] Ran run_listing(std::string_view text, const Limits& limits = {},
                              const Variables& start = {});

inline void PrintTo(const Fault& fault, std::ostream* out) {
  *out << name(fault.code) << " at body " << fault.at.body << ", call " << fault.at.call;
}

MATCHER_P3(FailsAt, code, body, call, "") {
  *result_listener << testing::PrintToString(arg.fault);
  return arg.fault ==
         Fault{code, {static_cast<std::uint32_t>(body), static_cast<std::uint32_t>(call)}};
}

MATCHER(Completes, "") {
  *result_listener << testing::PrintToString(arg.fault);
  return !arg.fault;
}

}  // namespace plumbline::flow
