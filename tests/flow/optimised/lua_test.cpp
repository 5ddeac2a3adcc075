// Both engines against Lua 5.4, whose branches, loops and 64-bit arithmetic nobody here wrote.
#include <random>

#include "flow/tree_syntax.h"
#include "flow/values.h"
#include "flow/wire/reference.h"
#include "support/test.h"

namespace plumbline::lua_peer {
namespace {

using namespace oracles::flow::tree;
using oracles::flow::Op;
using enum oracles::flow::Op;

/// Lua wraps where flow refuses, and its `//` floors, so those differences are spelt out here.
constexpr const char* prelude = R"(
local v, out, cap
local function fit(r, wrapped) if wrapped then error("Overflow", 0) end return r end
local function bit(truth) return truth and 1 or 0 end
local function capped(n) if n > cap then error("IterationCap", 0) end return n end
local function after(value, statements) statements() return value end
local function add(a, b) return fit(a + b, (a + b < a) ~= (b < 0)) end
local function sub(a, b) return fit(a - b, (a - b > a) ~= (b < 0)) end
local function neg(a) return fit(-a, a == math.mininteger) end
local function abs(a) return fit(math.abs(a), math.abs(a) < 0) end
local function mul(a, b) return a == -1 and neg(b) or fit(a * b, a ~= 0 and a * b // a ~= b) end
local function div(a, b) return b == -1 and neg(a) or (a - math.fmod(a, b)) // b end
local function both(a, b) return bit(a ~= 0 and b ~= 0) end
local function either(a, b) return bit(a ~= 0 or b ~= 0) end
local function ternlog(t, a, b, c)
  return (t >> (4 * bit(a ~= 0) + 2 * bit(b ~= 0) + bit(c ~= 0))) & 1
end
local function put(value) out[#out + 1] = value .. " " end
local function change(i, by) v[i] = add(v[i], by) end
local function run(its_cap, start, program)
  v, out, cap = setmetatable(start, {__index = function() return 0 end}), {}, its_cap
  local ok, why = pcall(program)
  local set = {}
  for i, value in pairs(v) do if value ~= 0 then set[#set + 1] = i end end
  table.sort(set)
  for _, i in ipairs(set) do put(i .. "=" .. v[i]) end
  print(table.concat(out) .. (ok and "ok" or why:find("zero") and "DivideByZero" or why))
end
)";

/// In decimal, Lua would read the smallest integer as a float.
std::string literal(std::int64_t value) {
  return value == INT64_MIN ? "math.mininteger" : '(' + to_string(value) + ')';
}

/// Replaces each `$` in turn.
std::string filled(std::string form, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) form.replace(form.find('$'), 1, part);
  return form;
}

std::string in_lua(const Block& block);

std::string in_lua(const Expression& expression) {
  static const std::map<Op, std::string> forms{
      {Number, "$"},        {VarGet, "v[$]"},     {True, "1"},
      {False, "0"},         {Add, "add($, $)"},   {Sub, "sub($, $)"},
      {Mul, "mul($, $)"},   {Div, "div($, $)"},   {Mod, "math.fmod($, $)"},
      {Neg, "neg($)"},      {Abs, "abs($)"},      {Eq, "bit($ == $)"},
      {Neq, "bit($ ~= $)"}, {Lt, "bit($ < $)"},   {Lte, "bit($ <= $)"},
      {Gt, "bit($ > $)"},   {Gte, "bit($ >= $)"}, {And, "both($, $)"},
      {Or, "either($, $)"}, {Not, "bit($ == 0)"}, {Ternlog, "ternlog($, $, $, $)"}};
  const Op op = expression.op;
  std::vector<std::string> parts;
  if (op == Number || op == VarGet || op == Ternlog) parts.push_back(literal(expression.argument));
  for (const Expression& operand : expression.operands) parts.push_back(in_lua(operand));
  std::string value = filled(forms.at(op), parts);
  if (expression.afterwards.empty()) return value;
  return filled("after($, function() $ end)", {value, in_lua(expression.afterwards)});
}

std::string in_lua(const Block& block) {
  static const std::map<Op, std::string> forms{
      {Print, "put($); "},
      {VarSet, "v[$] = $; "},
      {VarChange, "change($, $); "},
      {If, "if $ ~= 0 then $ end "},
      {IfElse, "if $ ~= 0 then $ else $ end "},
      {Repeat, "for _ = 1, capped($) do $ end "},
      {While, "do local n = 0 while $ ~= 0 do n = capped(n + 1); $ end end "},
      {RepeatUntil, "do local n = 0 while $ == 0 do n = capped(n + 1); $ end end "}};
  std::string text;
  for (const Statement& statement : block) {
    std::vector<std::string> parts;
    if (statement.op == VarSet || statement.op == VarChange) {
      parts.push_back(to_string(statement.variable));
    }
    parts.push_back(in_lua(statement.operand));
    for (const Block& inner : statement.blocks) parts.push_back(in_lua(inner));
    text += filled(forms.at(statement.op), parts);
  }
  return text;
}

struct Sample {
  cases::flow::Run run;
  std::string lua;
};

Sample sample_of(const Block& program, std::uint64_t cap, const cases::flow::Variables& start) {
  Sample sample{lower(program), {}};
  sample.run.variables = start;
  sample.run.limits.iteration_cap = cap;
  std::string table;
  for (const auto& [index, value] : start) {
    table += filled("[$] = $, ", {to_string(index), literal(value)});
  }
  sample.lua = filled("run($, {$}, function() $ end)\n", {to_string(cap), table, in_lua(program)});
  return sample;
}

void add_generated(std::vector<Sample>& samples) {
  std::mt19937_64 random(support::seed());
  std::vector<std::uint8_t> bytes(256);
  for (std::size_t left = support::by_profile(600, 2'000, 20'000); left > 0; --left) {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
    oracles::Choices choices(bytes);
    cases::flow::Variables start;
    for (int i = 0; i < 2; ++i) {
      const std::uint8_t variable = oracles::flow::draw_variable(choices);
      start[variable] = oracles::flow::draw_value(choices);
    }
    const std::uint64_t cap = choices.up_to(12);
    samples.push_back(sample_of(grow(choices), cap, start));
  }
}

/// Each operation on each pair of edges. One that can fail has a program to itself.
void add_edges(std::vector<Sample>& samples) {
  constexpr auto edges = std::to_array<std::int64_t>(
      {0, 1, -1, -7, 256, 65'536, INT32_MIN, 3'037'000'500, 1LL << 32, INT64_MAX, INT64_MIN});
  const Expression left{.op = VarGet};
  for (const std::int64_t a : edges) {
    for (const Op op : {Neg, Abs, Not}) {
      samples.push_back(sample_of({{.operand = {.op = op, .operands = {left}}}}, 0, {{0, a}}));
    }
    for (const std::int64_t b : edges) {
      const auto print = [&](Op op) {
        return Statement{.operand = {.op = op, .operands = {left, {.argument = b}}}};
      };
      for (const Op op : {Add, Sub, Mul, Div, Mod}) {
        samples.push_back(sample_of({print(op)}, 0, {{0, a}}));
      }
      Block rest;
      for (const Op op : {Eq, Neq, Lt, Lte, Gt, Gte, And, Or}) rest.push_back(print(op));
      rest.push_back({.op = VarChange, .operand = {.argument = b}});
      samples.push_back(sample_of(rest, 0, {{0, a}}));
    }
  }
}

std::string outcome_of(const cases::flow::Ran& ran) {
  if (!ran.error) return "ok";
  return ran.error->cause.empty() ? ran.error->code : ran.error->cause;
}

/// As the prelude's `run` prints it.
std::string line_of(const cases::flow::Ran& ran) {
  std::string line;
  for (const std::int64_t value : ran.output) line += to_string(value) + ' ';
  for (const auto& [index, value] : ran.variables) {
    line += to_string(index) + '=' + to_string(value) + ' ';
  }
  return line + outcome_of(ran);
}

TEST(Lua, GivesTheSameOutputVariablesAndOutcomeAsBothEngines) {
  covers("FLOW-7", "FLOW-10", "FLOW-12", "FLOW-13", "FLOW-14", "FLOW-20", "FLOW-21", "FLOW-29");
  const auto version = os::run({{"lua5.4", "-v"}}, std::chrono::seconds(50));
  if (!version) GTEST_SKIP() << "lua5.4 is not installed";
  support::use_peer(version->output);

  std::vector<Sample> samples;
  add_edges(samples);
  add_generated(samples);
  std::string script = prelude;
  for (const Sample& sample : samples) script += sample.lua;
  const support::Ran lua = support::run({{"lua5.4", "-E", "-"}}, script);
  ASSERT_THAT(lua, Succeeds());

  std::istringstream lines(lua.output);
  std::set<std::string> outcomes;
  for (const Sample& sample : samples) {
    std::string expected;
    std::getline(lines, expected);
    for (const auto engine : {protocol::PlainFlow::apply, protocol::FastFlow::apply}) {
      const auto ran = std::get<cases::flow::Ran>(engine(sample.run));
      ASSERT_EQ(line_of(ran), expected) << sample.lua;
      outcomes.insert(outcome_of(ran));
    }
    support::count_cases(1);
  }
  EXPECT_THAT(outcomes, ElementsAre("DivideByZero", "IterationCap", "Overflow", "ok"));
}

}  // namespace
}  // namespace plumbline::lua_peer
