#include "console/console.h"

#include <algorithm>
#include <csignal>
#include <iostream>
#include <new>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cxxabi.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "json/json.h"
#include "plumbline/internal/text.h"

namespace plumbline::console {
namespace {

// CLI11 reads "[a,b]" as a list and "++" as the end of a subcommand. To keep users' text as it is,
// such arguments get a leading NUL, which no real argument can hold (CLI-3).
std::string shield(const std::string& argument) {
  return argument.starts_with('[') || argument == "++" ? '\0' + argument : argument;
}

std::string unshield(const std::string& argument) {
  return argument.starts_with('\0') ? argument.substr(1) : argument;
}

CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& help,
                      const std::function<void(const std::string&)>& store) {
  const auto store_all = [store](const CLI::results_t& values) {
    for (const std::string& value : values) store(unshield(value));
    return true;
  };
  return app.add_option(name, store_all, help)->type_name(name.starts_with("--") ? "TEXT" : "");
}

std::uint64_t to_number(const std::string& name, const std::string& digits, std::uint64_t least,
                        std::uint64_t most) {
  const auto number = text::to_integer<std::uint64_t>(digits);
  if (!number || *number < least || *number > most) {
    throw CLI::ValidationError(name, "expected a whole number from " + std::to_string(least) +
                                         " to " + std::to_string(most) + ", but found " +
                                         text::quote(digits));
  }
  return *number;
}

/// Points at the help of the innermost command that was recognised.
std::string usage_message(const CLI::App& app, const CLI::ParseError& error) {
  std::string path = app.get_name();
  const CLI::App* last = &app;
  while (!last->get_subcommands().empty()) {
    last = last->get_subcommands().front();
    path += " " + last->get_name();
  }
  auto unknown = last->remaining();
  std::erase(unknown, "--");
  return (unknown.empty() ? error.what() : "unexpected " + text::quote(unshield(unknown.front()))) +
         "; see '" + path + " --help'";
}

/// CLI-1
int report(const std::string& program, const Result<>& outcome, Console& console) {
  if (console.wants_json()) {
    if (!outcome) {
      Json error = error_json(outcome.error());
      if (console.json().contains("error")) error.update(console.json()["error"]);
      error.update(error_json(outcome.error()));
      console.json()["error"] = error;
    }
    console.print_json();
  }
  if (!std::cout.flush()) {
    Console::note(program + ": Io: cannot write to standard output");
    return 1;
  }
  if (outcome) return 0;
  if (!console.wants_json()) {
    Console::note(program + ": " + std::string(name(outcome.error().code)) + ": " +
                  outcome.error().message);
  }
  return outcome.error().code == Code::Usage ? 2 : 1;
}

constexpr const char* out_of_memory = "ran out of memory; lower the limits or use a smaller input";

/// CLI-7. Memory can also run out where nothing may throw: the JSON library needs some to free a
/// value. By then there is none for a message, so that is made beforehand.
void report_fatal_want_of_memory(const std::string& program, bool wants_json) {
  static std::string message;
  static int stream = 0;
  const Json json = {{"error", error_json({Code::OutOfMemory, out_of_memory})}};
  message = (wants_json ? to_text(json) : program + ": OutOfMemory: " + out_of_memory) + '\n';
  stream = wants_json ? STDOUT_FILENO : STDERR_FILENO;
  static const std::terminate_handler otherwise = std::set_terminate([] {
    if (const std::type_info* type = abi::__cxa_current_exception_type();
        type == nullptr || *type != typeid(std::bad_alloc)) {
      otherwise();
    }
    std::ignore = ::write(stream, message.data(), message.size());
    ::_exit(1);
  });
}

/// CLI-7
Result<> perform(const Action& action, Console& console) {
  try {
    return action(console);
  } catch (const std::bad_alloc&) {
    console.forget_json();
    return refuse(Code::OutOfMemory, out_of_memory);
  } catch (const std::system_error& error) {  // From std::filesystem.
    return refuse(Code::Io, error.what());
  }
}

}  // namespace

