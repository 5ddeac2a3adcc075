// Grows a tree from choices.
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "flow/tree_syntax.h"
#include "flow/values.h"

namespace plumbline::oracles::flow::tree {
namespace {

constexpr std::size_t deepest_block = 3;
/// Loops count in variables from here on, one for each depth, which no other statement touches.
constexpr std::size_t first_counter = 10;

Expression number(std::int64_t value) { return {.op = Op::Number, .argument = value}; }
Expression variable(std::uint8_t index) { return {.op = Op::VarGet, .argument = index}; }

class Grower {
 public:
  explicit Grower(Choices& choices) : choices_(choices) {}

  Block block(std::size_t depth) {
    Block result;
    auto left = depth == 0 ? 1 + choices_.up_to(3) : choices_.up_to(2);
    for (; left > 0 && spend(); --left) append_statement(result, depth);
    return result;
  }

 private:
  /// Whether the tree may grow further. Once it may not, all that is still owed is a leaf.
  bool spend() {
    if (allowance_ == 0) return false;
    --allowance_;
    return true;
  }

  void append_statement(Block& to, std::size_t depth) {
    switch (depth == deepest_block ? 0 : choices_.up_to(11)) {
      case 4:
        to.push_back(control(Op::If, expression(2, depth), depth));
        break;
      case 5:
        to.push_back(control(Op::IfElse, expression(1, depth), depth));
        break;
      case 6:
      case 7:
        to.push_back(control(Op::Repeat, count(depth), depth));
        break;
      case 8:
        to.push_back(control(loop_op(), condition(), depth));
        break;
      case 9:
      case 10:
      case 11:
        append_countdown(to, depth);
        break;
      default:
        to.push_back(simple_statement(2, depth));
    }
  }

  Statement simple_statement(std::size_t height, std::size_t depth) {
    const Op op = choices_.pick(std::array{Op::Print, Op::VarSet, Op::VarChange});
    const std::uint8_t target = op == Op::Print ? 0 : draw_variable(choices_);
    return {.op = op, .variable = target, .operand = expression(height, depth)};
  }

  Statement control(Op op, Expression operand, std::size_t depth) {
    Statement statement{.op = op, .operand = std::move(operand)};
    statement.blocks.push_back(block(depth + 1));
    if (op == Op::IfElse) statement.blocks.push_back(block(depth + 1));
    return statement;
  }

  /// A loop on a random condition nearly always makes no pass or never ends. This one ends.
  void append_countdown(Block& to, std::size_t depth) {
    const auto counter = static_cast<std::uint8_t>(first_counter + depth);
    to.push_back(
        {.op = Op::VarSet, .variable = counter, .operand = number(draw_small(choices_, 4))});

    const Op op = loop_op();
    Expression test{.op = op == Op::While ? Op::Gt : Op::Lte,
                    .operands = {variable(counter), number(0)}};
    if (choices_.one_in(3)) test.afterwards.push_back(simple_statement(1, deepest_block));

    const Statement decrement{.op = Op::VarChange, .variable = counter, .operand = number(-1)};
    const bool counts_in_the_test = choices_.one_in(3);
    if (counts_in_the_test) test.operands[0].afterwards.push_back(decrement);
    Statement loop = control(op, std::move(test), depth);
    if (!counts_in_the_test) loop.blocks[0].push_back(decrement);
    to.push_back(std::move(loop));
  }

  Op loop_op() { return choices_.one_in(2) ? Op::RepeatUntil : Op::While; }

  Expression count(std::size_t depth) {
    return choices_.one_in(4) ? expression(1, depth) : number(draw_small(choices_, 4));
  }

  /// The deepest block holds no branch or loop, which is just what a span needs.
  Expression condition() { return expression(2, deepest_block); }

  Expression expression(std::size_t height, std::size_t depth) {
    const bool is_leaf = height == 0 || !choices_.one_in(2) || !spend();
    Expression result = is_leaf ? leaf() : operation(height, depth);
    if (choices_.one_in(12) && spend()) append_statement(result.afterwards, depth);
    return result;
  }

  Expression leaf() {
    switch (choices_.up_to(7)) {
      case 4:
      case 5:
      case 6:
        return variable(draw_variable(choices_));
      case 7:
        return {.op = choices_.one_in(2) ? Op::True : Op::False};
      default:
        return number(draw_value(choices_));
    }
  }

  Expression operation(std::size_t height, std::size_t depth) {
    constexpr std::array ops{Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Mod,    Op::Neg,
                             Op::Abs, Op::Eq,  Op::Neq, Op::Lt,  Op::Lte,    Op::Gt,
                             Op::Gte, Op::And, Op::Or,  Op::Not, Op::Ternlog};
    if (choices_.one_in(12)) {
      return {.op = choices_.pick(std::span(ops).first(5)),
              .operands = {number(draw_extreme(choices_)), number(draw_extreme(choices_))}};
    }
    Expression result{.op = choices_.pick(ops)};
    if (result.op == Op::Ternlog) result.argument = choices_.byte();
    for (auto left = *shape_of(Dialect::Integer, result.op).arity; left > 0; --left) {
      result.operands.push_back(expression(height - 1, depth));
    }
    return result;
  }

  Choices& choices_;
  std::size_t allowance_ = 24;
};

}  // namespace

Block grow(Choices& choices) { return Grower(choices).block(0); }

}  // namespace plumbline::oracles::flow::tree
