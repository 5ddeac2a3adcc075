#include "playground/host/scanner.h"

#include <algorithm>
#include <map>
#include <set>

#include <xxhash.h>

#include "playground/host/joins.h"
#include "playground/host/syntax_errors.h"
#include "playground/host/uses.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

using namespace syntax;

constexpr std::size_t max_prompts = 2'000;
constexpr std::size_t max_prompt_bytes = std::size_t{256} << 10U;

bool has_marker(std::string_view comment) {
  constexpr std::string_view marker = "@prompt";
  const auto is_word_at = [&](std::size_t at) {
    return at < comment.size() &&
           (std::isalnum(static_cast<unsigned char>(comment[at])) != 0 || comment[at] == '_');
  };
  for (auto at = comment.find(marker); at != std::string_view::npos;
       at = comment.find(marker, at + 1)) {
    // A package may be called @prompt/core or @prompt-kit.
    const std::string_view rest = comment.substr(at + marker.size());
    const bool runs_on =
        is_word_at(at + marker.size()) || rest.starts_with('/') || rest.starts_with('-');
    if (!is_word_at(at - 1) && !runs_on) return true;
  }
  return false;
}

/// PLAYGROUND-17. Prompts that teach a model to edit files have such lines too, with their own
/// labels.
Result<> check_no_conflict(std::string_view text) {
  const std::size_t start = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
  const std::size_t middle = text.find("\n=======", start);
  for (auto end = text.find("\n>>>>>>> ", middle); end != std::string_view::npos;
       end = text.find("\n>>>>>>> ", end + 1)) {
    const std::string_view label = text.substr(end + 9);
    if (label.starts_with("REPLACE") || label.starts_with("UPDATED")) continue;
    return refuse(Code::Syntax,
                  "at line " + std::to_string(std::ranges::count(text.substr(0, end), '\n') + 2) +
                      " it has a conflict's marker; finish the merge");
  }
  return {};
}

/// All three languages end a line at a CR alone. The grammars do not, and no byte may move.
std::string with_line_feeds(std::string_view text) {
  std::string fed(text);
  for (auto at = fed.find('\r'); at != std::string::npos; at = fed.find('\r', at + 1)) {
    if (fed[at + 1] != '\n') fed[at] = '\n';
  }
  return fed;
}

class Finder {
 public:
  Finder(std::string_view text, Uses uses, Deadline deadline)
      : text_(text), uses_(std::move(uses)), deadline_(deadline) {}

  bool visit(Lineage lineage) {
    const TSNode node = lineage.back();
    if (type_of(node) == "comment") {
      if (has_marker(source_of(node, text_))) marker_ = node;
      return true;
    }
    if (is_any(node, {"block", "statement_block", "class_body"})) {
      marked_until_ = 0;
      return true;
    }
    if (marker_) aim_marker(node);
    if (is_literal(node)) {
      if (type_of(lineage[lineage.size() - 2]) == "concatenated_string") return true;
      visit_literal(lineage);
    } else if (auto join = inner_sums_.erase(node.id) > 0 ? std::nullopt : Join::at(node, text_)) {
      visit_join(lineage, *join);
    } else {
      return true;
    }
    if (outcome_ && std::chrono::steady_clock::now() > deadline_) outcome_ = too_slow();
    return outcome_.has_value();
  }

  [[nodiscard]] bool has_variables_to_follow() const { return outcome_ && !variables_.empty(); }

  /// For a second walk. A variable's text is a prompt if the variable is used as one, or in one
  /// (PLAYGROUND-24).
  bool follow_variable(Lineage lineage) {
    const TSNode node = lineage.back();
    for (; passed_ < candidates_.size() &&
           candidates_[passed_].literal.start <= ts_node_start_byte(node);
         ++passed_) {
      const Candidate& passed = candidates_[passed_];
      if (passed.sign == Sign::Firm) prompt_until_ = std::max(prompt_until_, passed.literal.end);
    }
    if (type_of(node) != "identifier") return true;
    const auto variable = variables_.find(text::ascii_lower(source_of(node, text_)));
    if (variable == variables_.end()) return true;
    const auto& [prose, texts] = variable->second;
    if (ts_node_start_byte(node) < prompt_until_ || uses_.is_used_as_a_prompt(lineage, prose)) {
      for (const std::size_t index : texts) candidates_[index].sign = Sign::Firm;
      variables_.erase(variable);
    }
    return !variables_.empty();
  }

