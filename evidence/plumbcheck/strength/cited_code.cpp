#include "plumbcheck/strength/cited_code.h"

#include <algorithm>
#include <sstream>

#include "plumbcheck/strength/tokens.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

/// By the line on which each one's body starts.
using Starts = std::multimap<std::size_t, std::string>;

std::map<std::string, Starts> starts_by_path(const std::string& lcov) {
  std::map<std::string, Starts> paths;
  std::string path;
  std::istringstream lines(lcov);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("SF:")) path = "/" + line.substr(3);
    if (!line.starts_with("FN:")) continue;
    const std::size_t comma = line.find(',');
    paths[path].emplace(text::to_integer<std::size_t>(line.substr(3, comma - 3)).value_or(0),
                        line.substr(comma + 1));
  }
  return paths;
}

/// The first and the last line of what a comment on this line stands for.
std::pair<std::size_t, std::size_t> lines_around(const std::vector<Token>& tokens,
                                                 std::size_t line) {
  const auto first = static_cast<std::size_t>(
      std::ranges::lower_bound(tokens.begin() + 1, tokens.end() - 1, line, {}, &Token::line) -
      tokens.begin());
  std::size_t next = first;
  while (!tokens[next].is({";", "{", "}"})) next = std::max(next, tokens[next].partner) + 1;
  std::size_t block = tokens[next].is({"{"}) ? next : tokens[first].parent;
  for (std::size_t around = block; around != 0; around = tokens[around].parent) {
    if (tokens[around].opens_block) block = around;
  }
  if (block == 0) return {0, SIZE_MAX};
  return {std::min(line, tokens[block].line), tokens[tokens[block].partner].line};
}

}  // namespace

/// EVIDENCE-9
Result<std::map<std::string, Functions>> cited_functions(const os::Path& source,
                                                         const Citations& citations,
                                                         const std::string& lcov) {
  const std::map<std::string, Starts> paths = starts_by_path(lcov);
  std::map<std::string, Functions> cited;
  for (const auto& [id, places] : citations) {
    for (const Place& place : places) {
      const auto text = os::read_file(source / place.file, max_json_bytes);
      if (!text) return std::unexpected(text.error());
      const auto [first, last] = lines_around(tokens_of(*text), place.line);
      for (const auto& [path, starts] : paths) {
        if (!path.ends_with("/" + place.file)) continue;
        std::for_each(starts.lower_bound(first), starts.upper_bound(last),
                      [&](const auto& start) { cited[id].insert(start.second); });
      }
    }
  }
  return cited;
}

}  // namespace plumbline::evidence
