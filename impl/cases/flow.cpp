#include "cases/flow.h"

#include <algorithm>
#include <utility>

#include "cases/json.h"
#include "plumbline/internal/text.h"

namespace plumbline::cases {
namespace {

using namespace flow;

constexpr std::array<std::string_view, 2> operation_names = {"run", "check"};
constexpr std::array<std::string_view, 2> dialect_names = {"integer", "mask"};
constexpr std::array<std::string_view, 4> event_names = {"call", "branch", "test", "leave"};

using NamedOpcode = std::pair<std::uint8_t, std::string_view>;
// clang-format off
constexpr auto opcode_names = std::to_array<NamedOpcode>({
    {0x01, "if"}, {0x02, "if_else"}, {0x03, "repeat"}, {0x04, "repeat_until"}, {0x05, "while"},
    {0x06, "forever"}, {0x07, "for_each"}, {0x08, "for_range"}, {0x09, "wait"},
    {0x0A, "wait_until"}, {0x0B, "stop"}, {0x0C, "break"}, {0x0D, "continue"}, {0x0E, "return"},
    {0x20, "and"}, {0x21, "or"}, {0x22, "not"}, {0x23, "true"}, {0x24, "false"},
    {0x30, "eq"}, {0x31, "neq"}, {0x32, "lt"}, {0x33, "lte"}, {0x34, "gt"}, {0x35, "gte"},
    {0x40, "add"}, {0x41, "sub"}, {0x42, "mul"}, {0x43, "div"}, {0x45, "mod"}, {0x46, "number"},
    {0x47, "abs"}, {0x48, "neg"}, {0x6B, "print"}, {0x80, "var_get"}, {0x81, "var_set"},
    {0x82, "var_change"}, {0x83, "proc_def"}, {0x86, "ternlog"}, {0x90, "constant"},
    {0x91, "peel"}, {0x92, "clear"}});
// clang-format on

/// The last two names are the mask dialect's alone.
std::span<const NamedOpcode> names_in(Dialect dialect) {
  return std::span(opcode_names).first(opcode_names.size() - (dialect == Dialect::Mask ? 0 : 2));
}

using NamedLimit = std::pair<const char*, std::uint64_t Limits::*>;
constexpr auto limit_names = std::to_array<NamedLimit>({{"iteration_cap", &Limits::iteration_cap},
                                                        {"max_depth", &Limits::max_depth},
                                                        {"max_steps", &Limits::max_steps},
                                                        {"max_stack", &Limits::max_stack}});

Json write_call(const Call& call, Dialect dialect) {
  const auto names = names_in(dialect);
  const auto named = std::ranges::find(names, call.opcode, &NamedOpcode::first);
  Json list = Json::array({named == names.end() ? Json(call.opcode) : Json(named->second)});
  for (const std::uint8_t immediate : call.immediates) list.push_back(immediate);
  while (list.size() > 1 && list.back() == 0) list.erase(list.size() - 1);
  return list;
}

Call read_call(const Field& field, Dialect dialect) {
  const std::vector<Field> items = field.items();
  if (items.empty() || items.size() > 4) field.reject("expected an opcode and up to 3 immediates");
  Call call;
  if (items[0].json().is_string()) {
    const auto names = names_in(dialect);
    const auto named = std::ranges::find(names, items[0].text(), &NamedOpcode::second);
    if (named == names.end()) field.reject("unknown opcode " + text::quote(items[0].text()));
    call.opcode = named->first;
  } else {
    call.opcode = items[0].whole<std::uint8_t>();
  }
  for (std::size_t i = 1; i < items.size(); ++i) {
    call.immediates[i - 1] = items[i].whole<std::uint8_t>();
  }
  return call;
}

Json write_values(const std::vector<std::int64_t>& values) {
  return to_list(values, [](std::int64_t value) { return std::to_string(value); });
}

Json write_variables(const Variables& variables) {
  Json object = Json::object();
  for (const auto& [index, value] : variables) {
    object[std::to_string(index)] = std::to_string(value);
  }
  return object;
}

Variables read_variables(const Field& parent) {
  Variables variables;
  const auto field = parent.find("variables");
  if (!field) return variables;
  for (const auto& [key, value] : field->members()) {
    const auto index = text::to_integer<std::uint8_t>(key);
    if (!index || std::to_string(*index) != key) value.reject("a variable's index is 0 to 255");
    variables[*index] = value.int64();
  }
  return variables;
}

Json write_fault(const Fault& fault) {
  Json json = {{"code", fault.code}, {"body", fault.body}, {"call", fault.call}};
  if (!fault.cause.empty()) json["cause"] = fault.cause;
  return json;
}

Fault read_fault(const Field& field) {
  field.allow_only({"code", "body", "call", "cause", "message"});
  const auto cause = field.find("cause");
  return {field["code"].text(), field["body"].whole<std::uint32_t>(),
          field["call"].whole<std::uint32_t>(), cause ? cause->text() : ""};
}

bool has_decision(Event::Kind kind) {
  return kind == Event::Kind::Branch || kind == Event::Kind::Test;
}

Json write_event(const Event& event) {
  Json json = {{"event", event_names[std::to_underlying(event.kind)]},
               {"body", event.body},
               {"call", event.call}};
  if (event.kind == Event::Kind::Test) json["passes"] = std::to_string(event.passes);
  if (has_decision(event.kind)) json["decision"] = event.decision;
  return json;
}

Event read_event(const Field& field) {
  field.allow_only({"event", "body", "call", "passes", "decision"});
  Event event{field["event"].one_of<Event::Kind>(event_names), field["body"].whole<std::uint32_t>(),
              field["call"].whole<std::uint32_t>()};
  if (event.kind == Event::Kind::Test) event.passes = field["passes"].uint64();
  if (has_decision(event.kind)) event.decision = field["decision"].flag();
  return event;
}

Json write_program(std::string_view op, Dialect dialect, const std::vector<Body>& bodies) {
  Json json = {{"op", op}};
  if (dialect != Dialect::Integer) json["dialect"] = dialect_names[std::to_underlying(dialect)];
  json["bodies"] = to_list(bodies, [&](const Body& body) {
    return to_list(body, [&](const Call& call) { return write_call(call, dialect); });
  });
  return json;
}

}  // namespace

// Defaults and empty lists are left out, so that a shrunk case can be read at a glance.
Json Flow::write(const Operation& operation) {
  if (const auto* check = std::get_if<Check>(&operation)) {
    return write_program("check", check->dialect, check->bodies);
  }
  const Run& run = std::get<Run>(operation);
  Json json = write_program("run", run.dialect, run.bodies);
  if (!run.constants.empty()) json["constants"] = write_values(run.constants);
  if (!run.variables.empty()) json["variables"] = write_variables(run.variables);
  for (const auto& [key, limit] : limit_names) {
    if (run.limits.*limit != Limits{}.*limit) {
      json["limits"][key] = std::to_string(run.limits.*limit);
    }
  }
  if (run.trace) json["trace"] = true;
  return json;
}

Flow::Operation Flow::read_operation(const Field& field) {
  const bool is_check = field["op"].one_of<std::size_t>(operation_names) == 1;
  const auto named = field.find("dialect");
  const Dialect dialect = named ? named->one_of<Dialect>(dialect_names) : Dialect::Integer;
  std::vector<Body> bodies = field["bodies"].list([&](const Field& body) {
    return body.list([&](const Field& call) { return read_call(call, dialect); });
  });
  if (is_check) {
    field.allow_only({"op", "dialect", "bodies"});
    return Check{dialect, std::move(bodies)};
  }

  field.allow_only({"op", "dialect", "bodies", "constants", "variables", "limits", "trace"});
  Run run{dialect,
          std::move(bodies),
          field.list("constants", &Field::int64),
          read_variables(field),
          {}};
  if (const auto limits = field.find("limits")) {
    limits->allow_only({"iteration_cap", "max_depth", "max_steps", "max_stack"});
    for (const auto& [key, limit] : limit_names) {
      if (const auto value = limits->find(key)) run.limits.*limit = value->uint64();
    }
  }
  if (const auto trace = field.find("trace")) run.trace = trace->flag();
  return run;
}

Json Flow::write(const Answer& answer) {
  if (const auto* checked = std::get_if<Checked>(&answer)) {
    return {{"problems", to_list(checked->problems, write_fault)}};
  }
  const Ran& ran = std::get<Ran>(answer);
  Json json = Json::object();
  if (!ran.variables.empty()) json["variables"] = write_variables(ran.variables);
  if (!ran.stack.empty()) json["stack"] = write_values(ran.stack);
  if (!ran.output.empty()) json["output"] = write_values(ran.output);
  json["steps"] = std::to_string(ran.steps);
  if (ran.error) json["error"] = write_fault(*ran.error);
  if (!ran.events.empty()) json["events"] = to_list(ran.events, write_event);
  return json;
}

Flow::Answer Flow::read_answer(const Field& field, const Operation& operation) {
  if (std::holds_alternative<Check>(operation)) {
    field.allow_only({"problems"});
    return Checked{field.list("problems", read_fault)};
  }
  field.allow_only({"variables", "stack", "output", "steps", "error", "events"});
  Ran ran{read_variables(field),
          field.list("stack", &Field::int64),
          field.list("output", &Field::int64),
          field["steps"].uint64(),
          std::nullopt,
          field.list("events", read_event)};
  if (const auto error = field.find("error")) ran.error = read_fault(*error);
  return ran;
}

}  // namespace plumbline::cases
