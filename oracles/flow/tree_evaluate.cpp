// Evaluates a tree with the branches and loops of C++ itself. It shares no arithmetic with the
// model: overflow is found by the compiler's checked operations, not by a wider type.
#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "flow/tree_syntax.h"

namespace plumbline::oracles::flow::tree {
namespace {

/// Thrown at the first error, and caught before `evaluate` returns.
struct Stop {
  std::string_view code;
  std::string_view cause;
  std::size_t requirement = 0;
  std::string_view reached;
};

[[noreturn]] void overflow() { throw Stop{"Dialect", "Overflow", 21, "tree overflows"}; }

[[noreturn]] void divide_by_zero() {
  throw Stop{"Dialect", "DivideByZero", 21, "tree divides by zero"};
}

[[noreturn]] void pass_the_cap(std::size_t requirement) {
  throw Stop{"IterationCap", "", requirement, "tree passes the cap"};
}

std::int64_t add(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) overflow();
  return sum;
}

std::int64_t subtract(std::int64_t a, std::int64_t b) {
  std::int64_t difference = 0;
  if (__builtin_sub_overflow(a, b, &difference)) overflow();
  return difference;
}

std::int64_t multiply(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) overflow();
  return product;
}

std::int64_t divide(std::int64_t a, std::int64_t b) {
  if (b == 0) divide_by_zero();
  return b == -1 ? subtract(0, a) : a / b;
}

std::int64_t modulo(std::int64_t a, std::int64_t b) {
  if (b == 0) divide_by_zero();
  return b == -1 ? 0 : a % b;
}

std::int64_t bit(bool truth) { return truth ? 1 : 0; }

class Evaluator {
 public:
  Evaluator(const Variables& variables, std::uint64_t cap) : cap_(cap) {
    result_.variables = variables;
  }

  Evaluation program(const Block& block) && {
    try {
      run(block);
      result_.notes.reach("tree succeeds");
    } catch (const Stop& stop) {
      result_.code = stop.code;
      result_.cause = stop.cause;
      result_.notes.cite(stop.requirement);
      result_.notes.reach(stop.reached);
    }
    std::erase_if(result_.variables, [](const auto& variable) { return variable.second == 0; });
    return std::move(result_);
  }

 private:
  void run(const Block& block) {
    ++result_.visits;
    for (const Statement& statement : block) run(statement);
  }

  void run(const Statement& statement) {
    ++result_.visits;
    if (is_conditional_loop(statement.op)) {
      conditional_loop(statement);
      return;
    }
    const std::int64_t value = value_of(statement.operand);
    switch (statement.op) {
      case Op::Print:
        result_.output.push_back(value);
        break;
      case Op::VarSet:
        result_.variables[statement.variable] = value;
        break;
      case Op::VarChange:
        result_.notes.cite(20);
        result_.variables[statement.variable] = add(result_.variables[statement.variable], value);
        break;
      case Op::If:
      case Op::IfElse:
        branch(statement, value != 0);
        break;
      case Op::Repeat:
        repeat(statement, value < 0 ? 0 : static_cast<std::uint64_t>(value));
        break;
      default:
        throw std::logic_error("not a statement");
    }
  }

  void branch(const Statement& statement, bool truth) {
    result_.notes.cite(7);
    if (truth) {
      result_.notes.reach("tree takes a branch");
      run(statement.blocks[0]);
    } else if (statement.op == Op::IfElse) {
      result_.notes.reach("tree takes an else");
      run(statement.blocks[1]);
    }
  }

  void repeat(const Statement& loop, std::uint64_t count) {
    result_.notes.cite(14);
    if (count > cap_) pass_the_cap(14);
    for (std::uint64_t passes = 0; passes < count; ++passes) pass(loop);
    note_loop_end(count, "tree makes two passes of repeat");
  }

  void conditional_loop(const Statement& loop) {
    result_.notes.cite(10);
    result_.notes.cite(12);
    const bool is_while = loop.op == Op::While;
    std::uint64_t passes = 0;
    while ((value_of(loop.operand) != 0) == is_while) {
      if (passes == cap_) pass_the_cap(13);
      pass(loop);
      ++passes;
    }
    if (passes == cap_) result_.notes.cite(13);
    if (passes > 0 && holds_a_statement(loop.operand)) {
      result_.notes.reach("tree reruns a statement in a condition");
    }
    note_loop_end(passes, is_while ? "tree makes two passes of while"
                                   : "tree makes two passes of repeat_until");
  }

  void pass(const Statement& loop) {
    if (open_passes_ > 0) result_.notes.reach("tree makes a pass inside a pass");
    ++open_passes_;
    run(loop.blocks[0]);
    --open_passes_;
  }

  std::int64_t value_of(const Expression& expression) {
    ++result_.visits;
    std::vector<std::int64_t> operands;
    operands.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) operands.push_back(value_of(operand));
    const std::int64_t value = apply(expression, operands);
    for (const Statement& statement : expression.afterwards) run(statement);
    return value;
  }

  std::int64_t apply(const Expression& expression, const std::vector<std::int64_t>& x) {
    if (!x.empty()) result_.notes.cite(20);
    switch (expression.op) {
      case Op::Number:
        return expression.argument;
      case Op::VarGet:
        return result_.variables[static_cast<std::uint8_t>(expression.argument)];
      case Op::True:
        return 1;
      case Op::False:
        return 0;
      case Op::Not:
        return bit(x[0] == 0);
      case Op::Neg:
        return subtract(0, x[0]);
      case Op::Abs:
        return x[0] < 0 ? subtract(0, x[0]) : x[0];
      case Op::Add:
        return add(x[0], x[1]);
      case Op::Sub:
        return subtract(x[0], x[1]);
      case Op::Mul:
        return multiply(x[0], x[1]);
      case Op::Div:
        return divide(x[0], x[1]);
      case Op::Mod:
        return modulo(x[0], x[1]);
      case Op::Eq:
        return bit(x[0] == x[1]);
      case Op::Neq:
        return bit(x[0] != x[1]);
      case Op::Lt:
        return bit(x[0] < x[1]);
      case Op::Lte:
        return bit(x[0] <= x[1]);
      case Op::Gt:
        return bit(x[0] > x[1]);
      case Op::Gte:
        return bit(x[0] >= x[1]);
      case Op::And:
        return bit(x[0] != 0) & bit(x[1] != 0);
      case Op::Or:
        return bit(x[0] != 0) | bit(x[1] != 0);
      case Op::Ternlog: {
        const std::int64_t row = (4 * bit(x[0] != 0)) + (2 * bit(x[1] != 0)) + bit(x[2] != 0);
        return (expression.argument >> row) & 1;
      }
      default:
        throw std::logic_error("not an expression");
    }
  }

  static bool holds_a_statement(const Expression& expression) {
    return !expression.afterwards.empty() ||
           std::ranges::any_of(expression.operands, holds_a_statement);
  }

  void note_loop_end(std::uint64_t passes, std::string_view two_passes) {
    if (passes >= 2) result_.notes.reach(two_passes);
    if (passes > 0 && passes == cap_) result_.notes.reach("tree meets the cap exactly");
  }

  std::uint64_t cap_;
  std::size_t open_passes_ = 0;
  Evaluation result_;
};

}  // namespace

Evaluation evaluate(const Block& program, const Variables& variables, std::uint64_t iteration_cap) {
  return Evaluator(variables, iteration_cap).program(program);
}

}  // namespace plumbline::oracles::flow::tree
