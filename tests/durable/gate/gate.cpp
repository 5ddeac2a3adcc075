// Loaded into the real `plumbline`, so that a test can hold it before each commit and each command,
// and make a commit fail. It says where it is on standard output, and waits for a byte of input.
#include <cstdlib>
#include <string_view>
#include <tuple>

#include <dlfcn.h>
#include <spawn.h>
#include <sqlite3.h>
#include <unistd.h>

namespace {

void say(std::string_view line) { std::ignore = ::write(STDOUT_FILENO, line.data(), line.size()); }

char ask(std::string_view line) {
  say(line);
  char order = 0;
  if (::read(STDIN_FILENO, &order, 1) != 1) ::_exit(99);
  return order;
}

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

/// The flow's commands are not held.
[[gnu::constructor]] void keep_from_children() { ::unsetenv("LD_PRELOAD"); }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): theirs are reserved names.

/// The commit succeeds after 's', fails after 'f', and is stored but fails after 'l'.
extern "C" int sqlite3_exec(sqlite3* connection, const char* sql,
                            int (*callback)(void*, int, char**, char**), void* data, char** error) {
  static char order = 0;
  const auto run = [&](const char* text) {
    return real<decltype(sqlite3_exec)>("sqlite3_exec")(connection, text, callback, data, error);
  };
  if (sql == std::string_view("BEGIN IMMEDIATE")) order = ask("@commit\n");
  if (sql != std::string_view("COMMIT") || order == 0) return run(sql);
  const int status = run(order == 'f' ? "ROLLBACK" : sql);
  const bool fails = order != 's';
  order = 0;
  say("@done\n");
  return fails ? SQLITE_IOERR : status;
}

extern "C" int posix_spawnp(pid_t* child, const char* file,
                            const posix_spawn_file_actions_t* actions,
                            const posix_spawnattr_t* attributes, char* const arguments[],
                            char* const environment[]) {
  ask("@spawn\n");
  const int error = real<decltype(posix_spawnp)>("posix_spawnp")(child, file, actions, attributes,
                                                                 arguments, environment);
  say("@done\n");
  return error;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
