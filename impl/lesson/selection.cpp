#include "plumbline/lesson/internal/selection.h"

#include "plumbline/internal/text.h"
#include "plumbline/lesson/internal/lines.h"

namespace plumbline::lesson::internal {

std::optional<std::uint64_t> parse_line_number(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return {};
  return text::to_integer<std::uint64_t>(digits).value_or(UINT64_MAX);
}

Result<std::vector<LineRange>> parse_selection(std::string_view list) {
  std::vector<LineRange> ranges;
  while (true) {
    const std::string_view part = list.substr(0, list.find(','));
    const std::size_t dash = part.find('-');
    const auto first = parse_line_number(trim(part.substr(0, dash)));
    const auto last =
        dash == std::string_view::npos ? first : parse_line_number(trim(part.substr(dash + 1)));
    if (!first || !last || *first > *last) {
      return refuse(Code::Usage, "expected lines such as 3,10-14, but found " + text::quote(part));
    }
    ranges.push_back({*first, *last});
    if (part.size() == list.size()) return ranges;
    list.remove_prefix(part.size() + 1);
  }
}

}  // namespace plumbline::lesson::internal
