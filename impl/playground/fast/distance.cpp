// The table has a row for each character of the pattern and a column for each of the other text.
// Neighbouring cells differ by at most 1, so 64 rows of a column fit in two words (Myers, 1999).
//
// A cell is *live* if its value, plus its distance from the diagonal that ends in the last cell, is
// within the cut-off. Only live cells can be on a cheap enough path, and in each column they are
// one run of rows around that diagonal. So only the blocks that hold them are computed. Cells
// outside are taken to be as large as they could be, which cannot shorten any path.
#include "distance.h"

#include <algorithm>
#include <bit>

namespace plumbline::playground::internal {
namespace {

using Word = std::uint64_t;
constexpr std::ptrdiff_t block_rows = 64;

/// 64 rows of a column: where a cell is 1 more than the one above it, and where 1 less.
struct Block {
  Word rises = ~Word{0};
  Word falls = 0;

  /// How much more the bottom row is than the row that lies `skipped` rows into the block.
  [[nodiscard]] std::ptrdiff_t gain(std::ptrdiff_t skipped = 0) const {
    return std::popcount(rises >> skipped) - std::popcount(falls >> skipped);
  }
};

/// Moves blocks on by one column, and gives the change in their bottom row.
std::ptrdiff_t advance(std::span<Block> blocks, const Word* equal) {
  Word carry = 0;
  Word rise_above = 1;
  Word fall_above = 0;
  for (auto& [rises, falls] : blocks) {
    const Word same = *equal++;
    const Word partial = (same & rises) + rises;
    const Word sum = partial + carry;
    carry = static_cast<Word>(partial < rises) | static_cast<Word>(sum < partial);
    const Word level = (sum ^ rises) | same | falls;  // Equal to the cell above and to the left.
    const Word rise_across = falls | ~(level | rises);
    const Word fall_across = rises & level;
    const Word shifted_rise = (rise_across << 1U) | rise_above;
    rises = (fall_across << 1U) | fall_above | ~(level | shifted_rise);
    falls = shifted_rise & level;
    rise_above = rise_across >> 63U;
    fall_above = fall_across >> 63U;
  }
  return static_cast<std::ptrdiff_t>(rise_above) - static_cast<std::ptrdiff_t>(fall_above);
}

/// The blocks of a column that may hold live cells.
class Band {
 public:
  Band(std::size_t blocks, std::ptrdiff_t diagonal, std::ptrdiff_t cut_off)
      : blocks_(blocks), diagonal_(diagonal), cut_off_(cut_off) {
    widen();
  }

  /// Gives the number of blocks that it now has.
  std::ptrdiff_t next_column(const Word* equal) {
    bottom_ += advance(std::span(blocks_).subspan(first_, end_ - first_), equal + first_);
    ++top_;
    ++diagonal_;
    widen();
    return static_cast<std::ptrdiff_t>(end_ - first_);
  }

  /// Drops the blocks that have no live cell. False if none has. Only the top ones can die: below
  /// the diagonal a cell gains at most 1 a column, while the diagonal comes 1 nearer.
  bool narrow() {
    for (; first_ + 1 < end_; ++first_) {
      const std::ptrdiff_t value = top_ + blocks_[first_].gain();
      if (row(first_ + 1) >= diagonal_ || is_live(row(first_ + 1), value)) break;
      top_ = value;
    }
    // No cell is nearer to being live than the one nearest the diagonal.
    const std::ptrdiff_t nearest = std::clamp(diagonal_, row(first_), row(end_));
    return first_ + 1 < end_ || is_live(nearest, value_at(nearest));
  }

  /// The value on the diagonal, if it is live.
  [[nodiscard]] std::optional<std::size_t> result() const {
    if (diagonal_ > row(end_) || value_at(diagonal_) > cut_off_) return std::nullopt;
    return value_at(diagonal_);
  }

 private:
  /// The row just above a block.
  static std::ptrdiff_t row(std::size_t block) {
    return static_cast<std::ptrdiff_t>(block) * block_rows;
  }

  [[nodiscard]] bool is_live(std::ptrdiff_t at, std::ptrdiff_t value) const {
    return value + std::abs(at - diagonal_) <= cut_off_;
  }

  [[nodiscard]] std::ptrdiff_t value_at(std::ptrdiff_t at) const {
    std::ptrdiff_t value = bottom_;
    for (std::size_t block = end_; row(block) > at; --block) {
      value -= blocks_[block - 1].gain(std::max<std::ptrdiff_t>(at - row(block - 1), 0));
    }
    return value;
  }

  /// A path can leave the band only through a live cell in its bottom row.
  void widen() {
    while (end_ < blocks_.size() && is_live(row(end_), bottom_)) {
      blocks_[end_++] = {};
      bottom_ += block_rows;
    }
  }

  std::vector<Block> blocks_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  /// The values in the row above the first block, and in the last block's bottom row.
  std::ptrdiff_t top_ = 0;
  std::ptrdiff_t bottom_ = 0;
  std::ptrdiff_t diagonal_;
  std::ptrdiff_t cut_off_;
};

}  // namespace

Pattern::Pattern(Symbols text, std::size_t alphabet)
    : length_(text.size()),
      blocks_((length_ + 63) / 64),
      row_of_(alphabet),
      masks_(blocks_),
      work_(static_cast<std::int64_t>(alphabet + length_)) {
  std::vector<std::uint32_t> counts(alphabet);
  for (const std::uint32_t symbol : text) ++counts[symbol];
  for (std::uint32_t i = 0; i < length_; ++i) {
    // So at most 1,024 symbols get a row.
    if (std::size_t{counts[text[i]]} * 16 < blocks_) {
      rare_.emplace_back(text[i], i);
      continue;
    }
    std::size_t& row = row_of_[text[i]];
    if (row == 0) {
      row = masks_.size();
      masks_.resize(row + blocks_);
    }
    masks_[row + (i / 64)] |= Word{1} << (i % 64);
  }
  std::ranges::sort(rare_);
}

/// Sets the symbol's bits in the first row, or clears them again.
void Pattern::flip_rare(std::uint32_t symbol) const {
  for (auto at = std::ranges::lower_bound(rare_, std::pair(symbol, 0U));
       at != rare_.end() && at->first == symbol; ++at) {
    masks_[at->second / 64] ^= Word{1} << (at->second % 64);
    ++work_;
  }
}

/// PLAYGROUND-3, PLAYGROUND-22 and PLAYGROUND-28
std::optional<std::size_t> Pattern::distance_to(Symbols other, std::size_t cut_off) const {
  const auto rows = static_cast<std::ptrdiff_t>(length_);
  const auto most = static_cast<std::ptrdiff_t>(std::min(cut_off, length_ + other.size()));
  if (std::abs(rows - std::ssize(other)) > most) return std::nullopt;
  Band band(blocks_, rows - std::ssize(other), most);
  for (std::size_t column = 0; column < other.size(); ++column) {
    const std::size_t row = row_of_[other[column]];
    if (row == 0) flip_rare(other[column]);
    work_ += band.next_column(masks_.data() + row);
    if (row == 0) flip_rare(other[column]);
    // Narrowing costs more than a column, and doing it late is only slower.
    if (column % 16 == 15 && !band.narrow()) return std::nullopt;
  }
  return band.result();
}

}  // namespace plumbline::playground::internal
