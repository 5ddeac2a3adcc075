// What a report says first, as plain text: how much is checked, how hard, and what is not.
#pragma once

#include <array>

#include "plumbcheck/report/sources.h"
#include "plumbcheck/report/tables.h"

namespace plumbline::evidence {

inline constexpr std::string_view what_it_is =
    "Plumbline specifies and implements, in C++, five things that agent runtimes and editor tools "
    "keep getting wrong: control flow, checkpoints, bulk edits, language-server sessions and the "
    "identity of prompts. This is the record of one run of its checks.";

struct Phrase {
  std::string text;
  /// The page that says more, or with a '#' the part of the first page.
  std::string page{};
};

struct Statement {
  std::string label;
  std::vector<Phrase> phrases;
};

/// What is weakest, what is proved, what is tested, and what is not checked.
[[nodiscard]] std::vector<Statement> overview(const Summary& summary, const Sources& sources);

/// Those that the run was of. The ones with a core come first.
[[nodiscard]] std::vector<std::string> components_of(const Summary& summary,
                                                     const Sources& sources);

/// A row for each component: what it is, its result, and how strong its checks are.
[[nodiscard]] Table strength_table(const Summary& summary, const Sources& sources);
[[nodiscard]] Table limits_table(const Summary& summary, const Sources& sources);
[[nodiscard]] Table stale_table(const Summary& summary, const Sources& sources);

/// A page about the whole run.
struct Topic {
  std::string page;
  std::string name;
  Table table;
};

/// Those that have any rows.
[[nodiscard]] std::vector<Topic> topics_of(const Summary& summary, const Sources& sources);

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
