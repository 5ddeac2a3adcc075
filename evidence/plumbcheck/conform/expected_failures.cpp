#include "plumbcheck/conform/expected_failures.h"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {

Result<ExpectedFailures> ExpectedFailures::read(const std::string& path,
                                                std::span<const Vector> vectors,
                                                const Requirements& requirements) {
  auto text = path.empty() ? "" : os::read_text(path, max_json_bytes);
  if (!text) return std::unexpected(text.error());
  if (!text->contains('\n')) std::ranges::replace(*text, '\r', '\n');
  ExpectedFailures expected_failures;
  std::istringstream lines(*text);
  std::size_t number = 0;
  for (std::string line; ++number, std::getline(lines, line);) {
    std::istringstream words(line.substr(0, line.find('#')));
    for (std::string id; words >> id; expected_failures.listed_.insert(id)) {
      const auto has_id = [&](const Vector& vector) { return vector.stored.id == id; };
      if (find(requirements, id) || std::ranges::any_of(vectors, has_id)) continue;
      return refuse(Code::UnknownName,
                    fmt::format("{}:{}: {} is no vector of this component, and no requirement",
                                path, number, text::quote(id)));
    }
  }
  return expected_failures;
}

bool ExpectedFailures::expects(const std::string& vector,
                               const std::vector<std::string>& requirements) {
  std::vector<std::string> names = requirements;
  names.push_back(vector);
  std::erase_if(names, [&](const std::string& name) { return !listed_.contains(name); });
  needed_.insert(names.begin(), names.end());
  if (!names.empty()) return true;

  const auto is_needed = [&](const std::string& id) { return needed_.contains(id); };
  if (!vector.empty()) {
    needed_.insert(vector);
  } else if (!requirements.empty() && std::ranges::none_of(requirements, is_needed)) {
    // The one that has borne on the fewest good cases hides the least.
    needed_.insert(
        std::ranges::min(requirements, {}, [&](const std::string& id) { return agreements_[id]; }));
  }
  return false;
}

std::vector<std::string> ExpectedFailures::unused() const {
  std::vector<std::string> unused;
  std::ranges::set_difference(listed_, needed_, std::back_inserter(unused));
  return unused;
}

void ExpectedFailures::note_agreement(const std::vector<std::string>& requirements) {
  for (const std::string& id : requirements) ++agreements_[id];
}

std::string ExpectedFailures::proposal() const {
  std::string text =
      "# For plumbcheck conform --expected-failures. Remove each line as it is mended.\n";
  for (const std::string& id : needed_) text += id + '\n';
  return text;
}

}  // namespace plumbline::evidence
