// Internal. What the client says to a server.
#pragma once

#include <string_view>

#include "language/host/capabilities.h"

namespace plumbline::lsp {

/// A session's ids start at 1, which leaves this for `initialize` and `shutdown`.
inline constexpr int lifecycle_id = 0;

[[nodiscard]] Json client_capabilities();

[[nodiscard]] Json notification(std::string_view method, Json params);

/// These take the text, which may be large, so that it is not copied.
[[nodiscard]] Json open_message(language::effect::Open open, std::string_view language_id);
[[nodiscard]] Json change_message(language::effect::Change change);

[[nodiscard]] Json close_message(const language::effect::Close& close);
[[nodiscard]] Json cancel_message(const Json& id);
/// Asks for a definition only to learn when the server has parsed the document.
[[nodiscard]] Json probe_message(const Json& id, const std::string& uri);
[[nodiscard]] Json request_message(const Json& id, const language::Request& request,
                                   const Capabilities& capabilities);

[[nodiscard]] Json to_json(language::Range range);

}  // namespace plumbline::lsp
