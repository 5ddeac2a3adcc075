// Properties at the sizes where a narrowed integer or a rule for long input would show
// (EVIDENCE-18).
//
//     support::for_large_sizes({"calls in a body", 65'535}, [](support::LargeCase& sample) {
//       const Program program = grow(sample.choices, sample.size);
//       sample.reached(program.bodies[0].size());
//       return support::disagreement<oracles::Flow, protocol::Flow>({run(program)});
//     });
//
// Long texts sometimes differ only near their end. Where the model would be too slow, the answer
// comes from a law or a closed form.
#pragma once

#include "support/test.h"

namespace plumbline::support {

/// A length, a count, a depth, the size of an alphabet, or an identifier.
struct Dimension {
  std::string name;
  /// The most that is drawn: the contract's limit or, if it has none, what a check can afford.
  std::uint64_t most;
  /// Whether `most` is the contract's limit, so that it and the size below it are drawn too.
  bool is_limit = true;
};

/// For a dimension with no limit of its own. By default it is drawn across 2^8 and 2^16.
inline Dimension any(std::string name, std::uint64_t most = 90'000) {
  return {std::move(name), most, false};
}

struct LargeCase {
  std::uint64_t size;
  /// Seeded, and long enough for 4,096 decisions of a byte.
  oracles::Choices choices;
  std::vector<std::uint64_t> measured{};

  /// Takes the size as measured from the case that was built, or from its answer. A case that never
  /// gives `size` here has not reached its class, and the check is an `error`.
  void reached(std::uint64_t found) { measured.push_back(found); }
};

/// Fails the test at the smallest size with an objection. An empty text is no objection.
void for_large_sizes(const Dimension& dimension,
                     const std::function<std::string(LargeCase&)>& objection);

/// The same, for a body with assertions. These use `==` on whatever is too long to print.
void expect_at(const Dimension& dimension, const std::function<void(LargeCase&)>& body);

/// For a costly body. Only `full` draws each size near 2^16, and the others one a little over it.
void sparingly(const std::string& name, const std::function<void(LargeCase&)>& body);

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

namespace plumbline {

using std::to_string;
using support::any;
using support::expect_at;
using support::LargeCase;
using support::sparingly;

inline constexpr std::uint64_t affordable = 1U << 17U;

/// As many pieces as the case's size, which it then has reached.
inline std::string run_of(std::string_view piece, LargeCase& sample) {
  std::string text = repeated(piece, sample.size);
  sample.reached(text.size() / piece.size());
  return text;
}

/// The case's size, which it then has reached, as a line, a column or a counter.
inline std::uint32_t number(LargeCase& sample) {
  const auto narrow = static_cast<std::uint32_t>(sample.size);
  sample.reached(narrow);
  return narrow;
}

inline std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

/// Copies of a text with no Z in it: three that differ in one byte, and one that is a byte short.
inline std::vector<std::string> twins_of(const std::string& text, LargeCase& sample) {
  std::vector<std::string> twins(4, text);
  twins[0].front() = twins[1][1 + sample.choices.up_to(text.size() - 3)] = twins[2].back() = 'Z';
  twins[3].pop_back();
  return twins;
}

}  // namespace plumbline
