// Where two answers differ.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "json/json.h"

namespace plumbline::evidence {

/// Every "code" in it, in order. An `error` that has none counts as its text, or as "error".
[[nodiscard]] std::vector<std::string> codes_in(const Json& answer);

struct Difference {
  Difference(const Json& expected, const Json& actual);

  /// Such as "error.code" or "problems[].line". They leave out indices, so that they are few.
  std::set<std::string> paths;
  /// Whether only single numbers differ, and no list or text.
  bool is_only_counts = true;

 private:
  void compare(const Json& a, const Json& b, const std::string& path);
};

/// What `answer` has that `other` does not have alike.
[[nodiscard]] Json differing_part(const Json& answer, const Json& other);

/// As ".events[3].passes".
[[nodiscard]] std::string first_difference(const Json& a, const Json& b);

/// Whether each list in `larger` starts with the same list in `smaller`, and one goes on.
[[nodiscard]] bool extends(const Json& larger, const Json& smaller);

/// On one line, and cut to fit a screen.
[[nodiscard]] std::string abridged(const Json& json);

}  // namespace plumbline::evidence
