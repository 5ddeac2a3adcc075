// Internal. Names in a listing that are valid, but probably not what its author meant (FLOW-30).
#pragma once

#include <string>
#include <vector>

#include "plumbline/flow/listing.h"

namespace plumbline::cli {

/// `given` are the variables that `--set` names. Nothing here changes what a name means, since a
/// stored run's digest rests on that.
[[nodiscard]] std::vector<std::string> name_warnings(const flow::Listing& listing,
                                                     const std::vector<std::string>& given);

/// Those, and what only `flow check` warns of.
[[nodiscard]] std::vector<std::string> check_warnings(const flow::Listing& listing);

}  // namespace plumbline::cli
