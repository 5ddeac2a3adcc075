#include "plumbcheck/ledger/staleness.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/ledger/project.h"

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

/// PROTOCOL-10
Result<CurrentDigests> CurrentDigests::of(const Installation& installation, const Header& header,
                                          const os::Path& folder) {
  auto today = of(installation);
  if (!today || header.implementation.empty()) return today;
  today->is_theirs_ = true;
  today->inputs_.clear();
  today->source_ = os::real_path(folder / header.project);
  if (header.model.empty()) return today;
  // A contract that is gone makes its records stale.
  today->requirements_ =
      header.contract.empty() || header.components.empty()
          ? Requirements()
          : read_requirements(*today->source_ / header.contract, header.components[0])
                .value_or(Requirements());
  return today;
}

/// EVIDENCE-6
std::string CurrentDigests::change_under(const Record& record) const {
  // The page of a user's contract is among its sources.
  for (const std::string& id :
       record.program() == "contract" ? std::vector<std::string>() : record.requirements) {
    const Requirement* now = find(requirements_, id);
    if (!now) return id + " is not in spec/";
    const auto then = record.requirement_digests.find(id);
    if (then == record.requirement_digests.end() || then->second != now->digest) {
      return "the text of " + id + " has changed";
    }
  }
  if (record.program() == "requirements") return {};  // It has no sources.
  if (!record.inputs) return "the ledger does not list its sources";
  std::vector<std::string_view> changed;
  for (const auto& [input, digest] : *record.inputs) {
    const auto [now, is_new] = inputs_.try_emplace(input);
    if (is_new && is_theirs_) {
      now->second = digest_of_their_input(*source_, input);
    } else if (is_new && source_ && !input.starts_with('/') && !input.contains("..")) {
      // A ledger may name any path, and only the source's own files are read.
      now->second = digest_of_input(*source_, input).value_or("");
    }
    if (now->second != digest) changed.push_back(input);
  }
  if (changed.empty()) return {};
  return fmt::format("{} {} changed", fmt::join(changed, ", "),
                     changed.size() == 1 ? "has" : "have");
}

}  // namespace plumbline::evidence
