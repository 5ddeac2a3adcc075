#include "language/host/setup.h"

#include <algorithm>
#include <array>

#include <unistd.h>

#include "language/host/messages.h"
#include "language/host/uri.h"

namespace plumbline::lsp {
namespace {

/// Each is answered with a copy of its settings.
constexpr std::size_t max_sections = 4096;

std::vector<std::string> split_at_dots(std::string_view name) {
  std::vector<std::string> parts(1);
  for (const char c : name) {
    if (c == '.') parts.emplace_back();
    if (c != '.') parts.back() += c;
  }
  return parts;
}

void lay_over(Json& under, const Json& over) {
  if (!under.is_object() || !over.is_object()) {
    under = over;
    return;
  }
  for (const auto& [key, value] : over.items()) lay_over(under[key], value);
}

/// Editors' files spell {"a": {"b": 1}} as {"a.b": 1}, and people copy from those.
Result<Json> nested(const Json& settings) {
  Json whole = Json::object();
  for (const auto& [key, value] : settings.items()) {
    std::vector<std::string> parts = split_at_dots(key);
    if (parts.size() > 64) return refuse(Code::Usage, "a setting's name has over 64 parts");
    Json one = value;
    std::ranges::reverse(parts);
    for (const std::string& part : parts) one = Json{{part, one}};
    lay_over(whole, one);
  }
  return whole;
}

Json section_of(const Json& settings, const Json& item) {
  const auto name = item.find("section");
  if (name == item.end() || !name->is_string() || *name == "") {
    return settings.empty() ? Json() : settings;
  }
  const Json* found = &settings;
  for (const std::string& part :
       split_at_dots(name->get_ref<const std::string&>().substr(0, 4096))) {
    if (!found->contains(part)) return nullptr;
    found = &(*found)[part];
  }
  return *found;
}

Result<std::optional<Json>> read_given(const std::string& what, const std::string& text) {
  if (text.empty()) return std::optional<Json>();
  auto json = parse_json(text);
  if (json) return std::optional<Json>(std::in_place, std::move(*json));
  return refuse(Code::Usage, what + ": " + json.error().message);
}

}  // namespace

/// LANGUAGE-27
Result<Setup> Setup::of(const host::LanguageClient::Options& options) {
  auto init_options = read_given("the initialization options", options.init_options);
  if (!init_options) return std::unexpected(init_options.error());
  const auto settings = read_given("the settings", options.settings);
  if (!settings) return std::unexpected(settings.error());
  Setup setup;
  if (*settings) {
    if (!(*settings)->is_object()) return refuse(Code::Usage, "the settings must be a JSON object");
    auto whole = nested(**settings);
    if (!whole) return std::unexpected(whole.error());
    setup.settings_.emplace(std::move(*whole));
  }
  setup.root_ = options.root.empty() ? host::project_root_of(".") : absolute_as_given(options.root);
  setup.quirks_ = quirks_of(options.command);
  setup.init_options_ = std::move(*init_options);
  return setup;
}

/// LANGUAGE-27
Json Setup::initialize_request() const {
  Json capabilities = client_capabilities();
  capabilities["experimental"] = Json::parse(quirks_.experimental);
  Json params = {{"processId", ::getpid()},
                 {"clientInfo", {{"name", "plumbline"}}},
                 {"rootUri", uri_of(root_)},
                 {"workspaceFolders", folders()},
                 {"capabilities", capabilities}};
  Json options = Json::parse(quirks_.init_options);
  if (init_options_) lay_over(options, *init_options_);
  if (!options.is_null()) params["initializationOptions"] = options;
  return {{"id", lifecycle_id}, {"method", "initialize"}, {"params", params}};
}

void Setup::recognise(const std::string& server) {
  if (const Quirks named = quirks_of({&server, 1}); !named.name.empty()) quirks_ = named;
}

Json Setup::settings() const {
  Json all = Json::object();
  if (!quirks_.section.empty()) {
    Json& own = all[std::string(quirks_.section)] = Json::parse(quirks_.init_options);
    if (init_options_) lay_over(own, *init_options_);
  }
  if (settings_) lay_over(all, *settings_);
  return all;
}

std::optional<Json> Setup::settings_notification() const {
  if (!settings_) return std::nullopt;
  return notification("workspace/didChangeConfiguration", {{"settings", settings()}});
}

Json Setup::folders() const {
  return Json::array({{{"uri", uri_of(root_)}, {"name", root_.filename().native()}}});
}

/// LANGUAGE-16
Json Setup::response_to(const Json& request) const {
  constexpr auto acknowledged = std::to_array<std::string_view>(
      {"window/workDoneProgress/create", "window/showMessageRequest", "client/registerCapability",
       "client/unregisterCapability"});
  const Json& method = request["method"];
  Json response = {{"id", request["id"]}};
  if (method == "workspace/configuration") {
    const auto sections = read_json(request, [all = settings()](const Field& field) {
      const Field items = field["params"]["items"];
      if (items.json().size() > max_sections) items.reject("too many");
      return to_list(items.json(), [&](const Json& item) { return section_of(all, item); });
    });
    response["result"] = sections.value_or(Json::array());
  } else if (method == "workspace/workspaceFolders") {
    response["result"] = folders();
  } else if (method.is_string() &&
             std::ranges::count(acknowledged, method.get_ref<const std::string&>()) > 0) {
    response["result"] = nullptr;
  } else {
    response["error"] = {{"code", -32601}, {"message", "method not found"}};
  }
  return response;
}

}  // namespace plumbline::lsp
