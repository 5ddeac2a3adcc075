#include "plumbcheck/report/helpers.h"

#include <algorithm>

namespace plumbline::evidence {
namespace {

constexpr std::string_view of_a_name =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// Of the function or class whose definition may start on this line. Else it is empty.
std::string_view name_defined_in(std::string_view line) {
  if (line.find_first_of(of_a_name) != 0 && !line.starts_with("[[")) return {};
  const bool is_a_type = line.starts_with("class ") || line.starts_with("struct ");
  const std::size_t end =
      is_a_type ? line.find_first_not_of(of_a_name, line.find(' ') + 1) : line.find('(');
  if (end == std::string_view::npos) return {};
  const std::size_t before = line.substr(0, end).find_last_not_of(of_a_name);
  return before == std::string_view::npos ? "" : line.substr(before + 1, end - before - 1);
}

void add_definitions(const std::string& file, Site& site, std::set<std::string>& read,
                     std::multimap<std::string_view, Place>& definitions) {
  const Lines* lines = read.insert(file).second ? site.lines_at({file}) : nullptr;
  for (std::uint32_t i = 0; lines != nullptr && i < lines->size(); ++i) {
    const std::string_view line = (*lines)[i];
    if (line.starts_with("#include \"")) {
      const std::string_view name = line.substr(10, line.size() - 11);
      for (const os::Path& folder : {os::Path(file).parent_path(), os::Path("tests")}) {
        add_definitions((folder / name).lexically_normal(), site, read, definitions);
      }
    } else if (const std::string_view name = name_defined_in(line); !name.empty()) {
      definitions.emplace(name, Place{file, i + 1});
    }
  }
}

}  // namespace

/// EVIDENCE-22
std::vector<Place> asserting_helpers(const Place& place, Site& site) {
  std::set<std::string> read;
  std::multimap<std::string_view, Place> definitions;
  add_definitions(place.file, site, read, definitions);
  std::vector<Place> named = {place};
  std::vector<Place> asserting;
  for (std::size_t next = 0; next < named.size() && site.lines_at(place) != nullptr; ++next) {
    const Lines& lines = *site.lines_at(named[next]);
    const Extent extent = enclosing_extent(lines, named[next].line - 1);
    const auto body = std::span(lines).subspan(extent.begin, extent.end - extent.begin);
    const bool is_own =
        named[next].file == place.file && extent.begin < place.line && place.line <= extent.end;
    if (!is_own && std::ranges::any_of(body, is_assertion)) asserting.push_back(named[next]);
    for (std::string_view rest : body) {
      for (rest = rest.substr(0, rest.find("//")); !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_not_of(of_a_name));
        rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
        while (auto found = definitions.extract(word)) named.push_back(std::move(found.mapped()));
      }
    }
  }
  return asserting;
}

}  // namespace plumbline::evidence
