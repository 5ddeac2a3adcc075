#include "plumbcheck/strength/reasons.h"

namespace plumbline::evidence {

Reasons::Key Reasons::key_of(const Field& entry) {
  return {entry["file"].text(), entry["from"].text(), entry["to"].text(),
          entry["occurrence"].whole<std::size_t>()};
}

Result<Reasons> Reasons::read(const os::Path& path) {
  const auto text = os::read_text(path, max_json_bytes);
  if (!text) return std::unexpected(text.error());
  auto read = read_json_text(*text, [](const Field& list) {
    Reasons reasons;
    for (const Field& entry : list.items()) reasons.known_[key_of(entry)] = entry["why"].text();
    return reasons;
  });
  if (!read) read.error().message.insert(0, path.filename().native() + ": ");
  return read;
}

Json Reasons::explained(Json entry) {
  if (const auto why = known_.find(key_of(Field(entry))); why != known_.end()) {
    entry["why"] = why->second;
  } else {
    unexplained_.push_back("\n  " + to_text(entry));
  }
  return entry;
}

}  // namespace plumbline::evidence
