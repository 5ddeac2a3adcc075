// Ways to reach a store from outside.
#pragma once

#include <functional>

#include <sqlite3.h>
#include <unistd.h>

#include "checkpoint/core/sample.h"
#include "os/command.h"
#include "plumbline/store.h"

namespace plumbline::checkpoint {

using host::Store;

/// Runs SQL on a file, as another program would.
inline void run_sql(const std::string& path, const std::string& sql) {
  sqlite3* connection = nullptr;
  sqlite3_open(path.c_str(), &connection);
  EXPECT_EQ(sqlite3_exec(connection, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
      << sqlite3_errmsg(connection);
  sqlite3_close(connection);
}

/// A real process, which exits with what `work` returns. No store may be open here meanwhile.
inline pid_t fork_to(const std::function<int()>& work) {
  const pid_t child = ::fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  // An exception must not unwind into a second copy of the test.
  if (child == 0) ::_exit([&]() noexcept { return work(); }());
  return child;
}

}  // namespace plumbline::checkpoint
