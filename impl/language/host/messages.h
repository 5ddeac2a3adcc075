// Internal. What the client says to a server, and what the server says that it can do.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "json/json_fwd.h"
#include "plumbline/language/session.h"

namespace plumbline::lsp {

struct Capabilities {
  std::string server;
  bool all_tokens = false;
  bool ranged_tokens = false;
  bool completion = false;
  bool definition = false;
  bool counts_code_points = false;
  std::vector<std::string> token_types;
  std::vector<std::string> token_modifiers;

  /// `Unsupported` if the server did not announce it.
  [[nodiscard]] Result<> check(const language::Question& question) const;
};

/// A session's ids start at 1, which leaves this for `initialize` and `shutdown`.
inline constexpr int lifecycle_id = 0;

[[nodiscard]] Json initialize_request(const std::filesystem::path& root);

/// Reads the result of `initialize`, or is `Protocol`.
[[nodiscard]] Result<Capabilities> read_capabilities(const Json& result);

/// `language_id` is used only by an open.
[[nodiscard]] Json message_for(const language::Effect& effect, const Capabilities& capabilities,
                               std::string_view language_id);

/// The response to a request of the server's own (LANGUAGE-16).
[[nodiscard]] Json response_to(const Json& request);

[[nodiscard]] Json to_json(language::Range range);

}  // namespace plumbline::lsp
