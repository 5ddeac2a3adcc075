// Internal. Names the JSON types without their definitions, which are slow to compile.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace plumbline {

/// Keeps keys in the order they were added, so that files read as they were written.
using Json = nlohmann::ordered_json;

class Field;

}  // namespace plumbline
