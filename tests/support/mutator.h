// For a fuzz target that mutates an input's structure, and then mends its checksum or its seal.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "support/fuzz.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace plumbline::support {

class Mutator {
 public:
  /// The whole of `LLVMFuzzerCustomMutator`. `change(mutator, input)` must cope with any bytes,
  /// since one time in sixteen libFuzzer mutates them raw, so that the framing is fuzzed too.
  static std::size_t run(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                         void (*change)(Mutator&, std::string&)) {
    Mutator mutator(seed);
    if (mutator.one_in(16)) return LLVMFuzzerMutate(data, size, most);
    std::string input(data, data + size);
    change(mutator, input);
    if (input.size() > most) return LLVMFuzzerMutate(data, size, most);
    std::ranges::copy(input, data);
    return input.size();
  }

  /// The same, for an input that is a generator's choices. The corpus fills up with long cases,
  /// which are slow, though a short one shows most faults. So most mutations cut an input down
  /// first, and about one input in fifteen is long.
  static std::size_t mostly_short(std::uint8_t* data, std::size_t size, std::size_t most,
                                  unsigned seed) {
    constexpr std::size_t short_size = 64;
    Mutator mutator(seed);
    if (mutator.one_in(4)) return LLVMFuzzerMutate(data, size, most);
    if (size > short_size) {
      const std::size_t head = mutator.below(short_size);
      const std::size_t skipped = mutator.below(size - short_size + 1);
      std::shift_left(data + head, data + size, static_cast<std::ptrdiff_t>(skipped));
    }
    return LLVMFuzzerMutate(data, std::min(size, short_size), std::min(most, short_size));
  }

  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  /// Of a list that is not empty.
  auto& pick(auto& list) { return list[below(list.size())]; }

  /// As libFuzzer does, with the target's dictionary and the comparisons that it has seen.
  static void change(std::string& text) {
    const std::size_t size = text.size();
    text.resize(size + 24);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  }

  /// Repeats, drops, moves or changes one item.
  template <class Item>
  void change(std::vector<Item>& items, auto change_item) {
    const auto place = [&](std::size_t count) {
      return items.begin() + static_cast<int>(below(count));
    };
    const std::size_t kind = below(8);
    if (items.empty()) {
      change_item(items.emplace_back());
    } else if (kind < 2) {
      const Item copy = pick(items);
      const auto added = items.insert(place(items.size() + 1), copy);
      if (kind == 1) change_item(*added);
    } else if (kind == 2) {
      items.erase(place(items.size()));
    } else if (kind == 3) {
      const auto one = place(items.size());
      std::iter_swap(one, place(items.size()));
    } else {
      change_item(pick(items));
    }
  }

  /// The same, for a text of parts with a separator between them.
  void change(std::string& text, char separator, auto change_part) {
    const auto views = split(text, separator);
    std::vector<std::string> parts(views.begin(), views.end());
    change(parts, change_part);
    text.clear();
    for (const std::string& part : parts) text.append(part) += separator;
    if (!text.empty()) text.pop_back();
  }

 private:
  explicit Mutator(unsigned seed) : random_(seed) {}

  std::mt19937 random_;
};

}  // namespace plumbline::support
