// Keeps what may be a password out of a ledger, which people share (PROTOCOL-10).
#pragma once

#include <span>

#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

class Secrets {
 public:
  Secrets() = default;
  /// Finds each value of a NAME=VALUE, and each password of a URL, in the words of a command. A
  /// word may be a whole shell script.
  explicit Secrets(std::span<const std::string> words);

  /// Each puts `***` in their place, wherever a command or its output may be quoted.
  void hide_in(Header& header) const;
  void hide_in(Record& record) const;

 private:
  void add(std::string_view before, std::string_view value);
  void hide_in(std::string& text) const;
  void hide_in(Json& json) const;

  /// What to replace, and with what. The longest come first, since one may hold another.
  std::vector<std::pair<std::string, std::string>> replacements_;
};

}  // namespace plumbline::evidence
