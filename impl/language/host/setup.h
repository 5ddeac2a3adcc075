// Internal. How a server is configured: the user's options, over those that it needs (LANGUAGE-27).
#pragma once

#include "json/json.h"
#include "language/host/quirks.h"
#include "plumbline/language_client.h"

namespace plumbline::lsp {

class Setup {
 public:
  /// `Usage` if the options or the settings are not JSON.
  [[nodiscard]] static Result<Setup> of(const host::LanguageClient::Options& options);

  [[nodiscard]] Json initialize_request() const;

  /// Call it once the server has named itself, which a script's name may have hidden.
  void recognise(const std::string& server);

  [[nodiscard]] const Quirks& quirks() const { return quirks_; }

  /// For a server that does not ask for its settings. Nothing unless the user gave some.
  [[nodiscard]] std::optional<Json> settings_notification() const;

  /// The response to a request of the server's own (LANGUAGE-16).
  [[nodiscard]] Json response_to(const Json& request) const;

 private:
  [[nodiscard]] Json settings() const;
  [[nodiscard]] Json folders() const;

  std::filesystem::path root_;
  Quirks quirks_;
  std::optional<Json> init_options_;
  std::optional<Json> settings_;
};

}  // namespace plumbline::lsp
