// Finds the mechanical mutants of a source file, and weaves them all into it (EVIDENCE-12).
//
//     comparison, boundary    < to >=; < to <=, or + 1 dropped
//     logic                   && to || or back, with its operands grouped as they were
//     arithmetic, bitwise     + to -, * to /, & to |, << to >>, and their like
//     narrowed                a size, or a cast to a wide integer, cut to 8 bits, in a core also 16
//     dropped statement       one that declares nothing is skipped
//     dropped branch          an `if` or a `while` is never taken
//     negated condition       or is taken when it should not be
//
// Those that do not compile, or whose operands have no such operator, are not counted.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::evidence {

struct Edit {
  std::size_t offset = 0;
  std::size_t erased = 0;
  std::string text;
  /// Among edits at one offset, the lower comes first. That keeps wrappings nested.
  std::ptrdiff_t order = 0;
};

struct Mutant {
  /// As EVIDENCE-12 names them.
  std::string_view kind;
  std::string file;
  /// From 1.
  std::size_t line = 0;
  /// The line before and after, without its indentation.
  std::string from{};
  std::string to{};
  /// From 1, among the file's mutants that make the same change to an identical line.
  std::size_t occurrence = 1;
  /// What chooses it at run time.
  std::size_t number = 0;
  /// What makes this mutant alone.
  std::vector<Edit> plain{};
  /// What lets it be chosen at run time, with mutant_switch.h. Of two at one place, the first has
  /// these.
  std::vector<Edit> woven{};
  /// It cannot be chosen at run time, so it needs a build of its own.
  bool needs_a_build = false;
  /// It is in a `constexpr` function, so the compiler may be all that ever runs it.
  bool is_constexpr = false;
};

/// Only a core's sizes are narrowed to 16 bits as well as to 8.
[[nodiscard]] std::vector<Mutant> mutants_of(const std::string& file, std::string_view source,
                                             bool is_core, std::size_t first_number = 0);

[[nodiscard]] std::string edited(std::string_view source, std::vector<Edit> edits);

/// The source with each of its mutants that needs no build of its own. Lines keep their numbers.
[[nodiscard]] std::string woven(std::string_view source, std::span<const Mutant> mutants);

/// Orders by the seed and by the mutant's own text, so that an edit elsewhere leaves a sample
/// nearly as it was.
[[nodiscard]] std::string place_in_sample(const Mutant& mutant, std::uint32_t seed);

}  // namespace plumbline::evidence
