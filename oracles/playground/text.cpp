#include "playground/text.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

namespace plumbline::oracles::playground {
namespace {

constexpr std::size_t longest_preview = 160;

/// The bits that mark a first byte, by the number of bytes that follow it.
constexpr std::array<char32_t, 4> lead_marks{0x00, 0xC0, 0xE0, 0xF0};

std::u32string_view trimmed(std::u32string_view text) {
  while (!text.empty() && whitespace.contains(text.front())) text.remove_prefix(1);
  while (!text.empty() && whitespace.contains(text.back())) text.remove_suffix(1);
  return text;
}

/// ICU joins the consonants on either side of a virama, which Unicode 15.0 does not. So each virama
/// becomes a plain combining mark of as many bytes.
std::u32string without_viramas(std::u32string_view line) {
  std::u32string plain(line);
  for (char32_t& point : plain) {
    const auto mark = static_cast<UChar32>(point);
    if (u_getCombiningClass(mark) == 9 &&
        u_getIntPropertyValue(mark, UCHAR_GRAPHEME_CLUSTER_BREAK) == U_GCB_EXTEND) {
      point = point > 0xFFFF ? U'\U000E0100' : U'\u20D7';
    }
  }
  return plain;
}

/// The last boundary between grapheme clusters that is at most `limit` bytes in.
std::size_t last_boundary(const std::string& text, std::size_t limit) {
  UErrorCode status = U_ZERO_ERROR;
  // Opening one loads ICU's rules, which takes longer than most cases do.
  thread_local const std::unique_ptr<UBreakIterator, decltype(&ubrk_close)> breaks(
      ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status), &ubrk_close);
  const std::unique_ptr<UText, decltype(&utext_close)> utf8(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status),
      &utext_close);
  if (breaks) ubrk_setUText(breaks.get(), utf8.get(), &status);
  if (!breaks || U_FAILURE(status) != 0) throw std::runtime_error("ICU cannot find clusters");

  std::size_t last = 0;
  for (auto next = ubrk_next(breaks.get()); next != UBRK_DONE; next = ubrk_next(breaks.get())) {
    if (static_cast<std::size_t>(next) <= limit) last = static_cast<std::size_t>(next);
  }
  return last;
}

}  // namespace

std::u32string decode(std::string_view text) {
  std::u32string points;
  for (const char letter : text) {
    const char32_t byte = static_cast<unsigned char>(letter);
    if ((byte & 0xC0U) == 0x80U) {
      points.back() = (points.back() << 6U) | (byte & 0x3FU);
    } else {
      std::size_t following = 3;
      while (byte < lead_marks[following]) --following;
      points.push_back(byte - lead_marks[following]);
    }
  }
  return points;
}

std::string encode(std::u32string_view text) {
  constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
  std::string bytes;
  for (const char32_t point : text) {
    std::size_t following = 3;
    while (point < smallest[following]) --following;
    bytes += static_cast<char>(lead_marks[following] | (point >> (6 * following)));
    for (; following > 0; --following) {
      bytes += static_cast<char>(0x80U | ((point >> (6 * (following - 1))) & 0x3FU));
    }
  }
  return bytes;
}

/// PLAYGROUND-1
std::u32string normal_form(std::string_view content) {
  const std::u32string points = decode(content);
  std::u32string form;
  for (const char32_t point : trimmed(points)) {
    if (!whitespace.contains(point)) {
      form += point;
    } else if (!form.ends_with(U' ')) {
      form += U' ';
    }
  }
  return form;
}

/// PLAYGROUND-10
std::string preview(std::string_view content, Notes& notes) {
  notes.cite(10);
  const std::u32string points = decode(content);
  const std::u32string_view all = trimmed(points);
  const std::u32string_view line = trimmed(all.substr(0, all.find_first_of(U"\n\r")));
  if (line.size() < all.size()) notes.reach("preview of several lines");
  if (line.size() == longest_preview) notes.reach("preview of 160");
  if (line.size() == longest_preview + 1) notes.reach("preview of 161");
  if (line.size() <= longest_preview) return encode(line);

  const std::string whole = encode(line);
  const std::size_t room = encode(line.substr(0, longest_preview - 1)).size();
  const std::size_t cut = last_boundary(encode(without_viramas(line)), room);
  notes.reach(cut == room ? "preview cut between clusters" : "preview cut inside a cluster");
  return whole.substr(0, cut) + encode(U"\u2026");
}

}  // namespace plumbline::oracles::playground