  Result<std::vector<Literal>> finish() && {
    if (!outcome_) return std::unexpected(outcome_.error());
    std::vector<Literal> found;
    if (std::ranges::count(candidates_, Sign::Firm, &Candidate::sign) == 0) return found;
    std::size_t bytes = 0;
    for (Candidate& candidate : candidates_) {
      if (candidate.sign == Sign::None) continue;
      std::erase(candidate.literal.content, '\r');
      bytes += candidate.literal.content.size();
      if (found.size() == max_prompts || candidate.literal.content.size() > max_prompt_bytes ||
          bytes > max_source_bytes) {
        return too_many();
      }
      found.push_back(std::move(candidate.literal));
    }
    for (std::size_t line = 1, byte = 0; Literal & literal : found) {
      line += static_cast<std::size_t>(
          std::ranges::count(text_.substr(byte, literal.start - byte), '\n'));
      byte = literal.start;
      literal.line = line;
    }
    return found;
  }

 private:
  struct Candidate {
    Literal literal;
    Sign sign;
  };

  static bool may_follow(const Use& use, const Prose& prose) {
    return use.sign != Sign::Firm && use.is_a_variable && prose.words >= 4;
  }

  static std::unexpected<Error> too_many() {
    return refuse(Code::Limit, "it has over 2000 prompts, one of over 256 KiB, or 4 MiB of them");
  }

  /// `next` is the outermost node after a marker. One that trails a line of code is about that
  /// line, so it reaches the next only if that starts with a literal.
  void aim_marker(TSNode next) {
    const TSNode marker = *std::exchange(marker_, std::nullopt);
    const std::size_t code =
        text_.substr(0, ts_node_start_byte(marker)).find_last_not_of(" \t\xEF\xBB\xBF");
    const bool trails = code != std::string_view::npos && text_[code] != '\n' &&
                        ts_node_start_point(next).row > ts_node_end_point(marker).row;
    marked_until_ = trails ? ts_node_start_byte(next) + 1 : ts_node_end_byte(next);
  }

  void add(TSNode node, std::string content, const Prose& prose, Use use) {
    if (may_follow(use, prose)) {
      variables_.try_emplace(use.name, prose, std::vector<std::size_t>())
          .first->second.second.push_back(candidates_.size());
    }
    // Prompts can nest, so they can add up to more than their source.
    held_bytes_ += content.size();
    if (held_bytes_ > 8 * max_source_bytes) outcome_ = too_many();
    use.name.resize(std::min<std::size_t>(use.name.size(), 256));
    candidates_.push_back({{std::move(content), ts_node_start_byte(node), ts_node_end_byte(node), 1,
                            std::move(use.name)},
                           use.sign});
  }

  /// It is kept even if nothing suggests a prompt, in case one of its parts turns out to be marked
  /// (PLAYGROUND-16).
  void visit_join(Lineage lineage, const Join& join) {
    for (const TSNode inner : join.inner) inner_sums_.insert(inner.id);
    if (std::ranges::none_of(join.parts, is_literal)) return;
    for (const TSNode part : join.parts) {
      if (is_literal(part)) join_of_[part.id] = candidates_.size();
    }
    std::string content = join.content(text_);
    const Prose prose(content);
    add(lineage.back(), std::move(content), prose, uses_.use_of(lineage, prose));
  }

