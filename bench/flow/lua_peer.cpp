#include "flow/lua_peer.h"

#include <iterator>
#include <stdexcept>

#include <lua.hpp>

#include "support/test.h"

namespace plumbline::bench {

const char* const lua_programs = R"(
function gcd(n)
  local total = 0
  for i = 1, n do
    local a, b = 832040, i
    while b ~= 0 do a, b = b, a % b end
    total = total + a
  end
  return total
end

function sums(n)
  local sum, squares, cubes = 0, 0, 0
  for i = 1, n do
    sum = sum + i
    squares = squares + i * i
    cubes = cubes + i * i * i
  end
  return sum, squares, cubes
end

function collatz(n)
  local steps = 0
  for i = 1, n do
    local x = i
    while x ~= 1 do
      if x % 2 ~= 0 then x = x * 3 + 1 else x = x // 2 end
      steps = steps + 1
    end
  end
  return steps
end

function classify(n)
  local both, threes, fives, neither = 0, 0, 0, 0
  for i = 1, n do
    if i % 3 == 0 then
      if i % 5 == 0 then both = both + 1 else threes = threes + 1 end
    elseif i % 5 == 0 then fives = fives + 1
    else neither = neither + 1 end
  end
  return both, threes, fives, neither
end
)";

namespace {

void check(lua_State* state, int status) {
  if (status != LUA_OK) throw std::runtime_error(lua_tostring(state, -1));
}

os::Child start_luajit() {
  std::string script = lua_programs;
  script.replace(script.find("//"), 2, "/");  // It has no whole division, and the number is even.
  script += "for line in io.lines() do print(loadstring('return ' .. line)()) io.flush() end";
  return must(os::Child::start({{"luajit", "-joff", "-e", script}}));
}

}  // namespace

LuaJitPeer::LuaJitPeer() : child_(start_luajit()) {}

std::vector<double> LuaJitPeer::call(const std::string& program, std::int64_t n) {
  child_.write(program + "(" + std::to_string(n) + ")\n");
  std::istringstream results(must(child_.read_line(os::Clock::now() + std::chrono::minutes(1))));
  return {std::istream_iterator<double>(results), {}};
}

LuaPeer::LuaPeer() : state_(luaL_newstate(), lua_close) {
  check(state_.get(), luaL_loadstring(state_.get(), lua_programs));
  check(state_.get(), lua_pcall(state_.get(), 0, 0, 0));
}

std::vector<std::int64_t> LuaPeer::call(const std::string& program, std::int64_t n) {
  lua_State* state = state_.get();
  lua_getglobal(state, program.c_str());
  lua_pushinteger(state, n);
  check(state, lua_pcall(state, 1, LUA_MULTRET, 0));
  std::vector<std::int64_t> results;
  for (int i = 1; i <= lua_gettop(state); ++i) results.push_back(lua_tointeger(state, i));
  lua_settop(state, 0);
  return results;
}

}  // namespace plumbline::bench
