#include "durable/program.h"

namespace plumbline::oracles::durable {
namespace {

const Statement* statement_ending_at(const Body& body, std::size_t index, std::string_view part) {
  std::size_t calls = 0;
  for (const Statement& statement : body) {
    calls += calls_in(statement.verb);
    if (part == part_at(index, calls - 1)) return &statement;
  }
  return nullptr;
}

bool is_pass(std::string_view number) {
  return !number.empty() && number.front() != '0' &&
         number.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

// CHECKPOINT-24
Program::Program(const Run& run) : bodies(run.bodies) {
  for (Body& body : bodies) {
    for (Statement& statement : body) {
      if (has_command(statement.verb)) {
        statement.variable.clear();
        statement.number = 0;
        continue;
      }
      statement.command.clear();
      if (statement.variable.empty()) continue;
      starts[statement.variable] = 0;
      if (statement.verb == Verb::Repeat) statement.number = 0;
    }
  }
  bodies.emplace_back();
  for (const auto& setting : run.set) starts[setting.name] = setting.value;
}

// CHECKPOINT-22
std::string part_at(std::size_t body, std::size_t call) {
  return 'b' + std::to_string(body) + ':' + std::to_string(call);
}

// CHECKPOINT-31
const Statement* place_of(const Program& program, std::string_view path) {
  for (std::size_t index = 0; index < program.bodies.size(); ++index) {
    const std::string_view part = path.substr(0, path.find('/'));
    const std::size_t marker = part.find('@');
    const bool has_pass = marker != std::string_view::npos;
    const Statement* found =
        statement_ending_at(program.bodies[index], index, part.substr(0, marker));
    if (!found || (has_pass && !is_pass(part.substr(marker + 1)))) return nullptr;
    // The last part may have a pass or not, as a step in a loop's condition does.
    if (part.size() == path.size()) return has_effect(found->verb) ? found : nullptr;
    if (!enters_body(found->verb) || has_pass == (found->verb == Verb::If)) return nullptr;
    path.remove_prefix(part.size() + 1);
  }
  return nullptr;
}

}  // namespace plumbline::oracles::durable
