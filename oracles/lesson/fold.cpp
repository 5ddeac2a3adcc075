#include "lesson/fold.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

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
std::string fold(std::string_view utf8) { return to_utf8(nfd(fold_case(nfd(to_utf16(utf8))))); }

}  // namespace plumbline::oracles::lesson
