// Internal. What a session holds for each open document, and the rules for a reply.
#pragma once

#include <array>
#include <map>
#include <set>

#include "document.h"

namespace plumbline::language::internal {

struct BusyLane {
  Answer answer;
  std::uint64_t units = 0;
  /// For a definition. While it is pending, the URIs that have changed since it was asked. Once it
  /// is accepted, those of the documents that it points into.
  std::set<std::string> uris{};
};

struct OpenDocument {
  DocumentKey key;
  Document document;
  std::array<std::optional<BusyLane>, 3> lanes{};
};

using Documents = std::map<std::string, OpenDocument>;

/// LANGUAGE-11. What is retained is always within the budget, and a sum could wrap.
[[nodiscard]] constexpr bool fits(std::uint64_t more, std::uint64_t retained,
                                  std::uint64_t budget) {
  return more <= budget - retained;
}

/// What the lane becomes if the reply is accepted, or why it is not (LANGUAGE-9 to 13).
[[nodiscard]] Result<BusyLane> judge(const BusyLane& pending, Items items,
                                     const Documents& documents, const Config& config);

}  // namespace plumbline::language::internal
