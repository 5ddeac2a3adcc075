#include "document.h"

#include <algorithm>
#include <utility>

#include "plumbline/internal/text.h"

namespace plumbline::language::internal {

/// LANGUAGE-3 and LANGUAGE-5
Result<> check_text(std::string_view text, std::size_t bytes_beside) {
  if (!text::is_valid(text)) return refuse(Code::Encoding, "the text is not valid UTF-8");
  if (text.size() + bytes_beside <= max_text_bytes) return {};
  return refuse(Code::Limit, "a document holds at most 128 MiB");
}

/// LANGUAGE-4
Result<> Document::check(Range range) const {
  if (index_.is_valid(range)) return {};
  if (range.end < range.start) return refuse(Code::InvalidPosition, "the range is reversed");
  const Position bad = index_.offset(range.start) ? range.end : range.start;
  const auto end = index_.line_end(bad.line);
  std::string why = " is past the last line";
  if (end) why = bad > *end ? " is past its line's end" : " is inside a surrogate pair";
  return refuse(Code::InvalidPosition,
                std::to_string(bad.line) + ":" + std::to_string(bad.column) + why);
}

/// LANGUAGE-5
Result<bool> Document::edit(Range range, std::string_view text) {
  if (auto valid = check(range); !valid) return std::unexpected(valid.error());
  const std::size_t start = std::to_underlying(*index_.offset(range.start));
  return splice(start, std::to_underlying(*index_.offset(range.end)) - start, text);
}

/// LANGUAGE-5 and LANGUAGE-6
Result<bool> Document::splice(std::size_t at, std::size_t length, std::string_view text) {
  if (auto fits = check_text(text, text_.size() - length); !fits) {
    return std::unexpected(fits.error());
  }
  std::string_view old = std::string_view(text_).substr(at, length);
  if (old == text) return false;
  // A host may replace the whole text at each keystroke. The history keeps only what differs.
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(old, text).in1 - old.begin());
  old.remove_prefix(same);
  text.remove_prefix(same);
  while (!old.empty() && text.ends_with(old.back())) {
    old.remove_suffix(1);
    text.remove_suffix(1);
  }
  auto back = take({at + same, old.size(), std::string(text)});
  if (!back) return std::unexpected(back.error());
  past_.push_back(std::move(*back));
  if (past_.size() > max_undo_) past_.pop_front();
  future_.clear();
  return true;
}

/// LANGUAGE-6
Result<bool> Document::travel(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return false;
  auto back = take(from.back());
  if (!back) return std::unexpected(back.error());
  from.pop_back();
  to.push_back(std::move(*back));
  return true;
}

/// LANGUAGE-5
Result<Document::Step> Document::take(const Step& step) {
  if (revision_ == counter_ceiling) {
    return refuse(Code::RevisionsExhausted, "the document has no revisions left; open it again");
  }
  Step back{step.at, step.text.size(), text_.substr(step.at, step.length)};
  text_.replace(step.at, step.length, step.text);
  index_ = LineIndex(text_);
  ++revision_;
  return back;
}

}  // namespace plumbline::language::internal
