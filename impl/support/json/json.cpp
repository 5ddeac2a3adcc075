#include "json/json.h"

#include <algorithm>
#include <map>

#include "plumbline/internal/text.h"

namespace plumbline {
namespace {

constexpr std::size_t max_depth = 64;
/// An ordered object finds its keys by scanning, so a huge one would take quadratic time.
constexpr std::size_t max_keys = 4096;

/// Builds a value within the limits. The library's own builder has none, and copies all that an
/// ordered object holds each time it grows.
class Builder final : public nlohmann::json_sax<Json> {
 public:
  explicit Builder(std::size_t most_values) : most_values_(most_values) {}

  [[nodiscard]] const Error& problem() const { return problem_; }
  [[nodiscard]] Json take() { return std::move(open_.front().values.front()); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*digits*/) override {
    return add(value);
  }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_array() override { return close(std::move(open_.back().values)); }

  bool end_object() override {
    auto& [values, places] = open_.back();
    std::vector<const std::string*> keys(places.size());
    for (const auto& [key, place] : places) keys[place] = &key;
    Json::object_t object;
    object.reserve(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      object.emplace_back(*keys[i], std::move(values[i]));
    }
    return close(std::move(object));
  }

  bool key(string_t& key) override {
    auto& places = open_.back().places;
    if (places.size() == max_keys) return stop(Code::Limit, "an object has over 4096 keys");
    return places.emplace(key, places.size()).second ||
           stop(Code::Syntax, "the key " + text::quote(key) + " is repeated");
  }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string_view what = error.what();
    what.remove_prefix(what.find("] ") + 2);  // The library's own error number.
    return stop(Code::Syntax, "not JSON: " + text::printable(what.substr(0, 300)));
  }

 private:
  struct Open {
    Json::array_t values;
    std::map<std::string, std::size_t> places;
  };

  bool add(Json value) {
    if (++values_ > most_values_) {
      return stop(Code::Limit, "it has over " + std::to_string(most_values_) + " values");
    }
    open_.back().values.push_back(std::move(value));
    return true;
  }
  bool open() {
    if (open_.size() > max_depth) return stop(Code::Limit, "JSON is nested more than 64 deep");
    open_.emplace_back();
    return true;
  }
  bool close(Json whole) {
    open_.pop_back();
    return add(std::move(whole));
  }
  bool stop(Code code, std::string message) {
    problem_ = {code, std::move(message)};
    return false;
  }

  std::size_t most_values_;
  std::size_t values_ = 0;
  /// The first stands for the text as a whole.
  std::vector<Open> open_{1};
  Error problem_{};
};

}  // namespace

/// PROTOCOL-3
Result<Json> parse_json(std::string_view text, std::size_t most_values) {
  // The library would take a NUL for the end, and ignore whatever follows.
  if (text.contains('\0')) return refuse(Code::Syntax, "not JSON: it holds a NUL byte");
  Builder builder(most_values);
  if (!Json::sax_parse(text, &builder)) return std::unexpected(builder.problem());
  return builder.take();
}

std::string without_lone_surrogates(std::string_view text, LoneSurrogate how) {
  const auto unit_at = [&](std::size_t at) {
    const bool is_escape = at + 6 <= text.size() && text.compare(at, 2, "\\u") == 0;
    return is_escape ? text::to_integer<unsigned>(text.substr(at + 2, 4), 16).value_or(0) : 0;
  };
  std::string mended;
  std::size_t copied = 0;
  for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (unit_at(at) >> 10U == 0x36 && unit_at(at + 6) >> 10U == 0x37) {
      at += 6;
    } else if (unit_at(at) >> 11U == 0x1B) {
      mended.append(text.substr(copied, at - copied))
          .append(how == LoneSurrogate::Replace ? "\\ufffd" : "\\");
      copied = how == LoneSurrogate::Replace ? at + 6 : at;
    }
  }
  return mended.append(text.substr(copied));
}

std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json error_json(const Error& error) {
  return {{"code", name(error.code)}, {"message", error.message}};
}

void Field::reject(const std::string& why) const {
  throw Wrong(path_.empty() ? why : text::printable(path_) + ": " + why);
}

void Field::expected(const std::string& what) const {
  reject("expected " + what + ", but found " + text::quote(to_text(*json_), 40));
}

Field Field::member(const std::string& key, const Json& value) const {
  return Field(value, path_.empty() ? key : path_ + "." + key);
}

void Field::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, value] : members()) {
    if (std::ranges::count(keys, key) == 0) reject("unknown field " + text::quote(key));
  }
}

std::optional<Field> Field::find(const std::string& key) const {
  if (!json_->is_object()) expected("an object");
  const auto found = json_->find(key);
  if (found == json_->end()) return std::nullopt;
  return member(key, *found);
}

std::optional<Field> Field::find_value(const std::string& key) const {
  auto found = find(key);
  return found && found->json().is_null() ? std::nullopt : std::move(found);
}

Field Field::operator[](const std::string& key) const {
  const auto found = find(key);
  if (!found) reject("the field " + text::quote(key) + " is missing");
  return *found;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  if (!json_->is_object()) expected("an object");
  std::vector<std::pair<std::string, Field>> members;
  for (const auto& [key, value] : json_->items()) members.emplace_back(key, member(key, value));
  return members;
}

std::vector<Field> Field::items() const {
  if (!json_->is_array()) expected("a list");
  std::vector<Field> items;
  for (const Json& item : *json_) {
    items.emplace_back(item, path_ + "[" + std::to_string(items.size()) + "]");
  }
  return items;
}

std::vector<Field> Field::items(std::size_t count) const {
  if (!json_->is_array() || json_->size() != count) expected("a list of " + std::to_string(count));
  return items();
}

std::string Field::text() const {
  if (!json_->is_string()) expected("a string");
  return json_->get<std::string>();
}

bool Field::flag() const {
  if (!json_->is_boolean()) expected("true or false");
  return json_->get<bool>();
}

double Field::real() const {
  if (!json_->is_number()) expected("a number");
  return json_->get<double>();
}

std::int64_t Field::int64() const {
  const auto value = json_->is_string() ? text::to_integer<std::int64_t>(text()) : std::nullopt;
  if (!value) expected("a signed 64-bit integer in a string");
  return *value;
}

std::uint64_t Field::uint64() const {
  const auto value = json_->is_string() ? text::to_integer<std::uint64_t>(text()) : std::nullopt;
  if (!value) expected("an unsigned 64-bit integer in a string");
  return *value;
}

std::uint64_t Field::whole_up_to(std::uint64_t most) const {
  const bool whole = json_->is_number_unsigned() || (json_->is_number_integer() && *json_ >= 0);
  if (whole && json_->get<std::uint64_t>() <= most) return json_->get<std::uint64_t>();
  expected("a whole number from 0 to " + std::to_string(most));
}

std::size_t Field::index_in(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) {
    std::string listed;
    for (const std::string_view name : names) listed.append(listed.empty() ? "" : ", ") += name;
    expected("one of " + listed);
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace plumbline
