// The trees behind tree.h, and the three things that are done with them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/choices.h"
#include "common/oracle.h"
#include "flow/vocabulary.h"

namespace plumbline::oracles::flow::tree {

struct Statement;
using Block = std::vector<Statement>;

struct Expression {
  Op op = Op::Number;
  /// The value of a `number`, of any size; the variable of a `var_get`; the table of a `ternlog`.
  std::int64_t argument = 0;
  std::vector<Expression> operands;
  /// Runs once the value is known and before it is used. Anywhere inside the condition of a loop,
  /// it holds only assignments and prints.
  Block afterwards;
};

struct Statement {
  /// `print`, `var_set`, `var_change`, or a branch or loop.
  Op op = Op::Print;
  std::uint8_t variable = 0;
  Expression operand;  ///< The value, the condition or the count.
  std::vector<Block> blocks;
};

/// A program of at most a few hundred nodes, nested at most three blocks deep.
[[nodiscard]] Block grow(Choices& choices);

struct Evaluation {
  Variables variables;
  std::vector<std::int64_t> output;
  std::string code;
  std::string cause;
  /// Visits to expressions, statements and blocks. The lowered program takes no more steps.
  std::uint64_t visits = 0;
  Notes notes;
};

[[nodiscard]] Evaluation evaluate(const Block& program, const Variables& variables,
                                  std::uint64_t iteration_cap);

/// Fills in the bodies and constants of a run.
[[nodiscard]] Run lower(const Block& program);

}  // namespace plumbline::oracles::flow::tree
