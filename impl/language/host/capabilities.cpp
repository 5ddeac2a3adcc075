#include "language/host/capabilities.h"

#include <array>

#include "json/json.h"
#include "language/host/quirks.h"

namespace plumbline::lsp {
namespace {

using namespace language;

constexpr std::size_t max_registrations = 256;

/// A provider is announced by `true`, or by an object of options.
bool announces(const Field& capabilities, const std::string& key) {
  const auto provider = capabilities.find_value(key);
  return provider && provider->json() != false;
}

/// LANGUAGE-19
void read_token_options(const Field& options, Capabilities& into) {
  into.all_tokens = announces(options, "full");
  into.ranged_tokens = announces(options, "range");
  into.token_types = options["legend"].list("tokenTypes", &Field::text);
  into.token_modifiers = options["legend"].list("tokenModifiers", &Field::text);
  into.selector = read_selector(options);
}

std::string key_of(const Field& registration) {
  return registration["method"].text() + " " + registration["id"].text().substr(0, 4096);
}

/// Nothing if it is of a feature that the client does not use.
std::optional<Capabilities> read_registration(const Field& registration) {
  const Json& method = registration["method"].json();
  const auto options = registration.find_value("registerOptions");
  const Selector selector = options ? read_selector(*options) : Selector(1);
  if (method == "textDocument/completion") {
    return Capabilities{.completion = true, .selector = selector};
  }
  if (method == "textDocument/definition") {
    return Capabilities{.definition = true, .selector = selector};
  }
  if (method != "textDocument/semanticTokens") return std::nullopt;
  Capabilities tokens;
  read_token_options(registration["registerOptions"], tokens);
  return tokens;
}

/// One that is malformed does not spoil the others.
template <class Use>
void for_each_in(const Json& message, const char* list, Use use) {
  const auto params = message.find("params");
  if (params == message.end() || !params->contains(list)) return;
  for (const Json& item : (*params)[list]) std::ignore = read_json(item, use);
}

}  // namespace

Result<> Capabilities::check(const Question& question) const {
  const auto* tokens = std::get_if<AskTokens>(&question);
  const std::array offered = {all_tokens || (ranged_tokens && tokens != nullptr && tokens->range),
                              completion, definition};
  if (offered[question.index()]) return {};
  const std::array features = {ranged_tokens ? "tokens without a range" : "semantic tokens",
                               "completion", "definitions"};
  return refuse(Code::Unsupported,
                std::string("the server does not offer ") + features[question.index()]);
}

/// LANGUAGE-17
Result<Capabilities> read_capabilities(const Json& result) {
  auto read = read_json(result, [](const Field& field) {
    const Field offered = field["capabilities"];
    const auto unit = offered.find_value("positionEncoding");
    if (unit && unit->text() != "utf-16") unit->reject("only utf-16 was offered");
    Capabilities capabilities;
    capabilities.completion = announces(offered, "completionProvider");
    capabilities.definition = announces(offered, "definitionProvider");
    if (announces(offered, "semanticTokensProvider")) {
      read_token_options(offered["semanticTokensProvider"], capabilities);
    }
    if (const auto info = field.find_value("serverInfo")) {
      capabilities.server = (*info)["name"].text();
      const Quirks quirks = quirks_of({&capabilities.server, 1});
      capabilities.counts_code_points =
          quirks.counts_code_points && quirks.name == capabilities.server && !unit;
      if (const auto version = info->find_value("version")) {
        capabilities.server += " " + version->text();
      }
    }
    return capabilities;
  });
  if (read) return read;
  return refuse(Code::Protocol,
                "the server's answer to initialize is wrong: " + read.error().message);
}

void Offers::hear(const Json& message) {
  if (message["method"] == "client/registerCapability") {
    for_each_in(message, "registrations", [&](const Field& one) {
      auto read = read_registration(one);
      if (read && registered_.size() < max_registrations) {
        registered_[key_of(one)] = std::move(*read);
      }
      return true;
    });
  } else if (message["method"] == "client/unregisterCapability") {
    // The first is how LSP 3 spells it.
    for (const char* list : {"unregisterations", "unregistrations"}) {
      for_each_in(message, list, [&](const Field& one) { return registered_.erase(key_of(one)); });
    }
  }
}

/// LANGUAGE-17
Capabilities Offers::now(const DocumentKind& document) const {
  Capabilities sum = announced_;
  if (!selects(sum.selector, document)) sum.all_tokens = sum.ranged_tokens = false;
  for (const auto& [key, more] : registered_) {
    if (!selects(more.selector, document)) continue;
    sum.completion |= more.completion;
    sum.definition |= more.definition;
    if (!more.all_tokens && !more.ranged_tokens) continue;
    sum.all_tokens |= more.all_tokens;
    sum.ranged_tokens |= more.ranged_tokens;
    sum.token_types = more.token_types;
    sum.token_modifiers = more.token_modifiers;
  }
  return sum;
}

}  // namespace plumbline::lsp
