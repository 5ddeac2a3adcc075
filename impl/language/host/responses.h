// Internal. Turns what servers really send into what a session accepts (LANGUAGE-19 and 20).
#pragma once

#include "language/host/messages.h"

namespace plumbline::lsp {

/// A body as a JSON object. `Protocol`, or `Limit` if it nests too deep.
[[nodiscard]] Result<Json> parse_message(std::string_view body);

/// The `result` of a response, or `ServerError`, or `InvalidResult` if it has neither.
[[nodiscard]] Result<const Json*> result_of(const Json& response);

struct Context {
  const language::Session& session;
  const language::Config& config;
  const Capabilities& capabilities;
};

/// `request` must be pending in the session.
[[nodiscard]] Result<language::Items> read_items(const Json& response,
                                                 const language::Request& request,
                                                 const Context& context);

}  // namespace plumbline::lsp
