#include "plumbcheck/strength/mutants.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/strength/tokens.h"

namespace plumbline::evidence {
namespace {

struct Swap {
  std::string_view from, kind, to;
  /// Its class in mutant_switch.h.
  std::string_view site;
  /// What a comparison becomes when its boundary moves.
  std::string_view moved{};
};

constexpr std::array<Swap, 21> swaps = {
    {{"==", "comparison", "!=", "Equal"},     {"!=", "comparison", "==", "Unequal"},
     {"<", "comparison", ">=", "Less", "<="}, {"<=", "comparison", ">", "AtMost", "<"},
     {">", "comparison", "<=", "More", ">="}, {">=", "comparison", "<", "AtLeast", ">"},
     {"+", "arithmetic", "-", "Site"},        {"-", "arithmetic", "+", "Site"},
     {"*", "arithmetic", "/", "Site"},        {"/", "arithmetic", "*", "Site"},
     {"%", "arithmetic", "/", "Site"},        {"+=", "arithmetic", "-=", "Target"},
     {"-=", "arithmetic", "+=", "Target"},    {"&", "bitwise", "|", "Site"},
     {"|", "bitwise", "&", "Site"},           {"^", "bitwise", "|", "Site"},
     {"<<", "bitwise", ">>", "Site"},         {">>", "bitwise", "<<", "Site"},
     {"|=", "bitwise", "&=", "Target"},       {"&=", "bitwise", "|=", "Target"},
     {"^=", "bitwise", "|=", "Target"}}};

class MutantFinder {
 public:
  MutantFinder(std::string file, std::string_view source, bool is_core, std::size_t first_number)
      : file_(std::move(file)),
        source_(source),
        tokens_(tokens_of(source)),
        is_core_(is_core),
        first_number_(first_number) {}

