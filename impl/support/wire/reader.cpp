// Reads a wire type strictly (PROTOCOL-3).
#include <algorithm>

#include "json/json.h"
#include "plumbline/internal/text.h"
#include "wire/codec.h"

namespace plumbline::cases {
namespace {

class Reader final : public Codec {
 public:
  explicit Reader(const Field& field) : open_{{field}} {}

  void text(std::string& value) override { value = current().text(); }
  void flag(bool& value) override { value = current().flag(); }
  void decimal(std::int64_t& value) override { value = current().int64(); }
  void decimal(std::uint64_t& value) override { value = current().uint64(); }

  std::uint64_t whole(std::uint64_t /*value*/, std::uint64_t most) override {
    return current().whole_up_to(most);
  }

  std::size_t choice(std::size_t /*index*/, std::span<const std::string_view> names) override {
    return current().one_of<std::size_t>(names);
  }

  std::size_t open_list(std::size_t /*size*/, std::size_t least, std::size_t most) override {
    const std::size_t size = (open_.back().items = current().items()).size();
    if (size >= least && size <= most) return size;
    current().reject("expected a list of " + std::to_string(least) +
                     (least == most ? "" : " to " + std::to_string(most)));
  }

  void open_item(std::size_t index) override {
    open_.push_back({std::move(open_.back().items[index])});
  }

  void open_object() override {
    if (!current().json().is_object()) current().expected("an object");
  }

  /// PROTOCOL-3
  bool open_field(std::string_view key, Presence presence, bool /*is_usual*/,
                  const Note& /*note*/) override {
    const std::string name(key);
    std::optional<Field> field = presence == Presence::Required   ? current()[name]
                                 : presence >= Presence::Nullable ? current().find_value(name)
                                                                  : current().find(name);
    tolerate(key);
    if (field) open_.push_back({std::move(*field)});
    return field.has_value();
  }

  void close() override { open_.pop_back(); }

  /// PROTOCOL-3
  bool close_object() override {
    for (const std::string& key : keys()) {
      if (std::ranges::count(open_.back().known, key) > 0) continue;
      current().reject("unknown field " + text::quote(key));
    }
    return false;
  }

  [[nodiscard]] bool is_reading() const override { return true; }
  [[nodiscard]] bool holds_text() const override { return current().json().is_string(); }

  [[nodiscard]] std::vector<std::string> keys() const override {
    std::vector<std::string> all;
    for (const auto& member : current().json().get_ref<const Json::object_t&>()) {
      all.push_back(member.first);
    }
    return all;
  }

  void tolerate(std::string_view key) override { open_.back().known.emplace_back(key); }

  void require(bool holds, std::string_view otherwise) override {
    if (!holds) current().reject(std::string(otherwise));
  }

 private:
  struct Open {
    Field field;
    std::vector<Field> items{};
    /// The keys that it may have, if it is an object.
    std::vector<std::string> known{};
  };

  [[nodiscard]] const Field& current() const { return open_.back().field; }

  std::vector<Open> open_;
};

}  // namespace

void from_json(const Field& field, Walk walk) {
  Reader reader(field);
  walk(reader);
}

std::size_t index_of_op(const Field& operation, std::span<const std::string_view> names) {
  return operation["op"].one_of<std::size_t>(names);
}

bool has_field(const Field& object, std::string_view key) {
  return object.find(std::string(key)).has_value();
}

}  // namespace plumbline::cases