  /// PLAYGROUND-16
  void visit_literal(Lineage lineage) {
    const TSNode node = lineage.back();
    const bool is_marked = ts_node_start_byte(node) < marked_until_ && uses_.can_be_marked(lineage);
    if (is_marked) marked_until_ = 0;
    std::string content = content_of(node, text_);
    if (const auto part = join_of_.extract(node.id)) {
      if (!is_marked) return;
      Candidate& whole = candidates_[part.mapped()];
      whole.sign = Sign::Firm;
      // A second part that is marked is a prompt of its own.
      if (!whole.literal.narrow_content) {
        whole.literal.narrow_content = std::move(content);
        return;
      }
    }
    const Prose prose(content);
    Use use = uses_.use_of(lineage, prose);
    const bool is_narrow = is_marked || uses_.is_named_prompt(lineage);
    if (is_narrow) use.sign = Sign::Firm;
    if (!is_marked && is_no_prompt(use.name_as_written, content)) return;
    if (use.sign == Sign::None && !may_follow(use, prose)) return;
    add(node, content, prose, use);
    if (is_narrow) candidates_.back().literal.narrow_content = std::move(content);
  }

  std::string_view text_;
  Uses uses_;
  Deadline deadline_;
  Result<> outcome_;
  std::vector<Candidate> candidates_;
  std::size_t held_bytes_ = 0;
  std::optional<TSNode> marker_;
  /// The first value that starts before this byte is marked.
  std::size_t marked_until_ = 0;
  /// These two are by node, and have only nodes that are still to be visited.
  std::set<const void*> inner_sums_;
  std::map<const void*, std::size_t> join_of_;
  /// By name: how the first text that it is given reads, and the candidates that it is given.
  std::map<std::string, std::pair<Prose, std::vector<std::size_t>>> variables_;
  /// In the second walk: the candidates that have started, and where the prompts among them end.
  std::size_t passed_ = 0;
  std::size_t prompt_until_ = 0;
};

}  // namespace

bool is_scannable(const std::filesystem::path& path) { return grammar_for(path) != nullptr; }

/// PLAYGROUND-16 and PLAYGROUND-17
Result<std::vector<Literal>> find_prompts(const std::filesystem::path& path, std::string_view saved,
                                          const ScanRules& rules) {
  const TSLanguage* grammar = grammar_for(path);
  if (grammar == nullptr) {
    return refuse(Code::Unsupported, "it is not Python, JavaScript or TypeScript");
  }
  if (saved.size() > max_source_bytes) return refuse(Code::Limit, "it is larger than 4 MiB");
  const std::string text = with_line_feeds(saved);
  if (auto plain = text::check_plain(text); !plain) return std::unexpected(plain.error());
  if (auto merged = check_no_conflict(text); !merged) return std::unexpected(merged.error());
  const Deadline deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  // Walking a large tree, and freeing it, take seconds too.
  const auto tree = parse(grammar, text, deadline - std::chrono::seconds(8));
  if (!tree) return std::unexpected(tree.error());
  const bool is_for_prompts =
      is_named_for_prompts(path.stem().native()) || path.parent_path().filename() == "prompts";
  Finder finder(text, Uses(text, rules.own_words, is_for_prompts),
                deadline - std::chrono::seconds(3));
  walk(*tree, [&](Lineage lineage) { return finder.visit(lineage); });
  if (finder.has_variables_to_follow()) {
    walk(*tree, [&](Lineage lineage) { return finder.follow_variable(lineage); });
  }
  auto found = std::move(finder).finish();
  if (!found) return found;
  if (auto sound = check_syntax_errors(*tree, text, *found, rules); !sound) {
    return std::unexpected(sound.error());
  }
  return found;
}

std::string digest_of_source(std::string_view text, std::span<const std::string> own_words) {
  std::uint64_t seed = 1;
  for (const std::string& word : own_words) seed = XXH64(word.data(), word.size(), seed);
  return std::to_string(XXH64(text.data(), text.size(), seed));
}

}  // namespace plumbline::host
