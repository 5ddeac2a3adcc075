// What the tests of the client and of its commands share.
#pragma once

#include <ostream>

#include "host/lsp/frames.h"
#include "plumbline/language_client.h"
#include "support/program.h"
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

}  // namespace plumbline::language
