#include <algorithm>

#include <fmt/core.h>

#include "cases/json.h"
#include "cli/commands.h"
#include "cli/listing_file.h"
#include "plumbline/flow/internal/builtin_run.h"
#include "plumbline/flow/internal/lexer.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {
namespace {

using console::Command;
using console::Console;
using flow::internal::Builtin;
using flow::internal::Event;

struct Options {
  std::string file;
  std::string dialect = "integer";
  std::vector<std::string> settings;
  flow::Limits limits;
  bool trace = false;

  [[nodiscard]] Builtin builtin() const {
    return dialect == "mask" ? Builtin::Mask : Builtin::Integer;
  }
};

using Setting = std::pair<std::string, std::int64_t>;

Result<std::vector<Setting>> parse_settings(const std::vector<std::string>& words) {
  std::vector<Setting> settings;
  for (const std::string& word : words) {
    const std::size_t equals = word.find('=');
    const std::string name = word.substr(0, equals);
    const auto value =
        flow::internal::parse_number(word.substr(std::min(word.size(), name.size() + 1)));
    if (!flow::internal::is_name(name) || !value) {
      return refuse(
          Code::Usage,
          "--set takes NAME=N, with a whole number that fits in 64 bits, not " + text::quote(word));
    }
    settings.emplace_back(name, *value);
  }
  return settings;
}

/// A name that the listing lacks is added to it.
Result<flow::Memory> starting_memory(const std::vector<Setting>& settings, flow::Listing& listing) {
  flow::Memory memory{.constants = listing.constants};
  std::vector<std::string>& names = listing.variables;
  for (const auto& [name, value] : settings) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == memory.variables.size()) {
      return refuse(Code::Limit, "--set " + name + ": a program has at most 256 variables");
    }
    if (index == names.size()) {
      Console::note("warning: the listing does not use the variable " + text::quote(name));
      names.push_back(name);
    }
    memory.variables[index] = value;
  }
  return memory;
}

std::string describe(const Event& event) {
  if (event.kind == Event::Kind::Call) return "call";
  if (event.kind == Event::Kind::Leave) return "leave";
  if (event.kind == Event::Kind::Branch) return event.decision ? "branch: true" : "branch: false";
  return event.decision ? fmt::format("test: pass {}", event.passes + 1)
                        : fmt::format("test: done after {}", event.passes);
}

Result<> report(const ListingFile& file, const flow::Memory& memory,
                const flow::internal::BuiltinOutcome& outcome, const flow::Limits& limits,
                Console& console) {
  if (console.wants_json()) {
    Json variables = Json::object();
    for (std::size_t i = 0; i < file.listing.variables.size(); ++i) {
      variables[file.listing.variables[i]] = memory.variables[i];
    }
    console.json()["variables"] = variables;
    console.json()["stack"] = outcome.stack;
    console.json()["output"] = memory.output;
    console.json()["steps"] = outcome.steps;
  } else {
    for (const std::int64_t value : memory.output) console.print(std::to_string(value));
  }
  if (!outcome.fault) return {};
  const Error error = file.explain(*outcome.fault, limits, outcome.cause);
  console.json()["error"] = file.to_json(error, outcome.fault->at);
  if (outcome.cause) console.json()["error"]["cause"] = name(*outcome.cause);
  return std::unexpected(error);
}

Result<> run(const Options& options, Console& console) {
  const auto settings = parse_settings(options.settings);
  if (!settings) return std::unexpected(settings.error());
  auto file = ListingFile::load(options.file, vocabulary_of(options.builtin()), console);
  if (!file) return std::unexpected(file.error());
  auto memory = starting_memory(*settings, file->listing);
  if (!memory) return std::unexpected(memory.error());

  flow::internal::Trace trace;
  if (options.trace) {
    trace = [&](const Event& event) {
      Console::note(file->describe(event.at) + ": " + describe(event));
    };
  }
  const auto outcome =
      run_builtin(options.builtin(), file->listing.program, *memory, options.limits, trace);
  return report(*file, *memory, outcome, options.limits, console);
}

Result<> check(const Options& options, Console& console) {
  const auto file = ListingFile::load(options.file, vocabulary_of(options.builtin()), console);
  if (!file) return std::unexpected(file.error());
  console.json()["problems"] = Json::array();
  auto checked = file->check(console);
  if (checked) console.print(options.file + ": no problems");
  return checked;
}

}  // namespace

void declare_flow(Command& program) {
  const auto options = std::make_shared<Options>();
  Command flow = program.group("flow", "Run and check control-flow programs");
  const auto on_listing = [&](Command command) {
    return command.text("file", options->file, "The listing", Command::Need::Required)
        .choice("--dialect", options->dialect, {"integer", "mask"}, "What values and calls mean");
  };
  on_listing(flow.command("run", "Run a listing and print its output",
                          "plumbline flow run gcd.flow --set a=1071 --set b=462",
                          [options](Console& console) { return run(*options, console); }))
      .texts("--set", options->settings, "Start a variable at a value, as NAME=N")
      .number("--iteration-cap", options->limits.iteration_cap, "The most passes of one loop")
      .number("--max-depth", options->limits.max_depth, "The most nested bodies")
      .number("--max-steps", options->limits.max_steps, "The most calls and entries in all")
      .number("--max-stack", options->limits.max_stack, "The most values on the stack")
      .flag("--trace", options->trace, "Show each call and decision on standard error");
  on_listing(flow.command("check", "List a listing's problems without running it",
                          "plumbline flow check gcd.flow",
                          [options](Console& console) { return check(*options, console); }));
}

}  // namespace plumbline::cli
