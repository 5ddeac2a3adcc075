#include "checkpoint/records.h"

#include <algorithm>

#include "checkpoint/texts.h"

namespace plumbline::oracles::checkpoint {
namespace {

FlowMemory draw_memory(Choices& choices, const Image& image) {
  FlowMemory memory;
  const std::size_t stride = choices.byte();
  for (std::size_t i = 0; i < digest_size; ++i) {
    memory.digest[i] = static_cast<char>(stride * (i + 1));
  }
  memory.acknowledged = choices.up_to(image[List::Corrections].size());
  const bool full = image.factor <= 2 && choices.one_in(6);
  const std::size_t count = full ? answer_ceiling(image.factor) : choices.up_to(10);
  const std::size_t bits = choices.byte();
  for (std::size_t i = 0; i < 8; ++i) memory.answers += static_cast<char>((bits >> i) & 1U);
  memory.answers = cycled(memory.answers, count);
  return memory;
}

}  // namespace

std::uint8_t draw_factor(Choices& choices) {
  if (!choices.one_in(3)) return 1;
  if (!choices.one_in(3)) return 2;
  return choices.one_in(2) ? max_factor : static_cast<std::uint8_t>(3 + choices.up_to(12));
}

Image draw_image(Choices& choices) {
  Image image{.factor = draw_factor(choices)};
  for (const List list : lists) {
    for (std::uint64_t left = choices.up_to(2); left > 0; --left) {
      const Entry entry{
          choices.one_in(64) ? draw_long_text(choices, text_limit(list)) : draw_word(choices),
          draw_kind(choices, list)};
      if (may_repeat(list) || std::ranges::count(image[list], entry.text, &Entry::text) == 0) {
        image[list].push_back(entry);
      }
    }
  }
  if (choices.one_in(2)) image.memory = draw_memory(choices, image);
  return image;
}

void pad(Image& image, List list, std::size_t size) {
  while (image[list].size() < size) image[list].push_back(numbered_entry(list, image[list].size()));
}

}  // namespace plumbline::oracles::checkpoint