  /// EVIDENCE-12
  std::vector<Mutant> find() && {
    for (at_ = 1; at_ + 1 < tokens_.size(); ++at_) {
      if (!find_context()) continue;
      const Token& token = tokens_[at_];
      if (starts_statement(at_) && can_be_dropped()) drop("dropped statement", at_);
      if (token.is({"if", "while"})) change_condition();
      if (token.is({"size", "ssize", "static_cast"})) narrow();
      if (!is_binary(at_) || tokens_[at_ - 1].is({"..."}) || tokens_[at_ + 1].is({"..."})) continue;
      // clang-format spaces a reference so in the middle of a `for`.
      if (token.is({"&"}) && tokens_[at_ + 2].is({":"}) && tokens_[token.parent - 1].is({"for"})) {
        continue;
      }
      if (token.is({"&&", "||"})) swap_logic();
      if (const auto* swap = std::ranges::find(swaps, token.text, &Swap::from);
          swap != swaps.end()) {
        swap_operator(*swap);
      }
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::size_t next_number() const { return first_number_ + found_.size(); }
  [[nodiscard]] std::size_t before(std::size_t at) const {
    return std::min(at, tokens_[at].partner) - 1;
  }
  [[nodiscard]] std::size_t after(std::size_t at) const {
    return std::max(at, tokens_[at].partner) + 1;
  }
  [[nodiscard]] bool is_binary(std::size_t at) const {
    return tokens_[at].has_space_before && tokens_[at + 1].has_space_before &&
           tokens_[at].partner == at;
  }

  [[nodiscard]] bool starts_statement(std::size_t at) const {
    const Token& last = tokens_[at - 1];
    if (!tokens_[tokens_[at].parent].opens_block) return false;
    if (last.is({":"})) return !last.has_space_before;
    return last.is({";", "{"}) ||
           (last.is({"}"}) && tokens_[last.partner].opens_block && last.line < tokens_[at].line);
  }

  /// Whether the token is code in a function. It notes whether that runs at compile time.
  bool find_context() {
    bool is_in_a_function = false;
    is_static_ = is_constexpr_ = false;
    for (std::size_t at = at_; at != 0; at = tokens_[at].parent) {
      const Token& around = tokens_[tokens_[at].parent];
      if (around.is({"<"}) && !is_in_a_function) return false;
      for (std::size_t earlier = before(at); earlier > tokens_[at].parent;
           earlier = before(earlier)) {
        const Token& token = tokens_[earlier];
        if (token.is({";"}) || (token.is({"}"}) && tokens_[token.partner].opens_block)) break;
        if (token.is({"static_assert", "assert", "requires", "sizeof", "decltype"}) &&
            earlier + 1 == at) {
          return false;
        }
        if (!token.is({"constexpr", "consteval"})) continue;
        const bool is_a_branch = tokens_[earlier - 1].is({"if"});
        if (is_a_branch ? earlier + 1 == at : !is_in_a_function) is_static_ = true;
        is_constexpr_ |= !is_a_branch;
      }
      is_in_a_function |= around.opens_block;
    }
    return is_in_a_function && !spells_a_constant();
  }

  /// The arithmetic of a constant is only a way to spell it.
  [[nodiscard]] bool spells_a_constant() const {
    if (!is_static_) return false;
    const char next = tokens_[at_ + 1].text[0];
    return next >= '0' && next <= '9' && !tokens_[at_].is({"==", "!=", "<", ">"});
  }

  void add(std::string_view kind, std::vector<Edit> plain, std::vector<Edit> woven = {}) {
    const std::size_t start =
        source_.find_first_not_of(' ', source_.rfind('\n', tokens_[at_].offset) + 1);
    const std::string_view line = source_.substr(start, source_.find('\n', start) - start);
    std::vector<Edit> in_line;
    for (Edit edit : plain) {
      if (edit.offset < start || edit.offset > start + line.size()) continue;
      edit.offset -= start;
      in_line.push_back(std::move(edit));
    }
    const std::string to = kind == "dropped statement" ? ";" : edited(line, in_line);
    found_.push_back({kind, file_, tokens_[at_].line, std::string(line), to,
                      ++seen_[std::string(line) + to], next_number(), std::move(plain),
                      std::move(woven), is_static_, is_constexpr_});
  }

  [[nodiscard]] Edit replacing(std::string text) const {
    return {tokens_[at_].offset, tokens_[at_].text.size(), std::move(text)};
  }

  [[nodiscard]] std::vector<Edit> wrapping(std::size_t first, std::size_t last, std::string open,
                                           std::string close) const {
    // Of two around the same tokens, the one that was found first is the outer.
    const auto width = static_cast<std::ptrdiff_t>(((last - first + 1) * tokens_.size()) - at_);
    const auto late = static_cast<std::ptrdiff_t>(tokens_.size() * tokens_.size());
    return {{tokens_[first].offset, 0, std::move(open), late - width},
            {tokens_[last].end(), 0, std::move(close), width - late}};
  }

  /// A statement that declares nothing, and that a function can do without.
  [[nodiscard]] bool can_be_dropped() const {
    const Token& first = tokens_[at_];
    if (first.is({"if"})) return !tokens_[at_ + 1].is({"constexpr"}) && has_initialiser();
    if (first.is({"for", "while", "continue", "break", "++", "--", "*"})) return true;
    if ((!first.is_word() && !first.is({"::"})) ||
        first.is({"return", "case", "default", "else", "switch", "throw", "try", "do", "using",
                  "assert", "static_assert"})) {
      return false;
    }
    std::size_t at = first.is({"::"}) ? at_ + 2 : at_ + 1;
    for (; tokens_[at].is({"::", ".", "->"}) || (tokens_[at].is({"<"}) && !is_binary(at));
         at = tokens_[at].is({"<"}) ? after(at) : at + 2) {
      // These change nothing but the speed.
      if (tokens_[at + 1].is({"reserve", "shrink_to_fit", "unreachable"})) return false;
    }
    return !tokens_[at].is_word() && !first.is({"auto", "const"}) &&
           (!tokens_[at].is({"&", "&&", "*"}) || is_binary(at));
  }

  [[nodiscard]] std::size_t start_of_condition(std::size_t open) const {
    std::size_t start = open + 1;
    for (std::size_t at = start; at < tokens_[open].partner; at = after(at)) {
      if (tokens_[at].is({";"})) start = at + 1;
    }
    return start;
  }

  [[nodiscard]] bool has_initialiser() const { return start_of_condition(at_ + 1) > at_ + 2; }

  void drop(std::string_view kind, std::size_t statement) {
    const std::size_t offset = tokens_[statement].offset;
    add(kind, {{offset, 0, "if (true) {} else "}},
        {{offset, 0, fmt::format("if (::mutant::is_on({})) {{}} else ", next_number()), 1}});
  }

  void change_condition() {
    const std::size_t open = at_ + 1;
    // Such a condition must stay a constant, so what it guards is dropped instead.
    if (tokens_[open].is({"constexpr"})) return drop("dropped branch", after(open + 1));
    if (!tokens_[open].is({"("})) return;
    const std::size_t first = start_of_condition(open);
    const std::size_t last = tokens_[open].partner - 1;
    std::size_t comparisons = 0;
    bool is_compound = false;
    for (std::size_t at = first; at <= last; at = after(at)) {
      if (tokens_[at].is({"="})) return;  // It declares a variable.
      if (is_binary(at) && tokens_[at].is({"==", "!=", "<", "<=", ">", ">="})) ++comparisons;
      is_compound |= tokens_[at].is({"&&", "||", "?"});
    }
    if (tokens_[first].is({"true"})) return;
    add("dropped branch", wrapping(first, last, "false && (", ")"),
        wrapping(first, last, fmt::format("::mutant::branch({}, bool(", next_number()), "))"));
    // To negate a lone comparison is the same mutant as to swap it.
    if (comparisons != 1 || is_compound) {
      add("negated condition", wrapping(first, last, "!(", ")"));
    } else {
      ++first_number_;
    }
  }

  void narrow() {
    const bool is_cast = tokens_[at_].is({"static_cast"});
    const std::size_t open = is_cast ? after(at_ + 1) : at_ + 1;
    if (!tokens_[open].is({"("}) || !tokens_[at_ - 1].is({".", "->", "::"}) != is_cast) return;
    const std::string_view type = tokens_[open - 2].text;
    if (is_cast && !type.ends_with("64_t") && !type.ends_with("32_t") && type != "size_t" &&
        type != "ptrdiff_t") {
      return;
    }
    // Room that is reserved changes nothing but the speed.
    for (std::size_t at = tokens_[at_].parent; tokens_[at].is({"("}); at = tokens_[at].parent) {
      if (tokens_[at - 1].is({"reserve"})) return;
    }
    const std::size_t end = tokens_[tokens_[open].partner].end();
    constexpr std::ptrdiff_t innermost = PTRDIFF_MIN;
    add("narrowed", {{end, 0, " % 256"}},
        {{end, 0, fmt::format("->*::mutant::Narrow{{{}}}", next_number()), innermost}});
    if (is_core_) {
      add("narrowed", {{end, 0, " % 65536"}});
    } else {
      ++first_number_;
    }
  }

  void swap_logic() {
    const bool is_and = tokens_[at_].is({"&&"});
    const auto ends_operand = [&](std::size_t at) {
      return tokens_[at].is({",", ";", "?", ":", "return", "=", "|=", "&=", "+=", "else"}) ||
             (is_and && tokens_[at].is({"||"}));
    };
    const std::size_t parent = tokens_[at_].parent;
    std::size_t first = at_;
    for (std::size_t at = at_ - 1; at > parent && !ends_operand(at) && !starts_statement(first);
         at = before(at)) {
      if (tokens_[at].is({")"}) && tokens_[before(at)].is({"if", "for", "while"})) break;
      first = before(at) + 1;
    }
    std::size_t end = at_ + 1;
    while (end < tokens_[parent].partner && !ends_operand(end) &&
           tokens_[end].text != tokens_[at_].text) {
      end = after(end);
    }
    // `a && b` is `a != false ? b : false`, and `a || b` is the same with true.
    const std::string is_or =
        fmt::format("{}::mutant::is_on({})", is_and ? "" : "!", next_number());
    std::vector<Edit> edits = wrapping(first, end - 1, "(bool(", fmt::format(") : {})", is_or));
    edits.push_back(replacing(fmt::format(") != {} ? bool(", is_or)));
    add("logic", {replacing(is_and ? "||" : "&&")}, std::move(edits));
  }

  void swap_operator(const Swap& swap) {
    const Token& next = tokens_[at_ + 1];
    const auto is_text = [](const Token& token) { return token.text.ends_with('"'); };
    if (swap.kind != "comparison" && (is_text(tokens_[at_ - 1]) || is_text(next))) return;
    const std::string_view in_between = swap.kind == "comparison" ? "<=>" : swap.from;
    add(swap.kind, {replacing(std::string(swap.to))},
        {replacing(fmt::format("{} ::mutant::{}{{{}}} {}",
                               swap.site == "Target" ? "->*" : in_between, swap.site, next_number(),
                               in_between))});
    if (!swap.moved.empty()) {
      add("boundary", {replacing(std::string(swap.moved))});
    } else if (tokens_[at_].is({"+", "-"}) && next.is({"1", "1U"})) {
      add("boundary", {{tokens_[at_ - 1].end(), next.end() - tokens_[at_ - 1].end(), ""}});
    } else {
      ++first_number_;
    }
  }

  std::string file_;
  std::string_view source_;
  std::vector<Token> tokens_;
  bool is_core_;
  /// It also rises for each second number of a site that no mutant has.
  std::size_t first_number_;
  std::size_t at_ = 0;
  bool is_static_ = false;
  bool is_constexpr_ = false;
  std::map<std::string, std::size_t> seen_;
  std::vector<Mutant> found_;
};

}  // namespace

std::vector<Mutant> mutants_of(const std::string& file, std::string_view source, bool is_core,
                               std::size_t first_number) {
  return MutantFinder(file, source, is_core, first_number).find();
}

std::string edited(std::string_view source, std::vector<Edit> edits) {
  std::ranges::sort(
      edits, {}, [](const Edit& edit) { return std::tuple(edit.offset, edit.erased, edit.order); });
  std::string result;
  std::size_t done = 0;
  for (const Edit& edit : edits) {
    result.append(source.substr(done, edit.offset - done)).append(edit.text);
    done = std::min(edit.offset + edit.erased, source.size());
  }
  return result.append(source.substr(done));
}

std::string woven(std::string_view source, std::span<const Mutant> mutants) {
  std::vector<Edit> edits;
  for (const Mutant& mutant : mutants) {
    if (!mutant.needs_a_build) edits.insert(edits.end(), mutant.woven.begin(), mutant.woven.end());
  }
  return "#include <mutant_switch.h>\n#line 1\n" + edited(source, std::move(edits));
}

std::string place_in_sample(const Mutant& mutant, std::uint32_t seed) {
  return sha256(
      fmt::format("{} {} {} {} {}", seed, mutant.file, mutant.from, mutant.to, mutant.occurrence));
}

}  // namespace plumbline::evidence
