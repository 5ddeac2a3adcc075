#include "plumbcheck/conform/expected_failures.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include <fmt/format.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

/// For one code, any other. For both, any one code on both sides.
constexpr std::string_view any_code = "*";

/// So that an implementation whose codes are free text cannot fill the memory.
constexpr std::size_t most_lines = 5'000;

bool has_one_code(const Signature& signature) {
  return signature.kind == Kind::Wrong && signature.expected_code == signature.actual_code;
}

bool codes_fit(const Signature& listed, const Signature& met) {
  const auto fits = [](const std::string& pattern, const std::string& code) {
    return pattern == any_code || pattern == code;
  };
  return listed.kind == met.kind && listed.op == met.op &&
         has_one_code(listed) == has_one_code(met) &&
         fits(listed.expected_code, met.expected_code) && fits(listed.actual_code, met.actual_code);
}

/// What follows from a refusal that is missed or invented is chance, and so is which refusal a
/// wrong field or a breakdown comes with. Other seeds would bring other codes.
Signature widened(Signature signature) {
  const bool is_missed = signature.actual_code == Signature::no_code;
  const bool is_invented = signature.expected_code == Signature::no_code;
  if (signature.kind != Kind::Wrong) {
    signature.expected_code = any_code;
  } else if (has_one_code(signature)) {
    if (!is_missed) signature.expected_code = signature.actual_code = any_code;
  } else if (is_missed || is_invented) {
    (is_missed ? signature.actual_code : signature.expected_code) = any_code;
  }
  return signature;
}

}  // namespace

std::string ExpectedFailures::Line::to_text() const {
  return signature.to_text() + (vector.empty() ? "" : " vector=" + vector);
}

std::optional<ExpectedFailures::Line> ExpectedFailures::read_line(
    const std::vector<std::string>& words) {
  if (words.size() < 3) return std::nullopt;
  Line line{{static_cast<Kind>(std::ranges::find(result_names, words[0]) - result_names.begin()),
             words[1]}};
  for (const std::string& word : std::span(words).subspan(2)) {
    const std::string key = word.substr(0, word.find('='));
    const std::string value = word.substr(std::min(word.size(), key.size() + 1));
    if (key == "expected") {
      line.signature.expected_code = value;
    } else if (key == "actual") {
      line.signature.actual_code = value;
    } else if (key == "at") {
      for (const std::string& path : split_at_commas({&value, 1})) {
        line.signature.paths.insert(path);
      }
    } else if (key == "vector") {
      line.vector = value;
    } else if (word != "rare") {  // Files have it, and it never changed what a line excuses.
      return std::nullopt;
    }
  }
  return line;
}

/// PROTOCOL-9
Result<ExpectedFailures> ExpectedFailures::read(const std::string& path,
                                                std::span<const cases::StoredCase> vectors,
                                                const Contract& contract) {
  auto text = path.empty() ? "" : os::read_text(path, max_json_bytes);
  if (!text) return std::unexpected(text.error());
  if (!text->contains('\n')) std::ranges::replace(*text, '\r', '\n');
  ExpectedFailures expected;
  std::istringstream lines(*text);
  std::size_t number = 0;
  for (std::string line; ++number, std::getline(lines, line);) {
    std::istringstream stream(line.substr(0, line.find('#')));
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    if (!words.empty() && std::ranges::count(std::span(result_names).subspan(1), words[0]) > 0) {
      const auto signature = read_line(words);
      if (!signature) {
        return refuse(Code::Syntax, fmt::format("{}:{}: expected a signature, such as 'wrong run "
                                                "expected=Limit actual=none at=error'",
                                                path, number));
      }
      expected.listed_.push_back(*signature);
      continue;
    }
    for (const std::string& id : words) {
      // With no page of its own, a user's contract has whatever requirements its model cites.
      const bool is_known = find(contract.requirements, id) != nullptr ||
                            contract.requirements.empty() ||
                            std::ranges::count(vectors, id, &cases::StoredCase::id) > 0;
      if (!is_known) {
        return refuse(Code::UnknownName,
                      fmt::format("{}:{}: {} is no vector of this component, and no requirement",
                                  path, number, text::quote(id)));
      }
      expected.ids_[id] = false;
    }
  }
  return expected;
}

/// Which fields one fault reaches varies from case to case, so lines with the same codes pool their
/// paths (PROTOCOL-9).
bool ExpectedFailures::excuse(std::vector<Line>& lines, const Signature& signature,
                              const std::string& vector) {
  // Once a generated case has gone another way, any field may differ.
  std::set<std::string> unlisted =
      has_one_code(signature) || !vector.empty() ? signature.paths : std::set<std::string>();
  std::vector<Line*> fitting;
  for (Line& line : lines) {
    if (line.vector != vector || !codes_fit(line.signature, signature)) continue;
    fitting.push_back(&line);
    for (const std::string& path : line.signature.paths) unlisted.erase(path);
  }
  if (fitting.empty() || !unlisted.empty()) return false;
  for (Line* line : fitting) line->is_used = true;
  return true;
}

bool ExpectedFailures::note(const Signature& signature, const std::string& vector) {
  if (excuse(proposed_, signature, vector) || proposed_.size() >= most_lines) return false;
  proposed_.push_back({vector.empty() ? widened(signature) : signature, vector});
  return true;
}

/// PROTOCOL-9
bool ExpectedFailures::expects(const Verdict& failure, const std::string& vector) {
  note(failure.signature, as_word(vector));
  // What a vector shows, a generated case may meet on another seed.
  note(failure.signature, "");
  bool is_listed = excuse(listed_, failure.signature, as_word(vector));
  std::vector<std::string> names = failure.requirements;
  names.push_back(vector);
  for (const std::string& name : names) {
    if (const auto found = ids_.find(name); found != ids_.end()) is_listed = found->second = true;
  }
  return is_listed;
}

std::vector<std::string> ExpectedFailures::unused() const {
  std::vector<std::string> unused;
  for (const auto& [id, is_used] : ids_) {
    if (!is_used) unused.push_back(id);
  }
  const bool is_any_needed =
      std::ranges::any_of(listed_, [](const Line& line) { return line.is_used; });
  for (const Line& line : listed_) {
    if (!line.is_used && (!line.vector.empty() || !is_any_needed)) {
      unused.push_back(line.vector.empty() ? line.to_text() : line.vector);
    }
  }
  return unused;
}

/// PROTOCOL-9
std::string ExpectedFailures::proposal() const {
  std::set<std::pair<bool, std::string>> in_order;
  for (const Line& line : proposed_) in_order.emplace(line.vector.empty(), line.to_text());
  std::string text =
      "# For plumbcheck conform --expected-failures. Remove each line as it is mended.\n"
      "# A line with a vector excuses just that vector, and any other line only generated cases.\n";
  for (const auto& [is_generated, line] : in_order) text += line + '\n';
  return text;
}

}  // namespace plumbline::evidence
