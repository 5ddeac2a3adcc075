// Properties at the sizes where a narrowed integer or a rule for long input would show
// (EVIDENCE-18).
//
//     support::for_large_sizes({"calls in a body", 65'535}, [](support::LargeCase& sample) {
//       const Program program = grow(sample.choices, sample.size);
//       sample.reached(program.bodies[0].size());
//       return support::disagreement<oracles::Flow, protocol::Flow>({run(program)});
//     });
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/choices.h"
#include "support/differential.h"

namespace plumbline::support {

/// A length, a count, a depth, the size of an alphabet, or an identifier.
struct Dimension {
  std::string name;
  /// The most that is drawn: the contract's limit or, if it has none, what a check can afford.
  std::uint64_t most;
  /// Whether `most` is the contract's limit, so that it and the size below it are drawn too.
  bool is_limit = true;
};

struct LargeCase {
  std::uint64_t size;
  /// Seeded, and long enough for 4,096 decisions of a byte.
  oracles::Choices choices;
  std::vector<std::uint64_t> measured{};

  /// Takes the size as measured from the case that was built, or from its answer. A case that never
  /// gives `size` here has not reached its class, and the check is an `error`.
  void reached(std::uint64_t found) { measured.push_back(found); }
};

/// For each of 2^8, 2^16 and 2^32 within the dimension: that power, a little over it, and except in
/// the smoke profile one under it and one further on. Then the limit, and the size below it.
[[nodiscard]] std::vector<std::uint64_t> large_sizes(const Dimension& dimension,
                                                     oracles::Choices& choices);

/// Fails the test at the smallest size with an objection. An empty text is no objection.
void for_large_sizes(const Dimension& dimension,
                     const std::function<std::string(LargeCase&)>& objection);

/// Empty if each reference answers as the model does. A large case is too large to shrink or to
/// print.
template <oracles::Oracle O, class... References>
[[nodiscard]] std::string disagreement(const oracles::Case<O>& operations) {
  oracles::Notes notes;
  if (agrees<O, References...>(operations, notes)) return {};
  save_operations<O>(operations);
  return "it disagrees with the model";
}

}  // namespace plumbline::support
