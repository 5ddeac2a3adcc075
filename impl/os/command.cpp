#include "os/command.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plumbline/internal/text.h"

namespace plumbline::os {

std::vector<std::string> Command::full_environment() const {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (!environment.contains(name)) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : environment) {
    entries.push_back(std::string(name).append("=").append(value));
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& s) { return s.data(); });
  return pointers;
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

Result<Exit> run_attached(const Command& command, Output output) {
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = command.full_environment();
  const auto failure = [&](Code code, const std::string& action, int error) {
    return refuse(code, "cannot " + action + " " + text::quote_path(arguments.at(0)) + ": " +
                            std::generic_category().message(error));
  };
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int error = 0;
  if (output == Output::ToErrors) {
    error = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  }
  pid_t child = 0;
  if (error == 0) {
    error = posix_spawnp(&child, arguments.at(0).c_str(), &actions, nullptr,
                         pointers_to(arguments).data(), pointers_to(environment).data());
  }
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return failure(Code::CommandFailed, "start", error);

  if (const auto exit = wait_for(child)) return *exit;
  return failure(Code::Io, "wait for", errno);
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+,";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

}  // namespace plumbline::os
