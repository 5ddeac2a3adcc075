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

/// The language id that editors give a file of this name, such as "typescript" for "a.mts".
[[nodiscard]] std::string language_id_of(const std::filesystem::path& file);

/// The top folder of the project that a file or a folder is in, as editors find it. The language id
/// is by default that of the file's name.
[[nodiscard]] std::filesystem::path project_root_of(const std::filesystem::path& path,
                                                    std::string_view language_id = {});

/// Owns a server process and a session. Only `start`, `poll` and the destructor wait for the
/// server, and once `request`, for a feature that a starting server has not yet registered.
///
///     auto client = LanguageClient::start({{"clangd"}, project_root_of("a.cpp")});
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
    /// If empty, the project that the working directory is in.
    std::filesystem::path root{};
    std::chrono::milliseconds timeout = std::chrono::seconds(30);
    language::Config config{};
    /// JSON for `initializationOptions`, or empty.
    std::string init_options{};
    /// A JSON object of settings by section, such as {"python": {"pythonPath": "..."}}, or empty.
    std::string settings{};
    /// If false, the first answer is taken, even from a server that is still loading.
    bool waits_for_work = true;
    /// If true, items from a server that is still loading at the timeout are taken, not `Timeout`.
    bool allows_busy = false;
    /// If true, completions are as the server sent them: not filtered by what is typed, nor sorted.
    bool lists_all_completions = false;
  };

  struct Ended {
    language::RequestKey request;
    /// On success, the result was put in the request's lane.
    Result<> outcome;
  };

  struct Remarks {
    /// The server cut its list of completions short, and would give others as more is typed.
    bool is_incomplete = false;
    /// The server was still at work, so a later answer may be better.
    bool was_busy = false;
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

  /// About a result that is in its lane.
  [[nodiscard]] Remarks remarks(const language::RequestKey& request) const;

  /// Why the server is gone, once `poll` has found that it is.
  [[nodiscard]] Result<> health() const;

  /// Its name and version, if it gave them.
  [[nodiscard]] const std::string& server_description() const;

  /// The latest error that it reported, or warning that it asked to have shown.
  [[nodiscard]] const std::string& server_complaint() const;

 private:
  struct State;
  explicit LanguageClient(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace plumbline::host
