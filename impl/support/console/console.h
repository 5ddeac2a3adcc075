// Internal. The conventions that `plumbline` and `plumbcheck` share: spec/command-line.md.
//
// Commands are declared through this so that only one file pays for compiling CLI11.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/json_fwd.h"
#include "plumbline/error.h"

namespace CLI {
class App;
}

namespace plumbline::console {

/// Where a command puts what it has to say. It gives both forms, and the user's choice is shown.
class Console {
 public:
  Console(bool wants_json, Json& result) : wants_json_(wants_json), result_(result) {}

  [[nodiscard]] bool wants_json() const { return wants_json_; }

  /// The object that `--json` prints. A refusal's code and message join whatever is under "error".
  Json& json() { return result_; }

  /// Adds to the list that `json()` has under `key`, which must be empty there. The item is kept as
  /// text, since a million JSON values would take ten times the memory.
  void append(const std::string& key, const Json& item);

  /// Prints the object, with its lists.
  void print_json() const;

  /// Drops all that `--json` would have printed.
  void forget_json();

  /// Bytes that a program will read, such as a patch. They are escaped only for a terminal.
  void print_exactly(std::string_view bytes) const;

  /// A line for people, on standard output, unless they asked for JSON.
  void print(std::string_view line) const;

  /// Call it before another process writes to the same output.
  static void flush();

  /// A line of progress or diagnosis, on standard error.
  static void note(std::string_view line);

 private:
  bool wants_json_;
  Json& result_;
  std::map<std::string, std::vector<std::string>> lists_;
};

/// Says on standard error how far a long job has got, once it has taken a second: on a terminal in
/// one line that it rewrites, and elsewhere in a line every five seconds.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::string_view what, std::uint64_t done, std::uint64_t total);
  /// Call it before printing anything else.
  void clear();

 private:
  std::chrono::steady_clock::time_point due_ =
      std::chrono::steady_clock::now() + std::chrono::seconds(1);
  bool has_open_line_ = false;
};

using Action = std::function<Result<>(Console&)>;

/// A handle on a command, for declaring it. The variables that it is given must live as long as its
/// action, which is easily had by keeping them in a `shared_ptr` that the action holds.
class Command {
 public:
  struct Chosen {
    Action action;
    bool wants_json = false;
  };
  Command(CLI::App& app, Chosen& chosen) : app_(&app), chosen_(&chosen) {}

  /// A command that only holds others.
  Command group(const std::string& name, const std::string& summary);
  Command command(const std::string& name, const std::string& summary, const std::string& example,
                  Action action);

  enum class Need : std::uint8_t { Optional, Required };

  /// A name that starts with `--` is an option; any other is a positional argument.
  Command& text(const std::string& name, std::string& value, const std::string& help,
                Need need = Need::Optional);
  /// A text that may not be empty, as it would be if it came from a shell variable that is not set.
  Command& name(const std::string& name, std::optional<std::string>& value, const std::string& help,
                Need need);
  Command& texts(const std::string& name, std::vector<std::string>& values, const std::string& help,
                 Need need = Need::Optional);
  Command& choice(const std::string& name, std::string& value,
                  const std::vector<std::string>& choices, const std::string& help,
                  Need need = Need::Optional);
  /// Decimal only. Its value beforehand is its default.
  Command& number(const std::string& name, std::uint64_t& value, const std::string& help,
                  std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);
  Command& number(const std::string& name, std::optional<std::uint64_t>& value,
                  const std::string& help, std::uint64_t least, std::uint64_t most);
  /// Such as 30 or 0.5, up to a day. Its value beforehand is its default.
  Command& seconds(const std::string& name, std::chrono::milliseconds& value,
                   const std::string& help);
  Command& flag(const std::string& name, bool& value, const std::string& help);

 private:
  CLI::App* app_;
  Chosen* chosen_;
};

/// Parses `argv`, runs the chosen action, reports, and returns the exit status.
int run_program(const std::string& name, const std::string& summary, std::span<char*> argv,
                const std::function<void(Command&)>& declare);

}  // namespace plumbline::console
