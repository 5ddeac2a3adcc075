// Internal. How a wire type lists its fields, once, for its writer, its reader and its schema.
//
//     struct Problem {
//       static constexpr About about{"problem", "A line that breaks a rule."};
//       std::uint32_t line = 0;
//       std::string code;
//       void fields(auto f) { f.required("line", line).required("code", code); }
//     };
//
// A member's C++ type decides its JSON, unless the field is given a *shape*: a function of the
// codec and the member. An enumeration's names come from a `names_of` beside it. A type that is a
// list in JSON has `items` in place of `fields`.
#pragma once

#include <array>
#include <concepts>
#include <limits>
#include <optional>
#include <type_traits>
#include <variant>

#include "wire/codec.h"

namespace plumbline::cases {

/// The shape that a value's type gives it.
struct ByType {
  template <class T>
  void operator()(Codec& codec, T& value) const;
};

/// The writer is given values that may be constant, so nothing is assigned to that stays the same.
template <class T, class New>
void update(T& value, New read) {
  if (value != static_cast<T>(read)) value = static_cast<T>(read);
}

/// A JSON number, even for a member of 64 bits.
template <std::uint64_t Most>
inline constexpr auto whole =
    [](Codec& codec, auto& value) { update(value, codec.whole(value, Most)); };

/// A list of items of one shape.
template <class Shape>
constexpr auto each(Shape shape) {
  return [shape](Codec& codec, auto& list) {
    const std::size_t size = codec.open_list(list.size(), 0, SIZE_MAX);
    if (size != list.size()) list.resize(size);
    for (std::size_t index = 0; index < size; ++index) {
      codec.open_item(index);
      shape(codec, list[index]);
      codec.close();
    }
  };
}

/// A list of exactly these members, which are of one type.
template <class T, class Shape = ByType>
void tuple(Codec& codec, std::initializer_list<T*> members, Shape shape = {}) {
  const std::size_t size = codec.open_list(members.size(), members.size(), members.size());
  for (std::size_t index = 0; index < size; ++index) {
    codec.open_item(index);
    shape(codec, *members.begin()[index]);
    codec.close();
  }
}

/// What `fields` is given. Fields are written in the order of its calls.
class Fields {
 public:
  explicit Fields(Codec& codec) : codec_(&codec) {}

  template <class T, class Shape = ByType>
  Fields required(std::string_view key, T& value, const Note& note = {}, Shape shape = {}) {
    return field(key, value, Presence::Required, false, note, shape);
  }

  /// It may be left out, but is always written. An empty `std::optional` is null.
  template <class T, class Shape = ByType>
  Fields optional(std::string_view key, T& value, const Note& note = {}, Shape shape = {}) {
    if constexpr (requires { value.has_value(); }) {
      return field(key, value, Presence::Nullable, !value, note, shape);
    } else {
      return field(key, value, Presence::Optional, false, note, shape);
    }
  }

  /// It is left out when it is empty, so that a shrunk case can be read at a glance.
  template <class T, class Shape = ByType>
  Fields brief(std::string_view key, T& value, const Note& note = {}, Shape shape = {}) {
    return field(key, value, Presence::Brief, value == T{}, note, shape);
  }

  /// The same, but a null is read as left out.
  template <class T>
  Fields brief_or_null(std::string_view key, std::optional<T>& value, const Note& note = {}) {
    return field(key, value, Presence::NullableBrief, !value, note, ByType());
  }

  /// It is left out when it has its default, which need not be 0.
  template <class Owner, class T>
  Fields setting(std::string_view key, Owner& owner, T Owner::* member, const Note& note = {}) {
    const bool is_usual = owner.*member == Owner{}.*member;
    return field(key, owner.*member, Presence::Brief, is_usual, note, ByType());
  }

  /// An enumeration that `fields` may then test, to choose its later fields.
  template <class Enum>
  Fields tag(std::string_view key, Enum& value) {
    return required(key, value, {}, [](Codec& codec, Enum& chosen) {
      update(chosen, codec.tag(static_cast<std::size_t>(chosen), names_of(chosen)));
    });
  }

  /// There only if the variant holds this alternative. Its first stands for none of them.
  template <std::size_t Index, class Variant>
  Fields alternative(std::string_view key, Variant& variant) {
    return field(key, variant, Presence::Brief, variant.index() != Index, {},
                 [](Codec& codec, Variant& held) {
                   codec.require(held.index() == 0, "expected at most one list of items");
                   if (held.index() != Index) held.template emplace<Index>();
                   ByType()(codec, std::get<Index>(held));
                 });
  }

  /// An error's `message`, which is for people: it is never written, and is not read.
  Fields message() {
    std::string none;
    codec_->tolerate("message");
    return codec_->is_reading() ? *this : brief("message", none);
  }

  /// `"error": {"code"}`. The note is about the code.
  Fields refusal(std::string& code, const Note& note) {
    return required("error", code, {}, [&](Codec& codec, std::string& value) {
      codec.open_object();
      Fields(codec).required("code", value, note).message();
      for (const std::string& key : codec.keys()) codec.tolerate(key);
      codec.close_object();
    });
  }

  /// The reader passes over this field, though the schema does not allow it.
  void tolerate(std::string_view key) { codec_->tolerate(key); }
  void require(bool holds, std::string_view otherwise) { codec_->require(holds, otherwise); }

 private:
  template <class T, class Shape>
  Fields field(std::string_view key, T& value, Presence presence, bool is_usual, const Note& note,
               Shape shape) {
    if (codec_->open_field(key, presence, is_usual, note)) {
      shape(*codec_, value);
      codec_->close();
    }
    return *this;
  }

  Codec* codec_;
};

/// With `op`, it is an operation, and that is its first field.
template <class T>
void walk_type(Codec& codec, T& value, const About& about, std::string_view op = {}) {
  if (!codec.open_type(about)) return;
  if constexpr (requires { value.items(codec); }) {
    value.items(codec);
  } else {
    do {
      codec.open_object();
      if (!op.empty()) {
        Fields(codec).required("op", op, {}, [](Codec& c, auto& name) { c.tag(0, {&name, 1}); });
      }
      if constexpr (!std::is_empty_v<T>) value.fields(Fields(codec));
    } while (codec.close_object());
  }
  codec.close_type();
}

template <class T>
void ByType::operator()(Codec& codec, T& value) const {
  if constexpr (std::same_as<T, std::string>) {
    codec.text(value);
  } else if constexpr (std::same_as<T, bool>) {
    codec.flag(value);
  } else if constexpr (std::same_as<T, std::int64_t> || std::same_as<T, std::uint64_t>) {
    codec.decimal(value);
  } else if constexpr (std::unsigned_integral<T>) {
    whole<std::numeric_limits<T>::max()>(codec, value);
  } else if constexpr (std::is_enum_v<T>) {
    update(value, codec.choice(static_cast<std::size_t>(value), names_of(value)));
  } else if constexpr (requires { value.has_value(); }) {
    if (!value) value = typename T::value_type{};
    (*this)(codec, *value);
  } else if constexpr (requires { value.resize(0); }) {
    each (*this)(codec, value);
  } else {
    walk_type(codec, value, T::about);
  }
}

/// For a `names_of`.
template <class... Texts>
constexpr auto names(Texts... texts) {
  return std::array<std::string_view, sizeof...(Texts)>{texts...};
}

template <class T>
[[nodiscard]] Walk walk_of(const T& value) {
  return {const_cast<T*>(&value), [](Codec& c, void* it) { ByType()(c, *static_cast<T*>(it)); }};
}

}  // namespace plumbline::cases
