// The model of what is decided without running (FLOW-1, FLOW-19).
#pragma once

#include <optional>
#include <vector>

#include "common/oracle.h"
#include "flow/vocabulary.h"
#include "flow/wire/cases.h"

namespace plumbline::oracles::flow {

/// The fault of a program that is too large or has no body, which a run and a check share.
[[nodiscard]] std::optional<Fault> size_fault(const std::vector<Body>& bodies, Notes& notes);

[[nodiscard]] cases::flow::Checked check(const Check& program, Notes& notes);

}  // namespace plumbline::oracles::flow
