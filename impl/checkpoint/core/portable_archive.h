// Internal. A pair of Boost.Serialization archives that are portable and safe on untrusted bytes.
//
// Boost's stock binary archive was turned down. It writes native sizes and byte order, allocates
// whatever a count says before reading a byte of it, and accepts trailing bytes. These keep Boost's
// dispatch and its class versions, and replace only how primitives and containers are written.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/archive/detail/common_iarchive.hpp>
#include <boost/archive/detail/common_oarchive.hpp>
#include <boost/serialization/serialization.hpp>

#include "rules.h"

namespace plumbline::checkpoint::internal {

/// Thrown through Boost's frames, and caught in `from_record`.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A list with its ceiling. These archives take no other kind.
template <class T>
struct Bounded {
  std::vector<T>& entries;
  const List& list;
  unsigned factor;
};

/// Boost's own bookkeeping. Nothing is saved through a pointer, so there is nothing to track.
template <class T>
concept Bookkeeping = std::derived_from<T, boost::archive::class_id_type> ||
                      std::derived_from<T, boost::archive::object_id_type> ||
                      std::same_as<T, boost::archive::class_name_type> ||
                      std::same_as<T, boost::archive::tracking_type>;

/// A list of these is copied whole, since it may have millions of entries.
template <class T>
concept OneByte = std::is_enum_v<T> && sizeof(T) == 1;

template <std::unsigned_integral T>
constexpr T little_endian(T value) {
  return std::endian::native == std::endian::little ? value : std::byteswap(value);
}

class Saver : public boost::archive::detail::common_oarchive<Saver> {
 public:
  /// Appends to `bytes`, which must outlive this.
  explicit Saver(std::string& bytes) : common_oarchive(boost::archive::no_header), bytes_(bytes) {}

  template <class T>
  void save_override(const T& value) {
    if constexpr (std::unsigned_integral<T>) {
      const auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(little_endian(value));
      bytes_.append(bytes.data(), bytes.size());
    } else if constexpr (std::is_enum_v<T>) {
      *this << std::to_underlying(value);
    } else if constexpr (!Bookkeeping<T>) {
      common_oarchive::save_override(value);
    }
  }

  void save_override(const boost::archive::version_type& version) {
    *this << std::uint32_t{version};
  }

  void save_override(const std::string& text) {
    *this << std::uint64_t{text.size()};
    bytes_ += text;
  }

  template <class T>
  void save_override(const Bounded<T>& bounded) {
    *this << std::uint64_t{bounded.entries.size()};
    if constexpr (OneByte<T>) {
      bytes_.append(reinterpret_cast<const char*>(bounded.entries.data()), bounded.entries.size());
    } else {
      for (const T& entry : bounded.entries) *this << entry;
    }
  }

 private:
  std::string& bytes_;
};

class Loader : public boost::archive::detail::common_iarchive<Loader> {
 public:
  /// The bytes must outlive this.
  explicit Loader(std::string_view bytes)
      : common_iarchive(boost::archive::no_header), rest_(bytes) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  template <class T>
  void load_override(T& value) {
    if constexpr (std::unsigned_integral<T>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
      value = little_endian(value);
    } else if constexpr (std::is_enum_v<T>) {
      value = T{next<std::underlying_type_t<T>>()};
    } else if constexpr (Bookkeeping<T>) {
      if constexpr (std::same_as<T, boost::archive::tracking_type>) value = false;
    } else {
      common_iarchive::load_override(value);
    }
  }

  /// A class gets a new version only together with a new format version.
  void load_override(boost::archive::version_type& version) {
    if (next<std::uint32_t>() != 0) throw Malformed("a class version is not 0");
    version = boost::archive::version_type(0);
  }

  void load_override(std::string& text) { text = take(next<std::uint64_t>()); }

  template <class T>
  void load_override(Bounded<T>& bounded) {
    const auto count = next<std::uint64_t>();
    // Every entry takes at least a byte.
    if (count > std::min(bounded.list.ceiling(bounded.factor), rest_.size())) {
      throw Malformed("it claims " + std::to_string(count) + " " + std::string(bounded.list.name));
    }
    bounded.entries.resize(static_cast<std::size_t>(count));
    if constexpr (OneByte<T>) {
      take(count).copy(reinterpret_cast<char*>(bounded.entries.data()), bounded.entries.size());
    } else {
      for (T& entry : bounded.entries) *this >> entry;
    }
  }

  template <class T>
  T next() {
    T value{};
    *this >> value;
    return value;
  }

 private:
  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw Malformed("a field runs past its end");
    const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

}  // namespace plumbline::checkpoint::internal
