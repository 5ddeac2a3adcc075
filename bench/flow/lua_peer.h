// The example programs as a Lua programmer would write them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "os/process.h"

struct lua_State;

namespace plumbline::bench {

/// Defines a function of n for each program, by its name.
extern const char* const lua_programs;

/// Lua 5.4, in this process.
class LuaPeer {
 public:
  /// Compiles the programs, so that no call pays for that.
  LuaPeer();

  /// Throws if Lua fails.
  std::vector<std::int64_t> call(const std::string& program, std::int64_t n);

 private:
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

/// LuaJIT with its compiler off. Its symbols clash with Lua's, so it is a child process.
class LuaJitPeer {
 public:
  LuaJitPeer();

  /// Its numbers are doubles, so large sums are not exact.
  std::vector<double> call(const std::string& program, std::int64_t n);

 private:
  os::Child child_;
};

}  // namespace plumbline::bench
