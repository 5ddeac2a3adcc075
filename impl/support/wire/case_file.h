// Internal. Files of cases: vectors, and saved failures. The format is in spec/protocol.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "json/json.h"

namespace plumbline::cases {

inline constexpr unsigned protocol_version = 1;

/// Operations and answers stay as JSON here, since only their component can read them.
struct StoredCase {
  std::string id;
  std::string title;
  std::vector<std::string> requirements;
  std::vector<Json> operations;
  /// One for each operation. Nothing if the model is to supply them.
  std::optional<std::vector<Json>> expected;
};

struct CaseFile {
  std::string component;
  std::vector<StoredCase> cases;
};

/// `Syntax`, `Limit` or `NewerVersion`.
[[nodiscard]] Result<CaseFile> parse_case_file(std::string_view text);

/// With one operation or answer on each line.
[[nodiscard]] std::string format_case_file(const CaseFile& file);

}  // namespace plumbline::cases
