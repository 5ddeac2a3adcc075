// For a fuzz target that damages a store's file.
#pragma once

#include <fstream>

#include "store/schema.h"
#include "support/fuzz.h"

namespace plumbline::support {

inline os::Path store_path() { return folder_in_memory() / "store.db"; }
inline std::string stored_bytes() { return os::read_file(store_path(), SIZE_MAX / 2).value(); }

inline void replace_store(const std::string& bytes) {
  for (const auto& entry : std::filesystem::directory_iterator(folder_in_memory())) {
    std::filesystem::remove(entry);
  }
  std::ofstream(store_path(), std::ios::binary) << bytes;
}

/// Whether the folder holds just these bytes, as the store.
inline bool store_is(const std::string& bytes) {
  const std::filesystem::directory_iterator files(folder_in_memory());
  return stored_bytes() == bytes && std::ranges::distance(files) == 1;
}

class SoundStore {
 public:
  explicit SoundStore(std::string bytes) : bytes_(std::move(bytes)) {
    for (std::size_t at = 0; at < bytes_.size(); ++at) {
      const bool is_filler =
          at >= 8 && bytes_.compare(at - 8, 16, std::string(16, bytes_[at])) == 0;
      if (at % page_size < 32 || at < 120 || !is_filler) used_.push_back(at);
    }
  }

  struct Damaged {
    std::string bytes;
    bool is_by_hand = false;
    int pages = 0;
  };

  /// Puts a damaged copy in the store's place. `draw_statement` gives what a careless hand might
  /// type into sqlite3. One that the version has no column for fails.
  Damaged damage(oracles::Choices& choices,
                 std::string (*draw_statement)(oracles::Choices&)) const {
    Damaged copy{bytes_, choices.one_in(3)};
    if (copy.is_by_hand) {
      replace_store(bytes_);
      if (const auto database = host::open_store(store_path(), host::Access::Write)) {
        std::ignore = (*database)->execute(draw_statement(choices));
      }
      copy.bytes = stored_bytes();
    }
    for (; copy.pages < 3 && !choices.exhausted(); ++copy.pages) damage_a_page(copy.bytes, choices);
    replace_store(copy.bytes);
    return copy;
  }

  static std::string draw_value(oracles::Choices& choices) {
    return choices.pick(std::array{"NULL", "''", "0", "-1", "1.5", "'x'", "x'00'", "99"});
  }

 private:
  static constexpr std::size_t page_size = 4'096;

  void damage_a_page(std::string& bytes, oracles::Choices& choices) const {
    const auto some_page = [&] { return choices.up_to(bytes.size() / page_size) * page_size; };
    const std::size_t kind = choices.up_to(11);
    const std::size_t at = kind < 8 ? choices.pick(used_) : some_page();
    if (at >= bytes.size()) return;
    if (kind < 4) bytes[at] = static_cast<char>(choices.byte());
    if (kind >= 4 && kind < 8) bytes[at] = static_cast<char>(bytes[at] ^ (1 << choices.up_to(7)));
    if (kind == 8) bytes.resize(at + (choices.one_in(2) ? choices.up_to(page_size) : 0));
    if (kind == 9) bytes.replace(at, page_size, page_size, static_cast<char>(choices.byte()));
    if (kind == 10) bytes.replace(at, page_size, bytes.substr(some_page(), page_size));
    if (kind == 11) bytes.erase(at, page_size);
  }

  std::string bytes_;
  /// The offsets of the bytes that are not free space.
  std::vector<std::size_t> used_;
};

}  // namespace plumbline::support
