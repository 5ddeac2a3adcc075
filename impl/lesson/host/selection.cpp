#include "lesson/host/selection.h"

#include "lesson/core/lines.h"
#include "plumbline/internal/text.h"

namespace plumbline::lesson::internal {

/// LESSON-15
Result<std::vector<LineRange>> parse_selection(std::string_view list) {
  std::vector<LineRange> ranges;
  while (true) {
    const std::string_view part = list.substr(0, list.find(','));
    const std::size_t dash = part.find('-');
    const auto first = text::to_count(trim(part.substr(0, dash)));
    const auto last =
        dash == std::string_view::npos ? first : text::to_count(trim(part.substr(dash + 1)));
    if (!first || !last || *first > *last) {
      return refuse(Code::Usage, "expected lines such as 3,10-14, but found " + text::quote(part));
    }
    ranges.push_back({*first, *last});
    if (part.size() == list.size()) return ranges;
    list.remove_prefix(part.size() + 1);
  }
}

}  // namespace plumbline::lesson::internal
