#include <algorithm>

#include <fmt/format.h>

#include "console/console.h"
#include "console/wording.h"
#include "json/json.h"
#include "language/cli/columns.h"
#include "language/host/messages.h"
#include "language/host/setup.h"
#include "language/host/uri.h"
#include "language/wire/reference.h"
#include "os/file.h"
#include "os/interrupt.h"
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
  std::optional<std::string> init_options;
  std::optional<std::string> settings;
  bool allows_busy = false;
  bool lists_all = false;

  [[nodiscard]] std::string language() const {
    return language_id.value_or(host::language_id_of(*file));
  }

  [[nodiscard]] host::LanguageClient::Options for_client() const {
    return {.command = server,
            .root = root ? os::Path(*root) : host::project_root_of(*file, language()),
            .timeout = timeout,
            .init_options = init_options.value_or(""),
            .settings = settings.value_or(""),
            .allows_busy = allows_busy,
            .lists_all_completions = lists_all};
  }
};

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

Result<RequestKey> ask_server(host::LanguageClient& client, const DocumentKey& key,
                              const Question& question) {
  auto request = client.request(key, Revision{1}, question);
  if (!request) return request;
  const Result<> outcome = client.poll(std::chrono::milliseconds::max()).at(0).outcome;
  if (!outcome) return std::unexpected(outcome.error());
  return request;
}

void show(const std::vector<Token>& tokens, std::string_view text, Console& console) {
  console.json()["tokens"] = Json::array();
  const Columns columns(console.wants_json() ? "" : text);
  for (const auto& [range, type, modifiers] : tokens) {
    if (console.wants_json()) {
      console.append("tokens",
                     {{"range", lsp::to_json(range)}, {"type", type}, {"modifiers", modifiers}});
      continue;
    }
    std::string kind = type;
    for (const std::string& modifier : modifiers) kind += " " + modifier;
    console.print(fmt::format("{}\t{}\t{}", columns.show(range), columns.excerpt(range), kind));
  }
}

void show(const std::vector<Completion>& items, std::string_view /*text*/, Console& console) {
  console.json()["items"] = Json::array();
  for (const auto& [id, label] : items) {
    console.append("items", {{"id", id}, {"label", label}});
    std::string line = label;
    std::ranges::replace(line, '\n', ' ');
    console.print(line);
  }
}

void show(const std::vector<Location>& locations, std::string_view /*text*/, Console& console) {
  console.json()["locations"] = Json::array();
  // Only the latest file is kept, since a server may name any number of large ones.
  std::string target;
  std::string text;
  Columns columns(text);
  const os::Path here = lsp::absolute_as_given(".");
  std::error_code unknown;
  for (const auto& [uri, range] : locations) {
    console.append("locations", {{"uri", uri}, {"range", lsp::to_json(range)}});
    if (console.wants_json()) continue;
    if (std::exchange(target, uri) != uri) columns = Columns(text = lsp::text_at(uri));
    auto path = lsp::path_of(uri);
    // The shell may have reached the working directory through a link.
    if (path && path->native().starts_with((here / "").native())) {
      path = std::filesystem::current_path(unknown) / path->lexically_relative(here);
    }
    console.print((path ? console::shown(*path) : text::one_line(uri)) + ":" + columns.show(range));
  }
}

void show(const host::LanguageClient::Remarks& remarks, Console& console) {
  if (remarks.is_incomplete) {
    console.json()["incomplete"] = true;
    if (!console.wants_json()) Console::note("The server says that this list is incomplete.");
  }
  if (remarks.was_busy) {
    console.json()["busy"] = true;
    if (!console.wants_json()) Console::note("The server was still busy, so this may be partial.");
  }
}

/// LANGUAGE-22
Result<> ask(const LanguageOptions& options, Lane lane, Console& console) {
  const auto places = parse_places(options, lane);
  if (!places) return std::unexpected(places.error());
  if (const auto setup = lsp::Setup::of(options.for_client()); !setup) {
    return std::unexpected(setup.error());
  }
  auto text = os::read_text(*options.file, max_text_bytes);
  if (!text) return std::unexpected(text.error());
  const auto question = question_at(*places, lane, Columns(*text));
  if (!question) return std::unexpected(question.error());

  os::clean_up_on_interrupt();
  auto client = host::LanguageClient::start(options.for_client());
  if (!client) return std::unexpected(client.error());
  const auto key = client->open(*options.file, options.language(), std::move(*text));
  if (!key) return std::unexpected(key.error());
  const auto request = ask_server(*client, *key, *question);
  if (!request) return std::unexpected(request.error());

  const DocumentView document = *client->session().view(*key);
  const Items& items = *document.answer(lane)->items;
  std::visit([&](const auto& list) { show(list, document.text(), console); }, items);
  Console::flush();
  show(client->remarks(*request), console);
  if (!std::visit([](const auto& list) { return list.empty(); }, items)) return {};
  if (!console.wants_json()) Console::note("The server found nothing.");
  if (!client->server_complaint().empty()) {
    Console::note("warning: the server said: " + client->server_complaint());
  }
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
    if (lane == Lane::Completion) {
      command.flag("--all", o->lists_all, "The server's own list, neither filtered nor sorted");
    }
    command.texts("server", o->server, "After --, the server and its arguments", required)
        .seconds("--timeout", o->timeout, "How long to wait for each answer, loading included")
        .flag("--allow-busy", o->allows_busy, "At the timeout, take what a busy server has found")
        .name("--root", o->root, "The project's folder; by default found from the file", optional)
        .name("--language-id", o->language_id, "By default, from the file's name", optional)
        .name("--init-options", o->init_options, "JSON for the server to start with", optional)
        .name("--settings", o->settings, "A JSON object of the server's settings", optional);
  };
  declare("tokens", "List semantic tokens", "main.cpp --range 3:1-9:1", Lane::Tokens);
  declare("complete", "List completions at a place", "main.cpp 5:12", Lane::Completion);
  declare("define", "Find where a name is defined", "main.cpp 5:12", Lane::Definition);
  return protocol::adapter_for<protocol::Language>();
}

}  // namespace plumbline::cli
