// The example programs as a Lua programmer would write them, run by Lua 5.4 in this process.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

struct lua_State;

namespace plumbline::bench {

class LuaPeer {
 public:
  /// Compiles the programs, so that no call pays for that.
  LuaPeer();

  /// Throws if Lua fails.
  std::vector<std::int64_t> call(const std::string& program, std::int64_t n);

 private:
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

}  // namespace plumbline::bench