void Console::append(const std::string& key, const Json& item) {
  if (!wants_json_) return;
  std::vector<std::string>& blocks = lists_[key];
  const char before = blocks.empty() ? '[' : ',';
  // One string would need three times its size in order to grow.
  if (blocks.empty() || blocks.back().size() > 60'000) blocks.emplace_back();
  (blocks.back() += before) += to_text(item);
}

void Console::print_json() const {
  std::cout << '{';
  const char* comma = "";
  for (const auto& [key, value] : result_.items()) {
    std::cout << std::exchange(comma, ",") << to_text(key) << ':';
    if (!lists_.contains(key)) {
      std::cout << to_text(value);
      continue;
    }
    for (const std::string& block : lists_.at(key)) std::cout << block;
    std::cout << ']';
  }
  std::cout << "}\n";
}

void Console::forget_json() {
  lists_.clear();
  result_ = Json::object();
}

void Console::print_exactly(std::string_view bytes) const {
  if (wants_json_) return;
  if (::isatty(STDOUT_FILENO) == 0) {
    std::cout << bytes;
  } else {
    std::cout << text::printable(bytes);
  }
}

void Console::print(std::string_view line) const {
  if (!wants_json_) std::cout << text::printable(line) << '\n';
}

void Console::flush() { std::cout.flush(); }

void Console::note(std::string_view line) { std::cerr << text::printable(line) + '\n'; }

void Progress::show(std::string_view what, std::uint64_t done, std::uint64_t total) {
  const auto now = std::chrono::steady_clock::now();
  if (now < due_) return;
  clear();
  has_open_line_ = ::isatty(STDERR_FILENO) != 0;
  due_ = now + std::chrono::milliseconds(has_open_line_ ? 100 : 5000);
  std::cerr << fmt::format("{}: {} of {}{}", what, done, total, has_open_line_ ? "" : "\n");
}

void Progress::clear() {
  if (std::exchange(has_open_line_, false)) std::cerr << "\r\x1b[K";
}

Command Command::group(const std::string& name, const std::string& summary) {
  return {*app_->add_subcommand(name, summary)->require_subcommand(1), *chosen_};
}

Command Command::command(const std::string& name, const std::string& summary,
                         const std::string& example, Action action) {
  CLI::App* app = app_->add_subcommand(name, summary)->footer("Example:\n  " + example);
  app->callback([chosen = chosen_, action = std::move(action)] { chosen->action = action; });
  return Command(*app, *chosen_).flag("--json", chosen_->wants_json, "Print one JSON object");
}

Command& Command::text(const std::string& name, std::string& value, const std::string& help,
                       Need need) {
  add_text(*app_, name, help, [&value](const std::string& given) {
    value = given;
  })->required(need == Need::Required);
  return *this;
}

Command& Command::name(const std::string& name, std::optional<std::string>& value,
                       const std::string& help, Need need) {
  const auto store = [&value, name](const std::string& given) {
    if (given.empty()) throw CLI::ValidationError(name, "it cannot be empty");
    value = given;
  };
  add_text(*app_, name, help, store)->required(need == Need::Required);
  return *this;
}

Command& Command::texts(const std::string& name, std::vector<std::string>& values,
                        const std::string& help, Need need) {
  CLI::Option* option =
      add_text(*app_, name, help, [&values](const std::string& given) { values.push_back(given); });
  option->take_all()->required(need == Need::Required);
  if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
  return *this;
}

Command& Command::choice(const std::string& name, std::string& value,
                         const std::vector<std::string>& choices, const std::string& help,
                         Need need) {
  std::string listed;
  for (const std::string& choice : choices) listed += (listed.empty() ? "" : "|") + choice;
  const auto store = [&value, name, choices, listed](const std::string& given) {
    if (std::ranges::count(choices, given) == 0) {
      throw CLI::ValidationError(name, "expected " + listed + ", but found " + text::quote(given));
    }
    value = given;
  };
  add_text(*app_, name, help, store)
      ->type_name(listed)
      ->default_str(value)
      ->required(need == Need::Required);
  return *this;
}

Command& Command::number(const std::string& name, std::uint64_t& value, const std::string& help,
                         std::uint64_t least, std::uint64_t most) {
  const auto store = [=, &value](const std::string& given) {
    value = to_number(name, given, least, most);
  };
  add_text(*app_, name, help, store)->type_name("N")->default_str(std::to_string(value));
  return *this;
}

Command& Command::number(const std::string& name, std::optional<std::uint64_t>& value,
                         const std::string& help, std::uint64_t least, std::uint64_t most) {
  const auto store = [=, &value](const std::string& given) {
    value = to_number(name, given, least, most);
  };
  add_text(*app_, name, help, store)->type_name("N");
  return *this;
}

Command& Command::seconds(const std::string& name, std::chrono::milliseconds& value,
                          const std::string& help) {
  const auto store = [=, &value](const std::string& given) {
    double count = 0;
    const char* end = given.data() + given.size();
    if (std::from_chars(given.data(), end, count).ptr != end || !(count > 0 && count <= 86'400)) {
      throw CLI::ValidationError(
          name, "expected seconds, above 0 and up to 86400, but found " + text::quote(given));
    }
    value = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(count));
  };
  add_text(*app_, name, help, store)
      ->type_name("SECONDS")
      ->default_str(
          value.count() == 0 ? "" : fmt::to_string(std::chrono::duration<double>(value).count()));
  return *this;
}

Command& Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag_callback(name, [&value] { value = true; }, help);
  return *this;
}

/// CLI-1 and CLI-5
int run_program(const std::string& name, const std::string& summary, std::span<char*> argv,
                const std::function<void(Command&)>& declare) {
  std::ios::sync_with_stdio(false);
  // A write past the limit on file size then fails with an error. Children would inherit SIG_IGN.
  std::signal(SIGXFSZ, [](int) {});
  // If our parent ignored or blocked it, no child's exit status could be had.
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t child_ended{};
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  sigprocmask(SIG_UNBLOCK, &child_ended, nullptr);
  // A standard stream that was closed would be taken by the next file to be opened.
  int spare = 0;
  while (spare >= 0 && spare <= STDERR_FILENO) spare = ::open("/dev/null", O_RDONLY);
  ::close(spare);
  CLI::App app(summary, name);
  app.set_version_flag("--version", name + " " PLUMBLINE_VERSION);
  app.require_subcommand(1);
  Command::Chosen chosen;
  Command root(app, chosen);
  root.flag("--json", chosen.wants_json, "Print one JSON object");
  declare(root);

  std::vector<std::string> arguments;
  for (const char* argument : argv.subspan(1)) arguments.push_back(shield(argument));
  // Found here too, so that a mistake in usage is reported in the form that was asked for.
  const auto options_end = std::ranges::find(arguments, "--");
  const bool mentions_json = std::find(arguments.begin(), options_end, "--json") != options_end;
  std::ranges::reverse(arguments);  // CLI11 takes them last first.

  Json result = Json::object();
  try {
    app.parse(arguments);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    Console console(mentions_json, result);
    return report(name, refuse(Code::Usage, usage_message(app, error)), console);
  }
  Console console(chosen.wants_json, result);
  report_fatal_want_of_memory(name, chosen.wants_json);
  return report(name, perform(chosen.action, console), console);
}

}  // namespace plumbline::console
