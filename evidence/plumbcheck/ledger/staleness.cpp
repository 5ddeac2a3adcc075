#include "plumbcheck/ledger/staleness.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace plumbline::evidence {

Result<CurrentDigests> CurrentDigests::of(const Installation& installation) {
  const auto& source = installation.source;
  auto requirements = source ? read_requirements(*source / "spec") : installation.requirements;
  if (!requirements) return std::unexpected(requirements.error());
  CurrentDigests today;
  today.requirements_ = std::move(*requirements);
  today.source_ = source;
  if (!source) today.inputs_ = installation.inputs;
  return today;
}

/// EVIDENCE-6
std::string CurrentDigests::change_under(const Record& record) const {
  // Their spec and their sources are someone else's.
  if (record.program() == "contract") return {};
  for (const std::string& id : record.requirements) {
    const Requirement* now = find(requirements_, id);
    if (!now) return id + " is not in spec/";
    const auto then = record.requirement_digests.find(id);
    if (then == record.requirement_digests.end() || then->second != now->digest) {
      return "the text of " + id + " has changed";
    }
  }
  // The sources of the first two are someone else's, and the last has none.
  if (record.program() == "conform" || record.program() == "effects" ||
      record.program() == "requirements") {
    return {};
  }
  if (!record.inputs) return "the ledger does not list its sources";
  std::vector<std::string_view> changed;
  for (const auto& [input, digest] : *record.inputs) {
    const auto [now, is_new] = inputs_.try_emplace(input);
    // A ledger may name any path, and only the source's own files are read.
    if (is_new && source_ && !input.starts_with('/') && !input.contains("..")) {
      now->second = digest_of_input(*source_, input).value_or("");
    }
    if (now->second != digest) changed.push_back(input);
  }
  if (changed.empty()) return {};
  return fmt::format("{} {} changed", fmt::join(changed, ", "),
                     changed.size() == 1 ? "has" : "have");
}

}  // namespace plumbline::evidence
