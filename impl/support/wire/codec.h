// Internal. One walk over a wire type, which writes it, reads it or gives its JSON Schema.
//
// A type lists its fields once, with fields.h, and that list drives whichever `Codec` it is given.
// The codec is virtual so that only three small files pay for compiling the JSON library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/json_fwd.h"

namespace plumbline::cases {

/// What the schema says of a field.
struct Note {
  std::string_view summary{};
  /// More keywords of JSON Schema, for what a right value is. The reader does not apply them, so
  /// that an unheard-of code is a wrong answer and not a broken one.
  std::string_view rule{};
};

/// The same for a type, with its name. An operation's name is its `op`.
struct About {
  std::string_view name;
  std::string_view summary{};
  std::string_view rule{};
};

enum class Presence : std::uint8_t {
  Required,
  Optional,      ///< It may be left out, but is always written.
  Brief,         ///< It is left out when it has its usual value.
  Nullable,      ///< It may be null or left out, and is written as null.
  NullableBrief  ///< It may be null or left out, and is left out.
};

/// Each function is about the current value, which opening a field or an item changes until
/// `close`. One that takes a value and returns one gives what was read, or else what it took.
class Codec {
 public:
  virtual ~Codec() = default;

  virtual void text(std::string& value) = 0;
  virtual void flag(bool& value) = 0;
  /// 64-bit integers are decimal strings.
  virtual void decimal(std::int64_t& value) = 0;
  virtual void decimal(std::uint64_t& value) = 0;
  virtual std::uint64_t whole(std::uint64_t value, std::uint64_t most) = 0;
  virtual std::size_t choice(std::size_t index, std::span<const std::string_view> names) = 0;
  /// A choice on which the object's later fields depend.
  virtual std::size_t tag(std::size_t index, std::span<const std::string_view> names) {
    return choice(index, names);
  }

  /// Returns how many items to walk.
  virtual std::size_t open_list(std::size_t size, std::size_t least, std::size_t most) = 0;
  virtual void open_item(std::size_t index) = 0;
  virtual void open_object() = 0;
  /// False if there is no value to walk, and so nothing to close.
  virtual bool open_field(std::string_view key, Presence presence, bool is_usual,
                          const Note& note) = 0;
  virtual void close() = 0;
  /// True if the object is to be walked again: a schema needs each value of its tags.
  virtual bool close_object() = 0;

  // For the reader alone.

  [[nodiscard]] virtual bool is_reading() const { return false; }
  [[nodiscard]] virtual bool holds_text() const { return false; }
  [[nodiscard]] virtual std::vector<std::string> keys() const { return {}; }
  /// Lets the object have this field, whatever it holds.
  virtual void tolerate(std::string_view /*key*/) {}
  virtual void require(bool /*holds*/, std::string_view /*otherwise*/) {}

  // For the schema alone.

  [[nodiscard]] virtual bool is_describing() const { return false; }
  /// False if the type needs no walk, having had one.
  virtual bool open_type(const About& /*about*/) { return true; }
  virtual void close_type() {}
};

/// A value of any wire type, which must outlive this. Only the reader changes it.
struct Walk {
  void* value;
  void (*walk)(Codec& codec, void* value);

  void operator()(Codec& codec) const { walk(codec, value); }
};

[[nodiscard]] Json to_json(Walk walk);

/// Rejects the field, as `Field` does, if it has the wrong shape.
void from_json(const Field& field, Walk walk);

/// Which of `names` an operation's `op` is.
[[nodiscard]] std::size_t index_of_op(const Field& operation,
                                      std::span<const std::string_view> names);
[[nodiscard]] bool has_field(const Field& object, std::string_view key);

/// The text of a component's file in spec/schemas/, from a blank of each of its types.
[[nodiscard]] std::string schema_of(std::string_view component,
                                    std::span<const std::string_view> names,
                                    std::span<const Walk> operations,
                                    std::span<const Walk> answers);

}  // namespace plumbline::cases
