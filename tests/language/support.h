// What the tests of the client and of its commands share.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "language/host/frames.h"
#include "plumbline/language_client.h"
#include "support/test.h"

namespace plumbline::language {

inline void PrintTo(const Range& range, std::ostream* out) {
  *out << range.start.line << ":" << range.start.column << "-" << range.end.line << ":"
       << range.end.column;
}

inline std::string response(int id, const std::string& result) {
  return lsp::frame(R"({"jsonrpc":"2.0","id":)" + std::to_string(id) + R"(,"result":)" + result +
                    "}");
}

/// A server's answer to `initialize`, with every feature. `tokens` says which requests it takes.
inline std::string greeting(const std::string& tokens = R"("full":true)") {
  return response(0, R"({"capabilities":{"completionProvider":{},"definitionProvider":true,
    "semanticTokensProvider":{"legend":{"tokenTypes":["a","b"],"tokenModifiers":["m","n"]},)" +
                         tokens + "}}}");
}

/// A server that says `first`, and then gives `result` however often it is asked.
/// It runs `ending` once its input has ended.
inline std::vector<std::string> repeating_server(const std::string& first,
                                                 const std::string& result,
                                                 const std::string& ending = "") {
  const std::string script = R"sh(printf %s "$0"; stdbuf -o0 tr ',}' '\n' | while read -r part; do
    case $part in '"id":'*) id=$part;; '"method":"shutdown'* | '"method":"textDocument/'[cs]* | *'/definition"')
      body="{$id,\"result\":$1}"; printf 'Content-Length: %d\r\n\r\n%s' ${#body} "$body";;
    esac; done; )sh";
  return {"sh", "-c", script + ending, first, result};
}

/// Waits for the next request to end.
inline host::LanguageClient::Ended next_end(host::LanguageClient& client) {
  return client.poll(std::chrono::seconds(45)).at(0);
}

/// The result of a question about the document as it is now.
template <class Item>
Result<std::vector<Item>> ask(host::LanguageClient& client, const DocumentKey& key,
                              const Question& question) {
  const auto request =
      must(client.request(key, must(client.session().view(key)).revision(), question));
  const auto [ended, outcome] = next_end(client);
  EXPECT_EQ(ended, request);
  const Answer* answer = must(client.session().view(key)).answer(request.lane);
  EXPECT_EQ(answer != nullptr, outcome.has_value());
  if (!outcome) return std::unexpected(outcome.error());
  return std::get<std::vector<Item>>(*answer->items);
}

/// The server is two `cat`s joined to named pipes, so the test itself says each byte that the
/// client reads, and in what order.
class Script {
 public:
  explicit Script(const std::string& text = "aa bb cc", const std::string& first = greeting(),
                  host::LanguageClient::Options options = {.waits_for_work = false}) {
    for (const char* name : {"said", "heard"}) ::mkfifo((folder / name).c_str(), 0600);
    said_ = os::Descriptor(::open((folder / "said").c_str(), O_RDWR | O_CLOEXEC));
    heard_ = os::Descriptor(::open((folder / "heard").c_str(), O_RDWR | O_CLOEXEC));
    say(first);
    options.command = {"sh", "-c", R"(cd "$0"; exec 3<&0; cat <&3 >heard & exec cat said)",
                       folder.path()};
    client.emplace(must(host::LanguageClient::start(options)));
    key = must(client->open(folder / "a.txt", "plaintext", text));
  }
  ~Script() { hang_up(); }

  void say(std::string_view bytes) {
    EXPECT_EQ(::write(said_.get(), bytes.data(), bytes.size()), bytes.size());
  }
  void hang_up() { said_ = os::Descriptor(); }

  /// Waits for the client's next message that has this key and value.
  Json hear(const std::string& name, const Json& value) {
    for (;; read_some()) {
      if (auto message = take(name, value)) return *message;
    }
  }

  /// Whether it has come, without waiting. It passes over the messages before it.
  bool has_heard(const std::string& name, const Json& value) {
    for (pollfd heard{heard_.get(), POLLIN, 0}; ::poll(&heard, 1, 0) == 1;) read_some();
    return take(name, value).has_value();
  }

  /// Polls until the client has read all that was said, and gives all that it has sent.
  std::vector<Json> catch_up(std::vector<host::LanguageClient::Ended>& ended) {
    say(lsp::frame(R"({"id":"caught up","method":"client/unregisterCapability"})"));
    for (std::vector<Json> messages; client->health();) {
      std::ranges::move(client->poll(std::chrono::milliseconds(0)), std::back_inserter(ended));
      for (pollfd heard{heard_.get(), POLLIN, 0}; ::poll(&heard, 1, 1) == 1;) read_some();
      while (const auto body = must(frames_.next())) {
        messages.push_back(must(parse_json(*body)));
        if (messages.back().value("id", Json()) == "caught up") return messages;
      }
    }
    throw std::runtime_error(client->health().error().message);
  }

  RequestKey request(const Question& question, std::uint32_t revision = 1) {
    ++requests_;
    return must(client->request(*key, Revision{revision}, question));
  }

  /// What the client makes of this result.
  template <class Item>
  Result<std::vector<Item>> answer(const Question& question, const std::string& result) {
    say(response(++requests_, result));
    return ask<Item>(*client, *key, question);
  }

  support::Folder folder;
  std::optional<host::LanguageClient> client;
  std::optional<DocumentKey> key;

 private:
  void read_some() {
    std::array<char, 4096> bytes{};
    frames_.add(
        {bytes.data(), static_cast<std::size_t>(::read(heard_.get(), bytes.data(), bytes.size()))});
  }

  std::optional<Json> take(const std::string& name, const Json& value) {
    while (const auto body = must(frames_.next())) {
      Json message = must(parse_json(*body));
      if (message.value(name, Json()) == value) {
        return std::optional<Json>(std::in_place, std::move(message));
      }
    }
    return std::nullopt;
  }

  os::Descriptor said_;
  os::Descriptor heard_;
  lsp::FrameReader frames_;
  int requests_ = 0;
};

}  // namespace plumbline::language
