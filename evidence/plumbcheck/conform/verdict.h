// What came of one case, and what makes two failures the same (PROTOCOL-7 and 8).
#pragma once

#include <array>
#include <set>

#include "plumbcheck/conform/model.h"

namespace plumbline::evidence {

enum class Kind : std::uint8_t { Agreed, Wrong, Skipped, Crashed, Hung, Broken };
inline constexpr std::array<std::string_view, 6> result_names = {"agreed",  "wrong", "skipped",
                                                                 "crashed", "hung",  "broken"};

struct Signature {
  /// Stands for the code of an answer that has none.
  static constexpr std::string_view no_code = "none";

  Kind kind = Kind::Agreed;
  std::string op{};
  std::string expected_code{no_code};
  std::string actual_code{no_code};
  std::set<std::string> paths{};

  auto operator<=>(const Signature&) const = default;

  /// As a file of expected failures has it: "wrong run expected=Limit actual=none at=error,steps".
  [[nodiscard]] std::string to_text() const;
  /// The same as a phrase for people.
  [[nodiscard]] std::string describe() const;
};

/// With each byte that would end a word of such a file as %XX.
[[nodiscard]] std::string as_word(std::string_view text);

struct Verdict {
  Signature signature{};
  /// What decided the operation that went wrong or, if none did, any of them.
  std::vector<std::string> requirements{};
  /// The case, up to and including that operation.
  Case operations{};
  Json expected{};
  /// The answer if it was wrong, and otherwise a string that says what happened instead.
  Json actual{};
  /// After a wrong refusal or acceptance, what showing the state gave: the expected and the actual.
  std::optional<std::pair<Json, Json>> state{};
  /// It was refused, and yet the state is what accepting it would have made.
  bool has_changed_though_refused = false;
  /// By the operation's place: the implementation's answer, where the model allowed several.
  std::map<std::size_t, Json> chosen{};

  // Triage fills these in.
  bool is_convention = false;
  /// The features that would leave this failure out.
  std::vector<std::string> features{};

  [[nodiscard]] Kind kind() const { return signature.kind; }
  [[nodiscard]] bool agreed() const { return kind() == Kind::Agreed; }
  [[nodiscard]] std::string_view name() const { return result_names[std::to_underlying(kind())]; }
  [[nodiscard]] bool has_the_right_outcome() const {
    return kind() == Kind::Wrong && signature.expected_code == signature.actual_code;
  }
  [[nodiscard]] bool is_only_a_count() const;

  /// Fills in the signature's operation, codes and paths.
  void sign(Kind result);

  /// The first few operations and the last few, one to a line.
  [[nodiscard]] std::vector<std::string> case_lines() const;
  /// The expected and the actual, each with only the fields that differ.
  [[nodiscard]] std::pair<std::string, std::string> sides() const;
  /// All of that, on indented lines that fit a screen or so.
  [[nodiscard]] std::string describe() const;
};

/// Each with only the fields that differ, and of a long list only the part that does.
[[nodiscard]] std::pair<std::string, std::string> differing_sides(const Json& expected,
                                                                  const Json& actual);

}  // namespace plumbline::evidence
