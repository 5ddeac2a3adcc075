// Internal. One document's text, revision and history (LANGUAGE-4 to 6).
#pragma once

#include <deque>

#include "../fast/line_index.h"
#include "plumbline/language/session.h"

namespace plumbline::language::internal {

[[nodiscard]] Result<> check_text(std::string_view text, std::size_t bytes_beside = 0);

/// Each change gives false if it was empty, and so did nothing.
class Document {
 public:
  Document(std::string text, const Config& config)
      : text_(std::move(text)),
        index_(text_),
        revision_(config.first_revision),
        max_undo_(config.max_undo) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const LineIndex& index() const { return index_; }
  [[nodiscard]] Revision revision() const { return Revision{revision_}; }

  /// `InvalidPosition`, with a message that says what the text does have.
  [[nodiscard]] Result<> check(Range range) const;

  Result<bool> edit(Range range, std::string_view text);
  Result<bool> replace(std::string_view text) { return splice(0, text_.size(), text); }
  Result<bool> undo() { return travel(past_, future_); }
  Result<bool> redo() { return travel(future_, past_); }

 private:
  /// Puts `text` in place of `length` bytes.
  struct Step {
    std::size_t at;
    std::size_t length;
    std::string text;
  };

  Result<bool> splice(std::size_t at, std::size_t length, std::string_view text);
  Result<bool> travel(std::deque<Step>& from, std::deque<Step>& to);
  /// Gives the step that takes it back.
  Result<Step> take(const Step& step);

  std::string text_;
  LineIndex index_;
  std::uint32_t revision_;
  std::uint64_t max_undo_;
  std::deque<Step> past_;
  std::deque<Step> future_;
};

}  // namespace plumbline::language::internal
