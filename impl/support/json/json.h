// Internal. Reads JSON strictly, with errors that say where, and writes it.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "json/json_fwd.h"
#include "plumbline/error.h"

namespace plumbline {

inline constexpr std::size_t max_json_bytes = std::size_t{64} << 20U;

/// `Syntax` if it is malformed or repeats a key. `Limit` if it nests more than 64 deep, has an
/// object of more than 4,096 keys, or has more values than `most_values`.
[[nodiscard]] Result<Json> parse_json(std::string_view text, std::size_t most_values = SIZE_MAX);

enum class LoneSurrogate : std::uint8_t { Replace, SpellOut };

/// Half of a surrogate pair is valid JSON, but has no UTF-8. Each becomes U+FFFD, or the six
/// characters of its escape.
[[nodiscard]] std::string without_lone_surrogates(std::string_view text, LoneSurrogate how);

/// On one line. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string to_text(const Json& json);

/// `{"code", "message"}`.
[[nodiscard]] Json error_json(const Error& error);

/// A JSON value, and the path to it.
///
/// Its functions throw on a value of the wrong shape, which lets a reader be written as a plain
/// list of fields. `read_json` is the edge that turns that into an error. The JSON must outlive it.
class Field {
 public:
  struct Wrong : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  explicit Field(const Json& json, std::string path = {}) : json_(&json), path_(std::move(path)) {}

  [[nodiscard]] const Json& json() const { return *json_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[noreturn]] void reject(const std::string& why) const;
  /// Rejects it as "expected WHAT, but found ...".
  [[noreturn]] void expected(const std::string& what) const;

  /// Rejects any other key, so that a misspelt one is not silently ignored.
  void allow_only(std::initializer_list<std::string_view> keys) const;
  [[nodiscard]] std::optional<Field> find(const std::string& key) const;
  /// The same, but a null counts as left out.
  [[nodiscard]] std::optional<Field> find_value(const std::string& key) const;
  [[nodiscard]] Field operator[](const std::string& key) const;
  [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;
  [[nodiscard]] std::vector<Field> items() const;
  /// A list of exactly `count` items.
  [[nodiscard]] std::vector<Field> items(std::size_t count) const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double real() const;
  /// 64-bit integers are decimal strings.
  [[nodiscard]] std::int64_t int64() const;
  [[nodiscard]] std::uint64_t uint64() const;

  /// A JSON number that is whole and fits.
  [[nodiscard]] std::uint64_t whole_up_to(std::uint64_t most) const;
  template <std::unsigned_integral T>
  [[nodiscard]] T whole() const {
    return static_cast<T>(whole_up_to(std::numeric_limits<T>::max()));
  }

  /// The enumerator whose value is this text's index in `names`.
  template <class Enum>
  [[nodiscard]] Enum one_of(std::span<const std::string_view> names) const {
    return static_cast<Enum>(index_in(names));
  }

  /// Reads each item of this list.
  template <class Read>
  [[nodiscard]] auto list(Read read) const {
    std::vector<std::invoke_result_t<Read, const Field&>> values;
    for (const Field& item : items()) values.push_back(std::invoke(read, item));
    return values;
  }

  /// Reads the list under `key`, which may be left out if it is empty.
  template <class Read>
  [[nodiscard]] auto list(const std::string& key, Read read) const {
    const auto field = find(key);
    return field ? field->list(read) : decltype(list(read)){};
  }

 private:
  [[nodiscard]] std::size_t index_in(std::span<const std::string_view> names) const;
  [[nodiscard]] Field member(const std::string& key, const Json& value) const;

  const Json* json_;
  std::string path_;
};

/// Calls `read` on `json`, and refuses with `Syntax` if it rejects a field.
template <class Read>
[[nodiscard]] Result<std::invoke_result_t<Read, const Field&>> read_json(const Json& json,
                                                                         const Read& read) {
  try {
    return read(Field(json));
  } catch (const Field::Wrong& wrong) {
    return refuse(Code::Syntax, wrong.what());
  }
}

/// Parses, then reads.
template <class Read>
[[nodiscard]] Result<std::invoke_result_t<Read, const Field&>> read_json_text(std::string_view text,
                                                                              const Read& read) {
  const auto json = parse_json(text);
  if (!json) return std::unexpected(json.error());
  return read_json(*json, read);
}

/// A JSON list of what `write` makes of each value.
template <class Range, class Write>
[[nodiscard]] Json to_list(const Range& values, Write write) {
  Json list = Json::array();
  for (const auto& value : values) list.push_back(write(value));
  return list;
}

}  // namespace plumbline
