#include "durable/walk.h"

namespace plumbline::oracles::durable {
namespace {

/// Nested repeats can ask for 255^16 passes, and a readable case must still get some answer.
constexpr std::size_t most_passes = 1'000'000;

struct Walker {
  const Program& program;
  const Memory& memory;
  const Visit& visit;
  Variables variables = program.starts;
  std::size_t passes_made = 0;

  // FLOW-4
  bool body(std::size_t index, const std::string& prefix, std::string_view item) {
    if (++passes_made > most_passes) return false;
    std::size_t call = 0;
    for (const Statement& statement : program.bodies[index]) {
      const std::string path = prefix + part_at(index, call);
      const Step head{path, statement, item, variables};
      if (statement.verb == Verb::Add) variables[statement.variable] += statement.number;
      if (has_effect(statement.verb) && !visit(head)) return false;
      if (enters_body(statement.verb) &&
          !enter(head, index + 1, prefix + part_at(index, call + 1))) {
        return false;
      }
      call += calls_in(statement.verb);
    }
    return true;
  }

  // CHECKPOINT-21, 22 and 35; FLOW-7, 12 and 14
  /// `head` is the statement's first call, and `caller` is the path of its second.
  bool enter(const Step& head, std::size_t next, const std::string& caller) {
    const Statement& statement = head.statement;
    const auto pass = [&](std::uint64_t number, std::string_view item) {
      return body(next, caller + '@' + std::to_string(number) + '/', item);
    };
    if (statement.verb == Verb::Repeat) {
      const std::uint64_t count =
          statement.variable.empty() ? statement.number : variables[statement.variable];
      std::uint64_t made = 0;
      while (made < count && pass(made + 1, head.item)) ++made;
      return made == count;
    }
    if (!is_answered(head)) return false;
    if (statement.verb == Verb::If) {
      return !memory.probes.at(head.path) || body(next, caller + '/', head.item);
    }
    std::uint64_t made = 0;
    if (statement.verb == Verb::Each) {
      const auto& items = memory.lists.at(head.path);
      while (made < items.size() && pass(made + 1, items[made])) ++made;
      return made == items.size();
    }
    for (std::string test = head.path; memory.probes.at(test);) {
      test = head.path + '@' + std::to_string(++made);
      if (!pass(made, head.item) || !is_answered({test, statement, head.item, variables})) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool is_answered(const Step& step) const {
    return visit(step) && memory.is_finished(step.path, step.statement.verb);
  }
};

}  // namespace

bool walk(const Program& program, const Memory& memory, const Visit& visit) {
  return Walker{program, memory, visit}.body(0, "", "");
}

}  // namespace plumbline::oracles::durable
