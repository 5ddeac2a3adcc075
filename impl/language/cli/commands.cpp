#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "console/console.h"
#include "console/wording.h"
#include "json/json.h"
#include "language/cli/columns.h"
#include "language/host/messages.h"
#include "language/host/uri.h"
#include "language/wire/reference.h"
#include "os/file.h"
#include "os/process.h"
#include "plumbline/internal/text.h"
#include "plumbline/language_client.h"
#include "wire/adapter.h"

namespace plumbline::cli {
namespace {

using namespace language;
using console::Command;
using console::Console;

struct LanguageOptions {
  std::optional<std::string> file;
  std::optional<std::string> where;  ///< A place, or for tokens a range.
  std::vector<std::string> server;
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  std::optional<std::string> root;
  std::optional<std::string> language_id;
};

/// For most languages, the id that LSP suggests is the extension itself.
std::string language_of(const os::Path& file) {
  const std::map<std::string, std::string> ids = {{"h", "cpp"},
                                                  {"hh", "cpp"},
                                                  {"hpp", "cpp"},
                                                  {"cc", "cpp"},
                                                  {"cxx", "cpp"},
                                                  {"py", "python"},
                                                  {"pyi", "python"},
                                                  {"js", "javascript"},
                                                  {"mjs", "javascript"},
                                                  {"cjs", "javascript"},
                                                  {"jsx", "javascriptreact"},
                                                  {"ts", "typescript"},
                                                  {"tsx", "typescriptreact"},
                                                  {"rs", "rust"},
                                                  {"rb", "ruby"},
                                                  {"cs", "csharp"},
                                                  {"sh", "shellscript"},
                                                  {"md", "markdown"},
                                                  {"txt", "plaintext"},
                                                  {"", "plaintext"}};
  const std::string extension = text::ascii_lower(file.extension().native()).erase(0, 1);
  return ids.contains(extension) ? ids.at(extension) : extension;
}

Result<std::vector<Place>> parse_places(const LanguageOptions& options, Lane lane) {
  if (!options.where) return {};
  std::vector<std::string> parts = {*options.where};
  if (lane == Lane::Tokens) {
    const std::size_t dash = options.where->find('-');
    if (dash == std::string::npos) return refuse(Code::Usage, "a range is such as 3:1-4:14");
    parts = {options.where->substr(0, dash), options.where->substr(dash + 1)};
  }
  std::vector<Place> places;
  for (const std::string& part : parts) {
    const auto place = parse_place(part);
    if (!place) return std::unexpected(place.error());
    places.push_back(*place);
  }
  return places;
}

Result<Question> question_at(const std::vector<Place>& places, Lane lane, const Columns& columns) {
  std::vector<Position> at;
  for (const Place place : places) {
    const auto position = columns.position(place);
    if (!position) return std::unexpected(position.error());
    at.push_back(*position);
  }
  if (lane == Lane::Completion) return AskCompletion{at[0]};
  if (lane == Lane::Definition) return AskDefinition{at[0]};
  if (at.empty()) return AskTokens{};
  if (at[1] < at[0]) return refuse(Code::InvalidPosition, "the range is reversed");
  return AskTokens{Range{at[0], at[1]}};
}

Result<Items> ask_server(const LanguageOptions& options, const std::string& text,
                         const Question& question) {
  os::end_children_on_interrupt();
  auto client =
      host::LanguageClient::start({options.server, options.root.value_or("."), options.timeout});
  if (!client) return std::unexpected(client.error());
  const auto key =
      client->open(*options.file, options.language_id.value_or(language_of(*options.file)), text);
  if (!key) return std::unexpected(key.error());
  constexpr auto until_it_ends = std::chrono::milliseconds::max();
  // Until it has parsed a file, clangd completes from the words in it. A definition waits for that.
  if (const auto* completion = std::get_if<AskCompletion>(&question);
      completion != nullptr && client->server_description().starts_with("clangd") &&
      client->request(*key, Revision{1}, AskDefinition{completion->position})) {
    std::ignore = client->poll(until_it_ends);
  }
  const auto request = client->request(*key, Revision{1}, question);
  if (!request) return std::unexpected(request.error());
  const Result<> outcome = client->poll(until_it_ends).at(0).outcome;
  if (!outcome) return std::unexpected(outcome.error());
  return *client->session().view(*key)->answer(request->lane)->items;
}

void show(const std::vector<Token>& tokens, const Columns& columns, Console& console) {
  Json& list = console.json()["tokens"] = Json::array();
  for (const auto& [range, type, modifiers] : tokens) {
    if (console.wants_json()) {
      list.push_back({{"range", lsp::to_json(range)}, {"type", type}, {"modifiers", modifiers}});
      continue;
    }
    std::string kind = type;
    for (const std::string& modifier : modifiers) kind += " " + modifier;
    console.print(fmt::format("{}\t{}\t{}", columns.show(range), columns.excerpt(range), kind));
  }
}

void show(const std::vector<Completion>& items, const Columns& /*columns*/, Console& console) {
  Json& list = console.json()["items"] = Json::array();
  for (const auto& [id, label] : items) {
    list.push_back({{"id", id}, {"label", label}});
    std::string line = label;
    std::ranges::replace(line, '\n', ' ');
    console.print(line);
  }
}

void show(const std::vector<Location>& locations, const Columns& /*columns*/, Console& console) {
  Json& list = console.json()["locations"] = Json::array();
  std::map<std::string, Columns> targets;
  for (const auto& [uri, range] : locations) {
    list.push_back({{"uri", uri}, {"range", lsp::to_json(range)}});
    if (console.wants_json()) continue;
    const auto path = lsp::path_of(uri);
    if (!targets.contains(uri)) targets.emplace(uri, Columns(lsp::text_at(uri)));
    console.print((path ? console::shown(*path) : text::one_line(uri)) + ":" +
                  targets.at(uri).show(range));
  }
}

Result<> ask(const LanguageOptions& options, Lane lane, Console& console) {
  const auto places = parse_places(options, lane);
  if (!places) return std::unexpected(places.error());
  auto text = os::read_text(*options.file, max_text_bytes);
  if (!text) return std::unexpected(text.error());
  const Columns columns(std::move(*text));
  const auto question = question_at(*places, lane, columns);
  if (!question) return std::unexpected(question.error());
  const auto items = ask_server(options, columns.text(), *question);
  if (!items) return std::unexpected(items.error());
  std::visit(
      [&](const auto& list) {
        show(list, columns, console);
        if (list.empty() && !console.wants_json()) Console::note("The server found nothing.");
      },
      *items);
  return {};
}

}  // namespace

protocol::Adapter declare_language(Command& program) {
  constexpr auto required = Command::Need::Required;
  constexpr auto optional = Command::Need::Optional;
  const auto o = std::make_shared<LanguageOptions>();
  Command group = program.group("language", "Ask a language server, and check what it answers");
  const auto declare = [&](const std::string& name, const std::string& summary,
                           const std::string& example, Lane lane) {
    Command command =
        group.command(name, summary, "plumbline language " + name + " " + example + " -- clangd",
                      [o, lane](Console& console) { return ask(*o, lane, console); });
    command.name("file", o->file, "The source file", required);
    if (lane == Lane::Tokens) {
      command.name("--range", o->where, "Only these, as LINE:COLUMN-LINE:COLUMN", optional);
    } else {
      command.name("position", o->where, "LINE:COLUMN, in characters from 1", required);
    }
    command.texts("server", o->server, "After --, the server and its arguments", required)
        .seconds("--timeout", o->timeout, "How long to wait for each answer")
        .name("--root", o->root, "The project's folder; by default this one", optional)
        .name("--language-id", o->language_id, "By default, from the file's extension", optional);
  };
  declare("tokens", "List semantic tokens", "main.cpp --range 3:1-9:1", Lane::Tokens);
  declare("complete", "List completions at a place", "main.cpp 5:12", Lane::Completion);
  declare("define", "Find where a name is defined", "main.cpp 5:12", Lane::Definition);
  return protocol::adapter_for<protocol::Language>();
}

}  // namespace plumbline::cli
