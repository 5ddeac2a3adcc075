#include "flow/cli/flow_run.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "flow/cli/name_warnings.h"
#include "flow/host/commands_in_listing.h"
#include "flow/host/lexer.h"
#include "json/json.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {
namespace {

using console::Console;
using FlowEvent = flow::internal::Event;

/// In order of name, so that the order of `--set` cannot change a durable flow's digest.
using Settings = std::map<std::string, std::int64_t>;

Result<Settings> parse_settings(const std::vector<std::string>& words) {
  Settings settings;
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    const auto value =
        flow::internal::parse_number(word.substr(std::min(word.size(), name.size() + 1)));
    if (!flow::internal::is_name(name) || !value) {
      return refuse(
          Code::Usage,
          "--set takes NAME=N, with a whole number that fits in 64 bits, not " + text::quote(word));
    }
    settings[name] = *value;
  }
  return settings;
}

/// A name that the listing lacks is added to it.
Result<flow::Memory> starting_memory(const Settings& settings, flow::Listing& listing) {
  flow::Memory memory{.constants = listing.constants};
  std::vector<std::string>& names = listing.variables;
  for (const auto& [name, value] : settings) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == memory.variables.size()) {
      return refuse(Code::Limit, "--set " + name + ": a program has at most 256 variables");
    }
    if (index == names.size()) {
      const auto reads_it = [&](const std::string& command) {
        return std::ranges::count(host::variables_in(command), name) > 0;
      };
      if (std::ranges::none_of(listing.texts, reads_it)) {
        Console::note("warning: the listing does not use the variable " + text::quote(name));
      }
      names.push_back(name);
    }
    memory.variables[index] = value;
  }
  return memory;
}

std::string describe(const FlowEvent& event) {
  if (event.kind == FlowEvent::Kind::Call) return "call";
  if (event.kind == FlowEvent::Kind::Leave) return "leave";
  if (event.kind == FlowEvent::Kind::Branch) {
    return event.decision ? "branch: true" : "branch: false";
  }
  return event.decision ? fmt::format("test: pass {}", event.passes + 1)
                        : fmt::format("test: done after {}", event.passes);
}

}  // namespace

/// FLOW-25
Result<FlowRun> FlowRun::prepare(const FlowOptions& options, const flow::Vocabulary& vocabulary,
                                 Console& console) {
  const auto settings = parse_settings(options.settings);
  if (!settings) return std::unexpected(settings.error());
  auto file = ListingFile::load(options.file, vocabulary, console);
  if (!file) return std::unexpected(file.error());
  auto memory = starting_memory(*settings, file->listing);
  if (!memory) return std::unexpected(memory.error());
  std::vector<std::string> given;
  for (const auto& [name, value] : *settings) given.push_back(name);
  for (const std::string& warning : name_warnings(file->listing, given)) {
    Console::note("warning: " + warning);
  }
  return FlowRun{options, std::move(*file), std::move(*memory), {given.begin(), given.end()}};
}

flow::internal::Trace FlowRun::trace() const {
  if (!options.trace) return {};
  return [this](const FlowEvent& event) {
    Console::note(file.describe(event.at) + ": " + describe(event));
  };
}

/// FLOW-25
Result<> FlowRun::report(const flow::internal::BuiltinOutcome& outcome, Console& console,
                         const std::optional<Error>& stop) const {
  if (console.wants_json()) {
    Json variables = Json::object();
    for (std::size_t i = 0; i < file.listing.variables.size(); ++i) {
      variables[file.listing.variables[i]] = memory.variables[i];
    }
    console.json()["variables"] = variables;
    console.json()["stack"] = Json::array();
    console.json()["output"] = Json::array();
    for (const std::int64_t value : outcome.stack) console.append("stack", value);
    for (const std::int64_t value : memory.output) console.append("output", value);
    console.json()["steps"] = outcome.steps;
  }
  if (stop && !outcome.fault) return std::unexpected(*stop);
  if (!outcome.fault) return {};
  const Error error =
      stop ? Error{stop->code, file.describe(outcome.fault->at) + ": " + stop->message}
           : file.explain(*outcome.fault, options.limits, outcome.cause);
  console.json()["error"] = file.to_json(error, outcome.fault->at);
  if (outcome.cause) console.json()["error"]["cause"] = name(*outcome.cause);
  return std::unexpected(error);
}

}  // namespace plumbline::cli
