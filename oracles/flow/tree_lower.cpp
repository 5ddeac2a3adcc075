// Lowers a tree to calls, operands first.
#include <cstddef>
#include <utility>

#include "flow/literal.h"
#include "flow/tree_syntax.h"

namespace plumbline::oracles::flow::tree {
namespace {

class Lowering {
 public:
  Run program(const Block& block) && {
    new_body(block);
    return std::move(run_);
  }

 private:
  std::uint8_t new_body(const Block& block) {
    // The place is taken first, so that the outermost block becomes the entry.
    const std::size_t index = run_.bodies.size();
    run_.bodies.emplace_back();
    Body body;
    for (const Statement& statement : block) append(statement, body);
    run_.bodies[index] = std::move(body);
    return static_cast<std::uint8_t>(index);
  }

  void append(const Statement& statement, Body& body) {
    append(statement.operand, body);
    Call call = make_call(statement.op, statement.variable);
    for (std::size_t arm = 0; arm < statement.blocks.size(); ++arm) {
      call.immediates.at(arm) = new_body(statement.blocks[arm]);
    }
    body.push_back(call);
  }

  void append(const Expression& expression, Body& body) {
    for (const Expression& operand : expression.operands) append(operand, body);
    body.push_back(expression.op == Op::Number
                       ? literal(expression.argument, run_.constants)
                       : make_call(expression.op, static_cast<std::uint8_t>(expression.argument)));
    for (const Statement& statement : expression.afterwards) append(statement, body);
  }

  Run run_;
};

}  // namespace

Run lower(const Block& program) { return Lowering().program(program); }

}  // namespace plumbline::oracles::flow::tree
