#include "plumbcheck/strength/mutants.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <sstream>

#include "plumbcheck/ledger/digest.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t none = std::string::npos;

struct Swap {
  std::string_view kind, from, to;
};

constexpr std::array<Swap, 12> swaps = {{{"comparison", " == ", " != "},
                                         {"comparison", " != ", " == "},
                                         {"comparison", " < ", " >= "},
                                         {"comparison", " <= ", " > "},
                                         {"comparison", " > ", " <= "},
                                         {"comparison", " >= ", " < "},
                                         {"boundary", " < ", " <= "},
                                         {"boundary", " <= ", " < "},
                                         {"boundary", " > ", " >= "},
                                         {"boundary", " >= ", " > "},
                                         {"boundary", " + 1", ""},
                                         {"boundary", " - 1", ""}}};

bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

bool starts_with_any(std::string_view code, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return code.starts_with(start); });
}

/// The line with its literals blanked, and without its comment.
std::string code_of(std::string line) {
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (quote == 0 && line.substr(at, 2) == "//") line.erase(at);
    if (quote == 0) {
      // An apostrophe may also part the digits of a number.
      if (c == '"' || (c == '\'' && (at == 0 || !is_word(line[at - 1])))) quote = c;
    } else if (c == quote) {
      quote = 0;
    } else {
      line[at] = '_';
      if (c == '\\' && at + 1 < line.size()) line[++at] = '_';
    }
  }
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

/// Where the bracket at `open` closes, if that is on this line.
std::size_t closing(std::string_view code, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < code.size(); ++at) {
    if (code[at] == '(') ++depth;
    if (code[at] == ')' && --depth == 0) return at;
  }
  return none;
}

/// The line with the condition of its `if` or `while` negated, or an empty text.
std::string negated(const std::string& line, const std::string& code) {
  if (!starts_with_any(code, {"if (", "while (", "} else if ("})) return {};
  const std::size_t end = closing(code, code.find('('));
  if (end == none) return {};
  const std::size_t initialiser = code.rfind("; ", end);
  const std::size_t start = initialiser == none ? code.find('(') + 1 : initialiser + 2;
  if (code.substr(start, end - start).contains(" = ")) return {};  // It declares a variable.
  return line.substr(0, start) + "!(" + line.substr(start, end - start) + ")" + line.substr(end);
}

/// Whether the line is a whole statement that declares nothing, and that a function can do without.
bool can_be_dropped(std::string_view code, std::string_view previous) {
  const bool starts_here =
      previous.ends_with(';') || previous.ends_with('{') || previous.ends_with('}');
  if (!starts_here || !code.ends_with(';') || code.ends_with("= default;") ||
      code.ends_with("= delete;")) {
    return false;
  }
  if (starts_with_any(code, {"if (", "for (", "while (", "++", "--", "continue;", "break;"})) {
    return true;
  }
  const std::string_view first = code.substr(0, code.find(' '));
  const std::string_view rest = code.substr(first.size());
  if (first.starts_with('}') || first.starts_with('[') || first == "return") return false;
  return (first.contains('(') && !first.contains('<')) ||
         starts_with_any(rest, {" = ", " += ", " -= ", " |= ", " &= ", " << ", " >> ", " & "});
}

void add_swaps(const Mutant& site, const std::string& code, std::vector<Mutant>& mutants) {
  for (const auto& [kind, from, to] : swaps) {
    for (std::size_t at = code.find(from); at != none; at = code.find(from, at + 1)) {
      if (to.empty() && is_word(code[at + from.size()])) continue;  // As in "+ 16".
      mutants.push_back({kind, site.file, site.line, site.from,
                         std::string(site.from).replace(at, from.size(), to)});
    }
  }
}

}  // namespace

std::string Mutant::applied_to(std::string_view source) const {
  std::size_t start = 0;
  for (std::size_t number = 1; number < line; ++number) start = source.find('\n', start) + 1;
  return "#pragma clang diagnostic ignored \"-Weverything\"\n" +
         std::string(source).replace(source.find(from, start), from.size(), to);
}

std::vector<Mutant> mutants_of(const std::string& file, std::string_view source) {
  std::vector<Mutant> mutants;
  std::istringstream lines{std::string(source)};
  std::string previous;
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const bool is_indented = line.starts_with(' ');
    line.erase(0, line.find_first_not_of(' '));
    const std::string code = code_of(line);
    if (code.empty() || starts_with_any(code, {"#", "static_assert", "template ", "requires "})) {
      continue;
    }
    add_swaps({{}, file, number, line, {}}, code, mutants);
    if (std::string other = negated(line, code); !other.empty()) {
      mutants.push_back({"negated condition", file, number, line, std::move(other)});
    }
    if (is_indented && can_be_dropped(code, previous)) {
      mutants.push_back({"dropped statement", file, number, line, ";"});
    }
    previous = code;
  }
  std::map<std::string, std::size_t> seen;
  for (Mutant& mutant : mutants) mutant.occurrence = ++seen[mutant.from + mutant.to];
  return mutants;
}

void shuffle(std::vector<Mutant>& mutants, std::uint32_t seed) {
  std::map<std::string, Mutant> by_digest;
  for (Mutant& mutant : mutants) {
    std::string digest = sha256(std::to_string(seed) + mutant.file + mutant.from + mutant.to);
    while (by_digest.contains(digest)) digest = sha256(digest);  // The same line may come twice.
    by_digest.emplace(std::move(digest), std::move(mutant));
  }
  mutants.clear();
  for (auto& [digest, mutant] : by_digest) mutants.push_back(std::move(mutant));
}

}  // namespace plumbline::evidence
