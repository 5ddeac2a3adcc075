#include "flow/span.h"

#include <vector>

#include "flow/vocabulary.h"

namespace plumbline::oracles::flow {

/// FLOW-10 and FLOW-11
std::variant<std::size_t, std::string> span_start(Dialect dialect, const Body& body,
                                                  std::size_t loop) {
  // Only values computed wholly since the last call that no span may hold are tracked. Whatever
  // lies below them cannot be a condition, for the reason in `obstacle`.
  std::vector<std::size_t> beginnings;
  const char* obstacle = "StackUnderflow";

  for (std::size_t index = 0; index < loop; ++index) {
    const Shape shape = shape_of(dialect, op_of(body.at(index)));
    if (shape.bodies > 0 || !shape.arity) {
      obstacle = shape.bodies > 0 ? "UnhandledControlFlow" : "UncoveredArity";
      beginnings.clear();
    } else if (*shape.arity > beginnings.size()) {
      // A result made from an untracked operand is untracked too.
      beginnings.clear();
    } else {
      const std::size_t depth = beginnings.size() - *shape.arity;
      const std::size_t beginning = *shape.arity == 0 ? index : beginnings[depth];
      beginnings.resize(depth);
      if (shape.pushes) beginnings.push_back(beginning);
    }
  }

  if (beginnings.empty()) return obstacle;
  return beginnings.back();
}

}  // namespace plumbline::oracles::flow
