#include "json/json.h"
#include "wire/codec.h"

namespace plumbline::cases {
namespace {

class Writer final : public Codec {
 public:
  explicit Writer(Json& json) : open_{&json} {}

  void text(std::string& value) override { current() = value; }
  void flag(bool& value) override { current() = value; }
  void decimal(std::int64_t& value) override { current() = std::to_string(value); }
  void decimal(std::uint64_t& value) override { current() = std::to_string(value); }

  std::uint64_t whole(std::uint64_t value, std::uint64_t /*most*/) override {
    current() = value;
    return value;
  }

  std::size_t choice(std::size_t index, std::span<const std::string_view> names) override {
    current() = names[index];
    return index;
  }

  std::size_t open_list(std::size_t size, std::size_t /*least*/, std::size_t /*most*/) override {
    current() = Json::array_t(size);
    return size;
  }

  void open_item(std::size_t index) override { open_.push_back(&current()[index]); }

  void open_object() override {
    current() = Json::object();
    // An ordered object copies its members, however large, each time that it grows.
    current().get_ref<Json::object_t&>().reserve(8);
  }

  bool open_field(std::string_view key, Presence presence, bool is_usual,
                  const Note& /*note*/) override {
    if (is_usual && presence != Presence::Nullable) return false;
    Json& value = current()[std::string(key)];
    if (!is_usual) open_.push_back(&value);
    return !is_usual;
  }

  void close() override { open_.pop_back(); }
  bool close_object() override { return false; }

 private:
  Json& current() { return *open_.back(); }

  std::vector<Json*> open_;
};

}  // namespace

Json to_json(Walk walk) {
  Json json;
  Writer writer(json);
  walk(writer);
  return json;
}

}  // namespace plumbline::cases
