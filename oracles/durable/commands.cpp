#include "durable/commands.h"

#include <algorithm>

namespace plumbline::oracles::durable {
namespace {

/// For each occurrence of `prefix`, the letters, digits and underscores that follow it.
std::vector<std::string_view> words_after(std::string_view prefix, std::string_view text) {
  constexpr std::string_view in_word =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  std::vector<std::string_view> words;
  for (auto at = text.find(prefix); at != std::string_view::npos; at = text.find(prefix, at + 1)) {
    const std::string_view rest = text.substr(at + prefix.size());
    words.push_back(rest.substr(0, rest.find_first_not_of(in_word)));
  }
  return words;
}

}  // namespace

// CHECKPOINT-19, FLOW-23
std::vector<std::string_view> mentioned_variables(std::string_view command) {
  auto names = words_after("PLUMBLINE_VAR_", command);
  std::erase_if(names, [](auto word) { return word.empty() || word.front() <= '9'; });
  return names;
}

// CHECKPOINT-19
bool mentions_item(std::string_view command) {
  return std::ranges::any_of(words_after("PLUMBLINE_ITEM", command), &std::string_view::empty);
}

// CHECKPOINT-20
bool is_single(std::string_view command) {
  // The text as it counts inside double quotes too, and as it counts only outside all quotes.
  std::string expanded(command.size(), ' ');
  std::string bare = expanded;
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char letter = command[at];
    if (quote != 0 && letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '\'' || letter == '"')) {
      quote = letter;
    } else if (quote != '\'' && letter == '\\') {
      ++at;
    } else if (quote != '\'') {
      expanded[at] = letter;
      const bool redirects =
          letter == '&' && at > 0 && (bare[at - 1] == '<' || bare[at - 1] == '>');
      if (quote == 0 && !redirects) bare[at] = letter;
    }
  }
  return !expanded.contains('`') && !expanded.contains("$(") &&
         bare.find_first_of(";|(&") == std::string::npos;
}

// CHECKPOINT-35
std::vector<std::string> items_of(std::string_view output) {
  if (output.starts_with("\xEF\xBB\xBF")) output.remove_prefix(3);
  std::vector<std::string> items(1);
  for (const char byte : output) {
    if (byte == '\n' || byte == '\r') {
      items.emplace_back();
    } else {
      items.back() += byte;
    }
  }
  std::erase_if(items, [](const std::string& line) {
    return std::ranges::all_of(line, [](char byte) { return byte == ' ' || byte == '\t'; });
  });
  return items;
}

}  // namespace plumbline::oracles::durable
