#include "plumbcheck/ledger/citations.h"

#include <algorithm>
#include <sstream>

#include "plumbcheck/ledger/digest.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::size_t nowhere = std::string_view::npos;

/// From the `//` that is not in a string, with each quoted part left out.
std::string comment_of(std::string_view line) {
  std::string comment;
  bool is_quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = line.substr(i);
    if (rest.starts_with("'\"'")) {
      i += 2;
    } else if (is_quoted && rest.starts_with('\\')) {
      ++i;
    } else if (rest.starts_with('"')) {
      is_quoted = !is_quoted;
    } else if (!is_quoted && (!comment.empty() || rest.starts_with("//"))) {
      comment += line[i];
    }
  }
  return comment;
}

}  // namespace

std::size_t length_of_id(std::string_view text) {
  const std::size_t dash = text.find_first_not_of(capitals);
  if (dash == 0 || dash == nowhere || text[dash] != '-') return 0;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", dash + 1), text.size());
  return end > dash + 1 ? end : 0;
}

std::size_t find_id(std::string_view text, std::size_t from) {
  std::size_t at = text.find_first_of(capitals, from);
  while (at != nowhere && length_of_id(text.substr(at)) == 0) {
    at = text.find_first_of(capitals, text.find_first_not_of(capitals, at));
  }
  return at;
}

std::vector<std::string> ids_cited_in(std::string_view line) {
  if (!line.contains("//")) return {};
  const std::string comment = comment_of(line);
  std::vector<std::string> ids;
  for (std::size_t at = find_id(comment); at != nowhere;
       at = find_id(comment, at + ids.back().size())) {
    ids.push_back(comment.substr(at, length_of_id(std::string_view(comment).substr(at))));
  }
  return ids;
}

Result<std::vector<std::string>> read_lines(const os::Path& file) {
  const auto text = os::read_text(file, std::size_t{16} << 20U);
  if (!text) return std::unexpected(text.error());
  std::vector<std::string> lines;
  std::istringstream stream(*text);
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

/// EVIDENCE-22
Result<Citations> find_citations(const os::Path& root, const std::vector<std::string>& paths) {
  Citations citations;
  for (const std::string& file : source_files(root, paths)) {
    if (!file.ends_with(".cpp") && !file.ends_with(".h")) continue;
    const auto lines = read_lines(root / file);
    if (!lines) return std::unexpected(lines.error());
    std::uint32_t number = 0;
    for (const std::string& line : *lines) {
      ++number;
      for (const std::string& id : ids_cited_in(line)) citations[id].push_back({file, number});
    }
  }
  return citations;
}

}  // namespace plumbline::evidence
