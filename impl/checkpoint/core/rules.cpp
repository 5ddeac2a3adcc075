#include "rules.h"

#include <algorithm>
#include <string>

#include "plumbline/internal/text.h"

namespace plumbline::checkpoint::internal {

/// CHECKPOINT-5
Result<> List::check_room(std::size_t size, unsigned factor) const {
  if (size < ceiling(factor)) return {};
  return refuse(Code::Limit, std::string(name) + " would reach " + std::to_string(size + 1) +
                                 ", past the ceiling of " + std::to_string(ceiling(factor)) +
                                 "; only a new run can have a higher ceiling factor");
}

/// CHECKPOINT-8
Result<> check_known(const Effect* unknown) {
  if (unknown == nullptr) return {};
  return refuse(Code::EffectUnknown,
                "the outcome of " + text::quote(unknown->reference, 400) + " is unknown");
}

/// CHECKPOINT-8
Result<> check_claim(const Checkpoint& checkpoint, std::span<const std::string> references,
                     const Effect* unknown) {
  if (references.empty()) return refuse(Code::EmptyClaim, "a claim must cite some evidence");
  const auto evidence = checkpoint.evidence();
  for (const std::string& reference : references) {
    if (std::ranges::find(evidence, reference) != evidence.end()) continue;
    return refuse(Code::EvidenceMissing, text::quote(reference) + " is not in the evidence");
  }
  return check_known(unknown);
}

/// CHECKPOINT-7
Result<> check_text(std::string_view what, std::string_view text, std::size_t most_bytes) {
  if (text.empty()) return refuse(Code::EmptyText, std::string(what) + " cannot be empty");
  if (text.size() > most_bytes) {
    return refuse(Code::Limit, std::string(what) + " of " + std::to_string(text.size()) +
                                   " bytes is past the limit of " + std::to_string(most_bytes));
  }
  if (const std::size_t valid = text::valid_length(text); valid < text.size()) {
    return refuse(Code::Encoding,
                  std::string(what) + " is not UTF-8 at byte " + std::to_string(valid + 1));
  }
  return {};
}

}  // namespace plumbline::checkpoint::internal
