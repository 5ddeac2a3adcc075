// Internal. What a server says that it can do, at the start or later (LANGUAGE-17).
//
// What is kept of a server's own requests is bounded, far above real use. Registrations past the
// 256th are passed over, as is one whose selector has over 256 filters or a pattern of over 4,096
// bytes. Ids are told apart by their first 4,096 bytes.
//
// A feature that is lacking is awaited until 2.25 s after the start. A server that is not yet quiet
// has 3.5 s, or a tenth of the timeout if that is more.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "json/json_fwd.h"
#include "language/host/selector.h"
#include "plumbline/language/session.h"

namespace plumbline::lsp {

struct Capabilities {
  std::string server{};
  bool all_tokens = false;
  bool ranged_tokens = false;
  bool completion = false;
  bool definition = false;
  bool counts_code_points = false;
  std::vector<std::string> token_types{};
  std::vector<std::string> token_modifiers{};
  /// The documents that a registration is for. Of what is announced, only tokens can have one.
  Selector selector = Selector(1);

  /// `Unsupported` if the server does not offer it.
  [[nodiscard]] Result<> check(const language::Question& question) const;
};

/// Reads the result of `initialize`, or is `Protocol`.
[[nodiscard]] Result<Capabilities> read_capabilities(const Json& result);

/// What was announced, with what has been registered since.
class Offers {
 public:
  void announce(Capabilities announced) { announced_ = std::move(announced); }

  /// Takes note of a request that registers or unregisters, and passes over any other message.
  void hear(const Json& message);

  [[nodiscard]] const Capabilities& announced() const { return announced_; }
  [[nodiscard]] Capabilities now(const DocumentKind& document) const;

 private:
  Capabilities announced_;
  /// By method and id.
  std::map<std::string, Capabilities> registered_;
};

}  // namespace plumbline::lsp
