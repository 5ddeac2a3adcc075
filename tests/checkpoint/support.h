// Ways to reach a store from outside.
#pragma once

#include <sqlite3.h>
#include <unistd.h>

#include "checkpoint/core/sample.h"
#include "os/command.h"
#include "plumbline/store.h"
#include "support/disk.h"

namespace plumbline::checkpoint {

using host::Store;
using support::run_sql;

/// A real process, which exits with what `work` returns. No store may be open here meanwhile.
inline pid_t fork_to(const std::function<int()>& work) {
  const pid_t child = ::fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  // An exception must not unwind into a second copy of the test.
  if (child == 0) ::_exit([&]() noexcept { return work(); }());
  return child;
}

}  // namespace plumbline::checkpoint
