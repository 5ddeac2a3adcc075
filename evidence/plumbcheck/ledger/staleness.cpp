#include "plumbcheck/ledger/staleness.h"

#include "plumbcheck/ledger/digest.h"

namespace plumbline::evidence {

Result<CurrentDigests> CurrentDigests::of(const Installation& installation) {
  const auto& source = installation.source;
  auto requirements = source ? read_requirements(*source / "spec") : installation.requirements;
  if (!requirements) return std::unexpected(requirements.error());
  CurrentDigests today;
  today.requirements_ = std::move(*requirements);
  for (const Program& program : installation.programs) {
    const auto digest = source ? digest_of_sources(*source, program.inputs) : program.digest;
    if (!digest) return std::unexpected(digest.error());
    today.source_digests_[program.name] = *digest;
  }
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
  const auto now = source_digests_.find(record.program());
  if (now == source_digests_.end()) return record.program() + " is not in this build";
  if (now->second != record.source_digest) {
    return "the sources of " + record.program() + " have changed";
  }
  return {};
}

}  // namespace plumbline::evidence
