#include "checkpoint/history.h"

#include <algorithm>
#include <map>

namespace plumbline::oracles::checkpoint {

History::History(const Image& image) : factor_(image.factor), memory_(image.memory) {
  for (const List list : lists) {
    for (const Entry& entry : image[list]) events_.push_back({list, entry, true});
  }
}

void History::accept(List list, const Entry& entry) {
  events_.push_back({list, entry, may_repeat(list) || !mentions(list, entry.text)});
}

bool History::mentions(List list, std::string_view text) const {
  return std::ranges::any_of(
      events_, [&](const Event& event) { return event.list == list && event.entry.text == text; });
}

std::size_t History::size(List list) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      events_, [&](const Event& event) { return event.list == list && event.appends; }));
}

/// CHECKPOINT-1, CHECKPOINT-2, CHECKPOINT-3 and CHECKPOINT-4
std::vector<Entry> History::entries(List list) const {
  // An effect has the place of its first mention and the kind of its last.
  std::map<std::string_view, std::uint8_t> last_kind;
  for (const Event& event : events_) {
    if (event.list == list && list == List::Effects) last_kind[event.entry.text] = event.entry.kind;
  }
  std::vector<Entry> found;
  for (const Event& event : events_) {
    if (event.list != list || !event.appends) continue;
    const auto& [text, kind] = event.entry;
    found.push_back({text, list == List::Effects ? last_kind.at(text) : kind});
  }
  return found;
}

Image History::image() const {
  Image image{.factor = factor_, .memory = memory_};
  for (const List list : lists) image[list] = entries(list);
  return image;
}

}  // namespace plumbline::oracles::checkpoint
