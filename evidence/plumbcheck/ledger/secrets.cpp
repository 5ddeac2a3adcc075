#include "plumbcheck/ledger/secrets.h"

#include <algorithm>

#include "os/command.h"

namespace plumbline::evidence {
namespace {

/// A shorter value is hidden only after its name, since it would be found in every other word.
constexpr std::size_t shortest_alone = 6;

constexpr std::string_view name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";

/// The length of the shell's word that `script` starts with.
std::size_t word_length(std::string_view script) {
  std::size_t at = 0;
  for (; at < script.size() && !std::string_view(" \t\n;|&<>)").contains(script[at]); ++at) {
    if (script[at] == '\\') ++at;
    if (at < script.size() && (script[at] == '\'' || script[at] == '"')) {
      at = std::min(script.find(script[at], at + 1), script.size());
    }
  }
  return std::min(at, script.size());
}

}  // namespace

Secrets::Secrets(std::span<const std::string> words) {
  for (const std::string_view word : words) {
    for (auto at = word.find('='); at != std::string_view::npos; at = word.find('=', at + 1)) {
      const std::size_t start = word.substr(0, at).find_last_not_of(name_letters) + 1;
      if (start == at) continue;
      const std::string_view name = word.substr(start, at + 1 - start);
      const std::string_view rest = word.substr(at + 1);
      // In a word of its own, the value may have spaces.
      if (start == 0) add(name, rest);
      const std::string_view value = rest.substr(0, word_length(rest));
      add(name, value);
      const std::size_t first = value.find_first_not_of("'\"");
      if (first != std::string_view::npos) {
        add(name, value.substr(first, value.find_last_not_of("'\"") + 1 - first));
      }
    }
    for (auto at = word.find("://"); at != std::string_view::npos; at = word.find("://", at + 1)) {
      // People do not always escape a password's `@` or `/`.
      std::string_view user = word.substr(at, word.find_first_of(" \t\n", at) - at);
      user = user.substr(0, user.contains('@') ? user.rfind('@') : 0);
      // With no colon, the user's name is itself a token.
      const std::size_t end =
          (user.find(':', 3) == std::string_view::npos ? 2 : user.find(':', 3)) + 1;
      if (!user.empty()) add(user.substr(0, end), user.substr(end));
    }
  }
  std::ranges::sort(replacements_, std::greater(),
                    [](const auto& one) { return one.first.size(); });
}

void Secrets::add(std::string_view before, std::string_view value) {
  if (value.empty()) return;
  // As it stands inside a quoted word.
  std::string quoted = os::shell_word(" " + std::string(value));
  quoted = quoted.substr(2, quoted.size() - 3);
  for (const std::string& form : {std::string(value), quoted}) {
    replacements_.emplace_back(std::string(before) + form, std::string(before) + "***");
    if (value.size() >= shortest_alone) replacements_.emplace_back(form, "***");
  }
}

void Secrets::hide_in(std::string& text) const {
  for (const auto& [from, to] : replacements_) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
  }
}

void Secrets::hide_in(Json& json) const {
  if (json.is_string()) hide_in(json.get_ref<std::string&>());
  if (!json.is_structured()) return;
  for (Json& part : json) hide_in(part);
}

void Secrets::hide_in(Header& header) const {
  hide_in(header.implementation);
  hide_in(header.model);
}

void Secrets::hide_in(Record& record) const {
  for (std::string* text : {&record.reason, &record.replay, &record.input_text}) hide_in(*text);
  hide_in(record.measures);
}

}  // namespace plumbline::evidence
