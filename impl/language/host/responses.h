// Internal. Turns what servers really send into what a session accepts (LANGUAGE-19 and 20).
//
// Positions of tokens are summed in 64 bits, and clamped: clangd 14 counts the CR in a CRLF `#if 0`
// block, and gives an identifier that a backslash splits the length 4294967294.
#pragma once

#include "language/host/capabilities.h"
#include "plumbline/language_client.h"

namespace plumbline::lsp {

/// A body as a JSON object. `Protocol`, or `Limit` if it nests too deep or has too many values.
[[nodiscard]] Result<Json> parse_message(std::string_view body);

/// The `result` of a response, or `ServerError`, or `InvalidResult` if it has neither.
[[nodiscard]] Result<const Json*> result_of(const Json& response);

/// Whether the response is `ContentModified` or `ServerCancelled`, which both mean "ask again".
[[nodiscard]] bool is_declined(const Json& response);

struct Reply {
  language::Items items;
  host::LanguageClient::Remarks remarks{};

  [[nodiscard]] bool is_empty() const {
    return std::visit([](const auto& list) { return list.empty(); }, items);
  }
};

struct Context {
  const language::Session& session;
  const language::Config& config;
  const Capabilities& capabilities;
  bool lists_all_completions = false;
  /// Each URI that was opened through a link, with its file's `canonical_uri`.
  const std::map<std::string, std::string>* links = nullptr;
};

/// `request` must be pending in the session.
[[nodiscard]] Result<Reply> read_reply(const Json& response, const language::Request& request,
                                       const Context& context);

}  // namespace plumbline::lsp
