#include "plumbcheck/conform/features.h"

#include <algorithm>

#include "plumbcheck/conform/difference.h"

namespace plumbline::evidence {
namespace {

/// Calls `use` with each object that the path's last key would be in, and that key.
template <class Value, class Use>
void at_path(Value& value, std::string_view path, const Use& use) {
  const std::size_t dot = path.find('.');
  const std::string key(path.substr(0, dot));
  if (dot == std::string_view::npos) {
    if (value.is_object()) use(value, key);
  } else if (key == "*" && value.is_array()) {
    for (auto& item : value) at_path(item, path.substr(dot + 1), use);
  } else if (value.contains(key)) {
    at_path(value[key], path.substr(dot + 1), use);
  }
}

void erase_at(Json& value, std::string_view path) {
  at_path(value, path, [](Json& object, const std::string& key) { object.erase(key); });
}

void copy_at(Json& to, const Json& from, std::string_view path) {
  const std::size_t dot = path.find('.');
  const std::string key(path.substr(0, dot));
  if (key == "*" && to.is_array() && from.is_array()) {
    for (std::size_t i = 0; i < std::min(to.size(), from.size()); ++i) {
      copy_at(to[i], from[i], path.substr(dot + 1));
    }
  } else if (!to.is_object() || !from.contains(key)) {
    erase_at(to, path);
  } else if (dot == std::string_view::npos) {
    to[key] = from[key];
  } else if (to.contains(key)) {
    copy_at(to[key], from[key], path.substr(dot + 1));
  }
}

bool is_unusual(const Json& value) {
  if (value.is_array()) return std::ranges::any_of(value, is_unusual);
  if (!value.is_string()) return false;
  const auto& text = value.get_ref<const std::string&>();
  return text.empty() || text.size() > 200 || text.front() == ' ' || text.back() == ' ' ||
         std::ranges::any_of(text, [](char c) { return c < ' ' || c > '~'; });
}

bool is_among(const auto& list, const auto& item) {
  return std::ranges::find(list, item) != list.end();
}

}  // namespace

Feature Feature::read(const std::string& name, const Field& field) {
  field.allow_only({"convention", "capability", "kills", "operations", "having", "codes", "classes",
                    "unusual_texts", "inputs", "fields", "fields_if_refused"});
  const auto flag = [&](const char* key) { return field.find(key) && field[key].flag(); };
  const auto texts = [&](const char* key) { return field.list(key, &Field::text); };
  const auto object = [](const Field& one) {
    std::ignore = one.members();
    return one.json();
  };
  Feature feature{name,
                  flag("convention"),
                  flag("capability"),
                  flag("kills"),
                  texts("operations"),
                  field.list("having", object),
                  texts("codes"),
                  texts("classes"),
                  texts("unusual_texts"),
                  texts("inputs"),
                  {},
                  texts("fields_if_refused")};
  if (const auto fields = field.find("fields")) {
    for (const auto& [path, filler] : fields->members()) {
      feature.fields.emplace_back(path, filler.json());
    }
  }
  return feature;
}

/// PROTOCOL-12
bool Feature::is_needed_by(const Json& operation, const oracles::Expectation& right) const {
  bool is_needed = is_among(operations, operation.value("op", "")) ||
                   std::ranges::any_of(classes, [&](const std::string& one) {
                     return right.classes.contains(one);
                   });
  for (const Json& fields_wanted : having) {
    is_needed |= std::ranges::all_of(
        fields_wanted.get_ref<const Json::object_t&>(),
        [&](const auto& wanted) { return operation.value(wanted.first, Json()) == wanted.second; });
  }
  for (const std::string& path : unusual_texts) {
    at_path(operation, path, [&](const Json& object, const std::string& key) {
      is_needed |= object.contains(key) && is_unusual(object[key]);
    });
  }
  const auto is_ours = [&](const std::string& code) { return is_among(codes, code); };
  return is_needed || (!codes.empty() && std::ranges::any_of(codes_in(right.answer), is_ours));
}

void Without::add(const Feature& feature) {
  if (!is_among(features_, &feature)) features_.push_back(&feature);
}

std::vector<std::string> Without::names() const {
  std::vector<std::string> all;
  all.reserve(features_.size());
  for (const Feature* feature : features_) all.push_back(feature->name);
  return all;
}

Json Without::as_sent(Json operation) const {
  for (const Feature* feature : features_) {
    for (const std::string& path : feature->inputs) {
      erase_at(operation, path);
      const std::string outer = path.substr(0, path.find('.'));
      if (operation.value(outer, Json()) == Json::object()) operation.erase(outer);
    }
  }
  return operation;
}

Json Without::filled(Json answer, const Json& right) const {
  for (const Feature* feature : features_) {
    for (const auto& [path, filler] : feature->fields) {
      erase_at(answer, path);
      // A field at the top belongs only to some operations' answers.
      if (filler.is_null() || (!path.contains('.') && !right.contains(path))) continue;
      at_path(answer, path,
              [&value = filler](Json& object, const std::string& key) { object[key] = value; });
    }
  }
  return answer;
}

Json Without::unfilled(Json answer, const Json& raw) const {
  for (const Feature* feature : features_) {
    for (const auto& [path, filler] : feature->fields) {
      copy_at(answer, raw, path);
    }
  }
  return answer;
}

/// PROTOCOL-12
Json Without::as_compared(Json answer) const {
  const bool is_refusal = !features_.empty() && answer.contains("error");
  for (const Feature* feature : features_) {
    for (const auto& [path, filler] : feature->fields) erase_at(answer, path);
    for (const std::string& path : feature->fields_if_refused) {
      if (is_refusal) erase_at(answer, path);
    }
  }
  return answer;
}

Result<std::vector<const Feature*>> Without::needs_of(const Case& operations, Model& model) const {
  const auto right = model.expect(operations);
  if (!right) return std::unexpected(right.error());
  std::vector<const Feature*> needs(operations.size());
  for (std::size_t i = 0; i < needs.size(); ++i) {
    for (const Feature* feature : features_) {
      if (needs[i] == nullptr && feature->is_needed_by(operations[i], (*right)[i])) {
        needs[i] = feature;
      }
    }
  }
  // Only then, since a program that spends its budget might run for minutes without one.
  if (std::ranges::count(needs, nullptr) != std::ssize(needs)) return needs;
  Case sent;
  for (const Json& operation : operations) sent.push_back(as_sent(operation));
  if (sent == operations) return needs;
  const auto then = model.expect(sent);
  if (!then) return std::unexpected(then.error());
  for (std::size_t i = 0; i < needs.size(); ++i) {
    if (as_compared((*then)[i].answer) == as_compared((*right)[i].answer)) continue;
    const auto changes_it = [&](const Feature* feature) {
      Without one;
      one.add(*feature);
      return one.as_sent(operations[i]) != operations[i];
    };
    const auto found = std::ranges::find_if(features_, changes_it);
    needs[i] = found == features_.end() ? features_.front() : *found;
  }
  return needs;
}

/// PROTOCOL-12
Result<Without::Narrowed> Without::narrow(Case operations, Model& model) const {
  Narrowed narrowed{std::move(operations)};
  // Dropping one operation changes the answers to later ones, so they are looked at again.
  for (bool has_dropped = !features_.empty(); has_dropped;) {
    const auto needs = needs_of(narrowed.operations, model);
    if (!needs) return std::unexpected(needs.error());
    Case kept;
    for (std::size_t i = 0; i < needs->size(); ++i) {
      if (narrowed.needed == nullptr) narrowed.needed = (*needs)[i];
      if ((*needs)[i] == nullptr) kept.push_back(std::move(narrowed.operations[i]));
    }
    has_dropped = kept.size() < needs->size();
    narrowed.operations = std::move(kept);
  }
  return narrowed;
}

}  // namespace plumbline::evidence
