#include "language/host/quirks.h"

#include <array>

namespace plumbline::lsp {
namespace {

constexpr auto known = std::to_array<Quirks>({
    // While the project loads, a second process that sees only one file would answer. And it would
    // fetch the types of JavaScript packages with npm.
    {.name = "typescript-language-server",
     .init_options = R"({"tsserver": {"useSyntaxServer": "never"},
                         "disableAutomaticTypingAcquisition": true})"},
    // Its phases of loading have gaps between them, so only its status tells when it has loaded.
    // It would also report a whole `cargo check` as work, which no answer depends on.
    {.name = "rust-analyzer",
     .init_options = R"({"checkOnSave": false})",
     .section = "rust-analyzer",
     .experimental = R"({"serverStatusNotification": true})"},
    // Its tokens are off by default.
    {.name = "gopls", .init_options = R"({"semanticTokens": true})", .section = "gopls"},
    // It would fetch whatever a document gives as its `$schema`.
    {.name = "vscode-json-language", .init_options = R"({"handledSchemaProtocols": ["file"]})"},
    // See LANGUAGE-25.
    {.name = "pylsp", .counts_code_points = true},
    // Until then it completes from the file's words, and reports no work.
    {.name = "clangd", .completes_once_parsed = true},
});

}  // namespace

/// LANGUAGE-27
Quirks quirks_of(std::span<const std::string> words) {
  for (const std::string& word : words) {
    // The last in a path is the program, and any before it only a folder.
    const Quirks* last = nullptr;
    for (const Quirks& server : known) {
      if (!word.contains(server.name)) continue;
      if (last == nullptr || word.rfind(server.name) > word.rfind(last->name)) last = &server;
    }
    if (last != nullptr) return *last;
  }
  return {};
}

/// LANGUAGE-27
std::map<std::string, std::string> offline_environment() {
  // Go and Cargo would fetch a project's dependencies, and the toolchain that it names. Go passes
  // its proxy by for private modules, unless told that there are none.
  return {{"GOPROXY", "off"},
          {"GONOPROXY", "none"},
          {"GOTOOLCHAIN", "local"},
          {"CARGO_NET_OFFLINE", "true"},
          {"RUSTUP_AUTO_INSTALL", "0"}};
}

}  // namespace plumbline::lsp
