#include "json/json.h"

#include <algorithm>
#include <set>

#include "plumbline/internal/text.h"

namespace plumbline {
namespace {

constexpr std::size_t max_depth = 64;
/// An ordered object finds its keys by scanning, so a huge one would take quadratic time.
constexpr std::size_t max_keys = 4096;

/// A first pass over the text that builds nothing.
class Inspector final : public nlohmann::json_sax<Json> {
 public:
  [[nodiscard]] const Error& problem() const { return problem_; }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*digits*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& key) override {
    if (keys_.back().size() == max_keys) return stop(Code::Limit, "an object has over 4096 keys");
    return keys_.back().insert(key).second ||
           stop(Code::Syntax, "the key " + text::quote(key) + " is repeated");
  }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string_view what = error.what();
    what.remove_prefix(what.find("] ") + 2);  // The library's own error number.
    return stop(Code::Syntax, "not JSON: " + text::printable(what.substr(0, 300)));
  }

 private:
  bool open() {
    keys_.emplace_back();
    return keys_.size() <= max_depth || stop(Code::Limit, "JSON is nested more than 64 deep");
  }
  bool close() {
    keys_.pop_back();
    return true;
  }
  bool stop(Code code, std::string message) {
    problem_ = {code, std::move(message)};
    return false;
  }

  std::vector<std::set<std::string>> keys_;
  Error problem_{};
};

}  // namespace

Result<Json> parse_json(std::string_view text) {
  // The library would take a NUL for the end, and ignore whatever follows.
  if (text.contains('\0')) return refuse(Code::Syntax, "not JSON: it holds a NUL byte");
  Inspector inspector;
  if (!Json::sax_parse(text, &inspector)) return std::unexpected(inspector.problem());
  return Json::parse(text);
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
