#include "os/command.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/interrupt.h"
#include "plumbline/internal/text.h"

namespace plumbline::os {
namespace {

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    const auto hides = [&](const auto& start) {
      return std::string_view(*entry).starts_with(start);
    };
    if (command.environment.contains(name) || std::ranges::any_of(command.hidden, hides)) continue;
    entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : command.environment) {
    entries.push_back(std::string(name).append("=").append(value));
  }
  return entries;
}

/// The null-terminated list that `exec` takes. It points into `strings`.
std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& s) { return s.data(); });
  return pointers;
}

/// Returns 0, or the number of the error.
int try_spawn(Command command, const Streams& streams, Group group, pid_t& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int error = 0;
  for (const auto& [its, ours] : streams) {
    if (error == 0) error = posix_spawn_file_actions_adddup2(&actions, ours, its);
  }
  if (error == 0 && !command.directory.empty()) {
    error = posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals{};
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  if (group == Group::Own) {
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  }
  std::vector<std::string> environment = environment_of(command);
  if (error == 0) {
    error = posix_spawnp(&child, command.arguments[0].c_str(), &actions, &attributes,
                         pointers_to(command.arguments).data(), pointers_to(environment).data());
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// Has the shell make these bytes, between single quotes, since `sh` has no escapes.
std::string made_by_printf(std::string_view bytes) {
  std::string octal;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    octal +=
        '\\' + std::to_string(byte / 64) + std::to_string(byte / 8 % 8) + std::to_string(byte % 8);
  }
  return R"('"$(printf ')" + octal + R"sh(')"')sh";
}

}  // namespace

Result<int> spawn(const Command& command, const Streams& streams, Group group) {
  if (command.arguments.empty()) return refuse(Code::CommandFailed, "the command is empty");
  std::optional<Uninterrupted> until_watched;
  if (group == Group::Own) until_watched.emplace();
  pid_t child = 0;
  int error = try_spawn(command, streams, group, child);
  if (error == ENOEXEC) {  // A script with no "#!" line, which a shell would run.
    Command script = command;
    script.arguments.insert(script.arguments.begin(), {"/bin/sh", "-c", R"(exec "$0" "$@")"});
    error = try_spawn(script, streams, group, child);
  }
  if (error == 0 && group == Group::Own) watch_group(child);
  if (error == 0) return child;
  if (error == E2BIG) {
    return refuse(Code::Limit,
                  "the command or its environment is too long to start; Linux takes 131071 bytes "
                  "in one argument, so put a longer one in a script");
  }
  return refuse(Code::CommandFailed, "cannot start " + text::quote_path(command.arguments[0]) +
                                         ": " + std::generic_category().message(error));
}

std::string Exit::describe() const {
  if (timed_out) return "timed out";
  if (signal != 0) return "was ended by signal " + std::to_string(signal);
  return "exited with status " + std::to_string(status);
}

std::optional<Exit> wait_for(int child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)}
                             : Exit{.status = WEXITSTATUS(status)};
}

/// CLI-4
Exit end_group(int child) {
  ::kill(-child, SIGKILL);
  // Reaping frees the group's id, so an interrupt must not come between that and forgetting it.
  const Uninterrupted until_gone;
  const Exit exit = wait_for(child).value_or(Exit{.signal = SIGKILL});
  await_end_of_group(child);
  forget_group(child);
  return exit;
}

/// CLI-3
std::string shell_word(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+,";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  // `$(...)` drops the line feeds at its end, so each is made together with the character after it.
  std::string quoted = "'";
  for (auto at = word.find_first_not_of('\n'); at != std::string_view::npos;
       at = word.find_first_not_of('\n')) {
    const std::string part(word.substr(0, at + text::first_or_stray(word.substr(at)).bytes));
    word.remove_prefix(part.size());
    if (text::one_line(part) != part) {
      quoted += made_by_printf(part);
    } else {
      quoted += part == "'" ? R"('\'')" : part;
    }
  }
  // For those that end the word: a shell starts with IFS set to a space, a tab and a line feed.
  for (std::size_t i = 0; i < word.size(); ++i) quoted += R"('"${IFS#??}"')";
  return quoted + "'";
}

}  // namespace plumbline::os
