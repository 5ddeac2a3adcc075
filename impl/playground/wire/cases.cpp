#include "playground/wire/cases.h"

#include <algorithm>
#include <set>

namespace plumbline::cases {

bool playground::Project::has_distinct_paths() const {
  std::set<std::string_view> paths;
  return std::ranges::all_of(files,
                             [&](const auto& file) { return paths.insert(file.path).second; });
}

template struct Forms<playground::Operation, playground::Answer>;

}  // namespace plumbline::cases
