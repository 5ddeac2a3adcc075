// What a report says first, as plain text: how much is checked, how hard, and what is not.
#pragma once

#include <array>

#include "plumbcheck/report/sources.h"
#include "plumbcheck/report/tables.h"

namespace plumbline::evidence {

struct Statement {
  std::string label;
  std::string text;
};

/// What is proved, what is tested, and what is not checked.
[[nodiscard]] std::vector<Statement> overview(const Summary& summary, const Sources& sources);

/// Those that the run was of. The ones with a core come first.
[[nodiscard]] std::vector<std::string> components_of(const Summary& summary,
                                                     const Sources& sources);

/// A row for each component: its result, how strong its checks are, and its known limits.
[[nodiscard]] Table strength_table(const Summary& summary, const Sources& sources);

inline constexpr std::array<std::string_view, 5> limits_of_the_evidence = {
    "Nothing is proved but the statements that are listed as proved. Properties and fuzzers "
    "sample, and an exhaustive check holds only within its stated bound.",
    "The models and the fixed test cases were written from the spec by language models that had "
    "not read the cores. A mistake in the spec would be shared by both sides.",
    "A citation in the code says where its author meant to implement a requirement. Only the "
    "checks show that it does.",
    "The results are for one compiler and one machine.",
    "The file of results ends in a checksum, its seal. That shows damage and careless edits, but "
    "not forgery."};

}  // namespace plumbline::evidence
