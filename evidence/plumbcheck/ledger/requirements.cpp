#include "plumbcheck/ledger/requirements.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <sstream>
#include <tuple>

#include "plumbcheck/ledger/digest.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

std::optional<Requirement> from_heading(const std::string& line) {
  std::istringstream words(line);
  std::string marks;
  Requirement found;
  words >> marks >> found.id >> std::ws;
  std::getline(words, found.title);
  const std::size_t dash = found.id.rfind('-');
  if (dash == std::string::npos || std::isupper(static_cast<unsigned char>(found.id[0])) == 0 ||
      found.id.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") != std::string::npos) {
    return std::nullopt;
  }
  const auto number = text::to_integer<unsigned>(std::string_view(found.id).substr(dash + 1));
  if (!number) return std::nullopt;
  found.number = *number;
  for (const char c : found.id.substr(0, dash)) {
    found.component += static_cast<char>(std::tolower(c));
  }
  return found;
}

void finish(Requirement& requirement) {
  std::string& text = requirement.text;
  text.erase(text.find_last_not_of('\n') + 1).erase(0, text.find_first_not_of('\n'));
  const std::string mark = text.substr(0, text.find_first_of(" \n"));
  requirement.is_convention = mark == "*Convention.*";
  const bool is_marked = requirement.is_convention || mark == "*Promise.*";
  std::istringstream words(requirement.title + " " + text.substr(is_marked ? mark.size() : 0));
  std::string joined;
  for (std::string word; words >> word;) joined += word + " ";
  requirement.digest = sha256(joined);
}

}  // namespace

/// EVIDENCE-1
Requirements parse_requirements(std::string_view page) {
  Requirements requirements;
  bool in_requirement = false;
  bool in_code = false;
  std::istringstream lines{std::string(page)};
  std::uint32_t number = 0;
  std::string component;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.ends_with('\r')) line.pop_back();
    if (line.starts_with("```")) in_code = !in_code;
    // A component that was part of another keeps that one's ids, so its page's title names it.
    const std::size_t colon = line.find(": ");
    if (number == 1 && line.starts_with("# ") && colon != std::string::npos &&
        line.find(' ', 2) > colon) {
      component = line.substr(2, colon - 2);
    }
    if (line.starts_with('#') && !in_code) {
      auto found = from_heading(line);
      if (found && !component.empty()) found->component = component;
      in_requirement = found.has_value();
      if (found) requirements.emplace_back(*found).line = number;
    } else if (in_requirement) {
      requirements.back().text += line + "\n";
    }
  }
  std::ranges::for_each(requirements, finish);
  return requirements;
}

Result<Requirements> read_requirements(const os::Path& spec, const std::string& component) {
  std::error_code error;
  Requirements all;
  for (const auto& entry : std::filesystem::directory_iterator(spec, error)) {
    if (entry.path().extension() != ".md") continue;
    const auto page = os::read_text(entry.path(), std::size_t{16} << 20U);
    if (!page) return std::unexpected(page.error());
    for (Requirement& requirement : parse_requirements(*page)) {
      if (find(all, requirement.id)) {
        return refuse(Code::Syntax,
                      entry.path().native() + " defines " + requirement.id + " again");
      }
      requirement.page = entry.path().filename();
      all.push_back(std::move(requirement));
    }
  }
  if (error) return os::file_error("read", spec, error.value());
  std::ranges::sort(all, {}, [](const Requirement& r) { return std::tie(r.component, r.number); });
  for (Requirement& requirement : all) {
    if (!component.empty()) requirement.component = component;
  }
  return all;
}

const Requirement* find(const Requirements& requirements, std::string_view id) {
  const auto found = std::ranges::find(requirements, id, &Requirement::id);
  return found == requirements.end() ? nullptr : &*found;
}

}  // namespace plumbline::evidence
