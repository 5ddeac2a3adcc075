// What the scanner makes of a source, as one text that a table can hold.
#pragma once

#include "playground/host/scanner.h"
#include "support/test.h"

namespace plumbline::host::scanned {

/// The prompts' contents with a '|' after each, or the code of the refusal.
inline std::string outcome(const char* path, std::string_view text, const ScanRules& rules = {}) {
  const auto literals = find_prompts(path, text, rules);
  if (!literals) return std::string(name(literals.error().code));
  std::string all;
  for (const Literal& literal : *literals) all.append(literal.content) += '|';
  return all;
}

struct Row {
  const char* path;
  std::string text;
  std::string wanted;
};

inline void expect_outcomes(std::initializer_list<Row> rows) {
  for (const Row& row : rows) EXPECT_EQ(outcome(row.path, row.text), row.wanted) << row.text;
}

}  // namespace plumbline::host::scanned
