#include "language/host/messages.h"

#include <array>

#include "json/json.h"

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

/// LANGUAGE-17. LSP ends a line at a lone CR, but many servers do not. No position moves.
std::string without_lone_cr(std::string text) {
  for (auto at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

}  // namespace

Json client_capabilities() {
  const Json tokens = {{"dynamicRegistration", true},
                       {"requests", {{"range", true}, {"full", true}}},
                       {"tokenTypes", token_types},
                       {"tokenModifiers", token_modifiers},
                       {"formats", Json::array({"relative"})}};
  // Some servers complete only for a client that takes snippets. Labels are never snippets.
  const Json completion = {{"dynamicRegistration", true},
                           {"completionItem", {{"snippetSupport", true}}}};
  const Json definition = {{"dynamicRegistration", true}, {"linkSupport", true}};
  return {{"general", {{"positionEncodings", Json::array({"utf-16"})}}},
          {"window", {{"workDoneProgress", true}}},
          {"workspace", {{"configuration", true}, {"workspaceFolders", true}}},
          {"textDocument",
           {{"semanticTokens", tokens}, {"completion", completion}, {"definition", definition}}}};
}

Json notification(std::string_view method, Json params) {
  Json message = {{"method", method}};
  message["params"] = std::move(params);
  return message;
}

Json open_message(effect::Open open, std::string_view language_id) {
  Json document = {{"uri", open.uri}, {"languageId", language_id}, {"version", open.revision}};
  document["text"] = without_lone_cr(std::move(open.text));
  Json params;
  params["textDocument"] = std::move(document);
  return notification("textDocument/didOpen", std::move(params));
}

Json change_message(effect::Change change) {
  Json params = {{"textDocument", {{"uri", change.uri}, {"version", change.revision}}}};
  params["contentChanges"][0]["text"] = without_lone_cr(std::move(change.text));
  return notification("textDocument/didChange", std::move(params));
}

Json close_message(const effect::Close& close) {
  return notification("textDocument/didClose", {{"textDocument", {{"uri", close.uri}}}});
}

Json cancel_message(const Json& id) { return notification("$/cancelRequest", {{"id", id}}); }

Json probe_message(const Json& id, const std::string& uri) {
  const Json params = {{"textDocument", {{"uri", uri}}}, {"position", position_json({})}};
  return {{"id", id}, {"method", "textDocument/definition"}, {"params", params}};
}

Json request_message(const Json& id, const Request& request, const Capabilities& capabilities) {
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
  return {{"id", id}, {"method", "textDocument/" + method}, {"params", params}};
}

Json to_json(Range range) {
  return {{"start", position_json(range.start)}, {"end", position_json(range.end)}};
}

}  // namespace plumbline::lsp
