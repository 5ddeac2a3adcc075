// Drives a language session against a real server, over LSP 3.17.
// See "The client" in spec/language.md.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/language/session.h"

namespace plumbline::host {

/// Owns a server process and a session. Only `start`, `poll` and the destructor wait for the
/// server.
///
///     auto client = LanguageClient::start({.command = {"clangd"}});
///     auto key = client->open("a.cpp", "cpp", text);
///     auto request = client->request(*key, Revision{1}, AskDefinition{{4, 10}});
///     for (const auto& ended : client->poll(16ms)) ...  // Then look at `session()`.
///
/// Call `poll` regularly, since nothing is read from the server between calls. Use each client from
/// one thread at a time.
class LanguageClient {
 public:
  using DocumentKey = language::DocumentKey;
  using Revision = language::Revision;

  struct Options {
    /// The server, which is looked for on PATH, and its arguments.
    std::vector<std::string> command;
    std::filesystem::path root = ".";
    std::chrono::milliseconds timeout = std::chrono::seconds(30);
    language::Config config{};
  };

  struct Ended {
    language::RequestKey request;
    /// On success, the result was put in the request's lane.
    Result<> outcome;
  };

  /// Returns once the server has said what it can do.
  [[nodiscard]] static Result<LanguageClient> start(const Options& options);
  LanguageClient(LanguageClient&& other) noexcept;
  LanguageClient& operator=(LanguageClient&& other) noexcept;
  ~LanguageClient();

  // These are the session's calls, with their effects carried out. The file need not exist.
  [[nodiscard]] Result<DocumentKey> open(const std::filesystem::path& path,
                                         std::string_view language_id, std::string text);
  [[nodiscard]] Result<> close(const DocumentKey& key);
  [[nodiscard]] Result<> edit(const DocumentKey& key, Revision revision, language::Range range,
                              std::string_view text);
  [[nodiscard]] Result<> replace(const DocumentKey& key, Revision revision, std::string_view text);
  [[nodiscard]] Result<> undo(const DocumentKey& key, Revision revision);
  [[nodiscard]] Result<> redo(const DocumentKey& key, Revision revision);
  [[nodiscard]] Result<language::RequestKey> request(const DocumentKey& key, Revision revision,
                                                     const language::Question& question);

  /// Handles what the server has sent, and waits up to `wait` for some request to end. A request
  /// that was cancelled is never reported.
  [[nodiscard]] std::vector<Ended> poll(std::chrono::milliseconds wait);

  [[nodiscard]] const language::Session& session() const;

  /// Why the server is gone, once `poll` has found that it is.
  [[nodiscard]] Result<> health() const;

  /// Its name and version, if it gave them.
  [[nodiscard]] const std::string& server_description() const;

 private:
  struct State;
  explicit LanguageClient(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace plumbline::host
