// Internal. What particular servers need, beyond what the protocol offers (LANGUAGE-27).
//
// A server is recognised by its name in any word of its command. One that is started by a script of
// another name is recognised only once it has started, so it gets only those default options that
// can also be sent as settings.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace plumbline::lsp {

struct Quirks {
  /// Looked for in the server's command, and in the name that it gives itself.
  std::string_view name{};
  /// JSON, which the user's own options are laid over.
  std::string_view init_options = "null";
  /// Its section of the settings, if that would replace those options and so must repeat them.
  std::string_view section{};
  /// JSON, for the client's `experimental` capabilities.
  std::string_view experimental = "{}";
  bool counts_code_points = false;
  /// It is at work on a document until it has answered a definition there.
  bool completes_once_parsed = false;
};

/// Those of the first server that one of these words names, or else none.
[[nodiscard]] Quirks quirks_of(std::span<const std::string> words);

/// For every server, since a script of any name may start one of those that read it.
[[nodiscard]] std::map<std::string, std::string> offline_environment();

}  // namespace plumbline::lsp
