#include "lesson/fold.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <unicode/utypes.h>

namespace plumbline::oracles::lesson {
namespace {

template <class Text>
std::int32_t length(const Text& text) {
  return static_cast<std::int32_t>(text.size());
}

/// Calls an ICU function that fills a buffer, and calls it again if the first was too small.
template <class Text, class Fill>
Text filled(Fill fill) {
  Text text(32, 0);
  UErrorCode status = U_ZERO_ERROR;
  text.resize(static_cast<std::size_t>(fill(text.data(), length(text), &status)));
  if (status == U_BUFFER_OVERFLOW_ERROR) {
    status = U_ZERO_ERROR;
    fill(text.data(), length(text), &status);
  }
  if (status > U_ZERO_ERROR) throw std::runtime_error(u_errorName(status));
  return text;
}

std::u16string to_utf16(std::string_view text) {
  return filled<std::u16string>([&](char16_t* out, std::int32_t room, UErrorCode* status) {
    std::int32_t needed = 0;
    u_strFromUTF8(out, room, &needed, text.data(), length(text), status);
    return needed;
  });
}

std::string to_utf8(const std::u16string& text) {
  return filled<std::string>([&](char* out, std::int32_t room, UErrorCode* status) {
    std::int32_t needed = 0;
    u_strToUTF8(out, room, &needed, text.data(), length(text), status);
    return needed;
  });
}

std::u16string nfd(const std::u16string& text) {
  return filled<std::u16string>([&](char16_t* out, std::int32_t room, UErrorCode* status) {
    const UNormalizer2* form = unorm2_getNFDInstance(status);
    return unorm2_normalize(form, text.data(), length(text), out, room, status);
  });
}

std::u16string fold_case(const std::u16string& text) {
  return filled<std::u16string>([&](char16_t* out, std::int32_t room, UErrorCode* status) {
    return u_strFoldCase(out, room, text.data(), length(text), U_FOLD_CASE_DEFAULT, status);
  });
}

/// A character that is not invisible, and the invisible ones after it.
struct Cluster {
  UChar32 base = ' ';
  std::vector<UChar32> hidden;
};

std::vector<Cluster> clusters_of(const std::u16string& text) {
  std::vector<UChar32> points(text.size());
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t count = 0;
  u_strToUTF32(points.data(), length(points), &count, text.data(), length(text), &status);
  points.resize(static_cast<std::size_t>(count));
  std::vector<Cluster> clusters(1);
  for (const UChar32 point : points) {
    if (u_isUWhiteSpace(point) != 0 || point == 0x2800) {
      clusters.emplace_back();
    } else if (u_hasBinaryProperty(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 ||
               u_charType(point) == U_CONTROL_CHAR) {
      clusters.back().hidden.push_back(point);
    } else {
      clusters.push_back({point, {}});
    }
  }
  clusters.emplace_back();
  return clusters;
}

bool takes_joiners(const Cluster& cluster) {
  const UChar32 page = cluster.base / 0x100;
  return (page >= 0x6 && page <= 0xD) || (cluster.base >= 0x2600 && cluster.base < 0x27C0) ||
         (page >= 0x1F3 && page <= 0x1FA);
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), length(bytes), &status);
  return status != U_INVALID_CHAR_FOUND;
}

bool is_in_unicode_15(char32_t point) {
  std::array<std::uint8_t, U_MAX_VERSION_LENGTH> age{};
  u_charAge(static_cast<UChar32>(point), age.data());
  return age[0] > 0 && age[0] <= 15;
}

/// LESSON-5
std::string visible(std::string_view utf8) {
  const std::vector<Cluster> clusters = clusters_of(to_utf16(utf8));
  std::vector<UChar32> kept;
  for (std::size_t i = 1; i + 1 < clusters.size(); ++i) {
    const Cluster& cluster = clusters[i];
    if (cluster.base == ' ') continue;
    if (clusters[i - 1].base == ' ' && !kept.empty()) kept.push_back(' ');
    kept.push_back(cluster.base);
    std::vector<UChar32> joiners;
    for (const UChar32 point : cluster.hidden) {
      if (u_hasBinaryProperty(point, UCHAR_JOIN_CONTROL) != 0) joiners.push_back(point);
      if (cluster.base == 0x1F3F4 && point > 0xE001F && point < 0xE0080) kept.push_back(point);
    }
    if (!joiners.empty() && takes_joiners(cluster) && takes_joiners(clusters[i + 1])) {
      kept.push_back(joiners.back());
    }
  }
  return to_utf8(filled<std::u16string>([&](char16_t* out, std::int32_t room, UErrorCode* status) {
    std::int32_t needed = 0;
    u_strFromUTF32(out, room, &needed, kept.data(), length(kept), status);
    return needed;
  }));
}

/// LESSON-5
std::string fold(std::string_view utf8) { return to_utf8(nfd(fold_case(nfd(to_utf16(utf8))))); }

}  // namespace plumbline::oracles::lesson
