#include "language/host/messages.h"

#include <algorithm>
#include <array>

#include <unistd.h>

#include "json/json.h"
#include "language/host/uri.h"

namespace plumbline::lsp {
namespace {

using namespace language;

/// The names that LSP predefines. Any that a server's legend has are accepted.
constexpr std::array token_types = {
    "namespace",     "type",      "class",    "enum",     "interface",  "struct",
    "typeParameter", "parameter", "variable", "property", "enumMember", "event",
    "function",      "method",    "macro",    "keyword",  "modifier",   "comment",
    "string",        "number",    "regexp",   "operator", "decorator"};
constexpr std::array token_modifiers = {
    "declaration", "definition", "readonly",     "static",        "deprecated",
    "abstract",    "async",      "modification", "documentation", "defaultLibrary"};

Json position_json(Position at) { return {{"line", at.line}, {"character", at.column}}; }

Json notification(std::string_view method, const Json& params) {
  return {{"method", method}, {"params", params}};
}

/// A provider is announced by `true`, or by an object of options.
bool announces(const Field& capabilities, const std::string& key) {
  const auto provider = capabilities.find_value(key);
  return provider && provider->json() != false;
}

Json request_message(const Request& request, const Capabilities& capabilities) {
  Json params = {{"textDocument", {{"uri", request.key.document.uri()}}}};
  std::string method = "semanticTokens/full";
  if (const auto* completion = std::get_if<AskCompletion>(&request.question)) {
    method = "completion";
    params["position"] = position_json(completion->position);
  } else if (const auto* definition = std::get_if<AskDefinition>(&request.question)) {
    method = "definition";
    params["position"] = position_json(definition->position);
  } else if (const auto& range = std::get<AskTokens>(request.question).range;
             range && capabilities.ranged_tokens) {
    method = "semanticTokens/range";
    params["range"] = to_json(*range);
  }
  return {{"id", request.key.id}, {"method", "textDocument/" + method}, {"params", params}};
}

}  // namespace

Json to_json(Range range) {
  return {{"start", position_json(range.start)}, {"end", position_json(range.end)}};
}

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

Json initialize_request(const std::filesystem::path& root) {
  const Json tokens = {{"requests", {{"range", true}, {"full", true}}},
                       {"tokenTypes", token_types},
                       {"tokenModifiers", token_modifiers},
                       {"formats", Json::array({"relative"})}};
  const Json features = {{"semanticTokens", tokens},
                         {"completion", Json::object()},
                         {"definition", {{"linkSupport", true}}}};
  const Json capabilities = {{"general", {{"positionEncodings", Json::array({"utf-16"})}}},
                             {"textDocument", features}};
  return {{"id", lifecycle_id},
          {"method", "initialize"},
          {"params",
           {{"processId", ::getpid()},
            {"clientInfo", {{"name", "plumbline"}}},
            {"rootUri", uri_of(root)},
            {"capabilities", capabilities}}}};
}

Result<Capabilities> read_capabilities(const Json& result) {
  auto read = read_json(result, [](const Field& field) {
    const Field offered = field["capabilities"];
    if (const auto unit = offered.find_value("positionEncoding");
        unit && unit->text() != "utf-16") {
      unit->reject("only utf-16 was offered");
    }
    Capabilities capabilities;
    capabilities.completion = announces(offered, "completionProvider");
    capabilities.definition = announces(offered, "definitionProvider");
    if (announces(offered, "semanticTokensProvider")) {
      const Field tokens = offered["semanticTokensProvider"];
      capabilities.all_tokens = announces(tokens, "full");
      capabilities.ranged_tokens = announces(tokens, "range");
      capabilities.token_types = tokens["legend"].list("tokenTypes", &Field::text);
      capabilities.token_modifiers = tokens["legend"].list("tokenModifiers", &Field::text);
    }
    if (const auto info = field.find_value("serverInfo")) {
      capabilities.server = (*info)["name"].text();
      capabilities.counts_code_points =
          capabilities.server == "pylsp" && !offered.find_value("positionEncoding");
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

Json message_for(const Effect& effect, const Capabilities& capabilities,
                 std::string_view language_id) {
  if (const auto* open = std::get_if<effect::Open>(&effect)) {
    return notification("textDocument/didOpen", {{"textDocument",
                                                  {{"uri", open->uri},
                                                   {"languageId", language_id},
                                                   {"version", open->revision},
                                                   {"text", open->text}}}});
  }
  if (const auto* change = std::get_if<effect::Change>(&effect)) {
    return notification("textDocument/didChange",
                        {{"textDocument", {{"uri", change->uri}, {"version", change->revision}}},
                         {"contentChanges", Json::array({{{"text", change->text}}})}});
  }
  if (const auto* close = std::get_if<effect::Close>(&effect)) {
    return notification("textDocument/didClose", {{"textDocument", {{"uri", close->uri}}}});
  }
  if (const auto* cancel = std::get_if<effect::Cancel>(&effect)) {
    return notification("$/cancelRequest", {{"id", cancel->id}});
  }
  return request_message(std::get<Request>(effect), capabilities);
}

Json response_to(const Json& request) {
  constexpr auto acknowledged = std::to_array<std::string_view>(
      {"window/workDoneProgress/create", "window/showMessageRequest", "client/registerCapability",
       "client/unregisterCapability"});
  const Json& method = request["method"];
  Json response = {{"id", request["id"]}};
  if (method == "workspace/configuration") {
    const auto count = read_json(
        request, [](const Field& field) { return field["params"]["items"].json().size(); });
    response["result"] = Json::array_t(count.value_or(0));
  } else if (method.is_string() &&
             std::ranges::count(acknowledged, method.get<std::string>()) > 0) {
    response["result"] = nullptr;
  } else {
    response["error"] = {{"code", -32601}, {"message", "method not found"}};
  }
  return response;
}

}  // namespace plumbline::lsp
